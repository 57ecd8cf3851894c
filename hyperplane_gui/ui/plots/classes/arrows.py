"""Each class's arrow w in data space. They share a tail and a scale, so they can be compared."""

import math
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.weights import rows_of
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.model.state import HeldArrow, State
from hyperplane_gui.model.view.classes import ClassUpdate, class_update, exact_fields
from hyperplane_gui.model.view.ranges import round_up
from hyperplane_gui.ui.core.theme import Sizes, faded, mixed
from hyperplane_gui.ui.plots.engine.arrows import draw_arrow, scaled_name
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.legend import Swatch
from hyperplane_gui.ui.plots.engine.marks import stroke
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_LENGTHS = (0.45, 0.24)
"""The most of the pane that a scaled arrow spans: the first if every tip is then in view."""


class Arrows(NamedTuple):
    """All that the arrows depend on, apart from the viewport."""

    plane: Plane
    drawn: Weights
    settled: Weights
    """The scale suits the end of an update, so that it does not change during the glide."""
    names: tuple[str, ...]
    held: HeldArrow | None

    @classmethod
    def of(cls, state: State) -> "Arrows | None":
        # With one feature the arrows would lie along the samples and hide them.
        if state.plane.curved_by or state.scene.features == 1 or not exact_fields(state):
            return None
        scene, held = state.scene, state.hover.held_arrow
        return cls(state.plane, state.all_weights, scene.all_weights, scene.names.titles, held)

    def vectors(self, weights: Weights) -> Floats:
        """The part of each class's w that lies in the plane, (K, 2)."""
        vectors: Floats = rows_of(weights, len(self.names))[:, :-1] @ self.plane.basis.T
        return vectors

    def frame(self, viewport: Viewport, sizes: Sizes) -> tuple[Floats, float] | None:
        """The tail and the scale. On stretched axes an arrow would mislead, so there is none."""
        if not math.isclose(*viewport.per_pixel, rel_tol=1e-6):
            return None
        if self.held:
            return np.array(self.held.tail), self.held.scale or 1.0
        box, room = viewport.box, viewport.inset(sizes.row)
        tail = np.zeros(2) if box.grown(0.6).holds(np.zeros(2)) else box.centre
        vectors = self.vectors(self.settled)
        pixels = float(np.hypot(*vectors.T).max()) / viewport.resolution
        if pixels < 1e-200 or (pixels >= 2.5 * sizes.handle and room.holds(tail + vectors).all()):
            return tail, 1.0
        long, short = (1 / round_up(pixels / (s * float(viewport.extent.min()))) for s in _LENGTHS)
        return tail, long if room.holds(tail + long * vectors).all() else short


def _inputs(state: State) -> tuple[Arrows, str | None, bool] | None:
    arrows, scene = Arrows.of(state), state.scene
    return (arrows, state.hover.handle, scene.features > 2) if arrows else None


@layer(_inputs)
def arrows(canvas: Canvas, layout: Arrows, hovered: str | None, projected: bool) -> None:
    viewport, sizes, colours = canvas.viewport, canvas.sizes, canvas.colours
    if (frame := layout.frame(viewport, sizes)) is None:
        return
    (tail, scale), grey = frame, colours.muted.rgba()
    tips = tail + scale * layout.vectors(layout.drawn)
    # A pale casing lifts each arrow off the samples of its own colour.
    shafts = np.stack(np.broadcast_arrays(tail, tips), axis=1)
    canvas.segments(shafts, faded(colours.card, 0.8), 2.4 * sizes.line)
    canvas.keep_clear(viewport.pixels(tips), 1.5 * sizes.handle)
    if canvas.target.live:
        # The handle is nearly opaque and has a rim, so that it shows in a crowd of samples.
        fill = faded(mixed(colours.card, colours.weights, 0.25), 0.85)
        canvas.dots(tips, 1.4 * sizes.handle, fill, stroke(colours.weights, sizes.thin))
    name = scaled_name("w", scale) + (" (projected)" if projected else "")
    with canvas.legend_entry(name, Swatch("arrow", grey, grey, sizes.thin)):
        for k, tip in enumerate(tips):
            if hovered == f"class {k}":
                canvas.dots(tip[None], 2.1 * sizes.handle, faded(colours.weights, 0.16))
            draw_arrow(canvas, tail, tip, colours.classes[k], sizes.line)
    for k, tip in enumerate(tips):
        if (tip != tail).any():
            heading, text = viewport.heading(tip - tail), layout.names[k]
            canvas.label(text, tip, colours.classes[k], heading, sizes.handle, bold=True)


@layer(
    lambda s: (found, update) if (update := class_update(s)) and (found := Arrows.of(s)) else None
)
def changes(canvas: Canvas, layout: Arrows, update: ClassUpdate) -> None:
    """What an update on one sample adds to the arrows, tip to tail."""
    frame, sizes, colours = (
        layout.frame(canvas.viewport, canvas.sizes),
        canvas.sizes,
        canvas.colours,
    )
    if frame is None or len(layout.plane.origin) > 2:
        return
    (tail, scale), step = frame, update.step
    old, new = (tail + scale * layout.vectors(weights) for weights in (step.before, step.after))
    for k, name in update.moves.items():
        draw_arrow(canvas, tail, old[k], mixed(colours.card, colours.classes[k], 0.4), sizes.thin)
        draw_arrow(canvas, old[k], new[k], colours.focus, sizes.line)
        if name:
            canvas.label(name, (old[k] + new[k]) / 2, colours.ink, (0, -1), sizes.grab, False, True)
