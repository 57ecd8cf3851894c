"""The form that each learner takes on three or more classes."""

from typing import Any

from hyperplane_gui.maths.classes import perceptron, softmax
from hyperplane_gui.maths.classes.one_against_rest import against_rest
from hyperplane_gui.maths.learners.learner import Learner
from hyperplane_gui.maths.training.settings import Settings

_JOINT: dict[str, Learner[Any]] = {
    learner.key: learner for learner in (perceptron.LEARNER, softmax.LEARNER)
}


def joint_form(settings: Settings) -> Learner[Any] | None:
    """Of the losses, only the log loss has one: softmax."""
    joint = None if settings.kernel else _JOINT.get(settings.learner)
    return None if joint and "loss" in joint.options and settings.loss != "log" else joint


def trains_jointly(settings: Settings) -> bool:
    return settings.multiclass == "joint" and joint_form(settings) is not None


def for_classes(binary: Learner[Any], settings: Settings) -> Learner[Any]:
    return _JOINT[binary.key] if trains_jointly(settings) else against_rest(binary)
