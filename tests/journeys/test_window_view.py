"""What `show` returns, on a real window."""

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from hyperplane_gui import InputError, show
from hyperplane_gui.ui import launch
from tests.hand import Hand

X, Y = [[3, 3], [4, 3], [1, 1]], ["pass", "pass", "reject"]


@pytest.fixture
def shown(open_window, qtbot, monkeypatch):
    """`show` as at IPython's prompt, where it does not block."""
    monkeypatch.setattr(launch.interpreter, "runs_qt_at_its_prompt", lambda: True)
    views = []

    def show_one(*arguments, **keywords):
        views.append(view := show(*arguments, **keywords))
        monkeypatch.setattr(view._window.file_menu, "may_close", lambda: True)
        hand = Hand(view._window, qtbot)
        hand.settle()
        return view, hand

    yield show_one
    for view in views:
        close(view)


def close(view):
    view.close()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_drawn_samples_come_back_after_the_window_has_closed(shown):
    view, hand = shown()
    hand.do("add_positive")
    hand.click(view.data_pane, (1, 2))
    hand.do("add_negative")
    hand.click(view.data_pane, (-2, -1))
    close(view)
    assert view.X.tolist() == [pytest.approx(one, abs=0.1) for one in ([1, 2], [-2, -1])]
    assert (view.y.tolist(), view.is_open) == ([1, -1], False)
    with pytest.raises(RuntimeError, match="has closed"):
        view.data_pane.plot()


def test_setting_the_weights_moves_the_window_in_the_original_units(shown):
    view, hand = shown(X, Y, [1, 1], -3, standardize=True)
    assert isinstance(view.data_pane, pg.PlotWidget)
    assert view.weight_pane is hand.find("weight_pane")
    view.w = [1, 0]
    view.b = -3.5
    hand.settle()
    assert hand.state.assessment.scores == pytest.approx([-0.5, 0.5, -2.5])
    hand.assert_consistent()
    with pytest.raises(InputError, match="1 value for 2 features"):
        view.w = [1]
    with pytest.raises(ValueError, match="read-only"):
        view.w[0] = 5
    hand.do("undo")
    assert (view.w.tolist(), view.b, view.y.tolist()) == ([1, 1], -3, Y)


def test_several_classes_have_a_row_each_and_a_kernel_has_no_w(shown):
    view, _ = shown(X, [5, 7, 6])
    view.set_weights(np.eye(3, 2), [1, 2, 3])
    assert (view.w.tolist(), view.b.tolist()) == (np.eye(3, 2).tolist(), [1, 2, 3])
    assert (view.y.tolist(), view.classes.tolist()) == ([5, 7, 6], [5, 6, 7])
    assert shown(X, Y, kernel="rbf")[0].w is None


def test_a_path_goes_on_the_timeline(shown):
    view, hand = shown(X, Y, path=[[1, 0, 0], [1, 1, -3], [1, 1, -3], [2, 1, -4]])
    hand.do("to_end")
    assert (hand.state.playhead.run.updates, view.w.tolist(), view.b) == (2, [2, 1], -4)
