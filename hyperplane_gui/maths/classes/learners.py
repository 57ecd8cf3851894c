"""The form that each learner takes on three or more classes."""

from typing import Any

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classes import descent, perceptron, softmax
from hyperplane_gui.maths.classes.one_against_rest import against_rest
from hyperplane_gui.maths.learners.learner import Learner
from hyperplane_gui.maths.training.settings import Multiclass, Settings

_JOINT: dict[str, Learner[Any]] = {
    learner.key: learner
    for learner in (perceptron.LEARNER, softmax.LEARNER, descent.BATCH, descent.STOCHASTIC)
}


def joint_form(settings: Settings) -> Learner[Any] | None:
    """Of the losses, only the log loss has one: softmax."""
    joint = None if settings.kernel else _JOINT.get(settings.learner)
    return None if joint and "loss" in joint.options and settings.loss != "log" else joint


def trains_jointly(settings: Settings) -> bool:
    return settings.multiclass == "joint" and joint_form(settings) is not None


def check_method(settings: Settings, asked: Multiclass | None) -> None:
    """Refuse to train one against the rest where the user `asked` for joint training."""
    if asked == "joint" and joint_form(settings) is None:
        raise InputError(
            "Only the perceptron and softmax (logistic, or gd and sgd with the log loss) train "
            "the classes jointly, and not with a kernel. Leave multiclass out, or make it ovr."
        )


def for_classes(binary: Learner[Any], settings: Settings) -> Learner[Any]:
    return _JOINT[binary.key] if trains_jointly(settings) else against_rest(binary)
