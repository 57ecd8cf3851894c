from pathlib import Path

import pytest

from tests.pictures import pdf_text


def test_the_svm_reports_alpha_and_its_objective(hyperplane):
    facts = hyperplane.json("train homework.csv --learner svm")
    assert (facts["alpha"], facts["objective"]) == (
        pytest.approx([0.25, 0, 0.25]),
        pytest.approx(0.25),
    )
    assert "alpha" not in hyperplane.json("train homework.csv")


def test_the_proof_of_a_table_is_drawn_from_zero_unless_another_start_is_named(hyperplane, qapp):
    assert "7 updates" in hyperplane.text("render homework.csv --pane proof -o a.pdf")
    assert "117" in pdf_text(Path("a.pdf"))
    hyperplane.text("render homework.csv --pane proof --start random -o b.pdf")
    assert "does not apply" in pdf_text(Path("b.pdf"))


def test_the_proof_is_refused_for_another_learner(hyperplane):
    refusal = hyperplane.refusal("render homework.csv --pane proof --learner batch -o a.png")
    assert "needs an online perceptron" in refusal
