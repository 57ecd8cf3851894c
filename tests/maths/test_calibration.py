import numpy as np
import pytest
from sklearn import calibration, metrics
from sklearn.linear_model import LogisticRegression

from hyperplane_gui.errors import Cancelled
from hyperplane_gui.maths.classifier.calibration import fit_platt, log_loss, reliability
from hyperplane_gui.maths.classifier.probability import Platt

RNG = np.random.default_rng(0)
SCORES = 3 * RNG.normal(size=400)
LABELS = np.where(SCORES + 4 * RNG.normal(size=400) > 1, 1, -1)


@pytest.mark.parametrize("scale", [1, 1e5, 1e-9, 1e60])
def test_the_worked_example_at_any_scale(scale):
    platt = fit_platt(scale * np.array([5.0, -4, 1]), np.array([1, -1, -1]))
    assert (scale * platt.A, platt.B) == pytest.approx((-0.202614, 0.652367), abs=1e-6)


def test_it_is_logistic_regression_on_platts_targets():
    positives, negatives = (LABELS > 0).sum(), (LABELS < 0).sum()
    targets = np.where(LABELS > 0, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    peer.fit(np.tile(SCORES, 2)[:, None], np.repeat([-1, 1], 400), np.r_[targets, 1 - targets])
    platt = fit_platt(SCORES, LABELS)
    assert pytest.approx((peer.coef_[0, 0], peer.intercept_[0]), abs=1e-6) == (platt.A, platt.B)


def test_scores_that_separate_still_have_a_fit():
    scores = np.array([-1.0, -1, 1, 1])
    platt = fit_platt(scores, np.array([-1, -1, 1, 1]))
    assert platt.probability(scores) == pytest.approx([0.25, 0.25, 0.75, 0.75])


@pytest.mark.parametrize(
    ("scores", "y", "probability"),
    [([0.1, 0.1, 0.1], [1, 1, -1], 11 / 18), ([1, 2, 7], [1, 1, 1], 4 / 5), ([2], [-1], 1 / 3)],
)
def test_equal_scores_or_one_class_give_a_flat_curve(scores, y, probability):
    platt = fit_platt(np.array(scores, dtype=float), np.array(y))
    assert platt.A == 0
    assert platt.probability(np.zeros(1)) == pytest.approx(probability)


def test_no_samples():
    scores, y = np.zeros(0), np.zeros(0, dtype=int)
    assert fit_platt(scores, y) is log_loss(scores, y, Platt()) is None
    assert len(reliability(scores, y, Platt()).counts) == 0


def test_the_loss_and_the_diagram_are_scikit_learns():
    platt = Platt(-0.2, 0.4)
    p = 1 / (1 + np.exp(-0.2 * SCORES + 0.4))
    assert log_loss(SCORES, LABELS, platt) == pytest.approx(metrics.log_loss(LABELS, p))
    observed, predicted = calibration.calibration_curve(LABELS, p, n_bins=10)
    diagram = reliability(SCORES, LABELS, platt)
    assert diagram.predicted == pytest.approx(predicted)
    assert diagram.observed == pytest.approx(observed)
    assert diagram.counts.sum() == 400


def test_certainty_falls_in_the_end_bins():
    diagram = reliability(np.array([-1e9, 40, 1e9]), np.array([1, -1, 1]), Platt())
    assert (diagram.counts.tolist(), diagram.observed.tolist()) == ([1, 2], [1, 0.5])


def test_the_fit_can_be_cancelled():
    def cancel(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        fit_platt(SCORES, LABELS, cancel)


@pytest.mark.parametrize("offset", [1e3, 1e6, 1e9])
def test_an_offset_in_the_scores_changes_no_probability(offset):
    expected = fit_platt(SCORES, LABELS).probability(SCORES)
    moved = SCORES + offset
    assert fit_platt(moved, LABELS).probability(moved) == pytest.approx(expected, abs=1e-6)
