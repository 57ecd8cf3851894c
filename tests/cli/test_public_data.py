"""Known answers on public tables, which are not in the repository.

Set HYPERPLANE_PUBLIC_DATA to a folder that holds them. A test is skipped if its table is missing.
"""

import os
from pathlib import Path

import pytest
from scipy.io import loadmat

from hyperplane_gui import train

FOLDER = Path(os.environ.get("HYPERPLANE_PUBLIC_DATA", "")).absolute()


def table(name):
    if not (FOLDER / name).exists():
        pytest.skip(f"HYPERPLANE_PUBLIC_DATA names no folder that has {name}")
    return FOLDER / name


@pytest.fixture
def trained(hyperplane):
    return lambda name, flags: hyperplane.json(f"train '{table(name)}' {flags}")


def test_the_perceptron_on_a_homework_set(trained):
    facts = trained("hw1_15_train.dat", "--start zero --ties negative")
    assert facts["updates"] == 45
    assert [*facts["w"], facts["b"]] == pytest.approx(
        [3.0841436, -1.583081, 2.391305, 4.5287635, -3]
    )


def test_logistic_regression_on_exam_scores(trained):
    facts = trained("ex2data1.txt", "--learner logistic")
    assert [*facts["w"], facts["b"]] == pytest.approx([0.206232, 0.201472, -25.16133], rel=1e-5)
    assert (facts["objective"], facts["mistakes"]) == (pytest.approx(0.203498, abs=1e-6), 11)


def test_a_penalised_polynomial_of_degree_6(trained):
    facts = trained("ex2data2.txt", f"--map poly6 --learner logistic --l2 {1 / 118}")
    assert [facts["objective"], facts["b"]] == pytest.approx([0.529003, 1.272739], abs=1e-6)
    assert facts["mistakes"] == 20


def test_a_larger_c_mends_an_outlier_with_a_narrower_street(trained):
    soft, hard = (trained("ex6data1.mat", f"--learner svm --C {C}") for C in (1, 100))
    assert [*soft["w"], soft["b"]] == pytest.approx([1.40667, 2.13320, -10.3450], abs=5e-5)
    assert (soft["mistakes"], hard["mistakes"]) == (1, 0)
    assert sum(w * w for w in hard["w"]) > sum(w * w for w in soft["w"])


def test_the_rbf_kernel():
    arrays = loadmat(table("ex6data2.mat"))
    run = train(arrays["X"], arrays["y"].ravel(), learner="svm", kernel="rbf", gamma=50, C=1)
    assert run.mistakes == 9
    assert run.decision_function([[0.5, 0.7]]) == pytest.approx([-0.7369], abs=1e-4)


def test_softmax_on_iris(trained):
    facts = trained("iris.data", f"--learner logistic --l2 {1 / 150}")
    assert facts["b"] == pytest.approx([9.88286, 2.21745, -12.10031], abs=5e-5)
    assert facts["mistakes"] == 4
