"""The real window, and a frame timed from a mouse event until the panes have painted."""

import gc
import time
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.core.application import application
from hyperplane_gui.ui.window import Window
from tests.benchmarks.rows import milliseconds
from tests.hand import LEFT, PLAIN, Hand

SIZE = (1440, 900)
FRAMES = 100
LONGEST_HOLD = 100


def data(count, noisy, features=2, seed=7):
    """Two normal clouds: pushed apart by a gap, or overlapping."""
    rng = np.random.default_rng(seed)
    x, normal = rng.normal(0, 1.5, (count, features)), np.ones(features) / np.sqrt(features)
    y = np.where(x @ normal + noisy * rng.normal(size=count) > 0, 1, -1)
    return x + np.outer(0.5 + 0.3 * y * (not noisy), normal), y


def scene(count, noisy, features=2):
    weights = Weights.of([1.2, 0.4], -0.5) if features == 2 else None
    return opening_scene(Samples.of(*data(count, noisy, features)), Names.plain(features), weights)


class Waiter:
    """Waits as pytest-qt's bot does, leaving the workers free to run."""

    def waitUntil(self, done, timeout=600_000):
        deadline = time.monotonic() + timeout / 1000
        while not done():
            assert time.monotonic() < deadline, "timed out"
            application().processEvents()
            time.sleep(0.001)


class RestlessHand(Hand):
    def pause(self):
        """The panels are left to follow at their own pace."""


def open_hand(scene, **display):
    application()
    window = Window(state_of(Slide(scene, Display(**display))))
    window.resize(*SIZE)
    window.show()
    QTest.qWaitForWindowExposed(window)
    hand = RestlessHand(window, Waiter())
    hand.settle()
    gc.freeze()
    return hand


class Paints(QObject):
    """Counts the paints of some views, so that a gesture that did nothing is not timed."""

    def __init__(self, *views):
        super().__init__()
        self.count = 0
        for view in views:
            view.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def frames(events, *views):
    """The time from each event until all that it changed has been painted."""
    app, paints = application(), Paints(*views)

    def frame(event):
        event()
        app.processEvents()
        app.sendPostedEvents()

    times = [milliseconds(partial(frame, event)) for event in events]
    assert paints.count >= len(times) / 3, "the gesture painted nothing"
    return times


def watched(act, wait):
    """How long it takes until all is done, and the longest that a timer was kept from firing."""
    beats = [time.perf_counter()]
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    act()
    wait()
    timer.stop()
    beats.append(time.perf_counter())
    return 1000 * (beats[-1] - beats[0]), 1000 * float(np.diff(beats).max())


def wander(start, count, reach=(40, 40)):
    """A mouse path that begins at `start` and never rests."""
    turns = np.arange(1, count + 1) * 0.2
    offsets = np.column_stack([np.sin(turns), np.sin(1.3 * turns)]) * reach
    return [start + QPoint(*offset) for offset in np.rint(offsets).astype(int).tolist()]


def move(view, pixel):
    """Through the window, as the system sends it. To a widget, QTest only moves the cursor."""
    QTest.mouseMove(view.window().windowHandle(), view.mapTo(view.window(), pixel))


def drag(view, start, views, count=FRAMES, reach=(40, 40)):
    window, start = view.window().windowHandle(), view.mapTo(view.window(), start)
    QTest.mouseMove(window, start)
    QTest.mousePress(window, LEFT, PLAIN, start)
    path = wander(start, count, reach)
    times = frames([partial(QTest.mouseMove, window, pixel) for pixel in path], *views)
    QTest.mouseRelease(window, LEFT, PLAIN, path[-1])
    return times
