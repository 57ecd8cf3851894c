"""Background work that takes turns, since one file must not be given up for the next."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject

from hyperplane_gui.errors import Progress
from hyperplane_gui.ui.core.jobs import Job


class Queue(QObject):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._job = job
        self._turns: deque[tuple[Callable[[Progress], None], Callable[[], None]]] = deque()
        self._succeeded = False
        self._next_step: Callable[[], object] | None = None
        job.settled.connect(self._end_turn)

    @property
    def busy(self) -> bool:
        return bool(self._turns)

    def add(self, work: Callable[[Progress], None], then: Callable[[], None]) -> None:
        self._turns.append((work, then))
        if len(self._turns) == 1:
            self._begin_turn()

    def afterwards(self, step: Callable[[], object]) -> None:
        """Take this step when the work in hand is done, and not if any fails or is cancelled."""
        self._next_step = step

    def _begin_turn(self) -> None:
        self._succeeded = False
        self._job.start(self._turns[0][0], self._succeed)

    def _succeed(self, _: None) -> None:
        self._succeeded = True

    def _end_turn(self) -> None:
        _, then = self._turns.popleft()
        if self._succeeded:
            then()
        else:
            self._next_step = None
        if self._turns:
            self._begin_turn()
        elif step := self._next_step:
            self._next_step = None
            step()
