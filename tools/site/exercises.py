"""Runs inside a lesson's kernel: find out how much of an exercise the browser can do, and export that."""

import ast
import json
import sys
from pathlib import Path
from typing import Any
from unittest.mock import patch

from lessons_lib.exercises.arrays import convert_to_array
from lessons_lib.exercises.keys import AnswerKey, load_key
from lessons_lib.exercises.verdict import Status
from tools.site.answers import build_verdict_table
from tools.site.files import write_data
from tools.site.runner import PLOT_NOTE, run_exercise
from tools.site.variables import export_variables, is_portable, pack_value

MISSING_LIBRARIES = {"IPython", "keras", "matplotlib", "pandas", "scipy", "sklearn", "statsmodels", "tensorflow"}


def export_exercise(
    namespace: dict[str, Any], name: str, source: str, solution: str, context: str, output_path: str
) -> dict[str, Any]:
    """Write what runner.py needs for the exercise `name`, and return the fields of templates/exercise.html.j2.

    `source` is its cell, which has just run in `namespace`. The variables that `context` names go with it.
    """
    starting_code, _, check_line = source.rstrip().rpartition("\n")
    key = load_key(name)
    exercise = {"name": name, "check_line": check_line}
    exercise |= export_key(name, key) | export_variables(namespace, f"{context}\n{source}\n{solution}")
    table = build_verdict_table(AnswerKey(**key))
    fields = {
        "name": name,
        "url": write_data(Path(output_path), json.dumps(exercise)),
        "starting_code": starting_code.strip(),
        "table": table,
        "is_word": isinstance(key["expected"], str) and table is not None,
        "is_numeric": "key" in exercise and convert_to_array(key["expected"]) is not None,
    }
    return fields | find_editable_code(exercise, starting_code.strip(), solution)


def export_key(name: str, key: dict[str, Any]) -> dict[str, str]:
    """Send values where possible, because computing them may need a library that the browser lacks."""
    slips = [(convert_value(slip), advice) for slip, advice in key.get("slips", ())]
    converted_key = {**key, "expected": convert_value(key["expected"]), "slips": slips}
    if is_portable(converted_key):
        return {"key": pack_value(converted_key)}
    return {"key_source": Path("answers", f"{name.partition('/')[0]}.py").read_text(encoding="utf-8")}


def convert_value(value: object) -> object:
    """Turn a pandas or TensorFlow value into an array. An integer array keeps its type, which sets the tolerance."""
    if is_portable(value):
        return value
    if hasattr(value, "__array__"):
        return value.__array__()
    return [convert_value(item) for item in value] if isinstance(value, list | tuple) else value


def find_editable_code(exercise: dict[str, Any], starting_code: str, solution: str) -> dict[str, Any]:
    """Return the longest end of `starting_code` after which `solution` is correct with only NumPy, if there is one.

    The lines before it, such as those that turn a DataFrame into arrays, have run here, and their results are exported.
    """
    lines = starting_code.split("\n")
    statements = ast.parse(starting_code).body
    for line_count in [0, *(statement.end_lineno for statement in statements[:-1])]:
        given_code, editable_code = "\n".join(lines[:line_count]), "\n".join(lines[line_count:]).strip()
        if "..." in given_code:
            break
        result = run_without_libraries(exercise, f"{editable_code}\n{solution}")
        if result["status"] == Status.CORRECT.name:
            return {"given_code": given_code, "editable_code": editable_code, "has_plot": PLOT_NOTE in result["output"]}
    return {}


def run_without_libraries(exercise: dict[str, Any], code: str) -> dict[str, Any]:
    """Run `code` as the browser would. None in `sys.modules` makes an import fail."""
    loaded_names = [name for name in sys.modules if name.partition(".")[0] in MISSING_LIBRARIES]
    with patch.dict(sys.modules, dict.fromkeys([*MISSING_LIBRARIES, *loaded_names])):
        try:
            return run_exercise(exercise, code)
        except ImportError:  # the key itself needs a library
            return {"status": Status.UNREADABLE.name}
