"""What to look at: the plane, ranges and reaches that suit a scene."""

import math
import statistics
from dataclasses import replace

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.lines import nearest_points
from hyperplane_gui.maths.geometry.plane import Plane, edge_on, feature_plane
from hyperplane_gui.maths.learners.runs import replay
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import SliderLimits, State
from hyperplane_gui.model.view import globe
from hyperplane_gui.model.view.display import Display

_FINEST = 1e-11
"""A view narrower than this share of its distance from 0 would show only rounding."""
_EXTREME = 1e60


def round_up(value: float) -> float:
    """The least of 1, 2, 5, 10, 20 … that is at least `value`."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= value * (1 - 1e-12))


def viewable(box: Box) -> bool:
    """Whether floating point can draw this range."""
    least = np.maximum(_FINEST * np.abs(box.centre), 1 / _EXTREME)
    return bool(((box.size >= least) & (box.size <= _EXTREME)).all())


def state_of(slide: Slide, progress: Progress = no_progress) -> State:
    """The state that shows `slide`, with its run replayed up to the bookmark."""
    scene, mark = slide.scene, slide.bookmark
    playhead = None
    if mark:
        run = replay(scene.problem, scene.settings, mark.start, mark.picks, mark.update, progress)
        playhead = Playhead(run, min(mark.update, run.updates))
        playhead = Playhead.at_end(run) if playhead.finished else playhead
    cache = Cache()
    plane = _plane(scene, _suited(slide.display, scene), cache)
    state = State(scene, slide.display, plane, playhead=playhead, cache=cache)
    return fitted(replace(state, tool=slide.tool, selected=slide.selected), None)


def fitted(state: State, last: State | None, ranges_locked: bool = False) -> State:
    """`state` with its plane, ranges and reaches brought up to date with the scene.

    Under a drag they are `ranges_locked`, so that nothing moves but what the user moves.
    """
    if ranges_locked:
        return state
    scene = state.scene
    display = _suited(state.display, scene)
    if display.globe:
        display = globe.settled(replace(state, display=display))
    state = replace(state, display=display)
    state = replace(state, plane=_next_plane(state, last), limits=_slider_limits(state, last))
    if display.data_range and display.weight_range:
        return state
    pivot = state.pivot if display.data_range else None
    display = replace(
        display,
        data_range=display.data_range or _fit_data(state),
        weight_range=display.weight_range or _fit_weights(state),
    )
    return replace(state, display=display, pivot=pivot)


def eased(state: State, share: float) -> Display:
    """The display, moved `share` of the way to ranges that keep what training moves in sight."""
    display = globe.following(state, share) if state.display.globe else state.display
    point = state.slice.shadow(state.scene.weights.vector)
    display = replace(display, weight_range=towards(display.weight_range, point[None], share))
    if state.plane.kind == "edge-on" and len(state.scene.problem):
        cloud = state.plane.locate(state.scene.problem.thinned(200).x)
        display = replace(display, data_range=towards(display.data_range, cloud, share))
    return display


def towards(box: Box | None, points: Floats, share: float) -> Box | None:
    if box is None or box.grown(0.9).holds(points).all():
        return box
    goal = Box.around(np.vstack([box.grown(0.8).corners, points])).grown(1.25)
    moved = Box(*(old + share * (new - old) for old, new in zip(box, goal, strict=True)))
    return moved if viewable(moved) else box


def _suited(display: Display, scene: Scene) -> Display:
    """`display` without the choices that this scene cannot show."""
    n = scene.features
    free = n + 1 if scene.settings.bias or n == 1 else n
    if max(display.slice_axes) >= free:
        display = replace(display, slice_axes=(0, 1), weight_range=None)
    if display.data_axes and (n <= 2 or max(display.data_axes) >= n):
        display = replace(display, data_axes=None, data_range=None)
    if display.globe and not globe.fits_on_globe(scene):
        display = replace(display, globe=False)
    if not all(viewable(box) for box in (display.data_range, display.weight_range) if box):
        display = replace(display, data_range=None, weight_range=None)
    return display


def _plane(scene: Scene, display: Display, cache: Cache) -> Plane:
    if scene.features > 2 and display.data_axes is None:
        return edge_on(scene.problem, scene.weights, None, steady=False, cache=cache)
    return feature_plane(scene.problem, display.data_axes or (0, 1))


def _next_plane(state: State, last: State | None) -> Plane:
    """A plane lasts until its data set, its axes or, edge-on, the boundary changes."""
    scene, old = state.scene, state.plane
    if (
        last is None
        or not scene.same_space(last.scene)
        or state.display.data_axes != last.display.data_axes
        or state.display.data_range is None
    ):
        return _plane(scene, state.display, state.cache)
    if old.kind != "edge-on" or old.through == state.weights:
        return old
    return edge_on(scene.problem, state.weights, old, state.playhead is not None, state.cache)


def _slider_limits(state: State, last: State | None) -> SliderLimits:
    """Ends for the sliders that stay put until the values outgrow them or shrink far within."""
    weights = state.scene.weights
    largest = float(np.abs(weights.w).max())
    extent = weights.norm * state.scene.problem.largest_value / 2
    fresh = last is None or state.display.weight_range is None

    def settle(old: float, value: float, wanted: float) -> float:
        if not 1 / _EXTREME < wanted < math.inf:
            return old
        fits = value < 0.97 * old and old / 25 < wanted < old * 25
        return old if fits and not fresh else round_up(wanted)

    def snug(old: float, value: float) -> float:
        value = min(value, 1e300) if value > 1 / _EXTREME else 1.0
        return old if old / 2 < value < 0.97 * old and not fresh else 1.15 * value

    # Scores that are all near 0 leave room for the bend of the sigmoid.
    bend = 4 / max(abs(state.scene.platt.A), 1.0)
    return SliderLimits(
        settle(state.limits.w, largest, 2 * largest),
        settle(state.limits.b, abs(weights.b), max(2 * abs(weights.b), extent)),
        snug(state.limits.bars, largest),
        snug(state.limits.score, max(state.scene_assessment.largest_score, bend)),
    )


def _fit_data(state: State) -> Box:
    points = state.positions
    if not len(points):
        return Box(-5.0, 5.0, -5.0, 5.0)
    box = Box.around(points)
    size = float(box.size.max()) or float(np.abs(box.centre).max()) or 4.0
    if state.plane.kind == "edge-on":
        box = Box(box.left, box.right, min(box.bottom, 0.0), max(box.top, 0.0))
    elif np.abs(box.centre).max() < 1.2 * size:
        box = Box.around(np.vstack([box.corners, np.zeros(2)]))
    return _padded(box, size, state.display.stretch)


def _fit_weights(state: State) -> Box:
    """The origin, the weights, and the nearest part of the solutions."""
    slice_ = state.slice
    points = np.array([np.zeros(2), slice_.shadow(state.weights.vector)])
    feet = nearest_points(slice_.lines(np.arange(min(len(slice_.samples), 200))), np.zeros(2))
    distances = np.hypot(*feet[np.isfinite(feet).all(axis=1)].T)
    typical = statistics.median(distances.tolist()) if len(distances) else 0.0
    radius = max(float(np.abs(points).max()), typical)
    if slice_.corners:
        radius = max(radius, min(max(map(abs, corner.point)) for corner in slice_.corners))
    radius = radius or 2.0
    near = slice_.region.within(Box.at(np.zeros(2), np.full(2, 3 * radius))).vertices
    around = Box.at(points[1] / 3, np.full(2, (0.8 if len(near) else 2.4) * radius)).corners
    return _padded(Box.around(np.vstack([points, near, around])), radius, state.display.stretch)


def _padded(box: Box, size: float, stretch: bool) -> Box:
    least = np.where(box.size > 0, 0.0, size) if stretch else size / 2
    floor = np.maximum(100 * _FINEST * np.abs(box.centre), 100 / _EXTREME)
    padded = Box.at(box.centre, np.maximum(np.maximum(box.size, least), floor) * 1.3)
    return padded if viewable(padded) else Box(-5.0, 5.0, -5.0, 5.0)
