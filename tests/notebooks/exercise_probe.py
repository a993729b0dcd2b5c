"""Runs inside a notebook's kernel, to inspect its answer keys."""

import sys
from pathlib import Path
from types import ModuleType

from IPython import get_ipython
from IPython.utils.capture import capture_output

from lessons_lib.exercises.checks import compute_verdict
from lessons_lib.exercises.keys import AnswerKey, load_key
from lessons_lib.exercises.verdict import Status

namespace = get_ipython().user_ns
saved_namespace = {}
COMMON_NAMES = {"model", "fit", "data", "result"}


def inspect_key(exercise_name):
    """Load a key and return what the tests need to know of it."""
    imported_before = set(sys.modules)
    key = load_key(exercise_name) | {"read_answer": None}  # slips are values that have been read
    expected = key["expected"]
    slip_verdicts = [(advice, compute_verdict(slip, AnswerKey(**key))) for slip, advice in key.get("slips", [])]
    return {
        "name": exercise_name,
        "expected_text": "" if callable(expected) else str(expected),
        "new_imports": find_new_imports(imported_before, exercise_name),
        "is_reproducible": is_accepted(expected, load_key_without_variables(exercise_name) | {"read_answer": None}),
        "slips": [[advice, verdict.status.value, verdict.advice] for advice, verdict in slip_verdicts],
        "ignorable_arguments": find_ignorable_arguments(key) if callable(expected) else [],
    }


def is_accepted(answer, key):
    return compute_verdict(answer, AnswerKey(**key)).status is Status.CORRECT


def find_new_imports(imported_before, exercise_name):
    """Return new third-party packages, and new submodules that the key names. Libraries import others lazily."""
    key_paths = Path("answers").glob(exercise_name.partition("/")[0] + ".py")  # an edition may use the course's key
    key_source = "".join(path.read_text(encoding="utf-8") for path in key_paths)
    return sorted(
        name
        for name in set(sys.modules) - imported_before
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "lessons_lib"}
        and not name.startswith("_")
        and ("." not in name or f"import {name}" in key_source or f"from {name} " in key_source)
    )


def load_key_without_variables(exercise_name):
    variables = {name: namespace.pop(name) for name in list(namespace) if not name.startswith("_")}
    try:
        return load_key(exercise_name)
    finally:
        namespace.update(variables)


def find_ignorable_arguments(key):
    """Return the index of each argument that an accepted function can replace with a constant."""

    def fix_argument(index, constant):
        return lambda *arguments: key["expected"](*arguments[:index], constant, *arguments[index + 1 :])

    return sorted(
        {
            index
            for arguments in key["inputs"]
            for index, constant in enumerate(arguments)
            if is_accepted(fix_argument(index, constant), key)
        }
    )


def run_isolated(code):
    """Run `code`, undo its assignments, and return its last displayed text or its exception."""
    bindings = dict(namespace)
    with capture_output() as captured:
        try:
            exec(code, namespace)
        except (NameError, SyntaxError) as error:
            return f"Cannot run: {error!r}"
        except Exception as error:
            return f"Raised {error!r}"
        finally:
            namespace.clear()
            namespace.update(bindings)
    return " ".join(captured.outputs[-1].data["text/plain"].split())


def run_without_short_names(code):
    """Run `code` without the variables that a learner is likely to have reused."""
    names = [name for name in namespace if (len(name) <= 2 or name in COMMON_NAMES) and not name.startswith("_")]
    removed = {name: namespace.pop(name) for name in names if not isinstance(namespace[name], ModuleType)}
    try:
        return run_isolated(code)
    finally:
        namespace.update(removed)


def save_namespace():
    saved_namespace.update(namespace)


def find_overwritten_names():
    return [
        name
        for name, value in saved_namespace.items()
        if value is not ... and namespace.get(name) is not value and not name.startswith("_")
    ]
