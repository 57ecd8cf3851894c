"""What the panes and captions show when a run is crowded, passes a tie or cannot finish."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hyperplane_gui.errors import no_progress
from hyperplane_gui.model import edits
from hyperplane_gui.model.datasets.arrays import from_arrays
from hyperplane_gui.model.datasets.examples import EXAMPLES
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.view.animation import animation_of
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.export.figure import figure
from hyperplane_gui.ui.help.hints import show_hints
from hyperplane_gui.ui.plots.engine.marks import Segments, Text
from tests.journeys.trainee import EXAMPLE_A, preset
from tests.painted import legend_of, painted
from tests.tables import exams, written
from tests.ui.export.test_legibility import overlapping, words

TIE = "Sample 1 scored 0 in pass 1: no update."


def texts(pane):
    return [mark for mark in painted(pane) if isinstance(mark, Text)]


def unfinished(open_window, count):
    scene = overlapping(count)
    hand = open_window(replace(scene, settings=replace(scene.settings, max_passes=5)))
    hand.do("to_end")
    hand.settle()
    return hand, hand.find("data_pane"), hand.find("weight_pane")


def test_a_run_that_cannot_finish_shows_the_best_weights_that_it_saw(open_window):
    hand, data, weight = unfinished(open_window, 80)
    run, samples = hand.state.playhead.run, hand.scene.problem
    path = np.array([run.at(k).vector for k in range(run.updates + 1)])
    wrong = ((samples.x @ path[:, :2].T + path[:, 2] >= 0) != (samples.y > 0)[:, None]).sum(axis=0)
    name, best = f"best seen: {wrong.min()} mistakes", path[wrong.argmin()]
    assert hand.scene.weights == run.at(run.updates)
    for pane in data, weight:
        assert any(mark.text.startswith(name) for mark in texts(pane))
    ends = hand.places(data, "other_boundaries", Segments)
    assert ends @ best[:2] + best[2] == pytest.approx([0, 0], abs=1e-6)
    hand.do("back", "back")
    assert not any("best seen" in mark.text for mark in texts(data))


def test_a_full_legend_stays_readable(open_window):
    _, _, weight = unfinished(open_window, 400)
    assert any("not separable" in mark.text for mark in texts(weight))
    assert min(mark.font.pixelSize() for mark in texts(weight)) >= 11


def test_labels_keep_off_a_cloud(open_window):
    hand = open_window(overlapping(20_000))
    pane = hand.find("data_pane")
    x, y = pane.current_viewport.pixels(hand.state.positions).T
    (label,) = pane.labels
    under = (label.left() < x) & (x < label.right()) & (label.top() < y) & (y < label.bottom())
    assert under.mean() < 0.002


def test_edge_on_samples_stay_in_view_however_slow_the_frames(open_window):
    hand = open_window(EXAMPLES["Iris: versicolor and virginica"]())
    for _ in range(4):
        hand.do("step")
        for seconds in 1.0, 0.001:
            hand.context.playback.tick(seconds)
        assert hand.state.display.data_range.holds(hand.state.positions).all()


def test_hints_cover_no_label(hand):
    show_hints(hand.context)
    hand.settle()
    for name in "boundary_hint", "normal_hint", "weights_hint":
        bubble = hand.find(name)
        assert bubble.isVisible()
        assert bubble.parent().labels
        assert not any(bubble.body.intersects(label) for label in bubble.parent().labels)


def test_a_gif_tells_of_a_tie_that_was_passed_over(open_window):
    hand = open_window(preset(EXAMPLE_A, ties="positive"))
    options = Options("data", format="gif")
    frames = [
        figure(state, options, no_progress) for state in animation_of(hand.state, 9, no_progress)
    ]
    assert TIE in words(frames[1].parts)
    assert TIE in words(frames[-1].parts)
    assert len({frame.parts[0].viewport.size for frame in frames}) == 1


def test_the_command_line_tells_of_a_tie_that_was_passed_over(hyperplane):
    Path("book.csv").write_text("x1,x2,y\n3,3,1\n4,3,1\n1,1,-1\n")
    assert TIE in hyperplane.text("train book.csv --start zero")
    assert "scored 0" not in hyperplane.text("train book.csv --start zero --ties mistake")


def test_an_error_in_one_file_does_not_stay_under_the_next(hand, tmp_path):
    hand.window.file_menu.opening.open(tmp_path / "missing.csv")
    hand.settle()
    error = hand.notices
    assert "missing.csv" in error
    hand.window.file_menu.opening.open(written(tmp_path / "t.csv", *exams()))
    hand.settle()
    assert error not in hand.notices


def test_a_run_that_cannot_finish_ends_with_most_of_its_trail_in_view(open_window):
    hand, _, weight = unfinished(open_window, 400)
    for _ in range(30):
        hand.context.playback.tick(0.1)
    hand.settle()
    assert weight.current_viewport.box.holds(hand.state.playhead.trail[1][:, :2]).mean() > 0.8


def test_the_legend_and_not_each_name_says_what_is_projected(open_window):
    hand = open_window(EXAMPLES["Iris: versicolor and virginica"]())
    hand.do("pin")
    hand.store.edit(edits.set_weight(hand.scene, 2, hand.scene.weights.w[2] + 0.5), "set w₃")
    hand.settle()
    pane = hand.find("weight_pane")
    assert "projected" in legend_of(pane)
    assert "ghost 1" in [mark.text for mark in texts(pane)]


def test_a_table_sorted_by_class_is_blamed_for_the_last_weights(open_window):
    rng, y = np.random.default_rng(0), np.repeat([-1, 1], 40)
    x = rng.normal(size=(80, 2)) + 0.5 * y[:, None]
    hand = open_window(edits.set_settings(opening_scene(*from_arrays(x, y)), max_passes=5))
    hand.do("to_end")
    hand.settle()
    assert hand.text("arithmetic_2").endswith("The last 40 are all +1: shuffle the order.")
    hand.store.edit(edits.set_settings(hand.scene, order="shuffle"), "shuffle")
    hand.do("to_end")
    hand.settle()
    assert hand.text("arithmetic_2").startswith("The last weights are no solution")
