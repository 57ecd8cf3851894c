"""Random use of the real window. SHAKE_STEPS and SHAKE_SEED choose a longer run or another one."""

import gc
import os
import sys

import pytest
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer, QTimerEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.scenes.scene_file import load_scene, load_slides, save_scene
from hyperplane_gui.maths.classes.separability import decide_any
from hyperplane_gui.model.classes import choose_class
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.documents.recovery import Recovery
from tests.journeys.shaker import Shaker
from tests.journeys.work_oracle import WorkOracle, work_in
from tests.scenes import assert_same_document, assert_same_scene

STEPS = int(os.environ.get("SHAKE_STEPS", "300"))
SEED = int(os.environ.get("SHAKE_SEED", "1"))
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly
_ASKS_IN_A_TALK = ("add_slide", "update_slide", "offer", "lecture", "cancel")
_EVENT_ROUNDS = 4
"""A change asks for a layout, which resizes a pane, which is drawn and then painted."""


class Inspector:
    """What must hold, whatever the shaker has done."""

    def __init__(self, shaker, open_window, monkeypatch):
        self.shaker, self._open_window = shaker, open_window
        self.oracle = shaker.oracle = WorkOracle(shaker, monkeypatch)
        self.errors = []
        self.hands = []
        self._first_scenes = {}
        """The scene that each open document began with."""
        monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: self.errors.append(error))
        self._watch(shaker.hand)

    @property
    def hand(self):
        return self.shaker.hand

    def step(self, number):
        shaker = self.shaker
        odds = {self.shake: 180, self.save: 9, self.change_window: 4, self.close_window: 2}
        odds |= {self.save_in_both_windows: 1, self.export_a_table: 1}
        (action,) = shaker.random.choices(list(odds), list(odds.values()))
        if action != self.shake:
            shaker.log.append(action.__name__)
            shaker.release()
        talking, work = self.hand.context.documents.talk, work_in(self.hand)
        logged = len(shaker.log)
        action()
        self.hurry()
        if talking and self.hand.context.documents.talk and work_in(self.hand)[0] == work[0]:
            asked = any(word in " ".join(shaker.log[logged:]) for word in _ASKS_IN_A_TALK)
            assert asked or work_in(self.hand) == work, "a talk altered the prepared slides"
        if self.errors:
            raise self.errors.pop(0)
        self.check_work()
        self.hand.assert_consistent()
        if number % 20 == 0:
            self.hand.window.grab()  # A layout or a draw that was still to come makes new drafts.
            self.hurry()
            self.hand.assert_freshly_drawn()
            self.check_separability()
        if number % 100 == 0:
            self.shaker.release()
            self.check_saving()
            self.check_rest()
            self.check_undo()
            self.check_work()
            gc.collect(1)  # the window's own collector runs on a timer
            assert not self.errors

    def shake(self):
        # No result arrives within a burst, so its later events meet work that is under way.
        for _ in range(self.shaker.random.choice([1, 1, 1, 3])):
            self.shaker.act()

    def save(self):
        """Save or export, perhaps in the middle of typing, and compare the file with the screen."""
        hand, typed = self.hand, len(self.shaker.log) + 0.25
        hand.store.set(playing=False)
        where = self.shaker.one_of(["cell", "field", None])
        # Nobody can type in a window that has not got the keyboard back from a dialog.
        where = where if hand.window.isActiveWindow() else None
        if where == "cell":
            hand.do("type_samples")
        elif where == "field":
            hand.find("b").setFocus()
            hand.find("b").selectAll()
        wanted = {"cell": "samples", "field": "b"}.get(where)
        focus = QApplication.focusWidget()
        where = where if focus and focus.objectName() == wanted else None
        for character in str(typed) if where else "":
            QTest.keyClicks(QApplication.focusWidget(), character)
        self.oracle.written.clear()
        hand.do(self.shaker.one_of(["save", "save", "save_as", "export_samples"]))
        shown = hand.scene
        self.hurry()
        for path in self.oracle.written:
            if where == "cell":
                last = shown.problem.x[-1, 0], shown.dataset.x[-1, 0]
                assert pytest.approx(typed, rel=1e-3) in last, "the typed value is missing"
            elif where == "field":
                assert shown.weights.b == typed, "the typed value is missing"
            if path.suffix == ".csv":
                rows = len(shown.dataset) + (len(held.dataset) if (held := shown.held_out) else 0)
                assert len(path.read_text("utf-8").splitlines()) == rows + 1
            else:
                documents = hand.context.documents
                index = documents.deck().index if documents.slide else 0
                saved = documents.own.state.scene if documents.talk else shown
                assert_same_scene(load_slides(path).slides[index].scene, saved)

    def change_window(self, opens=False):
        """Go to the other window. If it `opens`, it opens the file that both save to."""
        self.hand.store.set(playing=False)
        others = [hand for hand in self.hands if hand is not self.hand]
        self.shaker.hand = others[0] if others else self._watch(self._open_window())
        path = self.shaker.folder / "saved.hyperplane"
        if opens:
            self.oracle.note_reading(path)
            self.hand.window.file_menu.opening.open(path)

    def close_window(self):
        """Quit, or end as at Ctrl+C. If the window goes, a new one takes its place."""
        if self.shaker.one_of(["quit", "interrupt"]) == "quit":
            self.hand.do("quit")
        else:
            self.hand.window.file_menu.abandon()
        self.hurry()
        if not self.hand.window.isVisible():
            self.hands.remove(self.hand)
            self.shaker.hand = self._watch(self._open_window())
            if (offer := self.hand.window.findChild(QObject, "offer_0")) is not None:
                offer.click()

    def save_in_both_windows(self):
        """Chance alone seldom has two windows on one file."""
        for _ in range(2):
            self.change_window(opens=True)
            self.hurry()
        for _ in range(2):
            self.change_window(opens=False)
            self.hand.do("next_sample", "flip", "save")
            self.hurry()

    def export_a_table(self):
        """The file dialog may then name the table itself, perhaps after Recover."""
        self.hand.window.file_menu.opening.open(self.shaker.new_table())
        self.hurry()
        self.shaker.edit_samples()
        if self.shaker.one_of([True, False]):
            self.check_work()
            self.close_window()
            self.hurry()
        self.hand.do("export_samples")

    def _watch(self, hand):
        def note_first_scene():
            self._first_scenes.setdefault(hand.context.documents.current, hand.scene)

        note_first_scene()
        hand.context.documents.switched.connect(note_first_scene)
        self.oracle.watch(hand)
        self.hands.append(hand)
        return hand

    def check_work(self):
        """Let the half second pass after which unsaved work is copied, as if a kill came next."""
        if self.hand.store.dragging:
            return
        for hand in self.hands:
            timer = hand.window.findChild(Recovery).findChild(QTimer, options=_DIRECT)
            while timer.isActive():
                QApplication.sendEvent(timer, QTimerEvent(timer.timerId()))
                self.hurry()
        self.oracle.check()

    def hurry(self):
        """Finish all background work. The clock fires no timer, so that a seed repeats its run."""
        while True:
            before = self.hand.state
            self.shaker.answer_dialogs()
            for _ in range(_EVENT_ROUNDS):
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.X11ExcludeTimers)
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            busy = [job for hand in self.hands for job in hand.window.findChildren(Job) if job.busy]
            due = [timer for hand in self.hands for timer in hand.timers_due()]
            # A result that came in the last round has not been drawn yet.
            if not (busy or due) and self.hand.state is before:
                return
            for timer in due:
                QApplication.sendEvent(timer, QTimerEvent(timer.timerId()))
            for job in busy:
                job._worker.submit(int).result(timeout=120)

    def check_separability(self):
        scene, shown = self.hand.scene, self.hand.state.results.separability
        try:
            separable = decide_any(scene.all_samples, scene.settings.bias).separable
        except InputError:  # It is too close to call.
            separable = None
        assert (shown and shown.separable) == separable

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
        work, edits = work_in(self.hand), len(store.history.past)
        for _ in range(edits):
            self.hand.do("undo")
        self.hurry()
        current = self.hand.context.documents.current
        if not store.history.present.deck:
            # Choosing a class is no edit, so Undo leaves that choice.
            first = self._first_scenes[current]
            assert self.hand.scene == choose_class(first, self.hand.scene.classifier.chosen)
        for _ in range(edits):
            self.hand.do("redo")
        self.hurry()
        assert store.history.present.deck or self.hand.scene == present
        assert work_in(self.hand) == work


def test_the_window_holds_whatever_is_done_to_it(hand, open_window, tmp_path, monkeypatch):
    shaker = Shaker(hand, SEED, tmp_path)
    inspector = Inspector(shaker, open_window, monkeypatch)
    for number in range(1, STEPS + 1):
        try:
            inspector.step(number)
        except BaseException as error:
            error.add_note("\n".join([f"Seed {SEED}, step {number}, after:", *shaker.log[-15:]]))
            raise
