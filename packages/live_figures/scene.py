"""Render frames, each as matplotlib draws the figure after one call of the drawing function."""

import itertools
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.utils.capture import capture_output
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import FigureCanvasBase, FigureManagerBase, RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import Collection
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.text import Text

from . import capture, internals, layout, narrow, svg
from .checkpoint import Checkpoint
from .limits import FirstLimits, record_autoscaling
from .renderer import DPI

MAX_CACHED_BACKGROUNDS = 8
MARGIN_TOLERANCE = 4  # points by which labels may outgrow the first frame's before the layout is redone

Values = dict[str, Any]
Background = dict[Artist, str]


@dataclass
class Frame:
    """SVG layers, what the drawing function printed and displayed, and its error if it raised one."""

    layers: list[str]
    text: str
    html: str
    error: str


class Scene:
    """A figure laid out for the first frame of `draw`, at `width` points or at its own size if that is 0."""

    def __init__(
        self, original: Checkpoint, fig: Figure, draw: Callable[..., object], start: Values, width: int
    ) -> None:
        self.fig, self.draw, self.width = fig, draw, width
        self.prefix = f"f{uuid.uuid4().hex[:6]}"
        self.first_limits: FirstLimits | None = None
        self.label_sizes = self.title_line_counts = np.empty(0)
        self.backgrounds: dict[bytes, Background] = {}
        self.has_rendered = False

        self._resize_figure(original)
        self.axes = fig.axes
        self._measure_first_frame(start)
        self._keep_only_positions(original)
        self.size: tuple[float, float] = (fig.bbox.width, fig.bbox.height)
        self.artists = {artist: index for index, artist in enumerate(svg.collect_artists(fig))}
        for artist in self.artists:
            artist.get_transform().get_affine()  # fills matplotlib's caches, which would otherwise count as changes
        self.checkpoint = save_figure_state(fig)

    def _resize_figure(self, original: Checkpoint) -> None:
        original.restore()
        self.fig.set_dpi(DPI)
        if self.width:
            narrow.stack_panels(self.fig, self.width)

    def _measure_first_frame(self, start: Values) -> None:
        with suppress(Exception), capture_output():  # rendering meets the same error, and reports it
            self._call_draw(start)
            self.first_limits = FirstLimits(self.fig)
        if self.width:  # a wrapped title may gain a line as its numbers change
            for title in layout.list_titles(self.fig):
                if title.get_text():
                    title.set_text(f"\n{title.get_text()}")
        with suppress(Exception):
            layout.execute_layout(self.fig)
            self.title_line_counts = layout.count_title_lines(self.fig)
            if start:  # without controls, there is no later frame to compare
                self.label_sizes = layout.measure_labels(self.fig)
        self._remove_added_axes()

    def _keep_only_positions(self, original: Checkpoint) -> None:
        """Undo the first frame, but keep the layout that was computed for it."""
        positions = {ax: (ax.get_position(original=True), ax.get_box_aspect(), ax.get_anchor()) for ax in self.axes}
        text_positions = {text: text.get_position() for text in self.fig.texts}
        self._resize_figure(original)
        for ax, (position, box_aspect, anchor) in positions.items():
            is_in_layout = ax.get_in_layout()
            ax.set_position(position)
            ax.set_in_layout(is_in_layout)
            if ax.get_label() == "<colorbar>":
                ax.set(box_aspect=box_aspect, anchor=anchor)
        for text in self.fig.texts:
            text.set_position(text_positions.get(text, text.get_position()))

    def _call_draw(self, values: Values) -> None:
        with capture.activate_figure(self.fig), record_autoscaling(self.fig) as autoscaled_axes:
            self.draw(**values)
        if self.first_limits:
            self.first_limits.apply_limits(autoscaled_axes)
        if self.width:
            narrow.fit_text(self.fig)

    def _remove_added_axes(self) -> None:
        for ax in set(self.fig.axes).difference(self.axes):
            self.fig.delaxes(ax)  # links between shared axes are stored outside the figure

    @contextmanager
    def render_frame(self, values: Values) -> Iterator[Frame]:
        """Yield the frame for `values`. The figure stays as drawn until exit."""
        with self.checkpoint.restore_temporarily():
            try:
                yield self._draw_frame(values)
            finally:
                self._remove_added_axes()

    def _draw_frame(self, values: Values) -> Frame:
        message = ""
        try:
            with capture_output(stderr=False) as captured:
                self._call_draw(values)
            layers = self._render_layers()
        except Exception as error:
            message = capture.format_error(error)
            self._remove_added_axes()
            self.checkpoint.restore()
            layers = self._render_layers()
        return Frame(layers, capture.format_printed_text(captured), capture.format_displayed_values(captured), message)

    def _render_layers(self) -> list[str]:
        for ax in self.fig.axes:
            ax.get_xlim()  # applies pending autoscaling, so that it counts as a change
            if ax.get_adjustable() == "datalim":
                ax.apply_aspect()
        changes = self.checkpoint.find_changes()
        static_artists = {}
        for artist, index in self.artists.items():
            # An edit to one of these affects no other artist, so the rest of the background still holds.
            if isinstance(artist, Line2D | Text | Collection | AxesImage) and id(vars(artist)) in changes:
                del changes[id(vars(artist))]
            elif not internals.has_automatic_position(artist):
                static_artists[artist] = index
        background = self._select_background(changes)
        self.fig.set_layout_engine("none")
        return svg.render_layers(self.fig, static_artists, background, self.prefix)

    def _select_background(self, changes: dict[int, object]) -> Background:
        """Return the layers cached for the same `changes`. Redo the layout if the first frame's does not fit."""
        is_first_frame = not self.has_rendered
        self.has_rendered = True
        if self.fig.axes == self.axes and _fits_within(layout.count_title_lines(self.fig), self.title_line_counts):
            key = self.checkpoint.serialize_changes(changes)
            if key in self.backgrounds:
                return self._store_background(key, self.backgrounds.pop(key))
            if is_first_frame or _fits_within(layout.measure_labels(self.fig), self.label_sizes + MARGIN_TOLERANCE):
                return self._store_background(key, {}) if key else {}
        layout.execute_layout(self.fig)
        return {}

    def _store_background(self, key: bytes, background: Background) -> Background:
        self.backgrounds[key] = background
        if len(self.backgrounds) > MAX_CACHED_BACKGROUNDS:
            del self.backgrounds[next(iter(self.backgrounds))]  # the least recently used
        return background


def _fits_within(sizes: np.ndarray, limits: np.ndarray) -> bool:
    return sizes.shape == limits.shape and bool((sizes <= limits).all())


def detach_figure(fig: Figure, current_axes: Axes | None = None) -> Checkpoint:
    """Close `fig`, so that pyplot does not display it, and return its state."""
    plt.close(fig)
    FigureManagerBase(FigureCanvasAgg(fig), 0)
    fig.stale_callback = None
    if current_axes in fig.axes:
        fig.sca(current_axes)
    return save_figure_state(fig)


def save_figure_state(fig: Figure) -> Checkpoint:
    # Nested artists, such as a legend's labels, are otherwise reachable only through bookkeeping attributes.
    groups = ([artist] if isinstance(artist, Axis) else artist.findobj() for artist in svg.collect_artists(fig))
    return Checkpoint([fig, *itertools.chain(*groups)], _is_figure_part, internals.BOOKKEEPING_ATTRIBUTES)


def _is_figure_part(value: object) -> bool:
    if isinstance(value, FigureCanvasBase | RendererBase):
        return False
    return isinstance(value, Artist) or type(value).__module__.startswith(("matplotlib", "mpl_toolkits"))
