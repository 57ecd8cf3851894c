import pytest

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.notation import equation, number, parse_number


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0, "0"), (0.1 + 0.2, "0.3"), (-1.64992, "−1.65"), (17690.4, "17690"), (2e-9, "2e−9")],
)
def test_numbers_are_short(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ((-1.4, -0.5, 1), "−1.4 x₁ − 0.5 x₂ + 1 = 0"),
        ((1, 0, -2), "x₁ − 2 = 0"),
        ((0, -1, 0), "−x₂ = 0"),
        ((1.00001, -1, -1), "x₁ − x₂ − 1 = 0"),
        ((0, 0, -2), "−2 = 0"),
        ((0, 0, 0), "0 = 0"),
    ],
)
def test_an_equation_reads_as_in_a_book(values, text):
    assert equation(Weights.from_vector(values), ["x₁", "x₂"]) == text


def test_a_name_that_looks_like_a_number_keeps_its_coefficient():
    assert equation(Weights.of([1, 1], -3), ["2020", "age"]) == "1 2020 + age − 3 = 0"


def test_a_short_decimal_stays_short_at_any_number_of_digits():
    assert [number(9.3, digits) for digits in (15, 16, 17)] == ["9.3"] * 3
    assert number(0.1 + 0.2, 17) == "0.30000000000000004"


@pytest.mark.parametrize(
    ("text", "value"),
    [("−3/4", -0.75), (" 0,5 ", 0.5), ("1e-9", 1e-9), ("1/0", None), ("nan", None), ("", None)],
)
def test_typed_numbers(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["1,000", "12,345", "1,000,000"])
def test_a_comma_that_may_part_thousands_is_not_guessed_at(text):
    assert parse_number(text) is None
