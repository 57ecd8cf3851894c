from pathlib import Path

import pytest


def test_facts_about_the_data(hyperplane):
    facts = hyperplane.json("inspect homework.csv")
    assert (facts["samples"], facts["positives"], facts["negatives"]) == (3, 2, 1)
    assert (facts["features"], facts["label"]) == (["x1", "x2"], "y")
    assert (facts["positive"], facts["negative"], facts["separable"]) == ("1", "-1", True)
    assert facts["max_margin"] == pytest.approx(2**0.5)
    assert facts["mistake_bound"] == pytest.approx(117)
    assert "w" not in facts


def test_facts_about_weights(hyperplane):
    facts = hyperplane.json("inspect homework.csv --weights 3,3,1")
    assert (facts["w"], facts["b"], facts["mistakes"]) == ([3, 3], 1, 1)
    assert (facts["perceptron_loss"], facts["functional_margin"]) == (7, -7)
    distance = pytest.approx(1.6499, abs=1e-4)
    assert facts["mistake_distance_sum"] == distance
    assert facts["unsigned_margin"] == -facts["geometric_margin"] == distance
    assert facts["platt"].keys() == {"A", "B"}


def test_undefined_figures_are_null(hyperplane):
    assert hyperplane.json("inspect homework.csv --weights 0,0,1")["geometric_margin"] is None
    assert "undefined" in hyperplane.text("inspect homework.csv --weights 0,0,1")


def test_a_value_may_begin_with_a_minus(hyperplane):
    facts = hyperplane.json("inspect homework.csv --weights -3,-5,-2 --positive -1 --negative 1")
    assert (facts["w"], facts["b"], facts["positives"]) == ([-3, -5], -2, 1)


def test_no_bias(hyperplane):
    facts = hyperplane.json("inspect homework.csv --no-bias --weights 1,1")
    assert (facts["separable"], facts["max_margin"], facts["b"]) == (False, None, 0)


def test_weights_are_in_standardised_units(hyperplane):
    facts = hyperplane.json("inspect age-salary.csv --standardize --weights 1,1,0")
    assert facts["w"] == [1, 1]
    assert facts["original_w"][1] < 1e-4


def test_a_scene_reports_its_own_weights(hyperplane):
    facts = hyperplane.json("inspect widest-margin.hyperplane")
    assert facts["geometric_margin"] == pytest.approx(facts["max_margin"])


def test_skipped_rows_and_the_positive_class_are_told(hyperplane):
    Path("gaps.csv").write_text("a,b,sick\n1,5,no\n2,NA,no\n7,1,yes\n9,3,yes\n2,8,no\n")
    facts = hyperplane.json("inspect gaps.csv")
    assert facts["skipped_rows"] == 1
    for command in "inspect", "train":
        lines = [
            " ".join(line.split()) for line in hyperplane.text(f"{command} gaps.csv").split("\n")
        ]
        assert {"class +1 yes", "skipped rows 1", facts["notes"][0]} <= set(lines)
