"""Runs inside a lesson's kernel: render a live figure at the values that an answer cell names."""

import json
from typing import Any

from live_figures import svg
from live_figures.api import open_figures
from live_figures.controls import Slider
from live_figures.figure import RING_EDGE, RING_FILL, Json, LiveFigure

HANDLE_RING = f'<circle cx="{{}}%" cy="{{}}%" r="8" fill="{RING_FILL}" stroke="{RING_EDGE}" stroke-width="2"/>'


def find_position(name: str, dimension: Slider, value: Any) -> float:
    """Return the number that the browser would send for `value`. Raise ValueError if the control cannot reach it."""
    if dimension.options:
        return dimension.options.index(value)
    if dimension.is_continuous and dimension.values[0] <= value <= dimension.values[-1]:
        return value
    nearest = min(dimension.values, key=lambda position: abs(position - value))
    if abs(nearest - value) > 1e-9:
        raise ValueError(f"Control {name!r} cannot take the value {value}. Its nearest position is {nearest}.")
    return nearest


def encode_state(figure: LiveFigure, values: dict[str, Any]) -> list[float]:
    """Return the state for `values`, by control name. A control that is left out stays at its start."""
    if unknown_names := values.keys() - figure.controls.keys():
        raise ValueError(f"The figure has the controls {list(figure.controls)}, not {sorted(unknown_names)}.")
    state = []
    for name, dimensions in figure.controls.items():
        value: Any = values.get(name, figure.start[name])
        coordinates = value if name in figure.handles else [value]
        state += [find_position(name, *pair) for pair in zip(dimensions, coordinates, strict=True)]
    return state


def build_document(figure: LiveFigure, width: int, state: list[float], frame: Json) -> str:
    """Assemble a frame as the browser does, with a ring at each handle."""
    layout = figure.get_layout(width)
    layers = []
    for group in frame["layers"]:
        layers += [group] if isinstance(group, str) else [layout["layers"][index] for index in group]
    values = figure.decode_state(state)
    for name, (lefts, tops) in zip(figure.handles, frame.get("tracks") or layout["tracks"], strict=True):
        x, y = values[name]
        x_slider, y_slider = figure.controls[name]
        layers.append(HANDLE_RING.format(lefts[x_slider.values.index(x)], tops[y_slider.values.index(y)]))
    return svg.build_document(layout["size"], layers)


def render_still(values: dict[str, Any]) -> dict[str, str]:
    """Return the SVG and the printed text of the latest live figure, at `values`."""
    figure = next(figure for figure in reversed(open_figures) if figure.controls)
    state = encode_state(figure, values)
    with figure.render_key(json.dumps([0, *state])) as frame:
        if "error" in frame:
            raise ValueError(f"The figure fails at {values}: {frame['error']}")
        return {"svg": build_document(figure, 0, state, frame), "text": frame.get("text", "")}
