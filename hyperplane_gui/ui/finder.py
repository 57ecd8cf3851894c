"""Keeps one of the state's findings up to date, in the background."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer

from hyperplane_gui.model.questions import QUESTIONS
from hyperplane_gui.ui.jobs import Job
from hyperplane_gui.ui.store import Store

_STALE_MS = 120
"""How long the last answer may stand in for the next, so that a quick one does not flicker."""
_REST_MS = 100
_LIVE_VALUES = 20_000
"""Larger data are looked at only when a drag rests, since the work would slow its frames."""


class Finder(QObject):
    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store)
        self._store, self._name = store, name
        self._inputs: tuple[Hashable, ...] | None = None
        self._answer: object = None
        self.job = Job(self)
        self._start = QTimer(self, singleShot=True)
        self._start.timeout.connect(self._ask)
        self._stale = QTimer(self, singleShot=True, interval=_STALE_MS)
        self._stale.timeout.connect(self._forget)
        store.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        state, dragging = self._store.state, self._store.dragging
        inputs = QUESTIONS[self._name].inputs(state)
        shown = getattr(state.findings, self._name)
        if inputs == self._inputs:
            if shown is not self._answer:
                self._show(self._answer)
            return
        self._inputs = inputs
        self.job.cancel()
        large = state.scene.samples.x.size > _LIVE_VALUES
        self._start.start(_REST_MS if large and dragging else 0)
        self._answer = shown
        if inputs is None:
            self._show(None)
        elif not self._stale.isActive():
            self._stale.start()

    def _ask(self) -> None:
        if self._inputs is not None:
            self.job.start(partial(QUESTIONS[self._name].answer, *self._inputs), self._show)

    def _forget(self) -> None:
        self._show(None)

    def _show(self, answer: Any) -> None:
        self._stale.stop()
        self._answer = answer
        findings = self._store.state.findings
        if getattr(findings, self._name) is not answer:
            self._store.set(findings=replace(findings, **{self._name: answer}))
