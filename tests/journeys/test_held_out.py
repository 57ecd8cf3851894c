"""Held-out samples in the window."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from hyperplane_gui.files.export.snippets import numpy_snippet
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model import edits
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.examples import EXAMPLES, Recipe, generate
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.mapping import with_kernel, with_terms
from hyperplane_gui.model.state import Hover
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.plots.engine.marks import Curves, Dots, Segments, Text
from tests.hand import LEFT
from tests.painted import legend_of, painted

OVERLAP = edits.set_settings(generate(Recipe("Overlap", 60, 0.0, 1.6)), max_passes=3)


def wrong_held_out(scene, weights=None):
    held, weights = scene.dataset.held_out, weights or scene.weights
    return (scene.feature_map(held.x) @ weights.w + weights.b >= 0) != (held.labels == 0)


def same_points(found, wanted):
    return found.shape == wanted.shape and np.allclose(np.sort(found, 0), np.sort(wanted, 0))


@pytest.mark.parametrize(
    "scene", [OVERLAP, with_terms(OVERLAP, "poly2"), with_kernel(OVERLAP, "rbf")]
)
def test_they_are_hollow_counted_and_put_back(open_window, scene):
    hand = open_window(scene)
    assert hand.find("held_out_mistakes").isHidden()
    hand.do("hold_out_30", "to_end")
    x, wrong = hand.scene.dataset.held_out.x, wrong_held_out(hand.scene)
    assert (len(x), len(hand.scene.dataset), wrong.any()) == (18, 42, True)
    colours = hand.store.theme.colours
    for mark in hand.drawn(hand.data, "held_out", Dots):
        assert mark.fill == colours.card
        assert mark.pen.color() == colours.of_class(1 if mark.symbol == "circle" else -1)
    assert same_points(hand.places(hand.data, "held_out", Dots), x)
    assert same_points(hand.places(hand.data, "held_out_mistakes", Dots), x[wrong])
    assert "held out" in legend_of(hand.data)
    assert hand.text("held_out_mistakes").startswith(f"{wrong.sum()} of 18 (")
    share = hand.text("mistakes").partition("(")[2].removesuffix(")")
    assert hand.text("arithmetic_1") == (
        f"Held-out mistakes: {hand.text('held_out_mistakes')}, against {share} in training."
    )
    assert hand.window.width() == 1280

    hand.do("put_back")
    assert (hand.scene.dataset.x == scene.dataset.x).all()
    assert not hand.drawn(hand.data, "held_out", Dots)
    hand.do("undo")
    assert hand.scene.dataset.held_out.x is x


def test_the_timeline_and_compare_count_both(open_window):
    hand = open_window(OVERLAP)
    hand.do("hold_out_50", "to_end")
    hand.settle()
    pane, run = hand.find("timeline_pane"), hand.state.playhead.run
    (curve,) = hand.drawn(pane, "held_out_curve", Curves)
    shares = [100 * wrong_held_out(hand.scene, run.at(k)).mean() for k in range(run.updates + 1)]
    assert pane.current_viewport.points(curve.points[0])[:, 1] == pytest.approx(shares)
    assert f"held out {shares[-1]:.0f} %" in [mark.text for mark in hand.drawn(pane, "key", Text)]
    hand.context.open_tab("compare")
    hand.store.show(overlays=frozenset({"compare"}))
    hand.settle()
    for run in hand.state.results.compared_runs:
        share = 100 * wrong_held_out(hand.scene, run.weights).mean()
        text = hand.text(f"{run.settings.learner}_held_out_compared")
        assert float(text.split()[0]) == pytest.approx(share, abs=0.5)
        assert hand.find(f"{run.settings.learner}_loss_compared").isVisible()
        held = hand.scene.dataset.held_out
        margins = (held.x @ run.weights.w + run.weights.b) * (1 - 2 * held.labels.astype(int))
        loss = float(hand.text(f"{run.settings.learner}_loss_compared"))
        assert loss == pytest.approx(np.logaddexp(0, -margins).mean(), rel=0.01)


@pytest.mark.parametrize(
    "scene", [OVERLAP, with_kernel(OVERLAP, "rbf"), EXAMPLES["Three clouds"]()]
)
def test_the_best_in_compare_goes_on_screen_and_into_numpy(open_window, scene):
    hand = open_window(scene)
    hand.key("C")
    hand.settle()
    assert not hand.find("use_compared").isVisible()
    assert hand.find("compare_hint").isVisible()
    hand.do("hold_out_50")
    hand.settle()
    before = hand.scene
    assert not hand.find("svm_margin_compared").isVisible()
    words, runs = hand.text("compare_best"), hand.state.results.comparison.runs
    shares = {key: float(hand.text(f"{key}_held_out_compared").split()[0]) for key in runs}
    hand.push("use_compared")
    hand.settle()
    best = min(shares, key=shares.get)
    assert (hand.scene.settings.learner, hand.scene.all_weights) == (best, runs[best].weights)
    assert hand.state.playhead.at_verdict
    assert "Press Play" not in hand.text("headline")
    assert not hand.find("use_compared").isVisible()
    program, held = {}, hand.scene.dataset.held_out
    exec(numpy_snippet(hand.scene), program)
    classes = program["classes"] if scene.multiclass else np.array([1, -1])
    wrong = program["predict"](held.x) != classes[held.labels]
    assert f" {wrong.sum()} of {len(held)}: " in words
    after = hand.scene
    replayed = state_of(hand.state.slide).playhead
    assert replayed.weights == after.all_weights
    hand.do("undo")
    assert hand.scene == before
    hand.do("redo")
    assert hand.scene == after


def test_the_verdict_does_not_call_held_out_samples_right(open_window):
    hand = open_window(generate(Recipe("Overlap", 20, 3.0, 0.0)))
    hand.do("hold_out_50", "to_end")
    hand.settle()
    assert "every training sample" in hand.text("headline")
    weight = hand.find("weight_pane")
    assert "solutions" in legend_of(weight)
    assert "every sample right" not in [m.text for m in painted(weight) if isinstance(m, Text)]


def test_a_held_out_sample_is_named_but_cannot_be_moved(open_window):
    hand = open_window(OVERLAP)
    hand.do("hold_out_10")
    scene = hand.scene
    gaps = np.linalg.norm(scene.dataset.held_out.x[:, None] - scene.dataset.x, axis=2).min(axis=1)
    point = scene.dataset.held_out.x[gaps.argmax()]
    hand.hover(hand.data, point)
    assert f"Held-out sample H{gaps.argmax() + 1}:" in hand.state.hover.hint
    hand.drag(hand.data, point, point + 1)
    assert hand.scene is scene


def test_hover_and_selection_are_linked(open_window):
    hand = open_window(OVERLAP)
    hand.do("hold_out_10")
    held, (w, b) = hand.scene.dataset.held_out, (hand.scene.weights.w, hand.scene.weights.b)
    row = np.linalg.norm(held.x[:, None] - hand.scene.dataset.x, axis=2).min(axis=1).argmax()
    hand.click(hand.data, held.x[row])
    hand.store.set(hover=Hover())
    assert hand.text("sample_title").startswith(f"Sample H{row + 1}:")
    assert float(hand.text("score").replace("−", "-")) == pytest.approx(held.x[row] @ w + b, 1e-3)
    assert [one.text for one in hand.drawn(hand.data, "held_out_highlights", Text)] == [
        f"sample H{row + 1}"
    ]
    ends = hand.places(hand.weight, "held_out_lines", Segments)
    assert ends @ held.x[row] + b == pytest.approx([0] * 4, abs=1e-6)
    hand.key("Esc")
    assert hand.text("sample_title") == "Point at a sample"

    hand.context.open_tab("data")
    table = hand.find("held_out_samples")
    QTest.mouseClick(
        table.viewport(), LEFT, pos=table.visualRect(table.model().index(1, 0)).center()
    )
    QTest.keyClick(table, Qt.Key.Key_Down)
    assert hand.state.held_out.highlighted == (2,)
    for command in ("next_sample", "hold_out_50", "undo", "put_back"):
        hand.store.set(selected=None, selected_held_out=len(hand.scene.dataset.held_out) - 1)
        hand.do(command)
        assert hand.state.selected_held_out is None


def test_the_data_tab_lists_them(open_window):
    hand = open_window(OVERLAP)
    hand.context.open_tab("data")
    for command, size in (("hold_out_50", 30), ("hold_out_10", 6), ("hold_out_20", 12)):
        hand.do(command)
        table = hand.find("held_out_samples")
        rows = table.model()
        shown = [float(rows.index(i, 1).data().replace("−", "-")) for i in range(rows.rowCount())]
        assert table.isVisible()
        assert (len(shown), shown) == (size, hand.scene.dataset.held_out.x[:, 1].tolist())
    hand.settle()
    for name in ("samples", "held_out_samples", "put_back_link", "columns_button"):
        assert hand.find(name).visibleRegion().boundingRect() == hand.find(name).rect()
    assert hand.find("samples").height() > table.height()
    hand.push("put_back_link")
    assert (table.isVisible(), len(hand.scene.dataset)) == (False, 60)


def test_a_test_file_joins_a_run_and_is_unsaved_work(hand, tmp_path, monkeypatch):
    path = tmp_path / "more.csv"
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    hand.do("to_end")
    hand.settle()
    scene = hand.scene
    path.write_text("3,3,a\n-3,-3,b\n")
    hand.do("test_file")
    hand.settle()
    assert "Its classes are a and b" in hand.notices
    assert hand.scene is scene
    path.write_text("3,4,1\n-3,-3,-1\n-2,-4,1\n")
    hand.do("test_file")
    hand.settle()
    assert hand.text("held_out_mistakes") == "1 of 3 (33 %)"
    assert hand.state.playhead.at_verdict
    assert hand.window.isWindowModified()


def test_a_cloud_shows_some_and_counts_all(open_window):
    x = np.random.default_rng(0).normal(size=(8000, 2))
    hand = open_window(opening_scene(Samples.of(x, np.sign(x[:, 0])), Names.plain(2)))
    hand.do("hold_out_25")
    drawn = len(hand.places(hand.data, "held_out", Dots))
    assert f"held out ({drawn} of 2,000 drawn)" in legend_of(hand.data)
    assert hand.text("held_out_mistakes").startswith(f"{wrong_held_out(hand.scene).sum()} of 2,000")


@pytest.mark.parametrize(
    ("columns", "terms", "view", "layers"),
    [
        (1, None, "score_curve", ["held_out"]),
        (2, None, "surface", ["held_out"]),
        (2, "x1^2, x2", "feature_plane", ["held_out"]),
        (2, "poly2", "feature_edge_on", ["held_out"]),
        (2, "x1, x2, x1*x2", "feature_box", ["held_out_behind", "held_out_in_front"]),
    ],
)
def test_the_third_pane_shows_them_all(open_window, columns, terms, view, layers):
    x = np.random.default_rng(2).normal(size=(20, columns))
    hand = open_window(
        with_terms(opening_scene(Samples.of(x, [1, -1] * 10), Names.plain(columns)), terms)
    )
    hand.do("hold_out_50")
    hand.store.show(third_view=view)
    hand.settle()
    pane = hand.find("third_pane")
    marks = [mark for layer in layers for mark in hand.drawn(pane, layer, Dots)]
    assert sum(len(mark.centres) for mark in marks if mark.fill) == 10


def test_what_leaves_them_out_says_so(open_window):
    def words(pane):
        return " ".join(mark.text for mark in painted(pane) if isinstance(mark, Text))

    hand = open_window(OVERLAP)
    weight = hand.find("weight_pane")
    assert "training" not in words(weight)
    for command in "hold_out_30", "globe":
        hand.do(command)
        hand.settle()
        assert "training mistakes" in words(weight)
    hand.do("show_losses_pane")
    hand.settle()
    assert "Training samples only." in words(hand.find("third_pane"))
