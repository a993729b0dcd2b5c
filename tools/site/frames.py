"""Runs inside a lesson's kernel: render a figure's frames into files that static/figures.js loads."""

import base64
import json
import re
from html import escape
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from live_figures.api import open_figures
from live_figures.figure import Json, LiveFigure
from tools.site.files import format_image_attributes, write_data, write_image
from tools.site.states import State, StatePlan, plan_states
from tools.stills import build_document, encode_state

PHONE_WIDTH = 340  # points
WIDTHS = (0, PHONE_WIDTH)
FRAMES_PER_FILE = 32


def plan_figure(figure: LiveFigure, instructions: str, end_values: list[dict[str, Any]]) -> StatePlan:
    """`instructions` is the text of the figure's "Try it", and each of `end_values` is a setting that it must reach."""
    end_states = [tuple(encode_state(figure, values)) for values in end_values or [{}]]
    return plan_states(list(figure.controls.values()), end_states, instructions)


def export_figure(index: int, instructions: str, end_values: list[dict[str, Any]], output_path: str) -> str:
    """Write the frames of `open_figures[index]` under `output_path`, and return the HTML that loads them."""
    figure, output_directory = open_figures[index], Path(output_path)
    plan = plan_figure(figure, instructions, end_values)
    description: Json = figure.serialize_controls() | {
        "layouts": {width: figure.get_layout(width) for width in WIDTHS},
        "widths": [PHONE_WIDTH],
        "has_widgets": False,
        "grid_states": plan.grid_states,
        "states": plan.states,
        "frames_per_file": FRAMES_PER_FILE,
        "frame_urls": {width: write_frames(figure, width, plan.states, output_directory) for width in WIDTHS},
    }
    dimensions = [dimension for control in description["controls"] for dimension in control["dimensions"]]
    for dimension, values in zip(dimensions, plan.values, strict=True):
        dimension.update(values=values, is_continuous=False)
    if dimensions:  # for tools/check_site.py
        end_texts = [[read_frame_text(figure, width, state) for width in WIDTHS] for state in plan.end_states]
        description["task"] = {"end_states": plan.end_states, "end_texts": end_texts, "named_values": plan.named_values}
    url = write_data(output_directory, serialize_compactly(description))
    image = format_image_attributes(
        *write_image(output_directory, {"image/png": base64.b64encode(figure.png).decode()})
    )
    return f'<div class="site-figure" data-url="{url}"><img {image} alt="{escape(figure.alt)}"></div>'


def write_frames(figure: LiveFigure, width: int, states: list[State], output_directory: Path) -> list[str]:
    """Return the URLs of the files that hold the frames of `states`, in order."""
    urls = []
    for offset in range(0, len(states), FRAMES_PER_FILE):
        frames = [render_frame(figure, width, state) for state in states[offset : offset + FRAMES_PER_FILE]]
        urls.append(write_data(output_directory, serialize_compactly(frames)))
    return urls


def render_frame(figure: LiveFigure, width: int, state: State) -> Json:
    with figure.render_key(json.dumps([width, *state])) as frame:
        if "error" in frame:
            raise ValueError(f"The figure '{figure.alt}' fails at {state}: {frame['error']}")
        return frame


def read_frame_text(figure: LiveFigure, width: int, state: State) -> str:
    """Return the text in the picture for `state`, followed by what the drawing function printed."""
    frame = render_frame(figure, width, state)
    document = ElementTree.fromstring(build_document(figure, width, list(state), frame))
    return "".join(document.itertext()) + frame.get("text", "")


def serialize_compactly(content: object) -> str:
    """Return JSON in which SVG coordinates are cut to a tenth of a point."""

    def shorten_coordinates(attribute: re.Match[str]) -> str:
        return re.sub(r"(\.\d)\d+", r"\1", attribute[0]).replace("\\n", "")

    return re.sub(r' (d|x|y|points)=\\"[^"]*"', shorten_coordinates, json.dumps(content, separators=(",", ":")))
