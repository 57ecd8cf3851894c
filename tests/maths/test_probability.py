import numpy as np
import pytest
from scipy.special import expit, log_expit

from hyperplane_gui.maths.classifier.probability import CERTAIN, Platt, logistic_loss, sigmoid

SIZES = np.array([0, 1e-300, 1e-9, 0.5, 7, 40, 700, 1e3, 1e308, np.inf])
SCORES = np.r_[-SIZES, SIZES]


def test_every_score_has_scipys_probability_and_loss():
    assert sigmoid(SCORES) == pytest.approx(expit(SCORES), rel=1e-14, abs=0)
    assert logistic_loss(SCORES) == pytest.approx(-log_expit(SCORES), rel=1e-14, abs=0)


def test_one_half_on_the_line_and_certain_beyond_ln_999():
    assert sigmoid(np.array([-CERTAIN, 0, CERTAIN])) == pytest.approx([0.001, 0.5, 0.999])


def test_platts_default_is_the_plain_logistic():
    assert Platt().probability(SCORES).tolist() == sigmoid(SCORES).tolist()


def test_platts_half_line_need_not_be_the_boundary():
    platt = Platt(-2, 3)
    assert platt.probability(np.array([1.0])) == pytest.approx(1 / (1 + np.e))
    assert platt.score_at(0) == 1.5
    assert platt.probability(np.array([platt.score_at(CERTAIN)])) == pytest.approx(0.999)
    assert Platt(0, 3).score_at(0) is None
