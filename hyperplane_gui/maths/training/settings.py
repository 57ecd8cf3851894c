"""What a training run is told to do, and the checks that refuse what it cannot."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Ties, Weights
from hyperplane_gui.maths.classifier.kernel import (
    KERNELS,
    MAX_DEGREE,
    Kernel,
    KernelName,
    Polynomial,
)
from hyperplane_gui.maths.classifier.losses import LossName, Penalty

Order = Literal["cyclic", "restart", "shuffle"]
Multiclass = Literal["joint", "ovr"]
Start = Literal["zero", "random", "screen"] | Weights
"""Where a run begins. `screen` is the scene's own weights."""

DEFAULT_RATE = 1.0
"""η for a learner that has no default of its own."""
MAX_PENALTY = 1e30
"""It is the limit of a polynomial kernel's coef0 too."""
MAX_WEIGHT = 1e250
"""Beyond this the sum of the samples' scores could overflow."""


@dataclass(frozen=True)
class Settings:
    learner: str = "perceptron"
    """A key of `LEARNERS`."""
    start: Start = "random"
    seed: int = 0
    rate: float | None = None
    """η. None is the learner's default."""
    ties: Ties = "positive"
    order: Order = "cyclic"
    bias: bool = True
    max_passes: int = 1000
    C: float | None = None
    """The SVM's price of slack. None is the widest margin, or C = 1 where there is none."""
    loss: LossName = "log"
    l2: float = 0.0
    l1: float = 0.0
    kernel: KernelName | None = None
    """With one, the samples are `KernelSamples` and the learner takes its kernel form."""
    degree: int = Polynomial.degree
    gamma: float = Polynomial.gamma
    coef0: float = Polynomial.coef0
    multiclass: Multiclass | None = None
    """How three or more classes are trained. It is None exactly when there are two.

    `joint` is one against the rest too, for a learner that has no joint form.
    """

    @property
    def penalty(self) -> Penalty:
        return Penalty(float(self.l2), float(self.l1))


def kernel_of(settings: Settings) -> Kernel | None:
    """The kernel that `settings` name, or an InputError."""
    if settings.kernel is None:
        return None
    _check_kernel(settings)
    kind = KERNELS[settings.kernel]
    # The defaults' types turn numpy's numbers into Python's.
    return kind(**{name: type(getattr(kind, name))(vars(settings)[name]) for name in kind.options})


def _check_kernel(settings: Settings) -> None:
    if settings.kernel is not None:
        check_choice("The kernel", settings.kernel, tuple(KERNELS))
    _check_positive("γ", settings.gamma)
    _check_whole("The degree", settings.degree, least=1)
    if settings.degree > MAX_DEGREE:
        raise InputError(f"The degree must be at most {MAX_DEGREE}, not {settings.degree!r}.")
    # Below 0 the polynomial is no dot product in any space, and the SVM has no one answer.
    _check_not_negative("coef0", settings.coef0)


def check_options(settings: Settings, features: int) -> None:
    """Raise InputError unless the options are valid for samples of that many features."""
    _check_kernel(settings)
    check_choice("The tie rule", settings.ties, get_args(Ties))
    check_choice("The order", settings.order, get_args(Order))
    check_choice("The multiclass method", settings.multiclass or "joint", get_args(Multiclass))
    check_choice("The loss", settings.loss, get_args(LossName))
    _check_not_negative("The L2 penalty", settings.l2)
    _check_not_negative("The L1 penalty", settings.l1)
    if settings.rate is not None:
        _check_positive("The learning rate η", settings.rate)
    if settings.C is not None:
        _check_positive("C", settings.C)
    _check_whole("The pass limit", settings.max_passes, least=1)
    _check_whole("The seed", settings.seed, least=0)
    if isinstance(settings.start, Weights):
        check_start(settings.start, features, settings.bias)
    else:
        check_choice("A start that is not typed", settings.start, ("zero", "random", "screen"))


def check_start(start: Weights, features: int, bias: bool) -> None:
    if len(start.values) != features + 1:
        wanted = "one for each feature, then b" if bias else "one for each feature"
        raise InputError(
            f"The start has the wrong length: {len(start.values) - (not bias)} "
            f"instead of {features + bool(bias)} ({wanted})."
        )
    if not np.isfinite(start.vector).all():
        raise InputError("The start must be finite numbers, not NaN or infinity.")
    if np.abs(start.vector).max() > MAX_WEIGHT:
        raise InputError("The start is so large that its scores would overflow.")
    if start.b and not bias:
        raise InputError(f"Without a bias b stays 0, but the start has b = {start.b:g}.")


def check_overflow(weights: Floats, rate: float) -> None:
    if not np.abs(weights).max() <= MAX_WEIGHT:
        raise InputError(f"The weights overflow with η = {rate:g}. Use a smaller learning rate.")


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not (isinstance(value, str) and value in choices):
        listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise InputError(f"{name} must be {listed}, not {value!r}.")


def _check_positive(name: str, value: object) -> None:
    if not (isinstance(value, Real) and 0 < float(value) < math.inf):
        raise InputError(f"{name} must be a finite number above 0, not {value!r}.")


def _check_not_negative(name: str, value: object) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) <= MAX_PENALTY):
        raise InputError(f"{name} must be a number from 0 to {MAX_PENALTY:g}, not {value!r}.")


def _check_whole(name: str, value: object, least: int) -> None:
    if not (isinstance(value, Integral) and int(value) >= least):
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}.")
