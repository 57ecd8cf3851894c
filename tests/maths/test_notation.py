import pytest

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.notation import equation, number, parse_number


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0, "0"), (0.1 + 0.2, "0.3"), (-1.64992, "−1.65"), (17690.4, "17690"), (2e-9, "2e−9")],
)
def test_numbers_are_short(value, text):
    assert number(value) == text


def test_an_equation_reads_as_in_a_book():
    assert equation(Weights.of([-1.4, -0.5], 1)) == "−1.4 x₁ − 0.5 x₂ + 1 = 0"


@pytest.mark.parametrize(
    ("text", "value"),
    [("−3/4", -0.75), (" 0,5 ", 0.5), ("1e-9", 1e-9), ("1/0", None), ("nan", None), ("", None)],
)
def test_typed_numbers(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["1,000", "12,345", "1,000,000"])
def test_a_comma_that_may_part_thousands_is_not_guessed_at(text):
    assert parse_number(text) is None
