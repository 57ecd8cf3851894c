"""What every pane, panel and command works with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QWidget

from hyperplane_gui.errors import InputError
from hyperplane_gui.model.analyses import ANALYSES
from hyperplane_gui.model.document import Topic
from hyperplane_gui.model.lessons.task import Task
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.analysis_runner import AnalysisRunner
from hyperplane_gui.ui.core.documents import OpenDocuments
from hyperplane_gui.ui.core.glides import Glides
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.core.playback import Playback
from hyperplane_gui.ui.core.refit import Refit
from hyperplane_gui.ui.core.store import Store

Tab = Literal["inspect", "train", "compare", "data", "lesson", "slide"]


class BackgroundTask(NamedTuple):
    """Work that the status line shows, with its progress and Cancel."""

    title: str
    job: Job


class Offer(NamedTuple):
    """A button on a notice."""

    text: str
    accept: Callable[[], None]


class Notice(NamedTuple):
    """A message in the status bar. It blocks nothing."""

    text: str
    error: bool = False
    offers: tuple[Offer, ...] = ()
    holds: Callable[[State], bool] | None = None
    """The notice is withdrawn once this is false."""


class AppContext(QObject):
    notice_posted = Signal(object)
    """A `Notice` to show. Emit it through `notify` or `notify_error`."""
    tab_wanted = Signal(str)
    """The `Tab` to open. Emit it through `open_tab`."""
    typing_wanted = Signal()
    """Asks the Data tab, once it is open, to take the keyboard for a new sample."""
    lesson_wanted = Signal(object)
    """The `Path` of a lesson to open."""
    working = Signal()
    """One of the `tasks` has started."""

    def __init__(self, state: State, window: QWidget) -> None:
        super().__init__(window)
        self.window = window
        self.preferences = QSettings(
            QSettings.Format.IniFormat, QSettings.Scope.UserScope, "hyperplane", "hyperplane", self
        )
        self.tasks: dict[str, BackgroundTask] = {}
        self.store = Store(state, self)
        # This comes first, so that the documents are up to date for all that follows the store.
        self.documents = OpenDocuments(self.store)
        self.playback = Playback(self.store, self.task("train", "Training"))
        self.glides = Glides(self.store)
        self.store.pick_requested.connect(self._pick)
        refit = Refit(self.store, self.task("refit", "Fitting again"))
        refit.shown.connect(self.playback.keep_in_sight)
        for name in ANALYSES:
            AnalysisRunner(self.store, name).job.failed.connect(self.notify_error)

    @property
    def state(self) -> State:
        return self.store.state

    def hides(self, topic: Topic) -> bool:
        """Whether the lesson on screen keeps this out of sight."""
        lesson = self.documents.lesson
        return lesson is not None and topic in lesson.document.hidden

    @property
    def task_trains(self) -> bool:
        """Whether the lesson's step on screen asks for a run."""
        task = lesson.slide.task if (lesson := self.documents.lesson) else None
        return isinstance(task, Task) and task.show.trains

    @property
    def lesson_heading(self) -> tuple[str, str]:
        """The title and the text that lecture mode moves from a lesson's page to above the panes.

        The text makes way for the step's controls, unless the training bar needs the height.
        """
        lesson = self.documents.lesson
        if not (lesson and self.state.theme_choice.lecture):
            return "", ""
        slide = lesson.slide
        if not isinstance(slide.task, Task | None):
            return "", ""
        return slide.title, slide.text if slide.controls and not self.task_trains else ""

    @property
    def in_lesson(self) -> bool:
        """Whether a lesson or a practice set is on screen."""
        return self.documents.lesson is not None

    def commit_typing(self) -> None:
        """Make a value that is still being typed in a field or a cell part of the scene."""
        editor = self.window.focusWidget()
        if isinstance(editor, QAbstractSpinBox):
            editor.interpretText()
        for view in self.window.findChildren(QAbstractItemView):
            if editor and view.viewport() is editor.parentWidget():
                # A cell's editor commits its text when it loses the focus.
                view.setFocus()

    def task(self, key: str, title: str, report: Callable[[str], None] | None = None) -> Job:
        """The job of this `key`, which shows `title` while it runs and reports bad input."""
        if key not in self.tasks:
            job = Job(self)
            job.failed.connect(report or self.notify_error)
            job.started.connect(self.working)
            self.tasks[key] = BackgroundTask(title, job)
        return self.tasks[key].job

    def _pick(self, sample: int) -> None:
        # An error in a slot does not reach the emitter, so it is reported here.
        with self.reporting_errors():
            self.playback.pick(sample)

    def open_tab(self, tab: Tab) -> None:
        self.tab_wanted.emit(tab)

    def notify(
        self, text: str, *offers: Offer, holds: Callable[[State], bool] | None = None
    ) -> None:
        self.notice_posted.emit(Notice(text, offers=offers, holds=holds))

    def notify_error(self, text: str, holds: Callable[[State], bool] | None = None) -> None:
        self.notice_posted.emit(Notice(text, error=True, holds=holds))

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """Tell the user of an `InputError` in the block, until their next edit goes through."""
        try:
            yield
        except InputError as error:
            scene = self.state.scene
            self.notify_error(str(error), holds=lambda s: s.playing or s.scene is scene)
