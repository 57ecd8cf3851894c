"""When a table opens standardised, and what is offered when a perceptron cannot finish."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from hyperplane_gui import train
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners.runs import begin, extend
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.opening import opening_slide
from hyperplane_gui.model.remedies import needs_remedies, remedies
from hyperplane_gui.model.view.fitting import state_of
from tests.tables import exams, salaries


def slide(x, y, **options):
    return opening_slide(Samples.of(x, y), Names.plain(x.shape[1]), **options)


@pytest.mark.parametrize(
    ("rows", "deviations", "means", "standardised", "stretched"),
    [
        (51, (1, 1), (0, 0), False, None),
        (51, (1, 9), (9.9, -9.9), False, None),
        (51, (1, 29), (0, 0), False, True),
        (51, (1, 31), (0, 0), True, None),
        (51, (1, 1), (0, -10.1), True, None),
        (51, (1, 0), (0, 1), False, None),
        (50, (1, 1000), (500, 0), False, True),
    ],
)
def test_the_rule(rows, deviations, means, standardised, stretched):
    x, y = exams(rows)
    x = (x - x.mean(axis=0)) / x.std(axis=0) * deviations + means
    opened = slide(x, y)
    assert (opened.scene.standardization is not None) == standardised
    assert opened.display.stretch is stretched
    assert np.array_equal(opened.scene.dataset.x, x)


def test_the_rule_can_be_overruled_either_way():
    assert slide(*salaries(), standardize=False).scene.standardization is None
    assert slide(*salaries(10), standardize=True).scene.standardization


def test_without_a_bias_the_boundary_still_passes_through_the_origin():
    scene = slide(*salaries(), settings=Settings(start="screen", bias=False)).scene
    assert scene.feature_map.original_weights(scene.weights).b == 0


def test_play_nearly_separates_the_breast_cancer_data():
    x, y = load_breast_cancer(return_X_y=True)
    scene = slide(x, 2 * y - 1).scene
    assert extend(begin(scene.problem, scene.settings, scene.weights)).mistakes <= 12


@pytest.mark.parametrize("table", [exams, salaries])
@pytest.mark.parametrize("standardize", [True, False])
def test_the_fit_is_filled_by_the_samples(table, standardize):
    state = state_of(slide(*table(), standardize=standardize))
    assert (np.ptp(state.positions, axis=0) > 0.8 * state.display.data_range.size).all()


def test_the_best_weights_seen_are_the_best_of_every_update():
    x, y = exams()
    run = train(x, y, max_passes=100)
    path = [run.start, *(step.after for step in run.steps())]
    counts = [(np.where(x @ at.w + at.b >= 0, 1, -1) != y).sum() for at in path]
    found = remedies(run)
    assert (found.best.update, found.best.mistakes) == (np.argmin(counts), min(counts))
    assert found.best.weights == path[found.best.update]
    assert found.standardizing_helps
    assert remedies(train(x, y, learner="pocket", max_passes=100)).best is None


@pytest.mark.parametrize(
    ("x", "y", "learner"),
    [
        ([[0], [1], [2], [3]], [-1, 1, -1, 1], "logistic"),
        ([[0], [1], [1], [2]], [-1, -1, 1, 1], "svm"),
        ([[100], [101]], [-1, 1], "svm"),
    ],
    ids=["overlapping", "touching", "separable"],
)
def test_the_learner_on_offer_finishes(x, y, learner):
    run = train(x, y, max_passes=50)
    assert needs_remedies(run)
    assert remedies(run).learner.key == learner
    assert train(x, y, learner=learner, max_passes=50).outcome == "converged"
