"""The 3-D box of three features: its range, its camera, and where the normal stands."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights, project
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.cuboid import Cuboid, Orthographic
from hyperplane_gui.maths.geometry.sphere import unit
from hyperplane_gui.model.state import State, per_state
from hyperplane_gui.model.text import pane_notes
from hyperplane_gui.model.view.ranges import EXTREME, round_up
from hyperplane_gui.model.view.specs import Orbit
from hyperplane_gui.model.view.update import update_on_show

OBLIQUE = Camera(math.radians(-62), math.radians(20))
TOP = Camera(-math.pi / 2, math.pi / 2)
"""From above, with the first feature across and the second up, as in a flat plot."""

MOST_ZOOM = 20.0

_EMPTY = Cuboid(-5.0, 5.0, -5.0, 5.0, -5.0, 5.0)
_PADDING = 1.15
_SHORTEST_SIDE = 0.45
"""As a share of the longest. A thinner box than this is padded, or else drawn stretched."""
_FIRST_FLOOR = 1.15
_LONGEST_ARROW = 0.62
_PLAIN_ARROW = 0.4
"""These three are lengths in the picture, in which the box's diagonal is 2."""


def _bounds(samples: Samples, held_out: Samples | None, bias: bool) -> Floats:
    """The low and high corners (2, 3) of the samples, with the origin if b is 0."""
    points = [np.zeros((0 if bias else 1, 3))]
    for some in filter(None, (samples, held_out)):
        points.append(np.array([(column.min(), column.max()) for column in some.x.T]).T)
    corners = np.vstack(points)
    return (
        np.array([corners.min(axis=0), corners.max(axis=0)]) if len(samples) else np.zeros((0, 3))
    )


def _range(bounds: Floats, stretch: bool | None) -> Cuboid:
    if not len(bounds):
        return _EMPTY
    low, high = bounds
    centre, size = (low + high) / 2, high - low
    size = np.where(size > 0, size, size.max() or np.abs(centre).max() or 4.0)
    if not (stretch or (stretch is None and size.max() > 8 * size.min())):
        size = np.maximum(size, 1.1 * _SHORTEST_SIDE * size.max())
    least = np.maximum(1e-9 * np.abs(centre), 100 / EXTREME)
    return Cuboid.at(centre, np.minimum(_PADDING * np.maximum(size, least), EXTREME / 2))


def _first_camera(cuboid: Cuboid, weights: Weights) -> Camera:
    """An oblique view in which the plane is neither a line nor a wall that covers the samples."""
    turns = np.radians([0, 30, -60, 90, -90, 120])
    cameras = [replace(OBLIQUE, longitude=OBLIQUE.longitude + turn) for turn in turns.tolist()]
    facing = [abs(_seen(cuboid, one, None).normal(weights.w)[2]) for one in cameras]
    misses = [max(0.25 - share, share - 0.55, 0.0) for share in facing]
    return cameras[misses.index(min(misses))]


def fit_box(state: State) -> State:
    """`state` with the range and the camera fixed, until a sample is put outside the box."""
    scene, display, cuboid = state.scene, state.display, state.display.box_range
    bounds = state.cache.of(_bounds)(scene.problem, scene.test_problem, scene.settings.bias)
    if cuboid is None or not all(map(cuboid.holds, bounds)):
        cuboid = _range(bounds, display.stretch)
    if cuboid == display.box_range and display.box_camera:
        return state
    camera = display.box_camera or _first_camera(cuboid, state.scene.weights)
    display = replace(display, box_range=cuboid, box_camera=camera)
    return replace(state, display=display, box_pivot=None)


def _seen(cuboid: Cuboid, camera: Camera, stretch: bool | None) -> Orthographic:
    size = cuboid.size.tolist()
    is_thin = min(size) < _SHORTEST_SIDE * max(size)
    return Orthographic(cuboid, camera, bool(stretch or is_thin))


def camera_of(state: State) -> Camera:
    """A lift starts from above, where the picture is that of data space."""
    camera = state.display.box_camera or OBLIQUE
    if state.lift == 1:
        return camera
    floor = _seen(state.display.box_range or _EMPTY, TOP, state.display.stretch).sides[:2]
    start = TOP.with_zoom(_FIRST_FLOOR / float(floor.max()))
    # It draws back before it turns, so that the box stays in view.
    zoom = start.towards(camera, eased(state.lift, 0.03, 0.28)).zoom
    return start.towards(camera, eased(state.lift, 0.08, 0.55)).with_zoom(zoom)


def eased(share: float, start: float = 0.0, end: float = 1.0) -> float:
    """From 0 to 1, with a gentle start and stop, as `share` goes from `start` to `end`."""
    t = min(max((share - start) / (end - start), 0.0), 1.0)
    return t * t * (3 - 2 * t)


@per_state
def projection_of(state: State) -> Orthographic:
    display = state.display
    return state.cache.of(_seen)(display.box_range or _EMPTY, camera_of(state), display.stretch)


def _facing(view: Orthographic, direction: Floats) -> Camera:
    """The camera in this direction. Straight above, it keeps its longitude and does not spin."""
    camera = Camera.facing(direction, view.camera.zoom)
    is_upright = math.hypot(*direction[:2]) <= 1e-9 * abs(direction[2])
    return replace(camera, longitude=view.camera.longitude) if is_upright else camera


def _face_on(state: State) -> Camera:
    """From the side of the plane that is already in front."""
    view, w = projection_of(state), state.scene.weights.w
    return _facing(view, view.front_sign(w) * w / view.scale) if w.any() else view.camera


def _edge_on(state: State) -> Camera:
    """The nearest direction that lies along the plane, without going under the floor."""
    view = projection_of(state)
    normal, (_, up, towards) = unit(state.scene.weights.w / view.scale), view.camera.basis
    along = towards - (towards @ normal) * normal
    along = along if along @ along > 1e-12 else -up
    if along[2] < 0 <= towards[2] and normal[:2].any():
        level = np.array([-normal[1], normal[0], 0.0])
        along = level if level @ towards >= 0 else -level
    return _facing(view, along)


BOX_ORBIT = Orbit(
    camera=lambda display: display.box_camera or OBLIQUE,
    with_camera=lambda display, camera: replace(display, box_camera=camera),
    stances={
        "face-on": _face_on,
        "edge-on": _edge_on,
        "top": lambda state: TOP,
        "oblique": lambda state: _first_camera(projection_of(state).cuboid, state.scene.weights),
    },
)


class Normal(NamedTuple):
    """The plane's arrow, in the space of the features."""

    foot: Floats
    vector: Floats
    scale: float | None
    """vector = scale · w. None on stretched axes, where it only points to the positive side."""


class NormalLayout(NamedTuple):
    """All that the arrow depends on."""

    view: Orthographic
    weights: Weights
    pivot: tuple[float, ...] | None
    """The foot is the plane's nearest point to this, or else to the middle of the box."""
    settled: tuple[Weights, ...]
    """The weights that set the scale: both ends of an update, throughout it. The last is w."""
    held_scale: float | None
    """While the tip is dragged, so that it stays under the pointer."""

    @classmethod
    def of(cls, state: State) -> "NormalLayout":
        update = update_on_show(state)
        settled: tuple[Weights, ...] = (state.weights,)
        if update and update.increment_name:
            settled = (update.step.before, update.step.after)
        pivot = state.box_pivot if state.scene.settings.bias else (0.0, 0.0, 0.0)
        held = state.hover.held_arrow
        return cls(projection_of(state), state.weights, pivot, settled, held and held.scale)

    def normal(self) -> Normal | None:
        """None if the plane misses the box. It stays the same while the camera turns."""
        view = self.view
        return _normal(view.cuboid, view.stretched, view.camera.zoom, *self[1:])


@lru_cache(maxsize=2)
def _normal(
    cuboid: Cuboid,
    stretched: bool,
    zoom: float,
    weights: Weights,
    pivot: tuple[float, ...] | None,
    settled: tuple[Weights, ...],
    held_scale: float | None,
) -> Normal | None:
    if (foot := _foot(cuboid, stretched, weights, pivot)) is None:
        return None
    scales = Orthographic(cuboid, TOP, stretched).scale
    if stretched:
        return Normal(foot, unit(weights.w / scales) / scales * _PLAIN_ARROW / zoom, None)
    last = _foot(cuboid, stretched, settled[-1], pivot)
    start = None if last is None else (last - cuboid.centre) * scales
    longest = max(one.norm / _room(one, start) for one in settled)
    length = max(longest * scales[0] * zoom, 1e-290)
    scale = held_scale or (1.0 if 0.35 < length < 1.15 else 1 / round_up(length))
    return Normal(foot, scale * weights.w, scale)


def _room(weights: Weights, start: Floats | None) -> float:
    """How long an arrow from `start` may be in the picture, for its tip to show from any side."""
    if start is None or not weights.norm:
        return _LONGEST_ARROW
    ahead = float(start @ weights.w) / weights.norm
    exit_at = math.sqrt(max(ahead**2 + 1 - float(start @ start), 0.0)) - ahead
    return min(max(exit_at, _LONGEST_ARROW / 3), _LONGEST_ARROW)


@lru_cache(maxsize=4)
def section_of(cuboid: Cuboid, weights: Weights, score: float) -> Floats:
    """The polygon (k, 3) in the box on which `weights` give this `score`."""
    return cuboid.section(weights.w, weights.b - score)


@lru_cache(maxsize=4)
def _foot(
    cuboid: Cuboid, stretched: bool, weights: Weights, pivot: tuple[float, ...] | None
) -> Floats | None:
    if not len(outline := section_of(cuboid, weights, 0.0)):
        return None
    wanted = cuboid.centre if pivot is None else np.array(pivot)
    # In the picture's units, so that the nearest point is the one that looks it.
    scale = Orthographic(cuboid, TOP, stretched).scale
    dropped = project(wanted * scale, Weights.of(weights.w / scale, weights.b))
    foot = dropped.foot / scale if dropped else wanted
    return foot if cuboid.holds(foot) else outline.mean(axis=0)


def box_notes(state: State) -> tuple[str, ...]:
    view, weights = projection_of(state), state.scene.weights
    found = pane_notes.scene_notes(state)
    found += (pane_notes.STANDARDISED,) if state.scene.standardization else ()
    if weights.norm and not len(section_of(view.cuboid, weights, 0.0)):
        found += ("The plane passes outside the box.",)
    if state.shows("hulls"):
        found += ("For the hulls, choose a flat view in this pane's menu.",)
    if state.display.data_shading == "probability" and not state.scene.curved_map:
        found += ("For the probability, choose a flat view in this pane's menu.",)
    return (*found, pane_notes.STRETCHED) if view.stretched else found
