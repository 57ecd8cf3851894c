"""Where the boundary's arrow stands, and at what scale it shows w."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.lines import chords
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.model.state import HeldArrow, State
from hyperplane_gui.model.view.data_views import EDGE_ON, NUMBER_LINE, PLANE
from hyperplane_gui.model.view.update import update_on_show
from hyperplane_gui.ui.core.theme import Sizes
from hyperplane_gui.ui.plots.engine.viewport import Viewport


class Arrow(NamedTuple):
    foot: Floats
    """The point of the boundary that it turns about."""
    tail: Floats
    """The foot, unless the edge of the pane leaves no room for the arrow there."""
    tip: Floats
    scale: float | None
    """tip − tail = scale · w. None if the arrow only points to the positive side."""


class ArrowLayout(NamedTuple):
    """All that the arrow depends on, apart from the viewport."""

    plane: Plane
    weights: Weights
    pivot: tuple[float, float] | None
    """The preferred foot. None is the middle of the pane."""
    held: HeldArrow | None
    change: tuple[Weights, Weights] | None
    """The weights before and after an update that is drawn tip to tail, and so needs room."""

    @classmethod
    def of(cls, state: State) -> "ArrowLayout":
        update, change = update_on_show(state), None
        if update and update.increment_name and state.plane.through is None:
            change = update.step.before, update.step.after
            if not all(map(state.plane.contains, change)):
                change = None
        return cls(state.plane, state.weights, _pivot(state), state.hover.held_arrow, change)

    def arrow(self, viewport: Viewport, sizes: Sizes) -> Arrow | None:
        """The arrow, wholly in view unless it is held. None if the boundary is out of view."""
        line = self.plane.line(self.weights)
        wanted = viewport.box.centre if self.pivot is None else np.array(self.pivot)
        to_scale = math.isclose(*viewport.per_pixel, rel_tol=1e-6)
        to_scale = to_scale and self.plane.contains(self.weights)
        if not line[:2].any():
            return None
        if self.held:
            tail, scale = np.array(self.held.tail), self.held.scale
            vector = scale * line[:2] if scale else _direction(viewport, sizes, line)
            return Arrow(wanted, tail, tail + vector, scale)
        room = viewport.inset(sizes.handle)
        if to_scale:
            # The scale suits the end of an update, so that it does not change during the glide.
            shown = np.array([self.plane.line(one) for one in self.change or (self.weights,)])
            scale = _scale(shown[-1], shown[:, :2], room, viewport.resolution, sizes)
            vectors = scale * np.vstack([line[:2], shown[:, :2]])
        else:
            scale, vectors = None, _direction(viewport, sizes, line)[None]
        tails = _tails(room, vectors) or room
        for box in (tails, room, viewport.box):
            if (foot := _nearest_on_chord(line, box, wanted)) is not None:
                tail = np.clip(foot, tails[::2], tails[1::2])
                return Arrow(foot, tail, tail + vectors[0], scale)
        return None


def arrow_of(state: State, viewport: Viewport, sizes: Sizes) -> Arrow | None:
    return ArrowLayout.of(state).arrow(viewport, sizes)


def _pivot(state: State) -> tuple[float, float] | None:
    """Without a bias the boundary can only turn about the origin."""
    box = state.display.data_range
    if not state.scene.settings.bias:
        u, v = state.plane.locate(np.zeros(state.scene.features)).tolist()
        return u, v
    if state.pivot or box is None:
        return state.pivot
    # The plane says which it is, since feature space has these views too.
    flat = EDGE_ON if state.plane.through else PLANE if state.plane.axes else NUMBER_LINE
    return flat.pivot(box)


def _direction(viewport: Viewport, sizes: Sizes, line: Floats) -> Floats:
    """A vector of a fixed length on screen that looks at right angles to `line`."""
    gradient = line[:2] / np.abs(line[:2]).max() * viewport.per_pixel
    vector: Floats = sizes.normal * viewport.per_pixel * (gradient / np.hypot(*gradient))
    return vector


def _scale(line: Floats, vectors: Floats, room: Box, resolution: float, sizes: Sizes) -> float:
    """1 if `vectors` (k, 2) can be seen and fit in `room` from `line`, or else a round factor."""
    pixels = float(np.hypot(*vectors.T).max()) / resolution
    pixels, shortest = min(max(pixels, 1e-300), 1e300), 1.5 * sizes.handle

    def fits(scale: float) -> bool:
        tails = _tails(room, scale * vectors)
        return tails is not None and len(chords(line[:, None], tails)[0]) > 0

    if pixels >= shortest and fits(1.0):
        return 1.0
    longest = sizes.normal if pixels < shortest else min(2 * sizes.normal, pixels)
    for scale in _round_factors(longest / pixels):
        if scale * pixels < shortest:
            break
        if fits(scale):
            return scale
    # Nothing fits between the boundary and the edge, so the arrow will start behind the boundary.
    if shortest <= pixels <= 2 * sizes.normal and _tails(room, vectors):
        return 1.0
    return next(_round_factors(sizes.normal / pixels))


def _round_factors(most: float) -> Iterator[float]:
    """…, 10, 5, 2, 1, 1/2, 1/5, 1/10, …, from the first that is at most `most`."""
    top = math.ceil(math.log10(most))
    for exponent in range(top, top - 4, -1):
        factors = (digit * 10.0**exponent for digit in (5, 2, 1))
        yield from (factor for factor in factors if factor <= most)


def _tails(room: Box, vectors: Floats) -> Box | None:
    """The points of `room` from which each of `vectors` (k, 2) ends in it too."""
    across, up = vectors.T.tolist()
    left, right = room.left - min(0.0, *across), room.right - max(0.0, *across)
    bottom, top = room.bottom - min(0.0, *up), room.top - max(0.0, *up)
    return Box(left, right, bottom, top) if left < right and bottom < top else None


def _nearest_on_chord(line: Floats, box: Box, wanted: Floats) -> Floats | None:
    ends, _ = chords(line[:, None], box)
    if not len(ends):
        return None
    start, run = ends[0, 0], ends[0, 1] - ends[0, 0]
    share = float((wanted - start) @ run / (run @ run)) if run @ run else 0.0
    nearest: Floats = start + min(max(share, 0.0), 1.0) * run
    return nearest
