"""What the mouse and the arrow keys do in data space while a feature map bends the boundary."""

import math

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.score_field import GriddedField, ScoreField
from hyperplane_gui.model import edits
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.ranges import round_up
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.plots.data import gestures
from hyperplane_gui.ui.plots.data.cloud import CLOUD_FROM
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.sample_markers import CROWD_FROM
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.engine.wide_curves import draw_level

_NUDGES = 200
"""About this many presses of an arrow key take b across the largest score."""


@layer(lambda s: (s.score_field,) if s.weights.norm else None)
def absent_boundary(canvas: Canvas, field: ScoreField) -> None:
    low, high = field.extremes(canvas.viewport.box)
    if isinstance(field, GriddedField) and np.isnan(field.grid(canvas.viewport.box)[2]).any():
        canvas.drawing.notes.append("Blank where a term is undefined.")
    elif low > 0 or high < 0:
        side = "+1" if low > 0 else "−1"
        canvas.drawing.notes.append(f"No boundary in view: all of this is {side}.")


@layer(lambda s: (s.score_field,) if CROWD_FROM <= len(s.scene.problem) < CLOUD_FROM else None)
def boundary_over_crowd(canvas: Canvas, field: ScoreField) -> None:
    """The eye can continue a line behind the samples, but not a curve."""
    draw_level(canvas, field, 0.0, canvas.colours.weights, canvas.sizes.thin)


def handle_at(state: State, pointer: Pointer) -> Handle:
    found = gestures.sample_handle_at(state, pointer)
    curve_first = handles.boundary_comes_first(state) and state.tool != "pick"
    on_sample = found.hover.sample is not None
    if state.tool in gestures.TOOLS or not pointer.inside or (on_sample and not curve_first):
        return found
    if _nearest(state, pointer, [state.weights]) is not None and not _at_pole(state, pointer):
        return _slide(state)
    shown = () if on_sample else reference_classifiers(state)
    index = _nearest(state, pointer, [other.weights for other in shown]) if shown else None
    return found if index is None else handles.reference_handle(state, shown[index])


def _nearest(state: State, pointer: Pointer, classifiers: list[Weights]) -> int | None:
    """Whose boundary the pointer is on. Within a few pixels, a curve is its tangent."""
    vectors = np.array([weights.values for weights in classifiers])
    tangents = state.plane.tangents(vectors.T, pointer.point, pointer.viewport.per_pixel)
    return pointer.nearest_line(tangents) if np.isfinite(tangents).all() else None


def _at_pole(state: State, pointer: Pointer) -> bool:
    """The score is so steep there that its tangent passes for a boundary."""
    field, reach = state.score_field, pointer.sizes.grab * pointer.viewport.per_pixel
    u, v = pointer.point[:, None] + np.outer(reach, (-1, 1))
    return isinstance(field, GriddedField) and bool(np.isnan(field.sampled(u, v)).any())


def _slide(state: State) -> Handle:
    def score_at(now: Pointer) -> tuple[float, float]:
        per_pixel, vector = now.viewport.per_pixel, state.scene.weights.vector
        line = state.plane.tangents(vector[:, None], now.point, per_pixel)[:, 0]
        if not np.isfinite(line).all():
            return math.nan, math.nan
        return float(now.point @ line[:2] + line[2]), float(np.hypot(*(line[:2] * per_pixel)))

    return handles.slide_handle(state, score_at, "Drag to move the curve: b changes, w stays.")


def nudge(store: Store, state: State, viewport: Viewport, step: Floats) -> None:
    """↑ and ↓ move the curve towards the +1 side and back, as they do a line."""
    if step[1] and state.scene.settings.bias:
        shift = -step[1:] * round_up(state.limits.score / _NUDGES)
        b = float(handles.nudged(np.array([state.scene.weights.b]), shift)[0])
        scene = edits.set_weight(state.scene, state.scene.features, b)
        store.edit(scene, "nudge the boundary", merge_id="boundary")
