"""The learners. To add one, write its `Learner` record in a file here and list it in `LEARNERS`.

`--help` imports this package, so a learner imports its solver only when it trains.
"""

from dataclasses import replace
from typing import Any

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.losses import Penalty
from hyperplane_gui.maths.learners import (
    averaged,
    batch,
    gd,
    given,
    kernel_perceptron,
    kernel_svm,
    lda,
    least_squares,
    logistic,
    perceptron,
    pocket,
    sgd,
    svm,
)
from hyperplane_gui.maths.learners.learner import Learner, Loss
from hyperplane_gui.maths.training.settings import Settings, check_choice

LEARNERS: dict[str, Learner[Any]] = {
    learner.key: learner
    for learner in (
        perceptron.LEARNER,
        pocket.LEARNER,
        averaged.LEARNER,
        batch.LEARNER,
        logistic.LEARNER,
        svm.LEARNER,
        gd.LEARNER,
        sgd.LEARNER,
        least_squares.LEARNER,
        lda.LEARNER,
    )
}
"""Every learner by its key, in the order of the menus."""

KERNEL_LEARNERS: dict[str, Learner[Any]] = {
    learner.key: learner for learner in (kernel_perceptron.LEARNER, kernel_svm.LEARNER)
}
"""The kernel forms of those that have one, under the same keys."""

COMPARED = frozenset(one.LEARNER.key for one in (perceptron, logistic, svm))
"""The learners that Compare trains side by side, until others are chosen."""


def learners_for(settings: Settings) -> dict[str, Learner[Any]]:
    """The learners that can be chosen with these settings."""
    return KERNEL_LEARNERS if settings.kernel else LEARNERS


def learner_of(settings: Settings) -> Learner[Any]:
    """The learner that `settings` name, or the stand-in for someone's own path.

    An unknown name is an InputError.
    """
    return given.STAND_IN if isinstance(settings, given.GivenSettings) else _named(settings)


def _named(settings: Settings) -> Learner[Any]:
    check_choice("The learner", settings.learner, tuple(LEARNERS))
    if settings.learner not in learners_for(settings):
        raise InputError(
            f"{LEARNERS[settings.learner].title} has no kernel form here. "
            "Use the perceptron or the SVM, or a feature map in place of the kernel."
        )
    if settings.multiclass is None:
        return learners_for(settings)[settings.learner]
    from hyperplane_gui.maths.classes.learners import for_classes

    return for_classes(learners_for(settings)[settings.learner], settings)


def with_learner(settings: Settings, key: str) -> Settings:
    """`settings` for another learner, without an η or an order that would not suit it."""
    old, settings = learner_of(settings), replace(settings, learner=key)
    new = learner_of(settings)
    # An η that suits a perceptron would throw gradient descent far off, and the other way round.
    if new.key != old.key and "loss" in new.options | old.options:
        settings = replace(settings, rate=None)
    if new.online and settings.order not in new.online.orders:
        settings = replace(settings, order=Settings.order)
    return settings


def penalty_of(settings: Settings) -> Penalty:
    """The penalty in force: none, for a learner that takes none."""
    return settings.penalty if "l2" in learner_of(settings).options else Penalty()


def loss_of(settings: Settings) -> Loss:
    """What the learner descends. Someone's own path has the loss of the learner it stands for."""
    return _named(settings).loss(settings)
