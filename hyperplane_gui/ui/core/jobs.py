"""Slow work, off the GUI thread: immutable input, cancellation, stale results dropped."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from hyperplane_gui.errors import Cancelled, InputError, Progress

T = TypeVar("T")

_REST_MS = 90


@dataclass
class _Ticket:
    work: Callable[[Progress], Any]
    then: Callable[[Any], None]
    fraction: float = 0.0
    cancelled: bool = False

    def run(self) -> Any:
        self.report(0.0)
        return self.work(self.report)

    def report(self, fraction: float) -> None:
        self.fraction = fraction
        if self.cancelled:
            raise Cancelled


class Job(QObject):
    """Runs one piece of work at a time. Starting another cancels the one before."""

    started = Signal()
    failed = Signal(str)
    """The work raised an `InputError` with this message."""
    settled = Signal()
    """The work is over, whichever way."""
    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="hyperplane")
        self._ticket: _Ticket | None = None
        self._closed = False
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._submit)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._ticket is not None

    @property
    def fraction(self) -> float:
        return self._ticket.fraction if self._ticket else 0.0

    def start(
        self, work: Callable[[Progress], T], then: Callable[[T], None], here: bool = False
    ) -> None:
        """Call `work(progress)` on the worker, then `then(result)` on the GUI thread.

        Work that is known to be quick can be done `here`, before this returns.
        """
        if ticket := self._issue(work, then):
            if here:
                self._deliver(ticket, ticket.run)
            else:
                self._submit()

    def start_at_rest(self, work: Callable[[Progress], T], then: Callable[[T], None]) -> None:
        """The same, once nothing newer has come for a moment: a worker slows a gesture's frames."""
        if self._issue(work, then):
            self._rest.start()

    def _issue(self, work: Callable[[Progress], T], then: Callable[[T], None]) -> _Ticket | None:
        self._rest.stop()
        if self._ticket:
            self._ticket.cancelled = True
        self._ticket = None if self._closed else _Ticket(work, then)
        return self._ticket

    def _submit(self) -> None:
        if ticket := self._ticket:
            future = self._worker.submit(ticket.run)
            future.add_done_callback(lambda done: self._finished.emit(ticket, done.result))
            self.started.emit()

    def cancel(self) -> None:
        if self._ticket:
            self._ticket.cancelled, self._ticket = True, None
            self.settled.emit()

    def close(self) -> None:
        """Cancel for good, and wait for the worker to tidy up."""
        self._closed = True
        self.cancel()
        self._worker.shutdown()

    def _deliver(self, ticket: _Ticket, result: Callable[[], Any]) -> None:
        if ticket is not self._ticket:
            return
        self._ticket = None
        try:
            ticket.then(result())
        except InputError as error:
            self.failed.emit(str(error))
        finally:
            self.settled.emit()
