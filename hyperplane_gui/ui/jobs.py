"""Slow work, off the GUI thread: immutable input, cancellation, stale results dropped."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from hyperplane_gui.errors import Cancelled, InputError, Progress

T = TypeVar("T")


@dataclass
class _Ticket:
    then: Callable[[Any], None]
    fraction: float = 0.0
    cancelled: bool = False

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
        if self._closed:
            return
        if self._ticket:
            self._ticket.cancelled = True
        ticket = self._ticket = _Ticket(then)
        if here:
            self._deliver(ticket, partial(work, ticket.report))
            return
        future = self._worker.submit(lambda: None if ticket.cancelled else work(ticket.report))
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
