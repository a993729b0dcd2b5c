"""Check the form of a homework answer, and grade its value. This file holds no answers.

Keep it beside the notebook. Each function takes the name of a variable, so that it can report a missing one.
"""

import os
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from IPython.display import display

from lessons_lib.exercises.arrays import convert_to_array
from lessons_lib.exercises.checks import IncorrectAnswerError, compute_verdict
from lessons_lib.exercises.keys import AnswerKey
from lessons_lib.exercises.verdict import CORRECT, Status, Verdict

Namespace = Mapping[str, object]
Formula = Callable[..., object]

FOLLOW_THROUGH = Verdict(Status.CORRECT, "This follows from your earlier answer, whose error is counted only once.")


def check_form(name: str, *, is_probability: bool = False) -> None:
    """Say whether the variable `name` is one finite number, from 0 to 1 if `is_probability`."""
    if _is_grading():
        return
    namespace = sys._getframe(1).f_globals
    if error := _find_form_error(name, namespace):
        display(error)
    elif is_probability and not 0 <= _read_number(namespace[name]) <= 1:
        display(Verdict(Status.INCORRECT, f"`{name}` must be from 0 to 1. As a proportion, 12 % is 0.12."))
    else:
        print(f"{name} has the right form. Its value is graded after you submit.")


def check_example(name: str, arguments: tuple[object, ...], expected: object) -> None:
    """Say whether the function `name` returns `expected` for `arguments`."""
    if _is_grading():
        return
    namespace = sys._getframe(1).f_globals
    advice = f"This example should give {expected}."
    verdict = _compute_verdict(name, namespace, lambda *_: expected, inputs=[arguments], tolerance=0.005, advice=advice)
    if verdict == CORRECT:
        print(f"{name} passes this example. It is graded on other inputs after you submit.")
    else:
        display(verdict)


def grade_answer(name: str, expected: object, *, advice: str, **options: Any) -> None:
    """Raise an AssertionError unless the variable `name` matches `expected`.

    Parameters
    ----------
    name
        The variable that holds a number or a function.
    expected, options
        As for `lessons_lib.check`.
    advice
        The correct method, for a wrong answer that matches no slip.
    """
    _report_grade(_compute_verdict(name, sys._getframe(1).f_globals, expected, advice=advice, **options))


def grade_follow_through(
    name: str,
    formula: Formula,
    correct_inputs: Mapping[str, object],
    *,
    advice: str,
    slips: Sequence[tuple[Formula, str]],
    tolerance: float = 0.01,
) -> None:
    """Raise an AssertionError unless the variable `name` is `formula` of the correct inputs or of the student's own.

    Parameters
    ----------
    name
        The variable that holds a number.
    formula
        The correct method, as a function of earlier answers.
    correct_inputs
        The correct value of each earlier answer, by its variable's name, in the order of the formula's parameters.
    advice
        The correct method in words, for a wrong answer that matches no slip.
    slips
        Pairs of a wrong formula and its advice. Inputs for which one agrees with `formula` earn no follow-through.
    tolerance
        The relative tolerance.
    """
    namespace = sys._getframe(1).f_globals
    expected = formula(*correct_inputs.values())
    slip_values = [(slip(*correct_inputs.values()), slip_advice) for slip, slip_advice in slips]
    try:
        with warnings.catch_warnings(action="ignore"):
            own_inputs = [_read_input(namespace[input_name]) for input_name in correct_inputs]
            own_expected = _read_number(formula(*own_inputs))
            own_slip_values = [(slip(*own_inputs), slip_advice) for slip, slip_advice in slips]
    except Exception:  # an earlier answer is missing or unusable, which its own test reports
        own_expected, own_slip_values = np.nan, []

    def matches_own_result(value: object) -> bool:
        own_key = AnswerKey(own_expected, tolerance=tolerance)
        return bool(np.isfinite(own_expected)) and compute_verdict(value, own_key) == CORRECT

    all_slips = own_slip_values + slip_values
    verdict = _compute_verdict(name, namespace, expected, slips=all_slips, tolerance=tolerance, advice=advice)
    is_ambiguous = any(matches_own_result(value) for value, _ in own_slip_values)
    if verdict != CORRECT and matches_own_result(namespace.get(name)) and not is_ambiguous:
        verdict = FOLLOW_THROUGH
    _report_grade(verdict)


def _is_grading() -> bool:
    return os.environ.get("NBGRADER_EXECUTION") == "autograde"


def _read_number(value: object) -> float:
    """Return `value`, which may be an array with one element, as a float. Anything else gives nan."""
    array = convert_to_array(value)
    return array.item() if array is not None and array.size == 1 else np.nan


def _read_input(value: object) -> object:
    return value if callable(value) else _read_number(value)


def _describe_missing_variable(name: str) -> Verdict:
    advice = f"`{name}` is not defined. Its cell has not run or has raised an error, or the name was changed."
    return Verdict(Status.UNANSWERED, advice)


def _find_form_error(name: str, namespace: Namespace) -> Verdict | None:
    if name not in namespace:
        return _describe_missing_variable(name)
    if np.isfinite(_read_number(namespace[name])):
        return None
    # The verdict on anything but one finite number describes its form, whatever value is expected.
    return compute_verdict(namespace[name], AnswerKey(1.0))


def _compute_verdict(name: str, namespace: Namespace, expected: object, **options: Any) -> Verdict:
    if name not in namespace:
        return _describe_missing_variable(name)
    # nbgrader gives 0 to a cell that writes to stderr, even if it is a warning from a correct function.
    with warnings.catch_warnings(action="ignore"):
        return compute_verdict(namespace[name], AnswerKey(expected, **options))


def _report_grade(verdict: Verdict) -> None:
    if verdict.status is not Status.CORRECT:
        raise IncorrectAnswerError(verdict)
    display(verdict)
