"""Runs inside a lesson's kernel, to move the controls of its figures."""

import hashlib
import json
import warnings

from live_figures.api import open_figures
from live_figures.renderer import Renderer
from tools.site.frames import plan_figure
from tools.stills import encode_state


def count_figures():
    return len(open_figures)


def sweep_controls(first_index=0):
    """For each control of each figure from `first_index` on, describe the frames at its ends and its middle."""
    results = {}
    for figure in open_figures[first_index:]:
        start = [dimension.start for dimension in figure.dimensions]
        names = [name for name, dimensions in figure.controls.items() for _ in dimensions]
        for index, (name, dimension) in enumerate(zip(names, figure.dimensions, strict=True)):
            values = dimension.values
            if len(values) > 1:
                results[f"{name} ({dimension.label}) in '{figure.alt}'"] = [
                    describe_frame(figure, [*start[:index], value, *start[index + 1 :]])
                    for value in dict.fromkeys([values[0], values[len(values) // 2], values[-1]])
                ]
    return results


def describe_frame(figure, state):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        with figure.render_key(json.dumps([0, *state])) as frame:
            content_box = figure.fig.get_tightbbox(Renderer(figure.fig))
            figure_box = figure.fig.bbox_inches.padded(0.02)
    problems = [frame.get("error"), *(str(warning.message) for warning in caught)]
    if not all(figure_box.contains(*corner) for corner in content_box.corners()):
        problems.append(f"a label is clipped at {state}")
    return {"picture": hashlib.sha256(repr(frame).encode()).hexdigest(), "problems": list(filter(None, problems))}


def read_figure_text(index, values):
    """Return the titles, annotations, legends and printed text of a figure at `values`, but not its tick labels."""
    figure = open_figures[index]
    with figure.render_key(json.dumps([0, *encode_state(figure, values)])) as frame:
        texts = list(figure.fig.texts)
        for ax in figure.fig.axes:
            texts += [*ax.texts, *(ax.get_legend().get_texts() if ax.get_legend() else [])]
        titles = [ax.get_title(location) for ax in figure.fig.axes for location in ("left", "center", "right")]
        return " ".join([*titles, *(text.get_text() for text in texts), frame.get("text", ""), str(values)])


def list_control_values(index):
    return [value for dimension in open_figures[index].dimensions for value in dimension.values]


def list_plan_problems(figure_number, instructions, end_values):
    figure = [figure for figure in open_figures if figure.controls][figure_number]
    try:
        plan = plan_figure(figure, instructions, end_values)
    except ValueError as error:
        return [str(error)]
    return [f"{state} has no frame" for state in plan.end_states if state not in plan.states]
