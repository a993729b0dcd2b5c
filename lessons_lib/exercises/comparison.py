"""Compare an answer that is not a function with the expected value."""

import numpy as np

from .arrays import compare_numbers, convert_to_array
from .keys import AnswerKey
from .verdict import CORRECT, UNANSWERED, Status, Verdict, reject_answer, request_form
from .words import compare_words


def compare_values(answer: object, key: AnswerKey) -> Verdict:
    if is_unanswered(answer):
        return UNANSWERED
    if isinstance(key.expected, str):
        return compare_words(answer, key)
    if convert_to_array(key.expected) is not None:
        return compare_numbers(answer, key)
    return _compare_items(answer, key)


def is_unanswered(answer: object) -> bool:
    return answer is ... or (isinstance(answer, list | tuple) and any(item is ... for item in answer))


def _compare_items(answer: object, key: AnswerKey) -> Verdict:
    """Compare sequences that hold words, such as a list of labels or a label and a number."""
    if not np.iterable(key.expected) or isinstance(key.expected, dict | set):
        type_name = type(key.expected).__name__
        raise TypeError(f"expected must be a number, a word, a sequence or a function, not {type_name}.")
    item_keys = [AnswerKey(item, tolerance=key.tolerance) for item in key.expected]
    items = list(answer) if np.iterable(answer) and not isinstance(answer, str) else []
    if len(items) == len(item_keys):
        verdict = next((verdict for verdict in map(compare_values, items, item_keys) if verdict != CORRECT), CORRECT)
    else:
        verdict = request_form(f"The answer here is a list of {len(item_keys)} values.")
    if verdict.status in (Status.INCORRECT, Status.UNREADABLE):
        for slip, advice in key.slips:
            if compare_values(answer, AnswerKey(slip, tolerance=key.tolerance)) == CORRECT:
                return reject_answer(advice)
    return verdict
