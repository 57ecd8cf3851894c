"""The globe's camera, and the notes under it."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.sphere import unit
from hyperplane_gui.maths.notation import superscript, weight_name
from hyperplane_gui.maths.weight_space.cells import CellCount
from hyperplane_gui.maths.weight_space.cone import Cone
from hyperplane_gui.maths.weight_space.loss_maps import OF_DIRECTION
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.specs import Orbit

_OBLIQUE = Camera(math.pi / 4, math.pi / 8)
"""With nothing to face, all three axes are in view."""
_TILT = 0.35
_IN_SIGHT = 0.9
"""The share of the view's radius within which the weights move without the camera following."""


class Hemisphere(NamedTuple):
    """The directions that the flat slice passes through: where one weight has this sign."""

    axis: int
    sign: int

    def __str__(self) -> str:
        """b < 0"""
        return f"{weight_name(self.axis, 2)} {'<=>'[self.sign + 1]} 0"


ORBIT = Orbit(
    camera=lambda display: display.globe_camera or _OBLIQUE,
    with_camera=lambda display, camera: replace(display, globe_camera=camera),
    stances={},
)


def camera_of(state: State) -> Camera:
    """Unless it has been moved, the camera faces the solutions, or else the weights."""
    if state.display.globe_camera:
        return state.display.globe_camera
    centre, weights = state.cone.centre, state.scene.weights.vector
    if centre is not None:
        # A large region stays in view under a tilt, which shows on which side of b = 0 it lies.
        facing = Camera.facing(centre)
        return Camera(facing.longitude, facing.latitude * (1 - _TILT * state.cone.radius))
    return Camera.facing(weights) if weights.any() else _OBLIQUE


def fit(state: State) -> State:
    """`state` with its camera fixed, so that later edits do not swing the globe."""
    if state.display.globe_camera:
        return state
    return replace(state, display=replace(state.display, globe_camera=camera_of(state)))


def follow(display: Display, state: State, share: float) -> Display:
    """`display`, moved `share` of the way to one that has the weights in sight."""
    camera, weights = camera_of(state), state.scene.weights.vector
    x, y, z = camera.to_view(weights).tolist()
    angle, limit = math.atan2(math.hypot(x, y), z), math.asin(_IN_SIGHT / camera.zoom)
    if angle <= limit:
        return display
    # The goal is a little inside the limit, so that the camera crosses the limit and stops.
    share *= 1 - 0.85 * limit / angle
    # Near a pole, a change of longitude spins the picture and brings the weights no nearer.
    goal, off_axis = Camera.facing(weights), float(np.hypot(*unit(weights)[:2]))
    if off_axis < math.sin(limit) / 2:
        goal = Camera(camera.longitude, goal.latitude)
    return replace(display, globe_camera=camera.towards(goal, share))


def slice_hemisphere(state: State) -> Hemisphere:
    axis = 3 - sum(state.display.slice_axes)
    return Hemisphere(axis, int(np.sign(state.scene.weights.values[axis])))


def _has_solutions(cone: Cone, hemisphere: Hemisphere) -> bool:
    faces = Samples(cone.samples.x[cone.bounding], cone.samples.y[cone.bounding])
    across, up = (axis for axis in range(3) if axis != hemisphere.axis)
    fixed = Weights.zero(2).replaced({hemisphere.axis: hemisphere.sign})
    return len(Slice(faces, (across, up), fixed, "mistake").region) > 0


def _cells_note(found: CellCount) -> str:
    cells, points = f"{found.cells:,} cells", found.distinct
    if not found.exact:
        return f"At most {cells}, one for each labelling that a line can give."
    labellings = f"{2**points:,}" if points <= 20 else f"2{superscript(points)}"
    return f"{cells}: a line can give {found.cells:,} of the {labellings} labellings."


def notes(state: State) -> tuple[str, ...]:
    cells = state.results.cells
    found = [_cells_note(cells)] if cells and cells.distinct else []
    if not state.scene.weights.vector.any():
        found.append("(w, b) = 0 has no direction, so it is not on the globe.")
    if state.cone.empty:
        found.append("No solution anywhere: the data are not separable.")
    elif not state.cache.of(_has_solutions)(state.cone, hemisphere := slice_hemisphere(state)):
        found.append(f"No solution has {hemisphere}, so the slice misses them all.")
    if not len(state.scene.problem):
        found.append("With no samples, every direction is a solution.")
    if state.display.weight_shading not in (*OF_DIRECTION, "none"):
        found.append("That loss changes with the length of (w, b), so the globe shows mistakes.")
    return tuple(found)
