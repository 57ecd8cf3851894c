"""Slow work, off the GUI thread: immutable input, cancellation, stale results dropped."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from hyperplane_gui.errors import Cancelled, InputError, Progress

T = TypeVar("T")

_DEBOUNCE_MS = 90


@dataclass
class _Request:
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
    """The work has finished, failed or been cancelled."""
    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="hyperplane")
        self._request: _Request | None = None
        self._closed = False
        self._debounce = QTimer(self, singleShot=True, interval=_DEBOUNCE_MS)
        self._debounce.timeout.connect(self._submit)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._request is not None

    @property
    def fraction(self) -> float:
        return self._request.fraction if self._request else 0.0

    def start(
        self, work: Callable[[Progress], T], then: Callable[[T], None], inline: bool = False
    ) -> None:
        """Call `work(progress)` on the worker, then `then(result)` on the GUI thread.

        Work that is known to be quick can be done `inline`, before this returns.
        """
        if request := self._new_request(work, then):
            if inline:
                self._deliver(request, request.run)
            else:
                self._submit()

    def start_debounced(self, work: Callable[[Progress], T], then: Callable[[T], None]) -> None:
        """Like `start`, after a short pause with no newer work. A busy worker slows a drag."""
        if self._new_request(work, then):
            self._debounce.start()

    def _new_request(
        self, work: Callable[[Progress], T], then: Callable[[T], None]
    ) -> _Request | None:
        self._debounce.stop()
        if self._request:
            self._request.cancelled = True
        self._request = None if self._closed else _Request(work, then)
        return self._request

    def _submit(self) -> None:
        if request := self._request:
            future = self._worker.submit(request.run)
            future.add_done_callback(lambda done: self._finished.emit(request, done.result))
            self.started.emit()

    def cancel(self) -> None:
        if self._request:
            self._request.cancelled, self._request = True, None
            self.settled.emit()

    def close(self) -> None:
        """Cancel the work, refuse any more, and wait for the worker to stop."""
        self._closed = True
        self.cancel()
        self._worker.shutdown()

    def _deliver(self, request: _Request, result: Callable[[], Any]) -> None:
        if request is not self._request:
            return
        self._request = None
        try:
            request.then(result())
        except InputError as error:
            self.failed.emit(str(error))
        finally:
            self.settled.emit()
