"""The objective of a learner that minimises a mean loss plus a penalty, and its words."""

from functools import partial

import numpy as np

from hyperplane_gui.maths.classifier.losses import LOSSES, LossName, Penalty, objective
from hyperplane_gui.maths.learners.captions import DIGITS, Caption, mistakes_phrase
from hyperplane_gui.maths.learners.learner import Loss
from hyperplane_gui.maths.notation import count, number, weight_name
from hyperplane_gui.maths.training.objective_run import ObjectiveRun
from hyperplane_gui.maths.training.run import Step
from hyperplane_gui.maths.weight_space.loss_maps import LOSS_MAPS


def objective_name(loss: LossName, penalty: Penalty) -> str:
    """log loss + penalty"""
    # Elsewhere "perceptron loss" is the sum over the samples.
    name = "mean perceptron loss" if loss == "perceptron" else f"{loss} loss"
    return f"{name} + penalty" if penalty else name


def mean_loss(loss: LossName, penalty: Penalty) -> Loss:
    of = partial(objective, loss=loss, penalty=penalty)
    return Loss(objective_name(loss, penalty).capitalize(), of, LOSS_MAPS[loss], loss)


def formula(loss: LossName, penalty: Penalty) -> str:
    """mean ½(1 − z)² + ½·0.1·‖w‖², with z = y·s"""
    terms = [f"mean {LOSSES[loss].formula}"]
    terms += [f"½·{number(penalty.l2)}·‖w‖²"] if penalty.l2 else []
    terms += [f"{number(penalty.l1)}·‖w‖₁"] if penalty.l1 else []
    return f"{' + '.join(terms)}, with z = y·s"


def step_sentence(run: ObjectiveRun, step: Step) -> str:
    """Step 3 takes the log loss from 0.5 to 0.4."""
    before, after = run.objective_at(step.before), run.objective_at(step.after)
    name = objective_name(run.loss, run.settings.penalty)
    rose = after > before * (1 + 1e-9)
    what = f"overshoots: the {name} rises" if rose else f"takes the {name}"
    return f"Step {step.number:,} {what} from {number(before, DIGITS)} to {number(after, DIGITS)}."


def result_sentence(run: ObjectiveRun) -> str:
    """Log loss 0.2 + penalty 0.1 = 0.3, 1 mistake in 5 samples."""
    name, mean = objective_name(run.loss, Penalty()), run.penalised_loss(run.weights, Penalty())
    value = f"{name.capitalize()} {number(mean)}"
    if penalty := run.settings.penalty:
        value += f" + penalty {number(float(penalty.of(run.w).sum()))} = {number(run.objective)}"
    return f"{value}, {mistakes_phrase(run, run.weights)}."


def zeros_sentence(run: ObjectiveRun) -> str:
    """Which weights an L1 penalty holds at exactly 0. Empty if there are none."""
    zeros = np.flatnonzero(run.w == 0).tolist()
    if not (run.settings.l1 and zeros):
        return ""
    if len(zeros) <= 2 and not run.settings.multiclass:
        which = " and ".join(weight_name(index, len(run.w)) for index in zeros)
    else:
        which = f"{len(zeros):,} of the {run.w.size:,} weights"
    return f"The L1 penalty holds {which} at exactly 0."


def optimum_verdict(run: ObjectiveRun) -> Caption:
    """For Newton's method, on an objective that is not known to lack a minimum."""
    steps, result = count(run.updates, "step"), result_sentence(run)
    if run.outcome != "converged":
        return Caption(f"Stopped after {steps} without reaching an optimum.", (result,))
    name = objective_name(run.loss, run.settings.penalty)
    details = tuple(filter(None, (result, zeros_sentence(run))))
    return Caption(f"Converged after {steps}, at the least {name}.", details)
