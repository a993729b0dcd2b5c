"""Assertions on an executed notebook of the course itself. plugin.py calls each test with the notebook's LessonRun."""

import re

import numpy as np
import pytest

from tests.notebooks.quoted_numbers import find_unmatched_in_section, split_sections
from tools.course import is_live_cell
from tools.site.execution import find_task

MAX_KERNEL_BYTES = 1.5e9
MIN_WRONG_METHODS = 3
FITTING_PATTERN = r"\.fit\(|polyfit\(|curve_fit\(|lstsq\(|cross_val_\w+\(|fit_log"


def test_variables_match_the_reference(lesson):
    assert lesson.expected["REFERENCE_VALUES"]
    for expression, expected, tolerance in lesson.expected["REFERENCE_VALUES"]:
        assert not re.search(r"np\.(polyfit|linalg\.lstsq)", expression), "This tests NumPy, not the notebook's fit."
        actual = lesson.kernel.evaluate_expression(expression)
        np.testing.assert_allclose(actual, expected, rtol=tolerance, err_msg=expression)


def test_numbers_in_the_prose_match_their_section(lesson):
    sections = split_sections(lesson.cells)
    listed_expressions = lesson.expected.get("QUOTED_NUMBERS", {})
    assert listed_expressions.keys() <= {heading for heading, _ in sections}
    unmatched = {}
    for heading, cells in sections:
        values = [lesson.kernel.evaluate_expression(expression) for expression in listed_expressions.get(heading, [])]
        listed_values = [float(number) for value in values for number in np.ravel(value)]
        if numbers := find_unmatched_in_section(cells, lesson.result_texts, lesson.control_values, listed_values):
            unmatched[heading] = numbers
    assert not unmatched, f"Print these, correct them, or list them in QUOTED_NUMBERS: {unmatched}"


def test_the_website_has_frames_for_each_task(lesson):
    cell_indices = [index for index, cell in enumerate(lesson.cells) if is_live_cell(cell)]
    for figure_number, cell_index in enumerate(cell_indices):
        task = find_task(lesson.kernel, lesson.cells, cell_index)
        assert lesson.kernel.evaluate_expression(f"_figure_probe.list_plan_problems({figure_number}, *{task!r})") == []


def test_nothing_is_written_to_stderr(lesson):
    assert [output.text for output in lesson.outputs if output.get("name") == "stderr"] == []
    assert lesson.native_stderr_path.read_text(errors="replace") == ""


def test_kernel_memory_is_within_the_limit(lesson):
    psutil = pytest.importorskip("psutil")
    process_id = lesson.kernel.evaluate_expression("__import__('os').getpid()")
    assert psutil.Process(process_id).memory_info().rss < MAX_KERNEL_BYTES


def test_every_exercise_has_a_slip(lesson):
    assert [exercise["name"] for exercise in lesson.exercises if not exercise["slips"]] == []


def test_ignoring_an_argument_fails(lesson):
    for exercise in lesson.exercises:
        assert exercise["ignorable_arguments"] == [], f"{exercise['name']}: vary these arguments across inputs"


def test_keys_import_nothing_new(lesson):
    for exercise in lesson.exercises:
        assert exercise["new_imports"] == [], exercise["name"]


def test_solutions_need_no_short_name(lesson):
    for exercise in lesson.exercises:
        verdict = lesson.submit_answer(exercise["name"], exercise["solution_code"], "run_without_short_names")
        assert verdict == "Correct.", exercise["name"]


def test_wrong_methods_fail_with_true_advice(lesson):
    wrong_methods = lesson.expected.get("WRONG_METHODS", {})
    for name in list_fitting_exercises(lesson):
        assert len(wrong_methods.get(name, [])) >= MIN_WRONG_METHODS, f"List WRONG_METHODS for {name}."
    for name, methods in wrong_methods.items():
        for code, advice in methods:
            verdict = lesson.submit_answer(name, code)
            assert verdict.startswith("Not yet.") and advice in verdict, f"{name} gives {verdict!r} for:\n{code}"


def test_other_solutions_pass(lesson):
    other_solutions = lesson.expected.get("OTHER_SOLUTIONS", {})
    for name in list_fitting_exercises(lesson):
        assert other_solutions.get(name), f"List OTHER_SOLUTIONS for {name}."
    for name, solutions in other_solutions.items():
        for code in solutions:
            assert lesson.submit_answer(name, code) == "Correct.", f"{name}:\n{code}"


def list_fitting_exercises(lesson):
    return [record["name"] for record in lesson.exercises if re.search(FITTING_PATTERN, record["solution_code"])]
