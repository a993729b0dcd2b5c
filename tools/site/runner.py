"""Runs in the browser's Python: execute a learner's code, and judge it as the notebook does."""

import ast
import base64
import io
import json
import linecache
import pickle
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

from lessons_lib import load
from lessons_lib.exercises.advice import RUN_ABOVE_ADVICE, get_error_advice
from lessons_lib.exercises.checks import add_caret_advice, compute_verdict
from lessons_lib.exercises.keys import AnswerKey
from lessons_lib.exercises.verdict import Status, Verdict, request_form

FILE_NAME = "<your code>"
MAX_OUTPUT_CHARACTERS = 10_000
PLOT_NOTE = "This page skips plots, which need matplotlib. The notebook draws them."
ERROR_ADVICE = "Python stopped at an error, so there is no answer to check."
LIBRARY_ADVICE = "This page has only Python and NumPy. For other libraries, use the notebook."
WEBSITE_WORDING = {RUN_ABOVE_ADVICE: "it has no value yet. Set it first.", "run the cell": "run the code"}


class BoundedOutput(io.StringIO):
    """Discards text beyond `MAX_OUTPUT_CHARACTERS`, so that a loop which prints cannot exhaust the memory."""

    def write(self, text: str) -> int:
        remaining_count = MAX_OUTPUT_CHARACTERS - self.tell()
        if remaining_count >= 0:
            super().write(text if len(text) <= remaining_count else f"{text[:remaining_count]}\n[output truncated]")
        return len(text)


class PlotSkipper:
    """Replaces `plt` and `show`, so that code which also plots can still be checked."""

    was_called = False

    def __getattr__(self, name: str) -> "PlotSkipper":
        return self

    def __call__(self, *arguments: object, **options: object) -> None:
        if not self.was_called:
            print(PLOT_NOTE)
        self.was_called = True


def run_request(request_json: str) -> str:
    """The entry point of static/worker.js. It takes the arguments of `run_exercise` and returns its result, as JSON."""
    return json.dumps(run_exercise(**json.loads(request_json)))


def run_exercise(exercise: dict[str, Any], code: str, is_expression: bool = False) -> dict[str, Any]:
    """Run `code` in a fresh namespace. Return the verdict's `status` and `advice`, and the printed `output`."""
    output = BoundedOutput()
    source = f"answer = {code}" if is_expression else code
    namespace = create_namespace(exercise)
    key = AnswerKey(**create_key(exercise))
    verdicts = []

    def check_answer(_name: str, answer: object) -> None:
        verdicts.append(add_caret_advice(compute_verdict(answer, key), sys._getframe(1)))

    namespace["check_answer"] = check_answer
    with redirect_stdout(output), redirect_stderr(output):
        try:
            execute_source(source, 'check_answer("", answer)' if is_expression else exercise["check_line"], namespace)
        except BaseException as error:  # includes the SystemExit of a learner's exit()
            print_error(error, has_line_number=not is_expression)
            verdicts.append(describe_error(error, source))
    advice = verdicts[-1].advice
    for notebook_text, website_text in WEBSITE_WORDING.items():
        advice = advice.replace(notebook_text, website_text)
    return {"status": verdicts[-1].status.name, "advice": advice, "output": output.getvalue()}


def create_namespace(exercise: dict[str, Any]) -> dict[str, Any]:
    plot_skipper = PlotSkipper()
    namespace = {"__name__": "__main__", "np": np, "load": load, "plt": plot_skipper, "show": plot_skipper}
    namespace |= pickle.loads(base64.b64decode(exercise["variables"]))
    exec(exercise["definitions"], namespace)
    return namespace


def create_key(exercise: dict[str, Any]) -> dict[str, Any]:
    """A key of plain values was computed when the site was built. One that holds functions is run from its source."""
    if "key" in exercise:
        return pickle.loads(base64.b64decode(exercise["key"]))
    namespace: dict[str, Any] = {}
    exec(exercise["key_source"], namespace)
    return namespace[exercise["name"].partition("/")[2]]()


def execute_source(source: str, check_line: str, namespace: dict[str, Any]) -> None:
    """Execute `source`, print its last expression as a notebook would, and then execute `check_line`."""
    lines = [f"{line}\n" for line in [*source.split("\n"), check_line]]
    linecache.cache[FILE_NAME] = (0, None, lines, FILE_NAME)  # for tracebacks and add_caret_advice
    tree = ast.parse(source, FILE_NAME)
    last_statement = tree.body[-1] if tree.body else None
    if isinstance(last_statement, ast.Expr):
        tree.body.pop()
    exec(compile(tree, FILE_NAME, "exec"), namespace)
    if isinstance(last_statement, ast.Expr):
        value = eval(compile(ast.Expression(last_statement.value), FILE_NAME, "eval"), namespace)
        if value is not None:
            print(value)
    exec(compile("\n" * (len(lines) - 1) + check_line, FILE_NAME, "exec"), namespace)


def print_error(error: BaseException, has_line_number: bool) -> None:
    line_numbers = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILE_NAME]
    message = str(error)
    if isinstance(error, SyntaxError):
        line_numbers, message = [error.lineno], error.msg
    location = f" on line {line_numbers[-1]}" if line_numbers and has_line_number else ""
    print(f"{type(error).__name__}{location}: {message}")


def describe_error(error: BaseException, source: str) -> Verdict:
    if isinstance(error, ImportError):
        return request_form(LIBRARY_ADVICE)
    advice = get_error_advice(error, source)
    return Verdict(Status.TIP, advice) if advice else request_form(ERROR_ADVICE)
