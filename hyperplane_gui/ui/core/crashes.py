"""Unexpected errors are logged and shown in a notice, and the window keeps running."""

import faulthandler
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal

from hyperplane_gui.files.folders import error_log
from hyperplane_gui.ui.core.context import AppContext

_LONGEST_LOG = 1_000_000
_LONGEST_CAUSE = 200
_QUIET_SECONDS = 2.0
"""An error in drawing recurs on every frame, even the one that draws its own notice."""


class _Reporter(QObject):
    _caught = Signal(str)

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._context = context
        self._log = error_log()
        self._last_seen: dict[tuple[type, str], float] = {}
        self.previous = sys.excepthook
        # Queued, since the error may have been raised within a paint call or on a worker.
        self._caught.connect(self._show_notice, Qt.ConnectionType.QueuedConnection)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        place, now = (kind, "".join(traceback.format_tb(trace)[-1:])), time.monotonic()
        repeated = now - self._last_seen.get(place, -_QUIET_SECONDS) < _QUIET_SECONDS
        self._last_seen[place] = now
        if repeated:
            return
        self.previous(kind, error, trace)
        cause = f"{kind.__name__}: {error}"[:_LONGEST_CAUSE]
        text = f"Something went wrong ({cause}). You can still save the scene."
        with suppress(OSError):
            self._write("".join(traceback.format_exception(kind, error, trace)))
            text += f" The details are in {self._log}."
        self._caught.emit(text)

    def _write(self, details: str) -> None:
        self._log.parent.mkdir(parents=True, exist_ok=True)
        self._log.touch(0o600)
        mode = "w" if self._log.stat().st_size > _LONGEST_LOG else "a"
        with self._log.open(mode, encoding="utf-8", errors="replace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")

    def _show_notice(self, text: str) -> None:
        self._context.notify_error(text)
        self._context.store.pause()


@contextmanager
def reporting_crashes(context: AppContext) -> Iterator[None]:
    """Qt only prints an error in a slot, which nobody at a window sees."""
    reporter = _Reporter(context)
    hook = sys.excepthook = reporter.report
    try:
        yield
    finally:
        if sys.excepthook is hook:
            sys.excepthook = reporter.previous


@contextmanager
def tracing_faults() -> Iterator[None]:
    """Print the Python stack if Qt crashes."""
    if faulthandler.is_enabled() or sys.__stderr__ is None:
        yield
        return
    faulthandler.enable(sys.__stderr__)
    try:
        yield
    finally:
        faulthandler.disable()
