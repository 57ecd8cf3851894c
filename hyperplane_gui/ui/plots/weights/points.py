"""Classifiers as points: the current one, the others, and the path of training."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.hyperplane import Weights
from hyperplane_gui.maths.weight_space import Slice
from hyperplane_gui.model.others import Other, others
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.plots.canvas import Canvas
from hyperplane_gui.ui.plots.frame import Frame
from hyperplane_gui.ui.plots.marks import stroke
from hyperplane_gui.ui.plots.symbols import other_colour
from hyperplane_gui.ui.plots.view import layer
from hyperplane_gui.ui.theme import Sizes, faded

_THICK_TRAIL = 40


def handle_of(frame: Frame, sizes: Sizes, point: Floats) -> Floats:
    """Where the weights can be taken hold of: at their point, or at the edge nearest to it."""
    return point if frame.box.holds(point) else frame.pulled_in(point, sizes.row)


def place_of(cut: Slice, other: Other) -> tuple[Floats, bool]:
    """Where another classifier appears, and whether that point is that very classifier."""
    twin = cut.twin(other.weights)
    return (cut.shadow(other.weights.vector), False) if twin is None else (twin, True)


@layer(lambda s: (s.weights, s.display.slice_axes, s.hover.handle == "weights"))
def weight_point(canvas: Canvas, weights: Weights, axes: tuple[int, int], lit: bool) -> None:
    frame, sizes, blue = canvas.frame, canvas.sizes, canvas.colours.weights
    point = weights.vector[list(axes)]
    handle = handle_of(frame, sizes, point)
    if handle is point:
        canvas.knob(frame.pixels(point), blue, lit)
        canvas.label("w", point, blue, (0.7, 0.7), sizes.gap, bold=True)
        return
    heading = frame.heading(point - frame.box.centre)
    tip = frame.pixels(handle[None]) + sizes.sample * heading
    canvas.pointers(tip, heading, sizes.handle * (1.6 if lit else 1.3), blue)
    canvas.label("w, out of view", handle, blue, -heading, sizes.sample)


@layer(lambda s: (s.scene.scale.base, s.display.slice_axes) if s.scene.scale else None)
def ray(canvas: Canvas, base: Weights, axes: tuple[int, int]) -> None:
    """The line along which scaling moves the weights."""
    u, v = base.vector[list(axes)]
    colour = faded(canvas.colours.weights, 0.7)
    canvas.lines(np.array([[v], [-u], [0.0]]), colour, canvas.sizes.thin, dashed=True)


@layer(lambda s: (others(s), s.slice) if others(s) else None)
def other_points(canvas: Canvas, shown: tuple[Other, ...], cut: Slice) -> None:
    sizes, card = canvas.sizes, canvas.colours.card
    fan = [cut.shadow(other.weights.vector) for other in shown if other.kind == "solution"]
    canvas.dots(np.reshape(fan, (-1, 2)), sizes.sample * 0.65, canvas.colours.solutions)
    for rank, other in enumerate(one for one in shown if one.kind != "solution"):
        colour, (point, true) = other_colour(canvas.colours, other.kind), place_of(cut, other)
        fill, rim = (colour, card) if true else (card, colour)
        corner, seen = other.kind == "corner", canvas.frame.box.holds(point)
        name = other.name + (" (projected)" * (not true))
        if seen:
            canvas.dots(point[None], sizes.sample, fill, stroke(rim, sizes.thin), "diamond")
            side = ((-1, 0), (0, -1), (1, 0))[0 if corner else rank % 3]
            canvas.label(name, point, colour, side, sizes.sample, bold=corner)
        elif not corner:
            edge = canvas.frame.pulled_in(point, sizes.gap)
            heading = canvas.frame.heading(point - canvas.frame.box.centre)
            canvas.pointers(canvas.frame.pixels(edge[None]), heading, sizes.sample, colour)
            canvas.label(name, edge, colour, -heading, sizes.row * (0.8 + rank % 3))


@layer(lambda s: (s.hover.weights, s.slice) if s.hover.weights else None)
def previewed_point(canvas: Canvas, weights: Weights, cut: Slice) -> None:
    point, _ = place_of(cut, Other("solution", "", weights))
    canvas.rings(
        point[None], 1.3 * canvas.sizes.handle, canvas.colours.solutions, canvas.sizes.line
    )


def trail_of(state: State) -> tuple[Ints, Floats]:
    """The updates on the trail, and their points in the slice."""
    if state.playhead is None:
        return np.zeros(0, dtype=np.intp), np.zeros((0, 2))
    updates, path = state.playhead.trail
    return updates, state.slice.shadow(path)


@layer(lambda s: (s.playhead, s.display.slice_axes) if s.playhead and s.playhead.update else None)
def trail(canvas: Canvas, head: Playhead, axes: tuple[int, int]) -> None:
    """The latest updates, and the arrow of the one just made."""
    sizes, colours = canvas.sizes, canvas.colours
    points = head.trail[1][:, list(axes)]
    walked = points[:-1] if head.step else points
    width = sizes.thin if len(points) <= _THICK_TRAIL else sizes.hairline
    canvas.path(walked, faded(colours.weights, 0.6), width)
    canvas.dots(walked, 3 * width, faded(colours.weights, 0.8))
    if head.step:
        tail, tip = points[-2:]
        canvas.arrow(tail, tip, colours.focus, sizes.line)
        if head.step.sample is not None and (tail != tip).any():
            beside = canvas.frame.heading(tip - tail)[::-1] * (1, -1)
            beside *= -1 if beside.sum() > 0 else 1
            canvas.label("η·y·x", (tail + tip) / 2, colours.ink, beside, sizes.grab)
