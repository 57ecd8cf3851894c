"""The maps that the menu lists, and that the verdict tries on inseparable data."""

from typing import NamedTuple

from hyperplane_gui.maths.classifier.samples import MAX_FEATURES
from hyperplane_gui.maths.terms.parser import MAX_DEGREE
from hyperplane_gui.maths.terms.term import monomial_count


class Preset(NamedTuple):
    title: str
    text: str
    """As `TermMap.text` spells it."""
    terms: int

    @property
    def is_polynomial(self) -> bool:
        return self.text.startswith("poly")


_LIFTS = {
    1: [Preset("x²", "x1, x1^2", 2)],
    2: [Preset("x₁x₂", "x1, x2, x1*x2", 3), Preset("x₁² + x₂²", "x1, x2, x1^2 + x2^2", 3)],
}
"""Each adds one term to this many inputs."""


def presets(inputs: int) -> list[Preset]:
    """For this many inputs, with the fewest terms first."""
    # Of one input, poly2 is the map that is listed as x².
    degrees = range(3 if inputs == 1 else 2, MAX_DEGREE + 1)
    polynomials = [Preset(f"degree {d}", f"poly{d}", monomial_count(inputs, d)) for d in degrees]
    return _LIFTS.get(inputs, []) + [one for one in polynomials if one.terms <= MAX_FEATURES]
