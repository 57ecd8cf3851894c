import pytest

from hyperplane_gui.model.datasets.classes import class_sign, positive_class


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        ("1", "0"),
        ("+1", "−1"),
        ("10", "9"),
        ("Yes", "no"),
        ("TRUE", "false"),
        ("ja", "nein"),
        ("+", "-"),
        ("tested_positive", "tested_negative"),
        ("admitted", "Not admitted"),
        ("fraud", "nonfraud"),
        ("happy", "unhappy"),
        ("spam", "ham"),
        ("M", "b"),
        ("R", "M"),
        ("a", "A"),
    ],
)
def test_the_positive_class_is_the_same_in_either_order(positive, negative):
    assert positive_class([positive, negative]) == positive_class([negative, positive]) == positive


def test_a_lone_class_has_a_sign():
    assert {class_sign(value) for value in ["0", "-1", "−1", "No", "false", "not spam"]} == {-1}
    assert {class_sign(value) for value in ["1", "+1", "2", "yes", "setosa"]} == {1}
