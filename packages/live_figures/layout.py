"""Position a figure's panels, and measure the labels that need room around them."""

import numpy as np
from matplotlib.axis import Axis
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotParams
from matplotlib.layout_engine import ConstrainedLayoutEngine, LayoutEngine, TightLayoutEngine
from matplotlib.text import Text

from .renderer import Renderer

SUBPLOT_PARAMETERS = ("left", "right", "bottom", "top", "wspace", "hspace")


class MeasuringCanvas(FigureCanvasBase):
    """Makes a layout engine measure text as the SVG renderer does."""

    def __init__(self, fig: Figure) -> None:
        super().__init__(fig)
        self.renderer = Renderer(fig)

    def get_renderer(self) -> Renderer:
        return self.renderer


def execute_layout(fig: Figure) -> None:
    """Run the figure's layout engine. Without one, use an automatic layout unless the caller has set the margins."""
    engine = fig.get_layout_engine()
    if engine is None and _has_default_margins(fig):
        engine = create_layout_engine(fig)
    if engine is None:
        return
    original_canvas = fig.canvas
    MeasuringCanvas(fig)
    try:
        engine.execute(fig)
    finally:
        fig.set_canvas(original_canvas)


def create_layout_engine(fig: Figure) -> LayoutEngine:
    return TightLayoutEngine(pad=0.4) if has_grid_colour_bar(fig) else ConstrainedLayoutEngine()


def has_grid_colour_bar(fig: Figure) -> bool:
    """Return whether a colour bar has divided its panel's grid cell, which constrained layout cannot handle."""
    return any(ax.get_label() == "<colorbar>" and ax.get_subplotspec() for ax in fig.axes)


def _has_default_margins(fig: Figure) -> bool:
    specs = [spec for ax in fig.axes if (spec := ax.get_subplotspec())]
    grids = [spec.get_topmost_subplotspec().get_gridspec() for spec in specs]
    defaults = SubplotParams()
    for grid in grids:
        parameters = grid.get_subplot_params(fig)
        if any(getattr(parameters, name) != getattr(defaults, name) for name in SUBPLOT_PARAMETERS):
            return False
    return bool(grids)


def list_axis_objects(fig: Figure) -> list[Axis]:
    return [child for ax in fig.axes for child in ax.get_children() if isinstance(child, Axis)]


def list_titles(fig: Figure) -> list[Text]:
    """Return the left, centre and right title of each panel, and last the figure's own."""
    titles = []
    for ax in fig.axes:
        annotations = set(ax.texts)
        titles += [child for child in ax.get_children() if isinstance(child, Text) and child not in annotations]
    suptitles = (text for text in fig.texts if text.get_text() == fig.get_suptitle())
    return [*titles, next(suptitles, None) or Text()]


def count_title_lines(fig: Figure) -> np.ndarray:
    return np.array([len(title.get_text().splitlines()) for title in list_titles(fig)])


def measure_labels(fig: Figure) -> np.ndarray:
    """Return the height of the x axis and the width of the y axis of each panel, in points."""
    renderer = Renderer(fig)
    sizes = []
    for ax in fig.axes:
        if not ax.axison:
            sizes.append((0.0, 0.0))
            continue
        x_box = ax.xaxis.get_tightbbox(renderer)
        y_box = ax.yaxis.get_tightbbox(renderer)
        sizes.append((x_box.height if x_box else 0, y_box.width if y_box else 0))
    return np.array(sizes)
