"""The objective of a learner that minimises a mean loss plus a penalty, and its words."""

from functools import partial

from hyperplane_gui.maths.classifier.losses import LOSSES, LossName, Penalty, objective
from hyperplane_gui.maths.learners.captions import mistakes_phrase
from hyperplane_gui.maths.learners.learner import Loss
from hyperplane_gui.maths.notation import number, weight_name
from hyperplane_gui.maths.training.run import Run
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


def result_sentence(run: Run, loss: LossName, penalty: Penalty) -> str:
    """Log loss 0.2 + penalty 0.1 = 0.3, 1 mistake in 5 samples."""
    assessment = run.assess(run.weights)
    value = f"{objective_name(loss, Penalty()).capitalize()} "
    value += number(objective(assessment, loss, Penalty()))
    if penalty:
        total = objective(assessment, loss, penalty)
        value += f" + penalty {number(float(penalty.of(run.w)))} = {number(total)}"
    return f"{value}, {mistakes_phrase(run, run.weights)}."


def zeros_sentence(run: Run, penalty: Penalty) -> str:
    """Which weights an L1 penalty holds at exactly 0. Empty if there are none."""
    zeros = [index for index, value in enumerate(run.weights.values[:-1]) if not value]
    if not (penalty.l1 and zeros):
        return ""
    names = " and ".join(weight_name(index, len(run.w)) for index in zeros[:2])
    which = names if len(zeros) <= 2 else f"{len(zeros):,} of the {len(run.w):,} weights"
    return f"The L1 penalty holds {which} at exactly 0."
