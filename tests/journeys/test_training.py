"""Playing, stepping and scrubbing the perceptron in the window."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import hyperplane_gui
from hyperplane_gui.cli import main
from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.undo import UndoHistory
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.core import playback
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.plots.engine.marks import Dots, Segments, Shapes, Text
from tests.journeys.trainee import (
    EXAMPLE_A,
    SLOW,
    XOR,
    open_train_tab,
    play_out,
    preset,
    press,
    select,
    strip_words,
    ticking,
    weights,
)
from tests.scenes import with_data

NO_BIAS = "Perceptron with no bias"
A_SAMPLES = [1, 3, 3, 3, 1, 3, 3]
A_PATH = [
    (0, 0, 0),
    (3, 3, 1),
    (2, 2, 0),
    (1, 1, -1),
    (0, 0, -2),
    (3, 3, -1),
    (2, 2, -2),
    (1, 1, -3),
]


@pytest.fixture
def a(open_window):
    """A hand on the three points, with the Train tab open."""
    return open_train_tab(open_window(preset(EXAMPLE_A)))


@pytest.fixture
def gate(monkeypatch):
    """Keeps training waiting in the background until it is set."""
    opened, extend = threading.Event(), playback.extend

    def slowly(run, updates, progress):
        while not opened.wait(0.002):
            progress(0.5)
        return extend(run, updates, progress)

    monkeypatch.setattr(playback, "is_quick", lambda *_: False)
    monkeypatch.setattr(playback, "extend", slowly)
    return opened


def near(pane, point):
    return pytest.approx(np.asarray(point, float), abs=pane.current_viewport.per_pixel.max())


def assert_readable(hand):
    """No line of the strip is cut short, or shrunk by much."""
    for name in ("headline", "arithmetic_1", "arithmetic_2"):
        line = hand.find(name)
        assert line.fontMetrics().horizontalAdvance(line.text()) < 1.35 * line.width()


def test_example_a_comes_out_update_for_update(a):
    for k, sample in enumerate(A_SAMPLES, 1):
        press(a, ".")
        assert weights(a) == A_PATH[k]
        assert a.text("headline").startswith(f"Sample {sample} (")
        assert a.find("step_table").currentIndex().row() == k
        assert a.places(a.data, "highlights", Dots)[-1] == near(
            a.data, a.scene.problem.x[sample - 1]
        )
        assert a.places(a.weight, "trail", Dots) == near(a.weight, np.array(A_PATH)[:k, :2])
        shaft, head = (
            a.drawn(a.weight, "trail", Segments)[-1],
            a.drawn(a.weight, "trail", Shapes)[0],
        )
        assert a.weight.current_viewport.points(shaft.ends[0, 0]) == near(
            a.weight, A_PATH[k - 1][:2]
        )
        to_the_rim = (
            a.weight.current_viewport.pixels(np.array(A_PATH[k][:2], float)) - head.outlines[0, 0]
        )
        assert np.hypot(*to_the_rim) == pytest.approx(a.store.theme.sizes.handle / 2)
        assert a.places(a.weight, "weight_point", Dots)[-1] == near(a.weight, A_PATH[k][:2])
    assert a.text("arithmetic_1") == "w ← (2, 2) + 1 · (−1) · (1, 1) = (1, 1)"
    assert a.text("arithmetic_2") == "b ← −2 + 1 · (−1) = −3"
    press(a, ".")
    assert "Converged after 7 updates" in strip_words(a)
    assert "up to 117 updates" in strip_words(a)
    a.key("Ctrl+Z")
    assert weights(a) == A_PATH[0]


def test_an_update_glides_and_pausing_lands_it(a):
    a.key("Space")
    assert (a.state.weights.values, weights(a)) == (A_PATH[0], A_PATH[1])
    a.context.playback.tick(0.25)
    assert 0 < a.state.weights.w[0] < 3
    press(a, "Space")
    assert (a.state.weights.values, a.text("play_button")) == (A_PATH[1], "Play")


def test_play_ends_by_itself_and_plays_again_from_the_start(a):
    press(a, "Space")
    assert (weights(a), a.state.playing, ticking(a)) == (A_PATH[-1], False, False)
    a.key("Space")
    assert (weights(a), a.state.playing) == (A_PATH[1], True)


def test_the_keys_move_about_the_run_and_it_is_one_edit(a):
    for key, k in [("End", 7), (",", 6), ("Home", 0), (".", 1), ("R", 0), ("End", 7)]:
        press(a, key)
        assert weights(a) == A_PATH[k]
    press(a, "Ctrl+Z")
    assert (weights(a), a.store.history.past, a.state.playhead) == (A_PATH[0], (), None)
    press(a, "Ctrl+Shift+Z")
    assert weights(a) == A_PATH[-1]
    press(a, "R")
    assert weights(a) == A_PATH[0]


def test_a_drag_pauses_and_play_goes_on_from_there(hand):
    hand.key("Space")
    hand.context.playback.tick(0.45)
    point = hand.scene.weights.w
    hand.drag(hand.weight, point, point - (1, 0.5))
    dragged = hand.scene.weights
    assert (hand.state.playing, hand.state.playhead) == (False, None)
    press(hand, "Space")
    assert (hand.state.playhead.run.start, hand.scene.assess().mistakes) == (dragged, 0)
    press(hand, "R")
    assert hand.scene.weights == dragged


def test_stepping_by_sample_and_by_pass(a):
    select(a, "unit", "sample visited")
    press(a, ".", ".")
    assert "Sample 2 is +1 and scores 22: right. Only a mistake" in strip_words(a)
    assert a.places(a.data, "highlights", Dots)[-1] == near(a.data, (4, 3))
    select(a, "unit", "pass")
    press(a, ".", ".")
    assert (a.text("headline"), weights(a)) == ("Pass 2 makes 1 update.", A_PATH[3])


def test_you_pick_gives_the_books_other_answer(a):
    a.push("pick_button")
    for k, sample in enumerate([1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3], 1):
        a.click(a.data, a.scene.problem.x[sample - 1])
        play_out(a)
        assert a.state.playhead.update == k
        if k == 8:
            assert weights(a) == (1, 0, -4)
    assert weights(a) == (2, 1, -5)
    assert a.text("headline").endswith("It is the last.")
    a.click(a.data, (3, 3))
    assert ("Sample 1 is right" in a.notices, weights(a)) == (True, (2, 1, -5))
    press(a, "R", "End")
    assert weights(a) == A_PATH[-1]


def test_picks_can_go_beyond_the_pass_limit(open_window):
    hand = open_window(preset(EXAMPLE_A, max_passes=1))
    press(hand, "P")
    for sample in (0, 2, 2, 2):
        hand.click(hand.data, hand.scene.problem.x[sample])
    press(hand, "End")
    assert (weights(hand), hand.state.playhead.run.outcome) == (A_PATH[4], "limit")


def test_the_timeline_scrubs_both_panes_by_mouse_and_keys(a):
    line = a.find("timeline_pane")
    assert "No run yet" in [mark.text for mark in a.drawn(line, "baseline", Text)]
    press(a, "End")
    a.settle()
    a.drag(line, (6, 1), (2, 1))
    assert weights(a) == A_PATH[2]
    a.assert_consistent()
    ahead, done, _ = (
        line.current_viewport.points(mark.ends) for mark in a.drawn(line, "curve", Segments)
    )
    assert done[:, 0] == near(line, [(0, 3), (1, 1)])
    assert ahead[:, 1] == near(line, [(3, 1), (4, 2), (5, 1), (6, 1), (7, 0)])
    a.drag(line, (2, 1), (5, 1), before_release=lambda: a.key("Esc"))
    assert weights(a) == A_PATH[2]
    a.store.set(selected=0)
    press(a, "Right", "Right", "Left")
    assert weights(a) == A_PATH[3]
    a.push("curve_link")
    a.settle()
    assert a.state.results.timeline.values[1] == 7


def test_the_weight_pane_follows_a_scrub_that_leaves_it(open_window):
    hand = open_window(preset(SLOW))
    start = hand.state.display.weight_range
    press(hand, "End", "Home")
    hand.store.show(weight_range=start)

    def check():
        play_out(hand)
        assert hand.weight.current_viewport.box.holds(hand.scene.weights.vector)

    hand.drag(hand.find("timeline_pane"), (0, 1), (440, 1), before_release=check)


def test_the_step_table_follows_and_jumps(open_window):
    hand = open_train_tab(open_window(preset(SLOW)))
    table = hand.find("step_table")
    press(hand, "End")
    last = table.visualRect(table.model().index(445, 0))
    assert table.viewport().rect().contains(last)
    above = table.visualRect(table.model().index(443, 0)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=above)
    assert hand.state.playhead.update == 443
    press(hand, "Up")
    assert hand.state.playhead.update == 442


@pytest.mark.parametrize("order", ["cyclic", "shuffle"])
def test_window_command_line_and_python_give_one_trace(open_window, tmp_path, monkeypatch, order):
    settings = {"start": "random", "seed": 4, "rate": 0.1, "ties": "negative", "order": order}
    hand = open_train_tab(open_window(preset(EXAMPLE_A)))
    select(hand, "start", "random")
    select(hand, "ties", "predicts −1")
    select(hand, "order", {"cyclic": "on to the next sample"}.get(order, "shuffled each pass"))
    hand.type("seed", "4")
    hand.type("rate", "1/10")
    press(hand, "Space")
    monkeypatch.setattr(prompts, "file_to_write", lambda *_: tmp_path / "window.csv")
    hand.do("save_steps_csv", "copy_steps_csv")
    hand.settle()

    (tmp_path / "a.csv").write_text("3,3,1\n4,3,1\n1,1,-1\n")
    flags = [f"--{name}={value}" for name, value in settings.items()]
    assert main(["train", str(tmp_path / "a.csv"), *flags, f"--steps={tmp_path}/cli.csv"]) == 0
    table = (tmp_path / "window.csv").read_text()
    assert table == (tmp_path / "cli.csv").read_text() == QApplication.clipboard().text()
    run = hyperplane_gui.train([[3, 3], [4, 3], [1, 1]], [1, 1, -1], **settings)
    assert run.updates > 1
    assert list(run.steps()) == list(hand.state.playhead.run.steps())


def test_a_setting_trains_again_from_the_same_start(hand):
    open_train_tab(hand)
    start = hand.scene.weights
    press(hand, "End")
    result = hand.scene.weights
    hand.type("rate", "0.5")
    assert (hand.scene.weights, hand.state.playhead) == (start, None)
    press(hand, "Ctrl+Z")
    assert hand.scene.weights == result


def test_each_kind_of_start(a):
    select(a, "start", "typed")
    a.type("typed_start", "(1, -0.8; 1/2)")
    assert weights(a) == (1, -0.8, 0.5)
    select(a, "bias", "none: through the origin")
    assert (weights(a), a.text("typed_start")) == ((1, -0.8, 0), "1, −0.8")
    select(a, "start", "random")
    first = weights(a)
    a.push("new_start_link")
    assert (weights(a) != first, a.find("seed").value()) == (True, 1)
    press(a, ".")
    reached = weights(a)
    select(a, "start", "what is on screen")
    press(a, "R")
    assert weights(a) == reached


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("rate", "0", "η must be a finite number above 0"),
        ("rate", "nan", "is not a number"),
        ("max_passes", "2.5", "pass limit must be a whole number"),
        ("typed_start", "1, 2", "needs 3 numbers, not 2"),
        ("typed_start", "1, x, 2", "finite numbers"),
    ],
)
def test_a_bad_setting_is_refused_and_changes_nothing(a, field, text, cause):
    select(a, "start", "typed")
    press(a, ".")
    scene, head, shown = a.scene, a.state.playhead, a.text(field)
    a.type(field, text)
    assert cause in a.notices
    assert (a.scene, a.state.playhead, a.text(field)) == (scene, head, shown)


def test_overflow_stops_play_and_says_why(open_window):
    scene = preset(XOR, rate=1e249)
    hand = open_window(with_data(scene, samples=Samples.of([[1e9, 0], [0, 1]], [1, -1])))
    press(hand, "Space")
    assert "overflow" in hand.notices
    assert (hand.state.playing, weights(hand)) == (False, (0, 0, 0))


@pytest.mark.parametrize("key", ["Space", "End"])
def test_cancel_leaves_the_start_on_screen(a, gate, key):
    a.key(key)
    a.qtbot.waitUntil(a.find("cancel_task").isVisible)
    a.push("cancel_task")
    play_out(a)
    assert (a.state.playing, weights(a)) == (False, A_PATH[0])
    gate.set()
    press(a, "End")
    assert weights(a) == A_PATH[-1]


def test_a_pause_or_an_edit_outranks_a_late_result(a, gate):
    a.key("Space")
    a.key("Space")
    gate.set()
    play_out(a)
    assert weights(a) == A_PATH[0]
    a.type("rate", "2")
    gate.clear()
    a.key("End")
    a.drag(a.data, (1, 1), (1, 2))
    gate.set()
    a.settle()
    assert (weights(a), a.state.playhead) == (A_PATH[0], None)


def test_a_saved_place_opens_and_carries_on(a, tmp_path):
    select(a, "start", "what is on screen")
    press(a, ".", ".", ".")
    save_scene(tmp_path / "a.hyperplane", a.state.slide)
    state = state_of(load_scene(tmp_path / "a.hyperplane"))
    a.store.open(state, UndoHistory.of(state.scene))
    assert (weights(a), a.find("step_table").currentIndex().row()) == (A_PATH[3], 3)
    for key, k in [(",", 2), ("End", 7), ("R", 0)]:
        press(a, key)
        assert weights(a) == A_PATH[k]


@pytest.mark.parametrize(
    ("scene", "phrases"),
    [
        (preset(XOR), ["A cycle", "not separable", "no solution"]),
        (preset(SLOW, max_passes=100), ["at the pass limit", "are separable", "no solution"]),
        (preset(EXAMPLE_A, bias=False), ["not separable without a bias"]),
        (preset("Learning AND", ties="positive"), ["Converged", "on the line"]),
        (preset(NO_BIAS, learner="logistic"), ["without end"]),
    ],
    ids=["cycle", "limit", "no bias", "tie", "logistic"],
)
def test_the_verdict_is_true_and_wholly_readable(open_window, scene, phrases):
    hand = open_window(scene)
    press(hand, "End")
    assert all(phrase in strip_words(hand) for phrase in phrases), strip_words(hand)
    assert_readable(hand)


def test_lecture_mode_has_room_for_the_longest_verdict(open_window):
    hand = open_window(preset(NO_BIAS, learner="logistic"))
    press(hand, "End", "F5")
    hand.settle()
    hand.window.showNormal()
    hand.window.resize(1280, 720)
    hand.settle()
    assert hand.window.size().toTuple() == (1280, 720)
    assert_readable(hand)
