"""A badly scaled table works with no advice taken."""

import numpy as np
import pytest

from hyperplane_gui.model.datasets.examples import EXAMPLES
from hyperplane_gui.ui.plots.engine.marks import Dots, Text
from tests.painted import legend_of
from tests.tables import exams, salaries, written


@pytest.fixture
def open_table(hand, tmp_path):
    def open_one(table, standardize=None):
        hand.window.file_menu.opening.open(written(tmp_path / "t.csv", *table), standardize)
        hand.settle()

    return open_one


def train(hand):
    hand.do("to_end")
    hand.settle()
    return hand.state.scene_assessment.mistakes


def accept(hand, words):
    buttons = [hand.find(f"caption_offer_{n}") for n in range(3)]
    (offer,) = (one for one in buttons if one.isVisible() and words in one.text())
    hand.push(offer.objectName())
    hand.settle()


def test_the_chip_undoes_standardising_and_keeps_the_boundary(hand, open_table):
    assert not hand.find("data_standardised").isVisible()
    open_table(salaries())
    scores = hand.state.scene_assessment.scores
    hand.push("data_standardised")
    assert not hand.find("data_standardised").isVisible()
    assert hand.scene.problem.x == pytest.approx(salaries()[0])
    assert hand.state.scene_assessment.scores == pytest.approx(scores)
    assert hand.state.data_stretched
    hand.do("undo")
    assert hand.find("data_standardised").isVisible()
    assert not hand.state.data_stretched


def test_ticks_are_in_the_original_units(hand, open_table):
    x, y = exams()
    open_table((x, y))
    viewport = hand.data.current_viewport
    below = [
        text
        for text in hand.drawn(hand.data, "axes", Text)
        if text.rect.top() >= viewport.rect.bottom() and text.text.isdigit()
    ]
    assert len(below) > 2
    for tick in below:
        z = viewport.points(np.array([tick.rect.center().x(), 0.0]))[0]
        assert x[:, 0].mean() + z * x[:, 0].std() == pytest.approx(int(tick.text), abs=0.5)


def test_standardising_after_a_wild_run_is_as_good_as_opening_standardised(hand, open_table):
    open_table(salaries())
    opening, mistakes = hand.scene.weights, train(hand)
    open_table(salaries(), standardize=False)
    assert train(hand) > 2 * mistakes
    hand.do("standardise")
    assert hand.scene.weights == opening
    assert hand.state.display.weight_range.size.max() < 10
    hand.do("undo")
    train(hand)
    accept(hand, "Standardise")
    assert hand.state.scene_assessment.mistakes == mistakes


def test_the_verdict_offers_the_best_weights_and_a_learner_that_finishes(hand, open_table):
    open_table(exams(), standardize=False)
    last = train(hand)
    best = hand.state.results.remedies.best.mistakes
    accept(hand, f"best seen: {best} mistakes")
    assert hand.state.scene_assessment.mistakes == best < last
    assert not hand.find("caption_offer_0").isVisible()
    train(hand)
    accept(hand, "logistic")
    assert hand.state.playhead.run.outcome == "converged"


def test_along_two_features_each_sample_is_shaded_by_its_prediction(open_window):
    hand = open_window(EXAMPLES["Iris: versicolor and virginica"]())
    hand.choose("data_views", "petal length (cm) and petal width (cm)")
    x, weights = hand.scene.problem.x, hand.scene.weights
    positive, _ = hand.drawn(hand.data, "predictions", Dots)
    shaded = hand.data.current_viewport.points(positive.centres)
    assert shaded == pytest.approx(x[x @ weights.w + weights.b >= 0, 2:])
    assert {"predicted +1", "predicted −1"} <= set(legend_of(hand.data))
    hand.do("data_shading_probability")
    assert not hand.drawn(hand.data, "predictions", Dots)
    assert len(hand.places(hand.data, "predicted_probabilities", Dots)) == len(x)


def test_a_long_run_ends_with_room_around_the_weights(hand, open_table):
    open_table(exams())
    train(hand)
    w = hand.scene.weights.w
    hand.qtbot.waitUntil(lambda: hand.state.display.weight_range.holds(1.5 * w))
