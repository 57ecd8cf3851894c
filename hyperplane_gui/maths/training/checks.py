"""What training refuses, each with a message that names the cause."""

import math
from numbers import Integral, Real
from typing import get_args

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Ties, Weights
from hyperplane_gui.maths.training.settings import Learner, Order, Settings

MAX_WEIGHT = 1e250
"""Beyond this the sum of the samples' scores could overflow."""


def check(settings: Settings, features: int) -> None:
    """Raise InputError unless `settings` can train on samples of that many features."""
    _check_choice("The learner", settings.learner, get_args(Learner))
    _check_choice("The tie rule", settings.ties, get_args(Ties))
    _check_choice("The order", settings.order, get_args(Order))
    _check_positive("The learning rate η", settings.rate)
    if settings.C is not None:
        _check_positive("C", settings.C)
    _check_whole("The pass limit", settings.max_passes, least=1)
    _check_whole("The seed", settings.seed, least=0)
    if isinstance(settings.start, Weights):
        check_start(settings.start, features, settings.bias)
    else:
        _check_choice("A start that is not typed", settings.start, ("zero", "random", "screen"))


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


def _check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not (isinstance(value, str) and value in choices):
        listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise InputError(f"{name} must be {listed}, not {value!r}.")


def _check_positive(name: str, value: object) -> None:
    if not (isinstance(value, Real) and 0 < float(value) < math.inf):
        raise InputError(f"{name} must be a finite number above 0, not {value!r}.")


def _check_whole(name: str, value: object, least: int) -> None:
    if not (isinstance(value, Integral) and int(value) >= least):
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}.")
