"""Answers as people type them, and what is said of wrong ones."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hyperplane_gui.errors import InputError
from hyperplane_gui.model.exercises.exercise import Part
from hyperplane_gui.model.exercises.marking import mark
from hyperplane_gui.model.exercises.practice import practice_set

SET = [slide.task for slide in practice_set(1).slides[:-1]]
UPDATE, DISTANCE = SET[4], SET[6]
"""Their answers are w = (1, 3), b = −7/2, and 12/5."""
PAIR = replace(DISTANCE, parts=(Part("foot", (Fraction(1, 3), -2)),), slips=())
THIRD = replace(PAIR, parts=(Part("s", (Fraction(1, 3),)),))


@pytest.mark.parametrize(
    "text",
    [
        "12/sqrt(25)",
        "12/√25",
        "12 / √(9 + 16)",
        "|-12|/5",
        "2,4",
        "2.4.",
        "d = 12/5 = 2.4",
        "‖d‖=2.40",
        "12/5 ≈ 2.4",
        "(15 - 3)/sqrt(3^2+4²)",
        "distance: 2.4",
        "12/sqrt25",
        "2 + 2/5",
    ],
)
def test_ways_to_type_a_number(text):
    assert mark(text, DISTANCE).right


@pytest.mark.parametrize(
    "text",
    [
        "(1/3, -2)",
        "1/3,−2",
        " 2 / 6  -2 ",
        "[0.33, -2.0]",
        "0,333; -2",
        "0,33, -2",
        "(1,-6)/3",
        "x^P = (1/3, -2)",
        "x2=-2, x1=⅓",
        "y = -2 and x = 1/3",
        "(x, y) = (1/3, -2)",
    ],
)
def test_ways_to_type_a_pair(text):
    assert mark(text, PAIR).right


@pytest.mark.parametrize(
    "text",
    [
        "w=(1,3), b=-3.5",
        "b=-7/2; w=[1 3]",
        "w₁ = 1, w_2 = 3, b = −3½",
        "1,3,-3.5",
        "(1,3), -3.5",
        "(1, 3; -3,5)",
        "(w, b) = (1, 3, -3.5)",
        "w' = (1,3) b' = -3,5",
        "(1,3) b=-3.5",
        "W=(1,3), -3.5",
        "w=(1,3),b=-3.5",
    ],
)
def test_ways_to_type_weights(text):
    assert mark(text, UPDATE).right


@pytest.mark.parametrize("text", ["0.3", "0.34", "33/100", "-1/3"])
def test_near_misses_are_wrong(text):
    assert not mark(text, THIRD).right


@pytest.mark.parametrize(
    "text",
    ["", "x", "1/0", "nan", "1e999", "1 2", "9^9^9", "sqrt(-1)", "print(1)", "(" * 190, "x1"],
)
def test_what_is_not_one_number_is_explained(text):
    with pytest.raises(InputError, match="Type one number"):
        mark(text, THIRD)


@pytest.mark.parametrize("text", ["w=(1,3)", "w=(1,3), c=2", "w=(1,3), w1=2", "w=(1,3), b=1, 2"])
def test_the_form_of_a_longer_answer_is_explained(text):
    with pytest.raises(InputError, match=r"Type w = \(…, …\), b = …"):
        mark(text, UPDATE)


@given(st.lists(st.sampled_from([*"12.,;()=-/|√ ^½", "w", "b", "w1", "sqrt"])).map("".join))
def test_any_text_is_marked_or_explained(text):
    for exercise in DISTANCE, PAIR, UPDATE:
        try:
            right, comment = mark(text, exercise)
        except InputError as error:
            right, comment = False, str(error)
        assert right != bool(comment)


@pytest.mark.parametrize(
    ("text", "exercise", "comment"),
    [
        ("12", DISTANCE, "Not quite. That is what you get if you do not divide by ‖w‖."),
        ("12/25", DISTANCE, "divide by w·w, and not by its root ‖w‖."),
        ("13", DISTANCE, "Not quite. Try again."),
        ("w=(1,3), b=7", UPDATE, "Not quite: check b. The rest is right."),
        ("0.3", THIRD, "Close. Give a decimal to two places or more."),
    ],
)
def test_a_slip_is_named_only_if_it_gives_what_was_typed(text, exercise, comment):
    assert mark(text, exercise).comment.endswith(comment)
