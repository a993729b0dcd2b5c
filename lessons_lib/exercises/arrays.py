"""Compare a number or an array with the expected value."""

from numbers import Number
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .advice import COMMA_ADVICE, get_notation_advice
from .keys import AnswerKey
from .verdict import ANSWER_PLACEHOLDER, CORRECT, Verdict, describe_mismatch, insert_answer, reject_answer, request_form

FloatArray = NDArray[np.float64]

VALUE_TOLERANCE = 0.005
MAX_LISTED_VALUES = 6
NOT_FINITE_ADVICE = (
    "Yours holds nan or inf. Look for a division by 0, an overflow, or the log of 0 or a negative number."
)


class NumericRule(NamedTuple):
    """An answer within `margin` of `target` gets `verdict`."""

    target: FloatArray
    margin: FloatArray
    verdict: Verdict

    def matches(self, actual: FloatArray) -> bool:
        if actual.squeeze().shape != self.target.squeeze().shape:
            return False
        return np.allclose(actual.ravel(), self.target.ravel(), rtol=0, atol=self.margin.ravel(), equal_nan=True)


def compare_numbers(answer: object, key: AnswerKey) -> Verdict:
    rules = build_numeric_rules(key)
    target, actual = rules[0].target, convert_to_array(answer)
    if actual is None:
        return request_form(_describe_type_mismatch(answer, target))
    if key.exact_shape:
        rules = [rule for rule in rules if rule.target.shape == actual.shape]
    answer_text = format_array(actual) if actual.size <= MAX_LISTED_VALUES else "Your array"
    for rule in rules:
        if rule.matches(actual):
            return insert_answer(rule.verdict, answer_text)

    shape_advice = f"The answer is {describe_shape(target)}, and yours is {describe_shape(actual)}."
    if key.exact_shape and actual.shape != target.shape:
        return reject_answer(shape_advice)
    if isinstance(answer, tuple) and target.ndim == 0 and actual.size > 1 and type(answer[0]) is int:
        return request_form(COMMA_ADVICE)
    if actual.squeeze().ndim != target.squeeze().ndim:
        return request_form(shape_advice)
    if actual.squeeze().shape != target.squeeze().shape:
        return reject_answer(shape_advice)
    if not np.isfinite(actual).all():
        return reject_answer(NOT_FINITE_ADVICE)
    return insert_answer(describe_mismatch(key.advice), answer_text)


def build_numeric_rules(key: AnswerKey) -> list[NumericRule]:
    """Return the rules for a numeric answer, of which the first match applies. The website uses the same list."""
    slip_tolerance = VALUE_TOLERANCE if key.tolerance is None else key.tolerance
    tolerance = 0 if key.tolerance is None and _is_integer(key.expected) else slip_tolerance
    rules = [_create_rule(key.expected, tolerance, CORRECT, min_margin=1e-9)]
    for slip, advice in key.slips:
        if convert_to_array(slip) is not None:
            # A probability of 0.999 is not the class 1, however wide the tolerance.
            rules.append(_create_rule(slip, 0 if _is_integer(slip) else slip_tolerance, reject_answer(advice)))

    target = rules[0].target
    too_large = reject_answer(f"{ANSWER_PLACEHOLDER} is 100 times too large. If it is a percentage, divide it by 100.")
    too_small = reject_answer(
        f"{ANSWER_PLACEHOLDER} is 100 times too small. If a percentage is asked for, multiply it by 100."
    )
    rules += [_create_rule(target * 100, tolerance, too_large), _create_rule(target / 100, tolerance, too_small)]
    rounded = reject_answer(f"{ANSWER_PLACEHOLDER} looks rounded. Keep more digits, or leave out the rounding.")
    for digit_count in range(1, 7):
        rounded_target = np.round(target, digit_count)
        if np.any(rounded_target != rounded_target.round()):  # a whole number may be a class or a count
            rules.append(_create_rule(rounded_target, 0, rounded))
    return rules


def _create_rule(value: object, tolerance: float, verdict: Verdict, min_margin: float = 0) -> NumericRule:
    """The margin always admits floating-point error."""
    target = np.asarray(convert_to_array(value))
    magnitude = np.abs(np.nan_to_num(target, posinf=0, neginf=0))
    return NumericRule(target, np.asarray(np.maximum((tolerance + 1e-12) * magnitude, min_margin)), verdict)


def convert_to_array(value: object) -> FloatArray | None:
    """Return `value` as floats, or None if it is not real numbers. Parts of unequal shape are joined end to end."""
    try:
        array = np.asarray(list(value.values()) if isinstance(value, dict) else value)
        if array.dtype.kind in "biuf" or (array.dtype == object and all(isinstance(x, Number) for x in array.flat)):
            return array.astype(float)
    except Exception:  # unequal parts, or a learner's object that raises in __array__ or __float__
        if isinstance(value, list | tuple):
            parts = [part for part in map(convert_to_array, value) if part is not None]
            if len(parts) == len(value):
                return np.concatenate([part.ravel() for part in parts])
    return None


def format_array(array: FloatArray) -> str:
    """Return every value of a small array, or only the shape of a large one."""
    if array.size > MAX_LISTED_VALUES:
        return describe_shape(array)
    text = np.array2string(array, separator=", ", formatter={"float": "{:.7g}".format})
    return " ".join(text.split())


def describe_shape(array: FloatArray) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "one number"


def _is_integer(value: object) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_integer, value))
    return np.asarray(value).dtype.kind in "biu"


def _describe_type_mismatch(answer: object, target: FloatArray) -> str:
    shape = describe_shape(target)
    if isinstance(answer, str):
        advice = get_notation_advice(answer) if target.ndim == 0 else None
        return f"That is text, and the answer is {shape}. Leave out the quotes. {advice or ''}".strip()
    if callable(answer):
        return f"The answer is {shape}, and yours is a function. Call it, with parentheses."
    return f"The answer is {shape}, and yours is of type {type(answer).__name__}."
