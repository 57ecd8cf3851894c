"""The plot of the losses against y·s: which loss the samples ride on, its range and its notes."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.losses import LOSSES, PlottedLoss
from hyperplane_gui.maths.classifier.samples import some_rows
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.learners import loss_of
from hyperplane_gui.maths.notation import count, number
from hyperplane_gui.model.standardize import SMALL_TABLE
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.ranges import far_wider, towards, viewable
from hyperplane_gui.model.view.specs import ThirdViewSpec

TITLES: dict[PlottedLoss, str] = {
    "zero_one": "0–1",
    "perceptron": "perceptron",
    "hinge": "hinge",
    "log": "log",
    "squared": "squared",
}
MOST_RIDERS = 400
"""Of more samples than this, only so many are drawn."""
_CORNERS = Box(-2.5, 3.5, -0.25, 3.3)
"""The range in which the five curves differ."""
_FURTHEST = 1e50


def chosen_loss(state: State) -> PlottedLoss:
    """The one that was clicked, or else the learner's own."""
    return state.display.loss or loss_of(state.scene.settings).name or "zero_one"


def loss_values(loss: PlottedLoss, z: Floats, wrong: Bools | None = None) -> Floats:
    """Given which samples are `wrong`, the 0–1 loss follows the tie rule at z = 0."""
    if loss == "zero_one":
        return np.where(z < 0 if wrong is None else wrong, 1.0, 0.0)
    with np.errstate(over="ignore"):
        return LOSSES[loss].value(z)


def riders(assessment: Assessment, loss: PlottedLoss, rows: Ints) -> Floats:
    """Where these samples sit on the curve of `loss`, (k, 2)."""
    z = assessment.signed_scores[rows].clip(-_FURTHEST, _FURTHEST)
    return np.column_stack([z, loss_values(loss, z, assessment.wrong[rows])])


def drawn_rows(total: int) -> Ints:
    return np.arange(total) if total <= MOST_RIDERS else some_rows(total, MOST_RIDERS)


def _in_sight(state: State) -> Floats:
    """The samples of a small table, or most of those of a large one."""
    rows = drawn_rows(len(state.scene.problem))
    points = riders(state.scene_assessment, chosen_loss(state), rows)
    return points if len(rows) <= SMALL_TABLE else np.percentile(points, [3, 97], axis=0)


def _range_for(points: Floats) -> Box:
    box = Box.around(np.vstack([_CORNERS.corners, 1.12 * points]))
    box = box._replace(bottom=box.top * _CORNERS.bottom / _CORNERS.top)
    return box if viewable(box) else _CORNERS


def _fit(state: State) -> State:
    if state.display.third_range:
        return state
    box = _range_for(_in_sight(state))
    return replace(state, display=replace(state.display, third_range=box))


def _follow(display: Display, state: State, share: float) -> Display:
    box, points = display.third_range, _in_sight(state)
    if box and far_wider(box, goal := _range_for(points)):
        return replace(display, third_range=goal)
    if box is None or box.holds(points).all():
        return display
    # The curves lie along the bottom, which needs no margin of its own.
    points[:, 1] = np.maximum(points[:, 1], box.centre[1])
    return replace(display, third_range=towards(box, points, share))


def _include(display: Display, state: State) -> Display:
    boxes = (display.third_range or _CORNERS, _range_for(_in_sight(state)))
    return replace(display, third_range=Box.around(np.vstack([box.corners for box in boxes])))


def _notes(state: State) -> tuple[str, ...]:
    assessment, loss = state.scene_assessment, chosen_loss(state)
    if not (total := len(assessment.samples)):
        return ()
    mean = assessment.mistakes / total
    if loss != "zero_one":
        with np.errstate(over="ignore"):
            mean = LOSSES[loss].mean(assessment)
    notes, rows = [f"Mean {TITLES[loss]} loss {number(mean)}."], drawn_rows(total)
    if state.scene.held_out:
        notes.append("Training samples only.")
    if len(rows) < total:
        notes.append(f"{len(rows):,} of {total:,} samples are drawn.")
    elif box := state.display.third_range:
        beyond = total - int(np.count_nonzero(box.holds(riders(assessment, loss, rows))))
        notes += [f"{count(beyond, 'sample')} out of view."] if beyond else []
    return (" ".join(notes),)


LOSSES_PLOT = ThirdViewSpec(
    key="losses",
    subject="losses",
    title="Losses",
    applies=lambda scene: True,
    needs="two classes",
    menu="Losses",
    caption=lambda state: TITLES[chosen_loss(state)],
    subtitle="click a curve to choose it",
    axis_names=lambda state: ("z = y·s", "loss"),
    notes=_notes,
    fit=_fit,
    follow=_follow,
    include=_include,
)
