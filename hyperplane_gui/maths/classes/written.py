"""Stacked weights as they are written down: short, but still the same classifier."""

from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.notation import ALL_DIGITS, read_back


def fewest_digits(found: ClassAssessment, least: int) -> int:
    """At this many digits the weights, read back, give every sample the same class."""
    for digits in range(least, ALL_DIGITS):
        rounded = Weights(tuple(read_back(value, digits) for value in found.weights.values))
        if rounded == found.weights:
            return digits
        again = ClassAssessment(found.samples, rounded, found.ties)
        if (again.predicted == found.predicted).all() and (again.wrong == found.wrong).all():
            return digits
    return ALL_DIGITS
