"""Guards against two ways in which Python code can crash Qt."""

import sys
from collections.abc import Callable
from functools import cache, partial, wraps
from typing import ParamSpec

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

Arguments = ParamSpec("Arguments")


def deferring_errors(method: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Report an error later, since one that leaves an override of a pyqtgraph class segfaults."""

    @wraps(method)
    def guarded(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        try:
            method(*arguments, **keywords)
        except Exception as error:
            QTimer.singleShot(0, partial(sys.excepthook, type(error), error, error.__traceback__))

    return guarded


class _Collector(GarbageCollector):  # type: ignore[misc]
    def check(self) -> None:
        """It waits for a drag to end, since after numba has loaded it takes several frames."""
        if not QGuiApplication.mouseButtons():
            super().check()


@cache
def collect_garbage_on_gui_thread() -> object:
    """A collection that happened to run on a worker would free widgets there, and crash."""
    return _Collector(interval=2.0)
