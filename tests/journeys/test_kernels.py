from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model import edits
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.examples import EXAMPLES, RECIPES, Recipe, generate
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.mapping import with_kernel
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.plots.engine.marks import Curves, Dots, Raster, Text


def choose(hand, kernel):
    hand.choose("feature_map_menu", kernel)
    hand.settle()


@pytest.fixture
def moons(open_window):
    hand = open_window(generate(RECIPES["Moons"]))
    hand.do("learner_svm")
    choose(hand, "RBF kernel")
    return hand


def texts(hand, layer):
    return [mark.text for mark in hand.drawn(hand.weight, layer, Text)]


def assert_drawn_as_scikit_learn_fits_it(hand):
    scene = hand.scene
    settings, units = scene.settings, scene.kernel_map.scaling
    svc = SVC(C=settings.C, gamma=settings.gamma, tol=1e-8)
    svc.fit(units(scene.inputs.x), scene.inputs.y)
    for layer, level in (("boundary", 0), ("street", 1)):
        pixels = np.vstack([one.points[0] for one in hand.drawn(hand.data, layer, Curves)])
        scores = svc.decision_function(units(hand.data.current_viewport.points(pixels)))
        assert np.abs(scores) == pytest.approx(level, abs=0.02)
    assert len(hand.places(hand.data, "alpha_halos", Dots)) == len(svc.support_)


def test_the_svm_is_fitted_again_within_each_move_of_a_sample(moons):
    assert_drawn_as_scikit_learn_fits_it(moons)
    before, box = moons.scene, moons.state.display.data_range
    start = moons.state.positions[0]
    moons.drag(moons.data, start, (0.0, 2.5), lambda: assert_drawn_as_scikit_learn_fits_it(moons))
    assert moons.scene.dataset.x[0] == pytest.approx([0, 2.5], abs=0.05)
    assert moons.state.display.data_range == box
    moons.do("undo")
    assert moons.scene == before


def test_a_matrix_of_some_of_the_samples_is_exact_once_a_drag_rests(open_window):
    scene = generate(replace(RECIPES["Moons"], count=300))
    hand = open_window(with_kernel(scene, "rbf"))

    def picture():
        hand.settle()
        return hand.drawn(hand.weight, "matrix", Raster)[0].image

    before, resting = picture(), []
    hand.drag(hand.data, hand.state.positions[0], (0.0, 2.5), lambda: resting.append(picture()))
    assert before != resting[-1] == picture()


def test_the_svm_follows_every_other_edit(moons):
    for edit in (
        lambda: moons.type("gamma", "0.4"),
        lambda: moons.type("C", "20"),
        lambda: moons.store.edit(edits.flip_sample(moons.scene, 3), "flip"),
        lambda: moons.store.edit(edits.add_samples(moons.scene, np.ones((1, 2)), 1), "add"),
        lambda: moons.store.edit(edits.remove_samples(moons.scene, np.arange(9)), "erase"),
        lambda: moons.do("standardise"),
    ):
        edit()
        moons.settle()
        assert_drawn_as_scikit_learn_fits_it(moons)


def test_a_saved_kernel_opens_as_it_was(moons, tmp_path):
    moons.do("standardise")
    moons.settle()
    save_scene(tmp_path / "moons.hyperplane", moons.state.slide)
    again = state_of(load_scene(tmp_path / "moons.hyperplane"))
    assert again.assessment.scores == pytest.approx(moons.state.assessment.scores)
    assert again.playhead.run.alpha == pytest.approx(moons.scene.alpha, abs=1e-6)


def test_the_perceptron_steps_through_the_gram_matrix(open_window):
    scene = opening_scene(Samples.of([(3, 3), (4, 3), (1, 1)], [1, 1, -1]), Names.plain(2))
    hand = open_window(replace(scene, settings=replace(scene.settings, ties="mistake")))
    choose(hand, "Polynomial kernel")
    hand.type("degree", "1")
    hand.type("coef0", "0")
    assert texts(hand, "matrix")[-9:] == ["18", "21", "6", "21", "25", "7", "6", "7", "2"]
    hand.do("step", "step", "step")
    hand.settle()
    assert texts(hand, "bars") == ["α", "1", "0", "2"]
    assert texts(hand, "scores") == ["score", "5", "6", "1"]
    hand.do("to_end")
    hand.settle()
    assert texts(hand, "bars") == ["α", "2", "0", "5"]
    hand.hover(hand.weight, (0.5, -1.5))
    assert hand.state.hover.sample == 1
    # After an edit it begins again from zero.
    hand.store.edit(edits.set_sample(hand.scene, 0, np.array([3.0, 4.0])), "move")
    hand.do("step")
    assert hand.scene.alpha.tolist() == [1, 0, 0]


def test_only_learners_with_a_kernel_form_are_offered(hand):
    hand.do("learner_logistic")
    choose(hand, "RBF kernel")
    assert "no kernel form" in hand.notices
    box = hand.find("learner")
    assert [box.itemText(i) for i in range(box.count())] == ["Kernel perceptron", "Kernel SVM"]
    choose(hand, "None")
    assert hand.scene.features == 2
    hand.assert_consistent()


def test_too_many_samples_are_refused_and_nothing_changes(open_window):
    hand = open_window(generate(Recipe(count=5_001)))
    before = hand.scene
    choose(hand, "RBF kernel")
    assert "at most 5,000 samples" in hand.notices
    assert hand.scene is before


@pytest.mark.parametrize(
    "example", ["An interval, on one feature", "Iris: versicolor and virginica", "Blank canvas"]
)
def test_any_number_of_features_and_samples(open_window, example):
    hand = open_window(with_kernel(EXAMPLES[example](), "rbf", gamma=5.0))
    hand.do("to_end")
    hand.settle()
    assert hand.state.assessment.mistakes == 0
    hand.assert_consistent()
    hand.assert_freshly_drawn()


def test_compare_lists_only_learners_with_a_kernel_form(moons):
    moons.key("C")
    moons.settle()
    assert set(moons.state.results.comparison.runs) == {"perceptron", "svm"}
    assert "Logistic" not in moons.text("compare_notes")
    assert not moons.find("logistic_mistakes_compared").isVisible()
    assert not moons.find("compare_logistic").isVisible()


def test_the_step_table_has_room_for_the_largest_alpha(open_window):
    scene = with_kernel(generate(Recipe("Overlap", 60, 0.0, 1.6)), "poly")
    hand = open_window(scene)
    hand.context.open_tab("train")
    hand.do("to_end")
    hand.settle()
    table, run = hand.find("step_table"), hand.state.playhead.run
    needed = table.fontMetrics().horizontalAdvance(f"{run.counts(run.updates).max()}0")
    assert table.columnWidth(table.model().columnCount() - 2) >= needed


def test_the_polynomial_kernel_of_the_menu_separates_xor(hand):
    hand.do("example_xor", "learner_svm")
    choose(hand, "Polynomial kernel")
    assert hand.state.assessment.mistakes == 0


def test_a_kernel_has_no_bars_of_weights_to_export(moons):
    moons.do("export")
    assert moons.find("export_subject").findText("Weights") == -1
