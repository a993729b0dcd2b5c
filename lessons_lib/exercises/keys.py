"""An exercise's answer key, and how it is loaded."""

import re
import runpy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..datasets import get_resource_directory
from .verdict import ExerciseError

Function = Callable[..., object]
Arguments = tuple[object, ...]
Slips = Sequence[tuple[Any, str]]  # likely wrong answers, each with its advice


class MissingKeyError(ExerciseError):
    """No answer key has the given name."""


@dataclass(frozen=True)
class AnswerKey:
    """The arguments of `check`, other than the answer."""

    expected: Any
    slips: Slips = ()
    inputs: Sequence[Arguments] = ()
    tolerance: float | None = None
    advice: str = ""
    exact_shape: bool = False
    read_answer: Function | None = None


def load_key(exercise_name: str) -> dict[str, Any]:
    """Return the key of "FILE/FUNCTION": the result of FUNCTION in answers/FILE.py.

    The working directory, which is the notebook's, is searched first, and then the package.
    """
    match = re.fullmatch(r"([\w-]+)/(\w+)", exercise_name) if isinstance(exercise_name, str) else None
    if not match:
        raise ExerciseError(f'The first argument must be a name such as "05/odds_of_rain", not {exercise_name!r}.')
    file_stem, function_name = match.groups()
    for directory in (Path.cwd(), get_resource_directory("notebooks")):
        path = directory / "answers" / f"{file_stem}.py"
        if path.is_file():
            try:
                if create_key := runpy.run_path(str(path)).get(function_name):
                    return create_key()
            except Exception as error:
                message = f"The answer key {exercise_name!r} in {path} raised {type(error).__name__}: {error}"
                raise ExerciseError(message) from error
    raise MissingKeyError(
        f"The course has no exercise called `{exercise_name}` now, so there is nothing to check this against. "
        "If you changed the name in quotes, change it back. Otherwise, carry on with the lesson."
    )
