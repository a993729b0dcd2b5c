"""Register the course's IPython hooks. Each kernel in the environment imports this from etc/ipython/startup."""

import os
import sys
from pathlib import Path

from IPython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult

from lessons_lib.exercises.advice import display_error_advice

COURSE_NAMES = ("lessons_lib", "check_answer")


def preload_widget_code(cell: ExecutionInfo) -> None:
    """Create an unused widget, so that the browser loads its widget code while the kernel imports matplotlib."""
    if "lessons_lib" in (cell.raw_cell or "") and "ipywidgets" not in sys.modules:
        import anywidget

        anywidget.AnyWidget()


def read_saved_notebook() -> str:
    """Return the text of this kernel's notebook, whose path Jupyter Server provides, or "" if there is none."""
    try:
        return Path(os.environ["JPY_SESSION_NAME"]).read_text(encoding="utf-8", errors="replace")
    except (KeyError, OSError):
        return ""


def display_course_advice(result: ExecutionResult) -> None:
    """Display advice on a failed cell, if a cell that has run or the saved notebook uses the course."""
    if result.success or not shell:
        return
    # After a restart, only the saved notebook shows the import.
    sources = [*shell.user_ns.get("In", []), read_saved_notebook()]
    if any(name in source for name in COURSE_NAMES for source in sources):
        display_error_advice(result)


if shell := get_ipython():
    shell.events.register("pre_run_cell", preload_widget_code)
    shell.events.register("post_run_cell", display_course_advice)
