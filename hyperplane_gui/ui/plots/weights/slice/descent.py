"""Descent in the slice: the way downhill, the penalty's circle or diamond, and its optimum's path.

At the optimum the loss's contour through the weights touches the penalty's.
"""

from functools import partial

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.losses import LOSSES, LossName, Penalty
from hyperplane_gui.maths.learners import learner_of, loss_of, penalty_of
from hyperplane_gui.maths.learners.objectives import objective_name
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.solvers.penalty_path import PenaltyPath
from hyperplane_gui.maths.training.gradient import gradient
from hyperplane_gui.maths.training.run import Step
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.maths.weight_space.loss_maps import LOSS_MAPS, SUMS
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.plots.engine.arrows import draw_arrow
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.discs import draw_ball, draw_strip, label_ball
from hyperplane_gui.ui.plots.engine.marks import stroke
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.weights.classifier_markers import SHORT_STEP
from hyperplane_gui.ui.plots.weights.slice.points import draw_answers
from hyperplane_gui.ui.plots.weights.slice.shading import draw_contour


def _downhill(state: State) -> tuple[Assessment, Settings, Step | None, tuple[int, int]] | None:
    """The gradient is that of the step on show, or else of the whole objective at the weights."""
    scene, head = state.scene, state.playhead
    if not learner_of(scene.settings).descends or not len(scene.problem):
        return None
    step = head.step if head else None
    if step is None:
        resting = head is not None and (head.at_verdict or head.visit is not None)
        return None if resting else (state.assessment, scene.settings, None, state.slice.axes)
    samples = scene.problem
    if step.sample is not None:
        samples = samples.at(np.array([step.sample]))
    before = state.cache.of(Assessment, 4)(samples, step.before, scene.settings.ties)
    return before, scene.settings, step, state.slice.axes


@layer(_downhill)
def downhill(
    canvas: Canvas,
    assessment: Assessment,
    settings: Settings,
    step: Step | None,
    axes: tuple[int, int],
) -> None:
    """Only the direction. The step itself, which has the trail's arrow, may be too short to see."""
    viewport, sizes, ink = canvas.viewport, canvas.sizes, canvas.colours.ink
    tail = assessment.weights.vector[list(axes)]
    with np.errstate(over="ignore", invalid="ignore"):
        direction = -gradient(assessment, settings)[list(axes)]
        length = float(np.hypot(*(direction / viewport.per_pixel)))
    if not (1e-9 < length < np.inf and viewport.box.holds(tail)):
        return
    reach = SHORT_STEP * sizes.normal
    if step and np.hypot(*((step.after.vector[list(axes)] - tail) / viewport.per_pixel)) > reach:
        return
    tip = tail + direction * (2 * reach / length)
    draw_arrow(canvas, tail, tip, ink, sizes.thin, dotted=True)
    whose = "" if step is None or step.sample is None else f" for sample {step.sample + 1:,}"
    canvas.label(f"−gradient{whose}", tip, ink, viewport.heading(direction), sizes.small_marker)


def _outline(penalty: Penalty, value: float, angles: Floats) -> Floats:
    """The point (k, 2) in each of these directions at which `penalty` has this `value`."""
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    slopes = penalty.l1 * np.abs(directions).sum(axis=1)
    radii = 2 * value / (slopes + np.hypot(slopes, np.sqrt(2 * penalty.l2) * np.sqrt(value)))
    points: Floats = directions * radii[:, None]
    return points


@layer(
    lambda s: (penalty, s.slice, s.weights) if (penalty := penalty_of(s.scene.settings)) else None
)
def penalty_ball(canvas: Canvas, penalty: Penalty, slice_: Slice, weights: Weights) -> None:
    """All the weights of the slice that the penalty charges no more than these."""
    colour, point = canvas.colours.svm, slice_.project(weights.vector)
    if not 0 < np.abs(point * slice_.penalised).max() < 1e100:
        return
    text = f"penalty {number(float(penalty.of(weights.w)), 3)}"
    if not slice_.penalised.all():
        draw_strip(canvas, text, slice_.penalised, abs(float(point @ slice_.penalised)), colour)
    elif value := float(penalty.of(point)):
        outline = partial(_outline, penalty, value)
        draw_ball(canvas, outline, colour, 0.1)
        label_ball(canvas, text, outline, colour, -point)


def _penalised_loss(state: State) -> tuple[LossName, Slice, Assessment] | None:
    settings = state.scene.settings
    loss = loss_of(settings).name if penalty_of(settings) else None
    return (loss, state.slice, state.assessment) if loss else None


@layer(_penalised_loss)
def loss_contour(canvas: Canvas, loss: LossName, slice_: Slice, assessment: Assessment) -> None:
    """All the weights of the slice that have as much loss as these."""
    with np.errstate(over="ignore"):
        mean = LOSSES[loss].mean(assessment)
    if 0 < mean < np.inf:
        measure, text = LOSS_MAPS[loss], f"{objective_name(loss, Penalty())} {number(mean, 3)}"
        level = mean * len(slice_.samples) if measure in SUMS else mean
        draw_contour(canvas, slice_, measure, level, text)


def _path(state: State) -> tuple[PenaltyPath, Weights | None, float, tuple[int, int]] | None:
    path, penalty = state.results.penalty_path, penalty_of(state.scene.settings)
    if path is None or not penalty or path.weights.shape[1] != state.scene.features + 1:
        return None
    best = state.results.optimum
    if best and len(best.values) == len(state.weights.values):
        # Weights that are on it would hide it.
        size = 1e-4 * np.abs(best.vector).max()
        best = None if np.allclose(best.vector, state.weights.vector, 0, size) else best
    return path, best, getattr(penalty, path.varied), state.slice.axes


@layer(_path)
def optimum_path(
    canvas: Canvas, path: PenaltyPath, best: Weights | None, strength: float, axes: tuple[int, int]
) -> None:
    sizes, colour, card = canvas.sizes, canvas.colours.solutions, canvas.colours.card
    # Where every weight is 0, the weakest penalty that makes them so is the one to name.
    moving = len(path.weights) - max(int((~path.weights[:, :-1].any(axis=1)).sum()) - 1, 0)
    if moving > 1:
        draw_answers(canvas, "λ", path.strengths[:moving], path.weights[:moving], axes)
    if best and len(best.values) == path.weights.shape[1]:
        point = best.vector[list(axes)][None]
        with canvas.legend_entry(f"optimum at λ = {number(strength)}"):
            canvas.dots(point, sizes.sample, colour, stroke(card, sizes.thin), "diamond")
