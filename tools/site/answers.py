"""Runs inside a lesson's kernel: tabulate a key's verdicts, so that a plain number or a word needs no Python."""

import numpy as np

from lessons_lib.exercises import arrays, words
from lessons_lib.exercises.advice import NUMBER_FORMAT_ADVICE
from lessons_lib.exercises.keys import AnswerKey, load_key
from lessons_lib.exercises.verdict import Verdict, describe_mismatch, request_form

UNIT_ADVICE = (r"^[-+]?[\d.]+\s*[A-Za-z°][A-Za-z° ]*$", "Type the number alone, with no unit or words.")
MAX_CALL_LENGTH = 100


def build_verdict_table(key: AnswerKey) -> dict[str, object] | None:
    """Return the verdicts by word or by interval, for static/answers.js. Return None for any other kind of answer."""
    if key.read_answer:
        return None
    if isinstance(key.expected, str):
        rules = words.build_word_rules(key)
        unknown_word = words.describe_unknown_word(key)
        if unknown_word == words.CHOICE_REQUEST:  # the box needs no quotes
            unknown_word = request_form("Answer with one of the question's choices.")
        return {
            "mismatch": serialize_verdict(unknown_word),
            "words": [[word, serialize_verdict(verdict)] for word, verdict in rules.items()],
            "noisePattern": words.NOISE_PATTERN,
        }
    target = arrays.convert_to_array(key.expected)
    if target is None or target.size != 1 or isinstance(key.expected, bool | np.bool_):
        return None
    intervals = [
        [(rule.target - rule.margin).item(), (rule.target + rule.margin).item(), serialize_verdict(rule.verdict)]
        for rule in arrays.build_numeric_rules(key)
        if rule.target.size == 1 and np.isfinite(rule.target).all()
    ]
    format_advice = [*NUMBER_FORMAT_ADVICE, UNIT_ADVICE]
    patterns = [[pattern, serialize_verdict(request_form(text))] for pattern, text in format_advice]
    return {"mismatch": serialize_verdict(describe_mismatch(key.advice)), "intervals": intervals, "patterns": patterns}


def serialize_verdict(verdict: Verdict) -> dict[str, str]:
    return {"status": verdict.status.name, "advice": verdict.advice}


def print_answer(exercise_name: str, answer: object) -> None:
    """Print the solution's value or, for a function, its results on the key's inputs."""
    key = load_key(exercise_name)
    if key.get("read_answer"):  # a fitted object has no short form
        return
    if not callable(answer):
        print(f"Answer: {format_value(answer)}")
        return
    name = getattr(answer, "__name__", "function")
    for arguments in key["inputs"][:2]:
        argument_text = " ".join(", ".join(map(format_value, arguments)).split())
        print(f"{name}({argument_text if len(argument_text) < MAX_CALL_LENGTH else '...'})", end=" ")
        print("→", format_value(answer(*arguments)))


def format_value(value: object) -> str:
    array = arrays.convert_to_array(value)
    if array is None or isinstance(value, bool | np.bool_):
        return f'"{value}"' if isinstance(value, str) else str(value)
    return np.array2string(array, threshold=12, separator=", ", formatter={"float": "{:.6g}".format})
