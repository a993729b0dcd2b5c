"""The course map, with the exercises passed in each saved notebook."""

import html
import itertools
import json
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from IPython.display import display

from ..updated_copies import get_original_path
from .verdict import Status

COURSE_HEADING = "The course: lessons 00 to 09, in order"
ELECTIVES_HEADING = "Electives: lessons 10 to 17"
OTHER_HEADING = "Other notebooks"
HEADINGS = [COURSE_HEADING, ELECTIVES_HEADING, OTHER_HEADING]
OPTIONAL_SECTION_PATTERN = re.compile(r"^## Going further", re.MULTILINE)
LEFT_ALIGNED = 'style="text-align: left"'


@dataclass
class LessonProgress:
    """A saved notebook. `passed_count` and `exercise_count` leave out its optional section."""

    path: Path
    title: str
    heading: str
    status: str = "unreadable"
    minutes: str = ""
    passed_count: int = 0
    exercise_count: int = 0


def show_progress() -> None:
    """Display the notebooks of the working directory, the exercises passed in each, and a link to the next one to do.

    An exercise counts as passed once its notebook is saved with the verdict "Correct."
    """
    lessons = [read_progress(path) for path in Path.cwd().glob("[!.]*.ipynb")]
    lessons.sort(key=lambda lesson: (HEADINGS.index(lesson.heading), lesson.path.stem))
    display(CourseProgress(lessons))


def read_progress(path: Path) -> LessonProgress:
    """Read the title, the duration and the stored verdicts of the notebook at `path`."""
    number = match[0] if (match := re.match(r"\d+[a-z]?(?=_)", path.name)) else ""
    heading = COURSE_HEADING if number else OTHER_HEADING
    if re.match(r"[1-9]\d", number):
        heading = ELECTIVES_HEADING
    try:
        cells = json.loads(path.read_bytes())["cells"]
        main_cells = list(itertools.takewhile(lambda cell: not _starts_optional_section(cell), cells))
        counts = _count_exercises(main_cells)
        optional_counts = _count_exercises(cells[len(main_cells) :])
        prose = "\n".join(map(_get_prose, main_cells))
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return LessonProgress(path, path.name, heading)

    title = match[1].strip() if (match := re.search(r"^# +(.+)", prose, re.MULTILINE)) else path.stem
    if not title.startswith(number):
        title = f"{number} {title}"
    minutes = match[1] if (match := re.search(r"[Aa]bout (\d+) minutes", prose)) else ""
    parts = [(counts, ""), (optional_counts, " optional")]
    status = ", and ".join(f"{passed} of {total}{suffix}" for (passed, total), suffix in parts if total)
    return LessonProgress(path, title, heading, status or "no exercises", minutes, *counts)


def _get_prose(cell: dict) -> str:
    return "".join(cell["source"]) if cell["cell_type"] == "markdown" else ""


def _starts_optional_section(cell: dict) -> bool:
    return OPTIONAL_SECTION_PATTERN.search(_get_prose(cell)) is not None


def _count_exercises(cells: list[dict]) -> tuple[int, int]:
    """Return the number of exercises that are passed, and the number of exercises."""
    passed_count = 0
    total_count = 0
    for cell in cells:
        tags = cell.get("metadata", {}).get("tags", [])
        if "exercise" in tags:
            total_count += 1
        # In a four-cell exercise, the verdict is in a separate cell, tagged "check".
        if ("exercise" in tags or "check" in tags) and _has_correct_verdict(cell):
            passed_count += 1
    return min(passed_count, total_count), total_count


def _has_correct_verdict(cell: dict) -> bool:
    texts = [output.get("text") or output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", [])]
    return any("".join(text).strip() == Status.CORRECT.value for text in texts)


@dataclass
class CourseProgress:
    lessons: list[LessonProgress]

    def find_copies(self, lesson: LessonProgress) -> list[LessonProgress]:
        """Return the notebooks that have the title of `lesson`, or are versions of the same file."""
        path = get_original_path(lesson.path)
        return [other for other in self.lessons if other.title == lesson.title or get_original_path(other.path) == path]

    def find_next_lesson(self) -> tuple[str, LessonProgress | None]:
        """Return a prompt, and the copy saved last of the first lesson that has no finished copy."""
        for lesson in self.lessons:
            copies = [copy for copy in self.find_copies(lesson) if copy.exercise_count]
            if copies and all(copy.passed_count < copy.exercise_count for copy in copies):
                prompt = "Next, if you want an elective:" if lesson.heading == ELECTIVES_HEADING else "Next:"
                return prompt, max(copies, key=lambda copy: copy.path.stat().st_mtime_ns)
        return "No exercise is left to do here.", None

    def format_label(self, lesson: LessonProgress) -> str:
        is_ambiguous = lesson.title != lesson.path.name and len(self.find_copies(lesson)) > 1
        return f"{lesson.title} ({lesson.path.name})" if is_ambiguous else lesson.title

    def format_link(self, lesson: LessonProgress) -> str:
        return f'<a href="{quote(lesson.path.name)}">{html.escape(self.format_label(lesson))}</a>'

    def __repr__(self) -> str:
        prompt, next_lesson = self.find_next_lesson()
        lines = [f"{prompt} {self.format_label(next_lesson)}" if next_lesson else prompt]
        for heading, lessons in itertools.groupby(self.lessons, lambda lesson: lesson.heading):
            lines.append(heading)
            lines += [f"  {self.format_label(lesson)}: {lesson.status}" for lesson in lessons]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        prompt, next_lesson = self.find_next_lesson()
        summary = f"<strong>{prompt}</strong> {self.format_link(next_lesson)}" if next_lesson else prompt
        rows = []
        for heading, lessons in itertools.groupby(self.lessons, lambda lesson: lesson.heading):
            rows.append(f'<tr><th colspan="3" {LEFT_ALIGNED}>{heading}</th></tr>')
            for lesson in lessons:
                marks = ("✓" * lesson.passed_count).ljust(lesson.exercise_count, "○")
                rows.append(
                    f"<tr><td {LEFT_ALIGNED}>{self.format_link(lesson)}</td><td>{lesson.minutes}</td>"
                    f'<td {LEFT_ALIGNED}><span aria-hidden="true">{marks}</span> {lesson.status}</td></tr>'
                )
        return (
            f'<div class="lesson-progress mathjax_ignore"><p>{summary}</p><table><thead><tr>'
            f"<th {LEFT_ALIGNED}>Lesson</th><th>Minutes</th><th {LEFT_ALIGNED}>Exercises passed and saved</th></tr>"
            f"</thead><tbody>{''.join(rows)}</tbody></table>"
            "<p>Run this cell again to bring the table up to date.</p></div>"
        )
