"""Check an answer and display the verdict."""

import ast
import linecache
import os
import sys
from collections.abc import Sequence
from types import FrameType

from .advice import CARET_ADVICE
from .comparison import compare_values, is_unanswered
from .functions import compare_functions
from .keys import AnswerKey, Arguments, Function, MissingKeyError, Slips, load_key
from .verdict import UNANSWERED, ExerciseError, Status, Verdict, reject_answer, request_form


class IncorrectAnswerError(ExerciseError, AssertionError):
    """Raised under nbgrader, which awards a cell's points unless the cell raises."""


def check(
    answer: object,
    expected: object,
    *,
    slips: Slips = (),
    inputs: Sequence[Arguments] = (),
    tolerance: float | None = None,
    advice: str = "",
    exact_shape: bool = False,
    read_answer: Function | None = None,
) -> None:
    """Compare a number, an array, a word or a function with `expected`, and display a verdict.

    Parameters
    ----------
    answer
        The learner's answer. `...` means not answered yet.
    expected
        The correct answer. An integer must be matched exactly, unless `tolerance` is given.
    slips
        Pairs of a likely wrong answer and the advice for it.
    inputs
        For a function, the tuples of arguments to call it with.
    tolerance
        The relative tolerance: by default 0.005 for a value and 1e-6 for a function's result.
    advice
        What to say about a wrong answer that matches no slip.
    exact_shape
        Whether the shape is part of the answer. Otherwise a row, a column and a flat array are the same.
    read_answer
        A function that turns the answer, such as a fitted model, into the value to compare.

    Raises
    ------
    AssertionError
        If the answer is wrong or missing and the environment variable NBGRADER_EXECUTION is set.

    Examples
    --------
    >>> check(3.01, 6.93, slips=[(3.01, "That is log10. Use np.log.")])
    Not yet. That is log10. Use np.log.
    """
    key = AnswerKey(expected, slips, inputs, tolerance, advice, exact_shape, read_answer)
    _display_verdict(add_caret_advice(compute_verdict(answer, key), sys._getframe()))


def check_answer(exercise_name: str, answer: object) -> None:
    """Check an answer against its exercise's key, and display a verdict.

    Parameters
    ----------
    exercise_name
        The key's file and function, such as "05/odds_of_rain" for `odds_of_rain` in answers/05.py.
    answer
        The learner's answer. `...` means not answered yet.
    """
    try:
        key = load_key(exercise_name)
    except MissingKeyError as error:
        _display_verdict(Verdict(Status.UNREADABLE, str(error)))
    else:
        check(answer, **key)


def compute_verdict(answer: object, key: AnswerKey) -> Verdict:
    """Return the verdict on the value of `answer`, without displaying it."""
    if key.read_answer:
        if is_unanswered(answer):
            return UNANSWERED
        try:
            answer = key.read_answer(answer)
        except Exception as error:
            return request_form(f"Your answer could not be read ({type(error).__name__}). {key.advice}".strip())
    return compare_functions(answer, key) if callable(key.expected) else compare_values(answer, key)


def add_caret_advice(verdict: Verdict, frame: FrameType) -> Verdict:
    """Return `verdict`, or advice on `^` if the answer is wrong and the code that `frame` runs uses that operator."""
    if verdict.status is Status.INCORRECT and _has_caret_operator(frame):
        return reject_answer(CARET_ADVICE)
    return verdict


def _display_verdict(verdict: Verdict) -> None:
    from IPython.display import display  # the website's Python has no IPython

    if verdict.status is not Status.CORRECT and os.environ.get("NBGRADER_EXECUTION"):
        raise IncorrectAnswerError(verdict)
    display(verdict)


def _has_caret_operator(frame: FrameType) -> bool:
    """Return whether the calling cell or function uses `^`. Only the source shows it: `10^3` evaluates to 9."""
    while frame.f_globals is globals() and frame.f_back:
        frame = frame.f_back
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except SyntaxError:
        return False
    first_line = 1 if frame.f_code.co_name == "<module>" else frame.f_code.co_firstlineno
    return any(
        isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor) and first_line <= node.lineno <= frame.f_lineno
        for node in ast.walk(tree)
    )
