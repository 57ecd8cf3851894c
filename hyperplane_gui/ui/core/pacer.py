"""Keeps the panels out of the frames of a drag, a zoom or a run."""

from collections.abc import Callable
from itertools import cycle, islice

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

_TURNS = 16
_TURN_MS = 5


class _Turn(QObject):
    due = Signal()


class Pacer(QObject):
    """Calls its slots either all at once, or a few at a time over the next twelfth of a second.

    Taking turns spreads their work evenly, so that no one frame has it all.
    """

    _all_due = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        turns = [_Turn(self) for _ in range(_TURNS)]
        self._to_fill, self._to_call = cycle(turns), cycle(turns)
        self._owed = 0
        self._clock = QElapsedTimer()
        self._timer = QTimer(
            self, singleShot=True, interval=_TURN_MS, timerType=Qt.TimerType.PreciseTimer
        )
        self._timer.timeout.connect(self._take_turn)

    def add(self, slot: Callable[[], None]) -> None:
        self._all_due.connect(slot)
        next(self._to_fill).due.connect(slot)

    def call_now(self) -> None:
        self._owed = 0
        self._timer.stop()
        self._all_due.emit()

    def call_soon(self) -> None:
        if not self._owed:
            self._clock.start()
            self._timer.start()
        self._owed = _TURNS

    def _take_turn(self) -> None:
        """After a slow frame it makes up for one lost turn. More would slow the next frame."""
        due = min(max(self._clock.restart() // _TURN_MS, 1), 2, self._owed)
        self._owed -= due
        if self._owed:
            self._timer.start()
        for turn in islice(self._to_call, due):
            turn.due.emit()
