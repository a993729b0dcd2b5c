"""A live figure's controls and frames, in the form that the browser component reads."""

import io
import json
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import Any

import matplotlib
import numpy as np
from ipywidgets import ValueWidget
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from . import svg
from .checkpoint import Checkpoint
from .controls import Handle, Slider, UsageError, build_slider
from .narrow import NARROW_WIDTHS
from .scene import Frame, Scene, Values

Json = dict[str, Any]
PNG_DPI = 100
RING_FILL, RING_EDGE = "#f0e44255", "#1b1b1b"  # of a handle in a still picture, as in figure.css
# Text stays text in SVG, and pyplot does not queue a figure for display.
FRAME_SETTINGS = {"svg.fonttype": "none", "interactive": False}


class LiveFigure:
    """A figure, a drawing function and its controls. A state is one number for each of `dimensions`."""

    def __init__(
        self, original: Checkpoint, fig: Figure, draw: Callable[..., object], controls: dict[str, object], alt: str
    ) -> None:
        self.original, self.fig, self.draw, self.alt = original, fig, draw, alt
        self.style: Json = dict(matplotlib.rcParams) | FRAME_SETTINGS
        self.widgets = {name: control for name, control in controls.items() if isinstance(control, ValueWidget)}
        self.handles = {
            name: replace(control, ax=control.ax or fig.gca(), label=control.label or name.replace("_", " "))
            for name, control in controls.items()
            if isinstance(control, Handle)
        }
        self.start: Values = {}
        self.controls: dict[str, list[Slider]] = {}
        for name, control in controls.items():
            with _name_control(name):
                self._add_control(name, control)
        self.scenes: dict[int, Scene] = {}
        self.layouts: dict[int, Json] = {}
        with self._apply_style(), original.restore_temporarily():
            self.scenes[0] = Scene(original, fig, draw, self.start, 0)
            with self.scenes[0].render_frame(self.start) as self.first_frame:
                for name, handle in self.handles.items():
                    with _name_control(name):
                        self.controls[name] = handle.build_sliders(self._get_axes(handle))
                self._store_layout(0, self.first_frame)
                self.png = self._save_png()

    def _add_control(self, name: str, control: object) -> None:
        if isinstance(control, ValueWidget):
            self.start[name] = control.value
        elif isinstance(control, Handle):
            self.controls[name] = []  # its range depends on the first frame's limits
            self.start[name] = (float(control.x), float(control.y))
        else:
            self.controls[name] = [dimension := build_slider(name, control)]
            self.start[name] = dimension.decode_value(dimension.start)

    @property
    def dimensions(self) -> list[Slider]:
        return [dimension for control in self.controls.values() for dimension in control]

    def _apply_style(self) -> AbstractContextManager[None]:
        """Set only the parameters that differ, since validating them all would take a quarter of a frame's time."""
        current: Any = matplotlib.rcParams
        changes: Any = {name: value for name, value in self.style.items() if current[name] != value}
        return matplotlib.rc_context(changes)

    def _save_png(self) -> bytes:
        """Return the figure as it is drawn, with a ring at each handle. A comment makes the file's header unique."""
        for name, handle in self.handles.items():
            x, y = self.start[name]
            ring = Line2D([x], [y], marker="o", markersize=16, markeredgewidth=2, zorder=np.inf)
            ring.set(markerfacecolor=RING_FILL, markeredgecolor=RING_EDGE, transform=self._get_axes(handle).transData)
            self.fig.add_artist(ring)
        buffer = io.BytesIO()
        metadata = {"Software": None, "Comment": uuid.uuid4().hex}
        self.fig.set_layout_engine(None)  # or the figure would be drawn twice
        canvas = FigureCanvasAgg(self.fig)  # a temporary one, since a canvas keeps its pixels
        canvas.print_figure(buffer, format="png", dpi=PNG_DPI, metadata=metadata)
        return buffer.getvalue()

    def _get_axes(self, handle: Handle) -> Axes:
        if not isinstance(handle.ax, Axes) or handle.ax.get_figure(root=True) is not self.fig:
            raise UsageError(f"ax must be one panel of this figure, not {handle.ax!r}.")
        return handle.ax

    def _store_layout(self, width: int, frame: Frame) -> None:
        static_layers = [layer if isinstance(layer, svg.StaticLayer) else "" for layer in frame.layers]
        layout: Json = {"size": self.scenes[width].size, "layers": static_layers, "tracks": self._locate_handles()}
        self.layouts[width] = layout
        layout["start"] = self._encode_frame(width, frame)

    def get_layout(self, width: int) -> Json:
        """Return what the frames share at `width` points, or at the figure's own size if `width` is 0."""
        if width not in self.layouts:
            with self._apply_style(), self.original.restore_temporarily():
                self.scenes[width] = Scene(self.original, self.fig, self.draw, self.start, width)
                with self.scenes[width].render_frame(self.start) as frame:
                    self._store_layout(width, frame)
        return self.layouts[width]

    def decode_state(self, state: list[float]) -> Values:
        """Return the drawing function's arguments for `state`."""
        numbers = iter(state)
        values = {name: widget.value for name, widget in self.widgets.items()}
        for name, dimensions in self.controls.items():
            decoded = tuple(dimension.decode_value(next(numbers)) for dimension in dimensions)
            values[name] = decoded if name in self.handles else decoded[0]
        return values

    def serialize_controls(self) -> Json:
        """Return what the browser needs to build the controls."""
        controls = [
            {
                "handle": self.handles[name].label if name in self.handles else None,
                "dimensions": [dimension.serialize_dimension() for dimension in dimensions],
            }
            for name, dimensions in self.controls.items()
        ]
        return {"alt": self.alt, "controls": controls, "widths": NARROW_WIDTHS, "has_widgets": bool(self.widgets)}

    @contextmanager
    def render_key(self, key: str) -> Iterator[Json]:
        """Yield the frame for the JSON text of `[width, *state]`, or the layout for that of `width`.

        The figure returns to its earlier state on exit, so that the caller can send the result first.
        """
        parsed = json.loads(key)
        if not isinstance(parsed, list):
            yield self.get_layout(parsed)
            return
        width, *state = parsed
        self.get_layout(width)
        with self._apply_style(), self.scenes[width].render_frame(self.decode_state(state)) as frame:
            yield self._encode_frame(width, frame)

    def _encode_frame(self, width: int, frame: Frame) -> Json:
        layout = self.layouts[width]
        indices = {layer: index for index, layer in enumerate(layout["layers"])}
        groups: list[Any] = []  # a run of the layout's layers is a list of indices, and any other run is a string
        for layer in frame.layers:
            item: Any = [indices[layer]] if layer in indices else str(layer)
            if groups and type(groups[-1]) is type(item):
                groups[-1] += item
            else:
                groups.append(item)
        parts: Json = {"text": frame.text, "html": frame.html, "error": frame.error}
        tracks = self._locate_handles()
        if tracks != layout["tracks"]:
            parts["tracks"] = tracks
        return {"layers": groups} | {name: part for name, part in parts.items() if part}

    def _locate_handles(self) -> list[list[list[float]]]:
        """Return each handle's x and y positions, as percentages of the figure from its top left corner."""
        tracks = []
        for name, handle in self.handles.items():
            x, y = self.controls[name]
            transform = self._get_axes(handle).transData - self.fig.transFigure
            left = transform.transform([(value, y.start) for value in x.values])[:, 0]
            top = 1 - transform.transform([(x.start, value) for value in y.values])[:, 1]
            tracks.append([np.nan_to_num(100 * track).clip(0, 100).round(2).tolist() for track in (left, top)])
        return tracks


@contextmanager
def _name_control(name: str) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        raise UsageError(f"Control {name!r}: {error}") from None
