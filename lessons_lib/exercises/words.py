"""Compare a word with the expected choice."""

import re
from collections import Counter

from .keys import AnswerKey
from .verdict import CORRECT, Verdict, describe_mismatch, insert_answer, reject_answer, request_form

CHOICE_REQUEST = request_form("Answer with one of the question's choices, in quotes.")
# Each match is replaced by its group, in Python and in the website's JavaScript.
NOISE_PATTERN = "|".join(
    [
        r"^\s*(?:the|an?|it(?: will)?)\s+(?=\w\w)",
        r"(?<=\w)\s+(?:interval|band|regression|model|fit|growth|curve|function|outcome|scale|penalty)s?\b",
        r"(?<=[a-z]{4})s\b",  # "grows" is "grow"
        r"\(\s*(\w+)\s*\)",
        r"(?<=[a-z]{2})[-_](?=[a-z])",
        r"\.\s*$",
        r"[\s\"'`]",
    ]
)


def compare_words(answer: object, key: AnswerKey) -> Verdict:
    if not isinstance(answer, str):
        return CHOICE_REQUEST
    verdict = build_word_rules(key).get(normalize_word(answer), describe_unknown_word(key))
    return insert_answer(verdict, f'"{answer}"')


def normalize_word(text: str) -> str:
    """Remove case, spacing, a leading article and a generic noun, so "The prediction interval" is "prediction"."""
    return re.sub(NOISE_PATTERN, r"\1", text.lower(), flags=re.ASCII)


def build_word_rules(key: AnswerKey) -> dict[str, Verdict]:
    """Return the verdict for each choice, by its normalised form. A first word that no other choice has also counts."""
    choices = {slip: reject_answer(advice) for slip, advice in key.slips if isinstance(slip, str)}
    choices[key.expected] = CORRECT
    first_words = {choice: normalize_word(choice.partition(" ")[0]) for choice in choices}
    word_counts = Counter(first_words.values())
    rules = {}
    if len(choices) > 1:
        rules = {word: choices[choice] for choice, word in first_words.items() if word_counts[word] == 1}
    return rules | {normalize_word(choice): verdict for choice, verdict in choices.items()}


def describe_unknown_word(key: AnswerKey) -> Verdict:
    """Where the slips list the other choices, a word that is none of them may mean any of them."""
    return CHOICE_REQUEST if key.slips else describe_mismatch(key.advice)
