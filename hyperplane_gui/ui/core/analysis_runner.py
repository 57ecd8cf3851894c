"""Keeps one of the state's analysis results up to date, in the background."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer

from hyperplane_gui.model.analyses import ANALYSES
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.core.store import Store

_STALE_MS = 120
"""How long an outdated result stays on show, so that a quick analysis does not flicker."""


class AnalysisRunner(QObject):
    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store)
        self._store, self._name = store, name
        self._inputs: tuple[Hashable, ...] | None = None
        self._answer: object = None
        self._scene = store.state.scene
        self.job = Job(self)
        self._stale = QTimer(self, singleShot=True, interval=_STALE_MS)
        self._stale.timeout.connect(self._forget)
        store.changed.connect(self._follow_frame)
        store.panels.add(self._follow)
        # Not before the window is up: a worker would hold back its first frame.
        QTimer.singleShot(0, self, self._follow)

    def _follow_frame(self) -> None:
        """A new scene is followed at once if the result is drawn, and else with the panels.

        Slow work waits for a pause in the drag, so it too must see every move.
        """
        analysis, store = ANALYSES[self._name], self._store
        if store.state.scene is self._scene:
            return
        self._scene = store.state.scene
        if not store.dragging or self._is_slow() or analysis.is_drawn(store.state):
            self._follow()

    def _is_slow(self) -> bool:
        scene = self._store.state.scene
        return len(scene.problem) * scene.features > ANALYSES[self._name].live_values

    def _follow(self) -> None:
        state, dragging = self._store.state, self._store.dragging
        analysis = ANALYSES[self._name]
        inputs = analysis.inputs(state)
        shown = getattr(state.results, self._name)
        if inputs == self._inputs:
            if shown is not self._answer:
                self._show(self._answer)
            return
        self._inputs = inputs
        self._answer = shown
        if inputs is None:
            self.job.cancel()
            self._show(None)
            return
        slow = dragging and self._is_slow()
        start = self.job.start_debounced if slow else self.job.start
        start(partial(analysis.compute, *inputs), self._show)
        if not self._stale.isActive():
            self._stale.start()

    def _forget(self) -> None:
        self._show(None)

    def _show(self, answer: Any) -> None:
        self._stale.stop()
        self._answer = answer
        results = self._store.state.results
        if getattr(results, self._name) is not answer:
            self._store.set(results=replace(results, **{self._name: answer}))
