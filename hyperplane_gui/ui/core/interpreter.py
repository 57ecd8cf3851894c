"""Interpreter settings that a window needs. Each is restored, for scripts that call `show`."""

import gc
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSocketNotifier

from hyperplane_gui.garbage import collection_paused

_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0005
"""The longest that a worker running Python code may keep the GIL from the window.

Windows rounds it down to whole milliseconds, and at 0 a waiting thread spins.
"""
_MOST_FROZEN_BY_PYTHON = 1000
"""Python 3.12 starts with a few hundred frozen objects. A script that freezes has many more."""


@contextmanager
def tuned_for_drawing() -> Iterator[None]:
    """Switch threads often, and turn off automatic garbage collection, which crashes on a worker.

    The panes collect garbage on a timer instead.
    """
    interval = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        with collection_paused():
            yield
    finally:
        sys.setswitchinterval(interval)


@contextmanager
def gc_skipping_startup_objects() -> Iterator[None]:
    """Leave the objects made at start-up out of garbage collection, which makes it quick."""
    ours = gc.get_freeze_count() <= _MOST_FROZEN_BY_PYTHON
    if ours:
        gc.freeze()
    try:
        yield
    finally:
        if ours:
            gc.unfreeze()


@contextmanager
def interruptible(stop: Callable[[], None]) -> Iterator[None]:
    """Ctrl+C calls `stop`, which is to end the block, and is then raised as usual."""
    standard = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not standard or threading.current_thread() is not threading.main_thread():
        yield
        return
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        stop()

    # Python handles a signal only when it next runs, so the signal must wake Qt's idle loop.
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(1))
        previous = signal.set_wakeup_fd(writer.fileno())
        signal.signal(signal.SIGINT, interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            signal.set_wakeup_fd(previous)
            notifier.setEnabled(False)
    if interrupted:
        raise KeyboardInterrupt


def runs_qt_at_its_prompt() -> bool:
    """Whether this is IPython after `%gui qt`."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return str(getattr(shell, "active_eventloop", "")).startswith("qt")
