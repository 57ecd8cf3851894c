"""Background work that runs in order, since one save must not cancel the save before it."""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject

from hyperplane_gui.errors import Progress
from hyperplane_gui.ui.core.jobs import Job

T = TypeVar("T")


class JobQueue(QObject):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._job = job
        self._pending: deque[tuple[Callable[[Progress], Any], Callable[[Any], None]]] = deque()
        self._succeeded = False
        self._when_done: Callable[[], object] | None = None
        job.settled.connect(self._on_settled)

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def add(self, work: Callable[[Progress], T], then: Callable[[T], None]) -> None:
        self._pending.append((work, then))
        if len(self._pending) == 1:
            self._start_next()

    def when_done(self, callback: Callable[[], object]) -> None:
        """Call this once the queue is empty, unless any of its work fails or is cancelled."""
        self._when_done = callback

    def _start_next(self) -> None:
        self._succeeded = False
        self._job.start(self._pending[0][0], self._on_success)

    def _on_success(self, result: object) -> None:
        self._succeeded = True
        self._pending[0][1](result)

    def _on_settled(self) -> None:
        self._pending.popleft()
        if not self._succeeded:
            self._when_done = None
        if self._pending:
            self._start_next()
        elif callback := self._when_done:
            self._when_done = None
            callback()
