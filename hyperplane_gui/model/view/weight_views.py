"""The views of weight space: when each applies, which solutions it shows, and how it is fitted."""

import statistics
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.feature_map import deviations
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.lines import nearest_points
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.notation import weight_name
from hyperplane_gui.maths.weight_space.cone import Cone, Touching
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import SMALL_TABLE, needs_stretch
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text import pane_notes
from hyperplane_gui.model.view import classes, globe
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.gram import GRAM
from hyperplane_gui.model.view.penalty import penalised_answer
from hyperplane_gui.model.view.proof import proof_on_show
from hyperplane_gui.model.view.ranges import between, far_wider, padded, towards
from hyperplane_gui.model.view.specs import (
    AxisChoice,
    PaneSpec,
    ReferenceClassifier,
    WeightViewSpec,
)
from hyperplane_gui.model.view.street import answer_range, fitted_run

_SOLUTIONS = 24
_MOST_CORNERS = 12
_LEAST_SHOWN, _MOST_SHOWN = 0.85, 1.4
"""The slice stays still while it shows between these multiples of the SVM's `answer_range`."""


def _free_weights(scene: Scene) -> list[str]:
    count = max(2, scene.features + scene.settings.bias)
    return [weight_name(index, scene.features) for index in range(count)]


def _fit_slice(state: State) -> State:
    if state.display.weight_range:
        return state
    box = (
        answer_range(state)
        or _penalised_range(state)
        or _stretched_range(state)
        or _slice_range(state)
    )
    return replace(state, display=replace(state.display, weight_range=box))


def _penalised_range(state: State) -> Box | None:
    if (points := penalised_answer(state)) is None:
        return None
    return padded(Box.around(points), float(np.abs(points).max()), state.display.stretch, 1.4)


def _stretched_range(state: State) -> Box | None:
    """Where one feature is far wider than the other, its weight needs a far narrower range."""
    scene, axes = state.scene, list(state.display.slice_axes)
    if not state.display.stretch or max(axes) >= scene.features:
        return None
    few = scene.problem.thinned(200)
    pair = Samples(few.x[:, axes], few.y)
    if not needs_stretch(pair):
        return None
    spreads, point = deviations(pair.x), state.weights.vector[axes]
    reach = float(np.abs(point * spreads).max()) or 1.0
    return padded(Box.at(point / 3, 2.4 * reach / spreads), reach, stretch=True)


def _slice_range(state: State) -> Box:
    """The origin, the weights, and the nearest part of the solutions."""
    slice_ = state.slice
    points = np.array([np.zeros(2), slice_.project(state.weights.vector), *_step_tail(state)])
    feet = nearest_points(slice_.lines(np.arange(min(len(slice_.samples), 200))), np.zeros(2))
    distances = np.hypot(*feet[np.isfinite(feet).all(axis=1)].T)
    typical = statistics.median(distances.tolist()) if len(distances) else 0.0
    radius = max(float(np.abs(points).max()), typical)
    if slice_.corners:
        radius = max(radius, min(max(map(abs, corner.point)) for corner in slice_.corners))
    radius = radius or 2.0
    near = slice_.region.within(Box.at(np.zeros(2), np.full(2, 3 * radius))).vertices
    around = Box.at(points[1] / 3, np.full(2, (0.8 if len(near) else 2.4) * radius)).corners
    return padded(Box.around(np.vstack([points, near, around])), radius, state.display.stretch)


def _step_tail(state: State) -> list[Floats]:
    """Where the arrow of the update on show begins, if there is one."""
    step = state.playhead.step if state.playhead else None
    return [state.slice.project(step.before.vector)] if step else []


def _follow_weights(display: Display, state: State, share: float) -> Display:
    box = display.weight_range
    goal = answer_range(state) if fitted_run(state) else _penalised_range(state)
    if box and goal:
        wide_enough = box.holds(goal.grown(_LEAST_SHOWN).corners).all()
        suits = wide_enough and box.size.min() <= _MOST_SHOWN * goal.size.max()
        return display if suits else replace(display, weight_range=between(box, goal, share))
    if box and learner_of(state.scene.settings).descends:
        goal = _stretched_range(state) or _slice_range(state)
        if far_wider(box, goal):
            return replace(display, weight_range=goal)
    return replace(display, weight_range=towards(display.weight_range, _in_sight(state), share))


def _in_sight(state: State) -> Floats:
    """The weights, and at the end of a run too large to work by hand, the map around them."""
    point, head = state.slice.project(state.scene.weights.vector), state.playhead
    if (proof := proof_on_show(state)) and proof.from_zero:
        _, _, length, ceiling = proof.values
        if 0 < ceiling < 3 * length:  # The circle of radius R√k is near enough to be shown too.
            return np.array([point, point * ceiling / length])
    if head and head.finished and head.run.outcome == "diverged":
        return state.slice.project(head.trail[1][-2:])  # Both sides of the last swing.
    large = head and max(len(state.scene.problem), head.update) > SMALL_TABLE
    if not (head and head.finished and large) or answer_range(state):
        return np.array([point, *_step_tail(state)])
    size = np.abs(point) if state.display.stretch else np.full(2, np.abs(point).max())
    around, count = Box.at(point, size), len(state.scene.problem)
    if head.run.outcome == "limit":
        # Weights that never settle may end anywhere, so take in where they have mostly been.
        trail = head.trail[1][:, list(state.display.slice_axes)]
        around = Box.around(np.vstack([around.corners, np.percentile(trail, [5, 95], axis=0)]))
    feet = nearest_points(state.slice.lines(np.arange(0, count, 1 + count // 200)), point)
    feet = feet[np.isfinite(feet).all(axis=1)]
    if not len(feet) or around.holds(feet).any():
        return around.corners
    # With no line near the weights the map would be flat, so take in the nearer half of them.
    nearer = np.argsort(np.hypot(*(feet - point).T))[: 1 + len(feet) // 2]
    return np.vstack([around.corners, feet[nearer]])


def _include_trail(display: Display, state: State) -> Display:
    trail = [state.playhead.trail[1]] if state.playhead else []
    points = np.vstack([*trail, state.weights.vector])[:, list(display.slice_axes)]
    points = np.vstack([points, _in_sight(state)])
    return replace(display, weight_range=towards(display.weight_range, points, 1.0))


def _slice_solutions(slice_: Slice, box: Box | None) -> tuple[ReferenceClassifier, ...]:
    visible = slice_.region.within(box) if box else None
    return _solutions(map(slice_.weights_at, visible.spread(_SOLUTIONS))) if visible else ()


def _cone_solutions(cone: Cone) -> tuple[ReferenceClassifier, ...]:
    return _solutions(map(Weights.from_vector, cone.spread(_SOLUTIONS)))


def _solutions(found: Iterable[Weights]) -> tuple[ReferenceClassifier, ...]:
    return tuple([ReferenceClassifier("solution", "", weights) for weights in found])


def _slice_corners(slice_: Slice) -> tuple[ReferenceClassifier, ...]:
    return _lettered([(one.samples, slice_.weights_at(one.point)) for one in slice_.corners])


def _lettered(corners: list[Touching]) -> tuple[ReferenceClassifier, ...]:
    """The first corners in the order of their samples, named A, B, C …"""
    ordered = sorted(corners, key=lambda corner: corner[0])[:_MOST_CORNERS]
    return tuple(
        ReferenceClassifier("corner", chr(ord("A") + i), weights, pair)
        for i, (pair, weights) in enumerate(ordered)
    )


SLICE = WeightViewSpec(
    key="slice",
    applies=lambda scene: scene.kernel_map is None,
    menu=AxisChoice(
        _free_weights,
        lambda display: display.slice_axes,
        lambda display, axes: replace(display, slice_axes=axes, weight_range=None),
    ),
    caption=pane_notes.slice_name,
    subtitle="samples are lines, weights a point",
    axis_names=pane_notes.weight_axis_names,
    notes=pane_notes.slice_notes,
    offer=pane_notes.way_to_solutions,
    fit=_fit_slice,
    follow=_follow_weights,
    include=_include_trail,
    solutions=lambda s: s.cache.of(_slice_solutions)(s.slice, s.display.weight_range),
    corners=lambda s: s.cache.of(_slice_corners)(s.slice),
    analyses=frozenset({"svm_path"}),
)
# The globe keeps the slice's range up to date too, so that the slice is ready to go back to.
GLOBE = WeightViewSpec(
    key="globe",
    applies=lambda scene: scene.features == 2 and scene.settings.bias and SLICE.applies(scene),
    menu="Everything, on a globe",
    caption=lambda state: "every direction",
    subtitle="samples are circles, weights a point",
    notes=globe.notes,
    orbit=globe.ORBIT,
    fit=lambda state: globe.fit(_fit_slice(state)),
    follow=lambda display, s, share: globe.follow(_follow_weights(display, s, share), s, share),
    include=_include_trail,
    solutions=lambda s: s.cache.of(_cone_solutions)(s.cone),
    corners=lambda s: _lettered(s.cone.corners),
    analyses=frozenset({"cells"}),
)
CLASS_SLICE = replace(
    SLICE,
    key="class_slice",
    multiclass=True,
    caption=classes.slice_name,
    subtitle="a point for each class",
    notes=classes.slice_notes,
    offer=lambda state: None,
    fit=classes.fit_points,
    follow=classes.follow_points,
    include=classes.follow_points,
    analyses=frozenset(),
)

WEIGHT_PANE = PaneSpec(
    key="weight",
    title="Weight space",
    views=(SLICE, GLOBE, CLASS_SLICE, GRAM),
    key_in=lambda display: display.weight_view,
    with_key=lambda display, key: replace(display, weight_view=key),
    range_in=lambda display: display.weight_range,
)
