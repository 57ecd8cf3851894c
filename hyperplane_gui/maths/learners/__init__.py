"""The learners. To add one, write its `Learner` record in a file here and list it in `LEARNERS`.

`--help` imports this package, so a learner imports its solver only when it trains.
"""

from typing import Any

from hyperplane_gui.maths.learners import batch, logistic, perceptron, pocket, svm
from hyperplane_gui.maths.learners.learner import Learner
from hyperplane_gui.maths.training.settings import Settings, check_choice

LEARNERS: dict[str, Learner[Any]] = {
    learner.key: learner
    for learner in (
        perceptron.LEARNER,
        pocket.LEARNER,
        batch.LEARNER,
        logistic.LEARNER,
        svm.LEARNER,
    )
}
"""Every learner by its key, in the order of the menus."""

COMPARED: tuple[Learner[Any], ...] = (perceptron.LEARNER, logistic.LEARNER, svm.LEARNER)
"""The learners that Compare trains side by side."""


def learner_of(settings: Settings) -> Learner[Any]:
    """The learner that `settings` name. An unknown name is an InputError."""
    check_choice("The learner", settings.learner, tuple(LEARNERS))
    return LEARNERS[settings.learner]
