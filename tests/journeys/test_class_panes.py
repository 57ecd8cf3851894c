"""Three classes in the window, by mouse and keys."""

from importlib import resources
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPolygonF
from PySide6.QtTest import QTest

from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.weights import stacked
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model import edits
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.arrays import from_arrays
from hyperplane_gui.model.datasets.examples import EXAMPLES
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.mapping import with_terms
from hyperplane_gui.model.standardize import standardized
from hyperplane_gui.ui.plots.engine.marks import Dots, Segments, Shapes, Text
from tests.command_line import RESOURCES
from tests.hand import RIGHT
from tests.painted import legend_of, painted

IRIS = Path(str(resources.files("hyperplane_gui").joinpath("assets/iris.csv")))


@pytest.fixture
def three(open_window):
    return open_window(EXAMPLES["Three clouds"]())


def test_the_chosen_class_is_named_above_its_score(three):
    assert three.find("score_title").isVisible()
    assert three.text("score_title") == f"The score of {three.scene.names.titles[0]}"
    assert three.text("equation").startswith("s = ")


def rows_of(scene):
    return np.array([weights.values for weights in scene.classifier.class_weights])


def tinted_classes(hand, points):
    """The class whose painted region holds each point of the data pane."""
    regions = hand.drawn(hand.data, "tints", Shapes)
    card, colours = hand.store.theme.colours.card, hand.store.theme.colours.classes

    def away_from_card(colour):
        return np.subtract(colour.getRgbF(), card.getRgbF())

    tints = np.array([0.1 * away_from_card(colour) for colour in colours])
    outlines = {
        int(np.abs(tints - away_from_card(one.fill)).sum(axis=1).argmin()): QPolygonF(
            [QPointF(*corner) for corner in one.outlines[0]]
        )
        for one in regions
    }
    rule = Qt.FillRule.OddEvenFill
    return [
        [k for k, outline in outlines.items() if outline.containsPoint(QPointF(*pixel), rule)]
        for pixel in hand.data.current_viewport.pixels(points)
    ]


@pytest.mark.parametrize("terms", [None, "poly2"])
def test_the_painted_regions_are_the_argmax(three, terms):
    for seed in range(8):
        rng, classes = np.random.default_rng(seed), 3 + seed
        x = rng.normal(size=(20, 2))
        samples = ClassSamples.labelled(x, np.arange(20) % classes, (*"abcdefghij"[:classes],))
        scene = with_terms(opening_scene(samples, Names.plain(2)), terms)
        rows = rng.normal(size=(classes, scene.features + 1))
        three.store.edit(edits.set_weights(scene, Weights.from_vector(rows.ravel())), "load")
        three.settle()
        box = three.data.current_viewport.inset(2)
        points = rng.uniform(box[::2], box[1::2], (150, 2))
        scores = scene.feature_map(points) @ rows[:, :-1].T + rows[:, -1]
        # A curved border is traced on a grid.
        clear = np.diff(np.sort(scores)[:, -2:]).ravel() > (0.1 if terms else 1e-9)
        assert (
            tinted_classes(three, points[clear]) == scores[clear].argmax(axis=1)[:, None].tolist()
        )


def test_a_table_opens_with_three_classes_and_play_leaves_a_true_picture(hand):
    hand.window.file_menu.opening.open(IRIS)
    hand.settle()
    assert hand.scene.names.classes == ("setosa", "versicolor", "virginica")
    hand.do("play")
    for _ in range(30):
        hand.context.playback.tick(0.5)
        hand.settle()
    assert (hand.state.playhead.at_verdict, hand.state.playhead.run.outcome) == (True, "converged")
    assert hand.state.scene_assessment.mistakes <= 4
    assert legend_of(hand.data)[:3] == list(hand.scene.names.classes)
    rows = rows_of(hand.scene)
    winners = (hand.scene.problem.x @ rows[:, :-1].T + rows[:, -1]).argmax(axis=1)
    assert tinted_classes(hand, hand.state.positions) == winners[:, None].tolist()


def test_the_next_table_of_two_classes_has_the_perceptron_again(hand):
    for path in (IRIS, RESOURCES / "tables" / "homework.csv"):
        hand.window.file_menu.opening.open(path)
        hand.settle()
    assert hand.scene.settings == Settings(start="screen")


def test_the_import_dialog_still_offers_two(hand):
    hand.window.file_menu.opening.open(IRIS)
    hand.settle()
    hand.push("offer_0")
    hand.settle()
    assert not hand.find("import_positive").isVisible()
    hand.find("import_classes").setCurrentIndex(1)
    hand.find("import_negative").setCurrentIndex(1)
    hand.push("import_open")
    hand.settle()
    assert (hand.scene.names.classes, len(hand.scene.dataset)) == (("setosa", "versicolor"), 100)


def test_points_arrows_and_borders_each_move_one_class(three):
    before = rows_of(three.scene)
    three.drag(three.weight, before[1, :2], (-2, 1))
    three.drag(three.data, before[2, :2], (0, -2))
    after = rows_of(three.scene)
    assert after == pytest.approx(np.array([before[0], (-2, 1, 0), (0, -2, 0)]), abs=0.05)
    assert three.scene.classifier.chosen == 2
    on_border = np.array([4.0, -1.0])  # between cat and hen
    three.drag(three.data, on_border, (4, -3))
    scores = rows_of(three.scene) @ (4, -3, 1)
    assert scores[0] == pytest.approx(scores[2], abs=0.2)
    assert (rows_of(three.scene) != after).sum() == 1
    three.do("undo", "undo", "undo")
    assert (rows_of(three.scene) == before).all()


def test_the_purple_region_holds_solutions_and_choosing_a_class_keeps_the_run(three):
    (region,) = three.drawn(three.weight, "region", Shapes)
    middle = three.weight.current_viewport.points(region.outlines[0].mean(axis=0))
    three.drag(three.weight, rows_of(three.scene)[0, :2], middle)
    assert three.text("class_mistakes") == "0 of 21"
    three.do("undo", "step")
    three.settle()
    head, edits_made = three.state.playhead, len(three.store.history.past)
    three.click(three.weight, rows_of(three.scene)[2, :2])
    assert three.text("weight_view").startswith("hen")
    assert (three.state.playhead, len(three.store.history.past)) == (head, edits_made)


def test_an_update_shows_its_scores_and_arithmetic(three):
    three.do("step")
    three.settle()
    assert three.text("headline") == (
        "Sample 5 is dog, but cat won. Scores: cat = 6.4, dog = 4.1, hen = −4.98."
    )
    assert [three.text(f"arithmetic_{n}") for n in (1, 2)] == [
        "dog ← (−1, 1.5, 0) + 0.25 · (0.4, 3, 1) = (−0.9, 2.25, 0.25)",
        "cat ← (1, 2, 0) − 0.25 · (0.4, 3, 1) = (0.9, 1.25, −0.25)",
    ]


def test_a_cell_of_the_confusion_table_lights_its_samples(three):
    scene = three.scene
    scores = scene.dataset.x @ rows_of(scene)[:, :2].T
    dogs_as_cats = scene.dataset.x[(scene.dataset.labels == 1) & (scores.argmax(axis=1) == 0)]
    three.hover(three.find("confusion_pane"), (0.5, -1.5))
    lit = np.unique(three.places(three.data, "lit_samples", Dots).round(6), axis=0)
    assert lit.tolist() == sorted(dogs_as_cats.tolist())
    assert len(lit)


def test_a_third_class_is_one_click_away_and_can_be_painted_typed_and_removed(hand):
    before = hand.state.scene_assessment.wrong
    hand.do("add_class")
    assert (hand.state.scene_assessment.wrong == before).all()
    hand.click(hand.data, (3, -2))
    hand.key("2")
    hand.click(hand.data, (-3, 2))
    assert hand.scene.dataset.labels[-2:].tolist() == [2, 1]
    hand.click(hand.data, (-3, 2), RIGHT)
    assert hand.scene.dataset.labels[-1] == 2
    hand.context.open_tab("data")
    table = hand.find("samples").model()
    table.enter(table.index(0, 2), "c")
    assert hand.scene.dataset.labels[0] == 2
    hand.store.choose_class(2)
    hand.do("remove_class")
    assert (hand.state.scene_assessment.wrong == before[1:]).all()


def test_one_against_the_rest_hatches_what_is_not_claimed_once(three):
    three.context.open_tab("train")
    three.find("multiclass").setCurrentIndex(1)
    three.do("to_end")
    three.settle()
    hatching = three.drawn(three.data, "against_rest", Segments)[0].ends
    middles = three.data.current_viewport.points(hatching.mean(axis=1))
    rows = rows_of(three.scene)
    claims = (middles @ rows[:, :2].T + rows[:, 2] > 0).sum(axis=1)
    assert len(claims) > 20
    assert (claims != 1).all()


def test_compare_tabulates_the_learners_and_says_which_go_against_the_rest(three):
    three.do("show_compare")
    three.settle()
    for key in ("perceptron", "logistic", "svm"):
        assert three.text(f"{key}_mistakes_compared") == "0"
    assert "One against the rest: SVM." in three.text("compare_notes")
    assert not three.find("pin_svm").isVisible()
    assert not three.find("pin_link").isVisible()


def test_a_tip_in_a_crowd_is_ringed_and_named(open_window):
    centres, labels = np.array([[3.0, 0], [-2, 2.5], [-2, -2.5]]), np.arange(450) % 3
    x = centres[labels] + 0.7 * np.random.default_rng(0).normal(size=(450, 2))
    scene = opening_scene(*from_arrays(x, labels))
    hand = open_window(edits.set_weights(scene, stacked([Weights.of(w, 0) for w in centres])))
    rings = hand.drawn(hand.data, "arrows", Dots)
    assert [ring.pen.color() for ring in rings] == [hand.store.theme.colours.weights]
    assert hand.places(hand.data, "arrows", Dots) == pytest.approx(centres)
    names = {text.text for text in hand.drawn(hand.data, "arrows", Text)}
    assert names == set(hand.scene.names.titles)


def test_six_classes_share_one_line_of_the_legend(open_window):
    rng, labels = np.random.default_rng(0), np.arange(120) % 6
    x = rng.normal(size=(6, 11))[labels] + rng.normal(size=(120, 11))
    hand = open_window(standardized(opening_scene(*from_arrays(x, labels))))
    hand.window.resize(1366, 740)
    hand.settle()
    rows = {m.rect.top() for m in painted(hand.data) if getattr(m, "text", "").startswith("class ")}
    assert len(rows) == 1


@pytest.mark.parametrize("pane", ["data_pane", "weight_pane"])
def test_the_arrow_keys_move_the_chosen_class(three, pane):
    three.store.choose_class(1)
    before = rows_of(three.scene)
    QTest.keyClick(three.find(pane), Qt.Key.Key_Right)
    change = rows_of(three.scene) - before
    assert np.argwhere(change).tolist() == [[1, 0]]
    assert change[1, 0] > 0


def test_the_arrow_keys_move_the_chosen_class_in_feature_space(open_window):
    scene = with_terms(EXAMPLES["Three clouds"](), "x1, x1 + x2")
    hand = open_window(scene, third_view="feature_class_plane")
    hand.store.choose_class(1)
    before = rows_of(hand.scene)
    QTest.keyClick(hand.find("third_pane"), Qt.Key.Key_Right)
    change = rows_of(hand.scene) - before
    assert change[1, 0] > 0
    assert not change[[0, 2]].any()


def test_the_confusion_table_says_that_it_leaves_held_out_samples_out(three):
    assert not three.find("confusion_note").isVisible()
    three.do("hold_out_30")
    assert three.find("confusion_note").isVisible()


def test_the_menus_do_not_offer_what_needs_two_classes(three):
    def offered(menu):
        actions = three.find(menu).actions()
        return {one.objectName() for one in actions if one.isVisible() and not one.isSeparator()}

    assert offered("overlays") == {"show_hulls", "show_compare"}
    assert "weight_shading_hinge_loss" not in offered("shading")
    assert not any(three.find(name).isVisible() for name in ("globe", "pin"))
