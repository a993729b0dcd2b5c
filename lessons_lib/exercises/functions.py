"""Compare a learner's function with the expected function, by calling both."""

import contextlib
import copy
from dataclasses import replace

import numpy as np

from .advice import get_error_advice
from .arrays import convert_to_array, format_array
from .comparison import compare_values
from .keys import AnswerKey, Arguments, Function
from .verdict import CORRECT, UNANSWERED, Verdict, reject_answer, request_form

FUNCTION_TOLERANCE = 1e-6


def compare_functions(answer: object, key: AnswerKey) -> Verdict:
    if not key.inputs:
        raise ValueError("To check a function, give inputs=[(...), ...] to call it with.")
    if answer is ...:
        return UNANSWERED
    if not callable(answer):
        return request_form("The answer here is a function. Keep the def line and fill in what it returns.")
    expected_results = [_call_function(key.expected, arguments) for arguments in key.inputs]
    results = [_call_answer(answer, *pair) for pair in zip(key.inputs, expected_results, strict=True)]

    for arguments, result, expected_result in zip(key.inputs, results, expected_results, strict=True):
        verdict = _compare_result(result, expected_result, key)
        if verdict == UNANSWERED:
            return verdict
        if verdict != CORRECT:
            for slip, advice in key.slips:
                if callable(slip) and _matches_slip(results, slip, key):
                    return reject_answer(advice)
            return reject_answer(f"Called with {_format_arguments(arguments)}: {verdict.advice}")
    return CORRECT


def _call_function(function: Function, arguments: Arguments) -> object:
    with np.errstate(all="ignore"):
        return function(*copy.deepcopy(arguments))  # a function may modify its arguments


def _call_answer(function: Function, arguments: Arguments, expected_result: object) -> object:
    """Return the result of `function`, or the exception that it raises."""
    try:
        return _call_function(function, arguments)
    except Exception as error:
        # A formula written for scalars, with `math.exp` or `if`, is evaluated element by element.
        if isinstance(error, TypeError | ValueError):
            with contextlib.suppress(Exception):
                result = _call_function(np.vectorize(function, otypes=[float]), arguments)
                if np.asarray(result).shape == np.asarray(expected_result).shape:
                    return result
        return error


def _compare_result(result: object, expected_result: object, key: AnswerKey) -> Verdict:
    if isinstance(result, Exception):
        message = f"Your function raised {type(result).__name__}: {str(result).rstrip('. ')}."
        return reject_answer(f"{message} {get_error_advice(result) or ''}".strip())
    if result is None:
        return reject_answer("Your function returns nothing. Does its last line start with `return`?")
    tolerance = FUNCTION_TOLERANCE if key.tolerance is None else key.tolerance
    return compare_values(result, replace(key, expected=expected_result, slips=(), tolerance=tolerance))


def _matches_slip(results: list[object], slip: Function, key: AnswerKey) -> bool:
    """Return whether `slip` gives `results`. A slip that raises matches the same type of exception."""
    for arguments, result in zip(key.inputs, results, strict=True):
        try:
            if _compare_result(result, _call_function(slip, arguments), key) != CORRECT:
                return False
        except Exception as error:
            if type(result) is not type(error):
                return False
    return True


def _format_arguments(arguments: Arguments) -> str:
    texts = []
    for argument in arguments:
        if (array := convert_to_array(argument)) is not None:
            texts.append(format_array(array))
        else:
            texts.append(repr(argument) if isinstance(argument, str) else f"a {type(argument).__name__}")
    return f"({', '.join(texts)})"
