"""What the commands conclude about tables that strain floating point."""

from pathlib import Path

FAULTS = (Path(__file__).parents[1] / "data" / "faults").as_posix()


def test_standardising_does_not_separate_collinear_samples(hyperplane):
    table = f"'{FAULTS}/collinear.csv' --standardize"
    assert hyperplane.json(f"inspect {table}")["separable"] is False
    assert "C = 1: the data are not separable" in hyperplane.text(f"train {table} --learner svm")


def test_start_and_end_times(hyperplane):
    text = hyperplane.text(f"train '{FAULTS}/startend.csv' --features start,end --learner logistic")
    assert "at the least log loss" in text
    assert "Log loss 0.2015, 16 mistakes" in text


def test_classes_that_touch_are_the_reason_for_no_optimum(hyperplane):
    text = hyperplane.text(f"train '{FAULTS}/touching.csv' --learner logistic")
    assert "No optimum: the classes only touch" in text
