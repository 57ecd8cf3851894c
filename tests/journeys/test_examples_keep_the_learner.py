"""A plain example keeps the user's learner. A worked example brings its own."""

from dataclasses import replace

import pytest

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model.datasets.examples import EXAMPLES, first_scene, trained_with
from hyperplane_gui.ui.commands.settings import choose_learner, configure


def test_the_svm_goes_from_one_example_to_the_next(hand):
    choose_learner(hand.context, "svm")
    configure(hand.context, "C", C=3.0)
    for example in ("overlap", "iris_all_three_species", "xor", "two_clouds"):
        hand.do(f"example_{example}", "to_end")
        hand.settle()
        settings = hand.state.playhead.run.settings
        assert (settings.learner, settings.C) == ("svm", 3.0)
    hand.do("generate")
    hand.push("another")
    hand.push("close_generator")
    assert hand.scene.settings.learner == "svm"
    hand.do("example_perceptron_on_three_points")
    assert (hand.scene.settings.learner, hand.scene.settings.C) == ("perceptron", None)


@pytest.mark.parametrize("title", EXAMPLES)
def test_an_example_takes_only_what_applies_to_it(title):
    example, own = EXAMPLES[title](), first_scene().settings
    assert trained_with(example, own) is example
    kernel = trained_with(example, replace(own, learner="svm", kernel="rbf", gamma=2.0))
    assert (kernel.settings.learner, kernel.settings.gamma) == ("svm", 2.0)
    assert (kernel.kernel_map is None) == example.multiclass
    typed = trained_with(example, replace(own, start=Weights.zero(7), bias=False))
    assert typed.settings.start == "screen"
    assert not any(row.b for row in typed.classifier.class_weights)
    assert typed.weights.w.tolist() == example.weights.w.tolist()
