"""Execute a notebook, and replace whatever needs a kernel with HTML and files that do not."""

import itertools
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_output

from live_figures.display import WIDGET_VIEW
from tools.course import (
    CodeRunner,
    Kernel,
    has_tag,
    is_folded,
    is_live_cell,
    parse_exercise,
    read_notebook,
    start_kernel,
)
from tools.site.end_values import OTHER_END_VALUES

FORM_NOTE = (
    '<p class="note">In the notebook, a form appears here. This page shows only the report on its example. '
    'To fit a file of your own, <a href="index.html#download">download the course</a>.</p>'
)
FIGURE_OUTPUT_COUNT = 3  # the widget view, the PNG and the caption


def execute_notebook(path: Path, output_directory: Path) -> NotebookNode:
    """Return the executed notebook, and write the data of its figures and exercises into `output_directory`."""
    notebook = read_notebook(path)
    output_path = str(output_directory.resolve())
    with start_kernel(notebook, path.parent) as kernel:
        kernel.run_code("from tools.site import answers as _answers, exercises as _exercises, frames as _frames")
        for index, cell in enumerate(notebook.cells):
            kernel.run_cell(index)
            if has_tag(cell, "exercise"):
                export_exercise(kernel, index, output_path)
            elif cell.cell_type == "code" and "TableForm(" in cell.source:
                cell.outputs = [create_html_output(FORM_NOTE), cell.outputs[-1]]  # the last is its report
            elif cell.cell_type == "code":
                cell.outputs = export_figures(
                    kernel, cell.outputs, output_path, *find_task(kernel, notebook.cells, index)
                )
    return notebook


def find_task(kernel: CodeRunner, cells: list[NotebookNode], index: int) -> tuple[str, list[dict[str, Any]]]:
    """Return the "Try it" text of the figure in cell `index`, and the control values that it must reach."""
    if not is_live_cell(cells[index]):
        return "", []
    prose_cells = list(itertools.takewhile(lambda cell: not is_live_cell(cell), cells[index + 1 :]))
    instructions = next((cell.source for cell in prose_cells if "**Try it.**" in cell.source), "")
    end_values = [cell.metadata.still["values"] for cell in prose_cells if "still" in cell.metadata]
    if expression := OTHER_END_VALUES.get(cells[index].id):
        end_values += kernel.evaluate_expression(expression)
    return instructions, end_values


def export_exercise(kernel: Kernel, index: int, output_path: str) -> None:
    """Store the form's fields and the solution's outputs in the metadata of their cells."""
    cells = kernel.notebook.cells
    exercise = parse_exercise(cells, index)
    visible_cells = [cell for cell in cells[:index] if cell.cell_type == "code" and not is_folded(cell)]
    context = "\n".join(cell.source for cell in [*visible_cells, cells[index - 1]])
    arguments = (exercise.name, cells[index].source, exercise.solution_code, context, output_path)
    cells[index].metadata["form"] = kernel.evaluate_expression(f"_exercises.export_exercise(globals(), *{arguments!r})")
    cells[index].outputs = export_figures(kernel, cells[index].outputs[:-1], output_path, "", [])

    outputs = export_figures(kernel, kernel.execute_code(exercise.solution_code), output_path, "", [])
    outputs += kernel.execute_code(exercise.check_line.replace("check_answer", "_answers.print_answer", 1))
    cells[index + 1].metadata["solution_outputs"] = outputs


def export_figures(
    kernel: Kernel, outputs: list[NotebookNode], output_path: str, instructions: str, end_values: list[dict[str, Any]]
) -> list[NotebookNode]:
    """Return `outputs` with each figure replaced by one that loads stored frames. The task belongs to the last."""
    outputs = outputs.copy()
    view_indices = [index for index, output in enumerate(outputs) if WIDGET_VIEW in output.get("data", {})]
    for offset, index in enumerate(reversed(view_indices), 1):
        task = (instructions, end_values) if offset == 1 else ("", [])
        markup = kernel.evaluate_expression(f"_frames.export_figure({-offset}, *{task!r}, {output_path!r})")
        outputs[index : index + FIGURE_OUTPUT_COUNT] = [create_html_output(markup)]
    return outputs


def create_html_output(markup: str) -> NotebookNode:
    return new_output("display_data", {"text/html": markup})
