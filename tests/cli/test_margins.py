import os
from pathlib import Path

import pytest

from tests.pictures import pdf_text

EX6 = Path(os.environ.get("HYPERPLANE_PUBLIC_DATA", "")).absolute() / "ex6data1.mat"


def test_the_svm_reports_alpha_and_its_objective(hyperplane):
    facts = hyperplane.json("train homework.csv --learner svm")
    assert (facts["alpha"], facts["objective"]) == (
        pytest.approx([0.25, 0, 0.25]),
        pytest.approx(0.25),
    )
    assert "alpha" not in hyperplane.json("train homework.csv")


@pytest.mark.skipif(not EX6.exists(), reason="HYPERPLANE_PUBLIC_DATA names no folder that has it")
def test_a_larger_c_mends_the_outlier_of_ex6data1_with_a_narrower_street(hyperplane):
    soft, hard = (hyperplane.json(f"train '{EX6}' --learner svm --C {C}") for C in (1, 100))
    assert [*soft["w"], soft["b"]] == pytest.approx([1.40667, 2.13320, -10.3450], abs=5e-5)
    assert (soft["mistakes"], hard["mistakes"]) == (1, 0)
    assert sum(w * w for w in hard["w"]) > sum(w * w for w in soft["w"])


def test_the_proof_of_a_table_is_drawn_from_zero_unless_another_start_is_named(hyperplane, qapp):
    assert "7 updates" in hyperplane.text("render homework.csv --pane proof -o a.pdf")
    assert "117" in pdf_text(Path("a.pdf"))
    hyperplane.text("render homework.csv --pane proof --start random -o b.pdf")
    assert "does not apply" in pdf_text(Path("b.pdf"))


def test_the_proof_is_refused_for_another_learner(hyperplane):
    refusal = hyperplane.refusal("render homework.csv --pane proof --learner batch -o a.png")
    assert "needs a perceptron that learns from one sample at a time" in refusal
