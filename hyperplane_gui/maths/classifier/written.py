"""Weights as they are written down: short, but still the same classifier on the samples."""

from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.feature_map import StandardizedSamples
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Weights, predictions, scores
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.notation import ALL_DIGITS, read_back

_NEAREST = 256
"""About this many samples near the boundary are checked before all of them are."""


class Written(NamedTuple):
    """Weights, and the significant digits to write them with."""

    weights: Weights
    digits: int


def written(assessment: Assessment, least_digits: int) -> Written:
    """The fewest digits at which the weights, read back, give every sample the same class."""
    return _shortest(assessment, assessment.samples, assessment.weights, least_digits)


def written_in_original_units(assessment: Assessment, least_digits: int) -> Written:
    """The same, for weights that apply to the values as given."""
    given = assessment.samples.as_given
    return _shortest(assessment, given, _original_weights(assessment), least_digits)


def _shortest(assessment: Assessment, samples: Samples, weights: Weights, least: int) -> Written:
    """`weights` give `samples` the scores of `assessment`, up to rounding."""
    if samples is assessment.samples and _rounded(weights, least) == weights:
        return Written(weights, least)
    wanted, ties = assessment.scores, assessment.ties
    limit = assessment.largest_score * _NEAREST / max(len(samples), 1)
    rows = np.flatnonzero((wanted <= limit) & (wanted >= -limit))
    if len(rows) > 16 * _NEAREST:
        rows, limit = rows[:_NEAREST], 0.0
    nearest, classes = samples.at(rows), predictions(wanted[rows], ties)
    for digits in range(least, ALL_DIGITS):
        rounded = _rounded(weights, digits)
        if (predictions(scores(nearest, rounded), ties) != classes).any():
            continue
        # A sample can change class only if its score moves by more than its size.
        changes = np.abs(rounded.vector - weights.vector) + 4 * ROUNDING * np.abs(weights.vector)
        if (
            len(rows) == len(samples)
            or changes[:-1].sum() * samples.largest_value + changes[-1] < limit
            or (predictions(scores(samples, rounded), ties) == predictions(wanted, ties)).all()
        ):
            return Written(weights, digits)
    return Written(weights, ALL_DIGITS)


def _rounded(weights: Weights, digits: int) -> Weights:
    return Weights(tuple(read_back(value, digits) for value in weights.values))


def _original_weights(assessment: Assessment) -> Weights:
    """The weights in the original units, with any sample on the boundary still exactly on it."""
    samples, weights = assessment.samples, assessment.weights
    if not isinstance(samples, StandardizedSamples):
        return weights
    original = samples.standardization.original_weights(weights)
    tied = samples.given.at(np.flatnonzero(assessment.scores == 0))
    if not scores(tied, original).any():
        return original
    # Undoing the centring leaves a rounding error in b that grows with the mean. It would break
    # the tie of a sample near 0, so b is taken from the tied sample nearest to 0. A weight that
    # is only rounding error is dropped.
    size = np.abs(weights.w)
    negligible = size <= ROUNDING * ((samples.centring_error_scale + 1) @ size + abs(weights.b))
    w = np.where(negligible, 0.0, original.w)
    return Weights.of(w, -tied.x[(np.abs(tied.x) @ np.abs(w)).argmin()] @ w)
