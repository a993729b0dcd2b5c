"""A learner returns to a saved lesson, with a new kernel."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from playwright.sync_api import expect

from lessons_lib.exercises.progress import read_progress
from tests.browser.sample_lesson import INTRODUCTION
from tools.course import NOTEBOOKS, read_notebook
from tools.lab import IS_READY_SCRIPT, execute_command, select_cell

FIGURE_SOURCE = """import matplotlib.pyplot as plt
from lessons_lib import live

figure, ax = plt.subplots(figsize=(8, 3))

@live(ax, b=(0, 10, 3, 1), alt="A line")
def draw_line(ax, b):
    ax.set_title(f"b is {b}")"""


def write_lesson(lab, name, *cells):
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec}), lab.directory / name)
    return name


def create_passed_exercise(source):
    verdict = new_output("display_data", {"text/plain": "Correct."})
    return new_code_cell(source, metadata={"tags": ["exercise"]}, outputs=[verdict], execution_count=9)


def run_cell(page, index):
    cell = select_cell(page, index)
    execute_command(page, "notebook:run-cell")
    return cell.locator(".jp-OutputArea")


def test_an_exercise_runs_the_cells_above_it_once_for_each_kernel(lab):
    name = write_lesson(
        lab,
        "returning.ipynb",
        new_code_cell("from lessons_lib import check\nruns = []", execution_count=1),
        new_code_cell("1 / 0", execution_count=2),
        new_code_cell("runs.append(1)", execution_count=3),
        create_passed_exercise("check(len(runs), 1)"),
        create_passed_exercise("check(2 * len(runs), 2)"),
        create_passed_exercise("check(3 * len(runs), 3)"),
    )
    with lab.open_notebook(name) as page:
        expect(run_cell(page, 4).locator(".lesson-verdict")).to_contain_text("Correct.")
        page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(run_cell(page, 4).locator(".lesson-verdict")).to_contain_text("Correct.")
        execute_command(page, "docmanager:save")
        assert read_progress(lab.directory / name).status == "3 of 3"

        # A reload keeps the kernel, so nothing runs twice.
        page.reload()
        page.wait_for_function(IS_READY_SCRIPT, timeout=90_000)
        expect(run_cell(page, 5).locator(".lesson-verdict")).to_contain_text("Correct.")
        expect(select_cell(page, 5).locator(".jp-InputPrompt")).to_have_text("[6]:")


def test_the_progress_cell_is_delivered_empty_and_runs_alone(lab):
    cells = read_notebook(lab.directory / NOTEBOOKS[0].name).cells
    (index,) = (index for index, cell in enumerate(cells) if "\nshow_progress()" in cell.source)
    assert cells[index].outputs == []
    with lab.open_notebook(NOTEBOOKS[0].name) as page:
        expect(run_cell(page, index).locator(".lesson-progress p").first).to_contain_text("Next: 00 ")


def test_a_run_waits_for_the_kernel_and_shift_enter_leaves_a_control_as_it_is(lab):
    picture = new_output("display_data", {"text/plain": "Stored picture"})
    cells = [new_markdown_cell("# Title"), new_code_cell(FIGURE_SOURCE, outputs=[picture]), new_markdown_cell("Next")]
    name = write_lesson(lab, "early.ipynb", *cells)
    with lab.open_notebook(lab.write_notebook("blank.ipynb", "")) as page:
        held_routes = []

        def hold_new_session(route):
            if route.request.method == "POST":
                held_routes.append(route)
            else:
                route.continue_()

        page.route("**/api/sessions?*", hold_new_session)
        with page.expect_request(lambda request: request.method == "POST" and "/api/sessions" in request.url):
            page.evaluate("async path => { await jupyterapp.commands.execute('docmanager:open', { path }) }", name)
        notebook = page.locator(".jp-NotebookPanel", has_text="Title")
        notebook.get_by_role("heading", name="Title").click()
        for _ in range(2):
            page.keyboard.press("Shift+Enter")
        expect(notebook.locator(".jp-CodeCell .jp-InputPrompt")).to_have_text("[*]:")
        expect(notebook.get_by_text("Stored picture")).to_be_visible()
        held_routes.pop().continue_()

        notebook.get_by_role("slider", name="b").press("ArrowRight")
        expect(notebook.locator(".lesson-layers")).to_contain_text("b is 4")
        page.keyboard.press("Shift+Enter")
        expect(notebook.locator(".jp-Cell", has_text="Next")).to_be_focused()
        expect(notebook.locator(".jp-CodeCell .jp-InputPrompt")).to_have_text("[1]:")
        expect(notebook.locator(".lesson-layers")).to_contain_text("b is 4")


def test_a_double_click_in_a_question_selects_a_word(lab):
    cells = [new_markdown_cell(INTRODUCTION.replace("Which", "<em>Which</em>")), new_markdown_cell("Plain text")]
    with lab.open_notebook(write_lesson(lab, "question.ipynb", *cells)) as page:
        page.locator(".jp-MarkdownOutput em").dblclick()
        assert page.evaluate("getSelection().toString()").strip() == "Which"
        expect(page.locator(".jp-Cell .cm-content:visible")).to_have_count(0)
        page.locator(".jp-MarkdownOutput", has_text="Plain text").dblclick()
        expect(page.locator(".jp-Cell .cm-content:visible")).to_have_text("Plain text")


@pytest.mark.parametrize(("first_line", "tip_count"), [("from lessons_lib import live", 1), ("import logging", 0)])
def test_tips_appear_only_in_a_notebook_that_uses_the_course(lab, first_line, tip_count):
    with lab.open_notebook(lab.write_notebook(f"tips{tip_count}.ipynb", first_line, 'log.info("x")')) as page:
        output = run_cell(page, 1)
        expect(output).to_contain_text("NameError")
        expect(output.locator(".lesson-verdict")).to_have_count(tip_count)
