"""Which way the globe faces and how near it is, and what it must say."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.sphere import Turn, unit
from hyperplane_gui.maths.notation import weight_name
from hyperplane_gui.maths.weight_space.cone import Cone
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.display import Display

_OBLIQUE = Turn(math.pi / 4, math.pi / 8)
"""With nothing to face, all three axes are in view."""
_TILT = 0.35
_NEAREST = 1e9
_IN_SIGHT = 0.9
"""The share of the view's radius within which training may move the weights unfollowed."""


class Half(NamedTuple):
    """The directions that the flat slice passes through: where one weight has this sign."""

    axis: int
    sign: int

    def __str__(self) -> str:
        """b < 0"""
        return f"{weight_name(self.axis, 2)} {'<=>'[self.sign + 1]} 0"


def fits_on_globe(scene: Scene) -> bool:
    return scene.features == 2 and scene.settings.bias


def turn_of(state: State) -> Turn:
    """Unless it has been turned, the globe faces the solutions, or else the weights."""
    if state.display.globe_turn:
        return Turn(*state.display.globe_turn)
    centre, weights = state.cone.centre, state.scene.weights.vector
    if centre is not None:
        # Large solutions lose nothing by a tilt that shows on which side of b = 0 they lie.
        turn = Turn.facing(centre)
        return Turn(turn.longitude, turn.latitude * (1 - _TILT * state.cone.radius))
    return Turn.facing(weights) if weights.any() else _OBLIQUE


def turned(display: Display, turn: Turn, zoom: float | None = None) -> Display:
    zoom = min(max(display.globe_zoom if zoom is None else zoom, 1.0), _NEAREST)
    return replace(display, globe_turn=(turn.longitude, turn.latitude), globe_zoom=zoom)


def settled(state: State) -> Display:
    """The display with its turn fixed, so that no edit swings the globe."""
    return turned(state.display, turn_of(state), None if state.display.globe_turn else 1.0)


def rolled(state: State, shift: Floats) -> Display:
    """The display with the globe's middle moved by `shift` (2,)."""
    return turned(state.display, turn_of(state).rolled(shift, 1 / state.display.globe_zoom))


def zoomed(state: State, factor: float, about: Floats) -> Display:
    """The display `factor` times as near, and turned to keep the point `about` (2,) in place."""
    turn, old = turn_of(state), state.display.globe_zoom
    zoom = turned(state.display, turn, old * factor).globe_zoom
    if zoom != old and about @ about < 1:
        turn = turn.showing(turn.direction_at(about), about * old / zoom, 1 / zoom)
    return turned(state.display, turn, zoom)


def following(state: State, share: float) -> Display:
    """The display, moved `share` of the way to one that has the weights in sight."""
    turn, zoom, weights = turn_of(state), state.display.globe_zoom, state.scene.weights.vector
    x, y, z = turn.seen(weights).tolist()
    angle, limit = math.atan2(math.hypot(x, y), z), math.asin(_IN_SIGHT / zoom)
    if angle <= limit:
        return state.display
    # Aiming a little within the limit, it gets there and stops.
    share *= 1 - 0.85 * limit / angle
    # Near a pole, longitude is mostly a spin that brings nothing nearer.
    goal, level = Turn.facing(weights), float(np.hypot(*unit(weights)[:2]))
    if level < math.sin(limit) / 2:
        goal = Turn(turn.longitude, goal.latitude)
    return turned(state.display, turn.towards(goal, share), zoom ** (1 - share))


def half_of(state: State) -> Half:
    axis = 3 - sum(state.display.slice_axes)
    return Half(axis, int(np.sign(state.scene.weights.values[axis])))


def _has_solutions(cone: Cone, half: Half) -> bool:
    faces = Samples(cone.samples.x[cone.bounding], cone.samples.y[cone.bounding])
    across, up = (axis for axis in range(3) if axis != half.axis)
    fixed = Weights.zero(2).replaced({half.axis: half.sign})
    return len(Slice(faces, (across, up), fixed, "mistake").region) > 0


def globe_notes(state: State) -> tuple[str, ...]:
    notes = []
    if not state.scene.weights.vector.any():
        notes.append("(w, b) = 0 has no direction, so it is not on the globe.")
    if state.cone.empty:
        notes.append("No solution anywhere: the data are not separable.")
    elif not state.cache.of(_has_solutions)(state.cone, half := half_of(state)):
        notes.append(f"No solution has {half}, so the slice misses them all.")
    if not len(state.scene.problem):
        notes.append("With no samples, every direction is a solution.")
    if state.display.weight_shading not in ("mistakes", "none"):
        notes.append("The globe is shaded by mistakes only.")
    return tuple(notes)
