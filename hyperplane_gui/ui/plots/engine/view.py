"""A view is a stack of layers and the handles among them. It holds no state of its own."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVarTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.overlays import OVERLAYS
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.core.theme import Sizes
from hyperplane_gui.ui.plots.engine.canvas import Canvas, Drawing, RenderTarget
from hyperplane_gui.ui.plots.engine.footer import footer
from hyperplane_gui.ui.plots.engine.labels import arranged
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport

Inputs = TypeVarTuple("Inputs")

HintAnchor = Callable[[State, Viewport, Sizes], tuple[Floats, Floats] | None]
"""Gives the point that a hint points at, and the direction on screen from there to its bubble."""


@dataclass(frozen=True, eq=False)
class Layer:
    """Draws from its inputs alone, so it is drawn again exactly when they change."""

    name: str
    inputs: Callable[[State], tuple[Any, ...] | None]
    """None hides the layer."""
    draw: Callable[..., None]
    waits_above: float = math.inf
    """With more samples one hardly shows in it, so its drawing stays until a dragged one rests.

    It is still drawn again if the weights or the display change too. See `Canvas.draft_samples`.
    """

    def drawn(self, canvas: Canvas, inputs: tuple[Any, ...] | None) -> Drawing:
        if inputs is not None:
            self.draw(canvas, *inputs)
        return canvas.drawing


def layer(
    inputs: Callable[[State], tuple[*Inputs] | None],
    overlay: str | None = None,
    waits_above: float = math.inf,
) -> Callable[[Callable[[Canvas, *Inputs], None]], Layer]:
    """Make a layer of `draw(canvas, *inputs(state))`, shown always or with one overlay."""
    key = overlay and OVERLAYS[overlay].key  # a misspelt key fails at import

    def shown(state: State) -> tuple[*Inputs] | None:
        return inputs(state) if key in state.display.overlays else None

    return lambda draw: Layer(draw.__name__, shown if key else inputs, draw, waits_above)


class Pointer(NamedTuple):
    """Where the mouse is."""

    viewport: Viewport
    sizes: Sizes
    pixel: Floats
    shift: bool = False

    @property
    def point(self) -> Floats:
        return self.viewport.points(self.pixel)

    @property
    def inside(self) -> bool:
        return bool(self.viewport.box.holds(self.point))

    def nearest(self, points: Floats, slack: float = 0.0) -> int | None:
        """Which of `points` (k, 2) it is on, if any."""
        point, within = self.point, (self.sizes.grab + slack) * self.viewport.per_pixel
        across = points[:, 0]
        near = np.flatnonzero((across >= point[0] - within[0]) & (across <= point[0] + within[0]))
        near = near[np.abs(points[near, 1] - point[1]) <= within[1]]
        distances = np.hypot(*((points[near] - point) / within).T)
        # Of equal points the last is on top.
        return int(near[::-1][distances[::-1].argmin()]) if (distances <= 1).any() else None

    def on(self, point: Floats, slack: float = 0.0) -> bool:
        return self.nearest(point[None], slack) is not None

    def nearest_line(self, lines: Floats) -> int | None:
        """Which of `lines` (3, k) it is on, if any."""
        distances = self.viewport.pixel_distances(lines, self.point)
        return int(distances.argmin()) if (distances <= 0.7 * self.sizes.grab).any() else None


@dataclass(frozen=True)
class Handle:
    """What the mouse can do where it is. A handle changes the store, and never draws.

    It is found when a button goes down, so its callbacks see the state at the gesture's start.
    """

    hover: Hover = field(default_factory=Hover)
    cursor: Qt.CursorShape = Qt.CursorShape.ArrowCursor
    press: Callable[[Store], None] | None = None
    drag: Callable[[Store, Pointer], None] | None = None
    """Without it, dragging pans."""
    click: Callable[[Store], None] | None = None
    right_click: Callable[[Store], None] | None = None


@dataclass(frozen=True, eq=False)
class View:
    """The drawing of a chart, or of a `ViewSpec` in one of the main panes."""

    layers: tuple[Layer, ...]
    viewport: Callable[[State, tuple[int, int], RenderTarget], Viewport]
    handle_at: Callable[[State, Pointer], Handle] = lambda state, pointer: Handle()
    with_range: Callable[[Display, Box], Display] | None = None
    """Records a pan or a zoom in the display. Without it the range is fixed."""
    nudge: Callable[[Store, State, Viewport, Floats], None] | None = None
    """What an arrow key does with no sample selected. The step is 1 long, or 10 with Shift."""
    zoom: Callable[[Store, Pointer, float], None] | None = None
    """What the wheel does in a view without a range. A factor above 1 zooms in."""
    hint_anchors: Mapping[str, HintAnchor] = field(default_factory=dict)
    """For the handles that have a hint at first launch, by the name that `Hover` gives them."""

    def shown(self, state: State) -> list[tuple[Layer, tuple[Any, ...]]]:
        """The layers that are not hidden, each with its inputs."""
        return [(one, inputs) for one in self.layers if (inputs := one.inputs(state)) is not None]

    def drawings(
        self,
        state: State,
        size: tuple[int, int],
        target: RenderTarget,
        progress: Progress = no_progress,
    ) -> tuple[Viewport, list[Drawing]]:
        """Every layer, drawn exactly. No widget is involved, so a worker may call this."""
        viewport = self.viewport(state, size, target)
        drawings = [
            one.drawn(Canvas(state, viewport, target, progress=progress), one.inputs(state))
            for one in self.layers
        ]
        return viewport, with_labels_and_footer(drawings, viewport, target)


def viewport_showing(
    state: State, box: Box, size: tuple[int, int], margins: Margins, equal: bool
) -> Viewport:
    """`Viewport.showing`, kept from frame to frame with all that it has worked out."""
    return state.cache.of(Viewport.showing, 16)(box, size, margins, equal)


def with_third_range(display: Display, box: Box) -> Display:
    return replace(display, third_range=box)


def placed_labels(drawings: tuple[Drawing, ...]) -> Drawing:
    """The labels of front layers are placed first."""
    labels = [label for drawing in reversed(drawings) for label in drawing.labels]
    markers = [marker for drawing in drawings for marker in drawing.markers]
    clouds = [cloud for drawing in drawings for cloud in drawing.clouds]
    return Drawing(above=arranged(labels, markers, clouds))


def with_labels_and_footer(
    drawings: list[Drawing],
    viewport: Viewport,
    target: RenderTarget,
    place: Callable[[tuple[Drawing, ...]], Drawing] = placed_labels,
) -> list[Drawing]:
    """A drawing of all the placed labels, then the `drawings`, then one of the footer."""
    placed = place(tuple(one for one in drawings if one.labels or one.markers or one.clouds))
    return [placed, *drawings, footer(drawings, viewport, target)]


def paint(painter: QPainter, viewport: Viewport, drawings: Iterable[Drawing]) -> None:
    drawings = list(drawings)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.save()
    painter.setClipRect(viewport.rect.toRect(), Qt.ClipOperation.IntersectClip)
    for drawing in drawings:
        for mark in drawing.inside:
            mark.paint(painter)
    painter.restore()
    for drawing in drawings:
        for mark in drawing.above:
            mark.paint(painter)
    painter.restore()
