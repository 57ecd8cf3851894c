"""Random use of the real window. SHAKE_STEPS and SHAKE_SEED choose a longer run or another one."""

import gc
import os
import sys

import pytest
from PySide6.QtCore import QEvent, QEventLoop, QTimer, QTimerEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.documents import prompts
from tests.journeys.shaker import Shaker
from tests.scenes import assert_same_document

STEPS = int(os.environ.get("SHAKE_STEPS", "300"))
SEED = int(os.environ.get("SHAKE_SEED", "1"))
_RIPPLES = 4
"""A change asks for a layout, which resizes a pane, which is drawn and then painted."""


class Inspector:
    """What must hold, whatever the shaker has done."""

    def __init__(self, shaker, monkeypatch):
        self.shaker, self.hand = shaker, shaker.hand
        self.errors = []
        monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: self.errors.append(error))
        monkeypatch.setattr(prompts, "ask_to_save", lambda *_: "discard")
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
        saved = str(shaker.folder / "saved.hyperplane")
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (saved, ""))

    def step(self, number):
        # No result arrives within a burst, so its later events meet work that is under way.
        for _ in range(self.shaker.random.choice([1, 1, 1, 3])):
            self.shaker.act()
        self.hurry()
        if self.errors:
            raise self.errors.pop(0)
        self.hand.assert_consistent()
        if number % 20 == 0:
            self.hand.assert_freshly_drawn()
            self.check_separability()
        if number % 100 == 0:
            self.shaker.release()
            self.check_saving()
            self.check_rest()
            self.check_undo()
            gc.collect(1)  # the window's own collector runs on a timer
            assert not self.errors

    def hurry(self):
        """Finish all background work. The clock fires no timer, so that a seed repeats its run."""
        window = self.hand.window
        while True:
            before = self.hand.state
            self.shaker.answer_dialogs()
            for _ in range(_RIPPLES):
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.X11ExcludeTimers)
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            busy = [job for job in window.findChildren(Job) if job.busy]
            due = self.hand.timers_due()
            # A result that came in the last ripple has not been drawn yet.
            if not (busy or due) and self.hand.state is before:
                return
            for timer in due:
                QApplication.sendEvent(timer, QTimerEvent(timer.timerId()))
            for job in busy:
                job._worker.submit(int).result(timeout=120)

    def check_separability(self):
        scene, shown = self.hand.scene, self.hand.state.results.separability
        assert shown.separable == decide(scene.problem, scene.settings.bias).separable

    def check_saving(self):
        path, slide = self.shaker.folder / "check.hyperplane", self.hand.state.slide
        save_scene(path, slide)
        again = load_scene(path)
        state_of(again)
        assert_same_document(again, slide)

    def check_rest(self):
        """Once paused, the picture comes to rest and its timer stops."""
        playback = self.hand.context.playback
        self.hand.store.set(playing=False)
        for _ in range(200):
            if not playback.findChild(QTimer).isActive():
                return
            playback.tick(0.1)
        pytest.fail("the frames never stop")

    def check_undo(self):
        self.hurry()
        store, present = self.hand.store, self.hand.scene
        edits = len(store.history.past)
        for _ in range(edits):
            self.hand.do("undo")
        self.hurry()
        assert self.hand.scene == self.hand.context.documents.current.history.present.original
        for _ in range(edits):
            self.hand.do("redo")
        self.hurry()
        assert self.hand.scene == present


def test_the_window_holds_whatever_is_done_to_it(hand, tmp_path, monkeypatch):
    shaker = Shaker(hand, SEED, tmp_path)
    inspector = Inspector(shaker, monkeypatch)
    for number in range(1, STEPS + 1):
        try:
            inspector.step(number)
        except BaseException as error:
            error.add_note("\n".join([f"Seed {SEED}, step {number}, after:", *shaker.log[-15:]]))
            raise
