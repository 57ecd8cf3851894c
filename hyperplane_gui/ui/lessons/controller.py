"""Runs lessons and practice sets, each as a document that is shown in place of the user's own.

The exercises and the grading are imported when first needed, to keep start-up short.
"""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from hyperplane_gui.files.lessons.lesson_file import (
    built_in,
    built_in_part,
    built_in_steps,
    built_in_titles,
    load_lesson,
)
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.document import Document
from hyperplane_gui.model.exercises.exercise import Exercise
from hyperplane_gui.model.lessons.task import Task
from hyperplane_gui.model.open_document import OpenDocument
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.typesetting import check_formula
from hyperplane_gui.ui.documents.prompts import file_to_open
from hyperplane_gui.ui.documents.saving import Saving
from hyperplane_gui.ui.lessons.opened import Listed, opened_lessons, remember_lesson
from hyperplane_gui.ui.lessons.progress import LessonProgress
from hyperplane_gui.ui.widgets.commands import Command, Menu

if TYPE_CHECKING:
    from hyperplane_gui.model.exercises.practice import Result
    from hyperplane_gui.model.lessons.grading import Solved

_SHOW_ME = "show me"


@dataclass(frozen=True)
class Attempt:
    """One pass through a lesson or a practice set."""

    document: Document
    progress_key: str | None = None
    """What a lesson's progress is remembered under. Practice is not remembered."""
    results: dict[int, "Result"] = field(default_factory=dict)
    """Of the exercises that are over. Their slides have become the worked solutions."""
    missed: frozenset[int] = frozenset()
    """The exercises that have had a wrong answer."""


class LessonController(QObject):
    def __init__(self, context: AppContext, saving: Saving) -> None:
        super().__init__(context)
        self.context, self._saving, self._documents = context, saving, context.documents
        self.attempt: Attempt | None = None
        """The latest one. It is running while `current` is not None."""
        self.seed = 1
        """The number of the practice set."""
        self.progress = LessonProgress(context.preferences)
        self._solver = context.task("show_me", "Working out the answer")
        context.lesson_wanted.connect(self._read)
        self._shown_run: Run | None = None
        context.store.changed.connect(self._record_progress)
        context.documents.switched.connect(self._solver.cancel)

    @property
    def current(self) -> OpenDocument | None:
        """The lesson or practice set that is on screen."""
        return self._documents.lesson

    @property
    def asking(self) -> bool:
        """Whether an exercise is open, or a practice set's score is on screen."""
        current, attempt = self.current, self.attempt
        return bool(
            current
            and attempt
            and not attempt.progress_key
            and current.index not in attempt.results
        )

    @property
    def shown(self) -> bool:
        """Whether what is on screen rests on Show me. Undo and Reset take that back."""
        head, history = self.context.state.playhead, self.context.store.history
        # A run that ends where it began leaves nothing to undo.
        shows_run = head is not None and head.run is self._shown_run
        return shows_run or any(entry.label == _SHOW_ME for entry in history.past)

    @property
    def lessons(self) -> dict[str, Listed]:
        """The built-in ones, then those opened from files."""
        titles = built_in_titles().items()
        listed = {
            key: Listed(title, built_in_steps(key), part=built_in_part(key))
            for key, title in titles
        }
        return listed | opened_lessons(self.context.preferences)

    def menu(self, homework: Command) -> Menu:
        parts: dict[str, list[Command]] = {}
        for number, (key, title) in enumerate(built_in_titles().items(), 1):
            start = Command(*lesson_entry(number, title), partial(self.start, key))
            parts.setdefault(built_in_part(key), []).append(start)
        command = partial(Command, enabled=lambda _: self.context.in_lesson, listed="while_enabled")
        return Menu(
            "lessons",
            "&Lessons",
            [
                *(Menu(f"lessons_part_{n}", *part) for n, part in enumerate(parts.items(), 1)),
                None,
                Command("practise", "Practice", self.practise),
                Command("practise_long", "Longer exercises", partial(self.practise, long=True)),
                homework,
                Command("open_lesson", "Open a lesson…", self.open_file),
                None,
                command("next_step", "Next step", partial(self.turn_by, 1), "PgDown"),
                command("last_step", "Previous step", partial(self.turn_by, -1), "PgUp"),
                command("show_me", "Show me", self.show_me, "Ctrl+Shift+M Ctrl+M"),
                command("leave_lesson", "Leave the lesson", self.leave),
            ],
        )

    def start(self, key: str) -> None:
        if opened := opened_lessons(self.context.preferences).get(key):
            self._read(Path(opened.path))
        else:
            self._resume(built_in(key), key)

    def _resume(self, lesson: Document, key: str) -> None:
        """Open a lesson at its first step that is not done."""
        done = self.progress.done(key)
        index = next((i for i in range(len(lesson.slides)) if i not in done), 0)
        self._show_slide(Attempt(lesson, key), index)

    def open_file(self) -> None:
        if path := file_to_open(self.context, "Lessons (*.toml);;All files (*)"):
            self._read(path)

    def practise(self, long: bool = False) -> None:
        from hyperplane_gui.model.exercises.practice import practice_set

        self._show_slide(Attempt(practice_set(self.seed, long)), 0)

    def turn_by(self, steps: int) -> None:
        """Go forward or back. Going forward from the last step leaves the lesson."""
        if self.current and self.attempt:
            index = self.current.index + steps
            if index >= len(self.current.document.slides):
                self.leave()
            elif index >= 0:
                self._show_slide(self.attempt, index)

    def reset(self) -> None:
        self.turn_by(0)

    def leave(self) -> None:
        if self.current and self._saving.may_close(self.leave, lesson_only=True):
            self._documents.show_lesson(None)

    def finish_exercise(self, answered: bool) -> None:
        """Show the worked solution. An exercise that is already over keeps its result."""
        from hyperplane_gui.model.exercises.practice import worked_solution

        current, attempt = self.current, self.attempt
        if not (current and attempt and isinstance(exercise := current.slide.task, Exercise)):
            return
        index, slides = current.index, list(attempt.document.slides)
        right: Result = "corrected" if index in attempt.missed else "right"
        results: dict[int, Result] = {index: right if answered else "shown", **attempt.results}
        slides[index] = worked_solution(current.slide, exercise)
        document = replace(attempt.document, slides=tuple(slides))
        self._show_slide(replace(attempt, document=document, results=results), index)

    def miss_exercise(self) -> None:
        if self.current and self.attempt:
            self.attempt = replace(self.attempt, missed=self.attempt.missed | {self.current.index})

    def show_me(self) -> None:
        from hyperplane_gui.model.lessons.grading import solve

        if not self.current:
            return
        task = self.current.slide.task
        if isinstance(task, Exercise):
            self.finish_exercise(answered=False)
        elif task:
            work = partial(solve, task.show, _solution_start(self.current))
            self._solver.start(work, self._show_solution, inline=not task.show.trains)

    def _read(self, path: Path) -> None:
        def start(lesson: Document) -> None:
            listed = Listed(lesson.title, len(lesson.slides), str(path.absolute()), lesson.part)
            remember_lesson(self.context.preferences, listed)
            self._resume(lesson, listed.key)

        self.context.task("open_lesson", "Opening the lesson").start(
            partial(load_lesson, path, check_formula), start
        )

    def _show_slide(self, attempt: Attempt, index: int) -> None:
        if not self._saving.may_close(partial(self._show_slide, attempt, index), lesson_only=True):
            return
        slide = attempt.document.slides[index]
        self.attempt = attempt
        self._documents.show_lesson(OpenDocument(attempt.document, index, state_of(slide)))
        self.context.open_tab("lesson")

    def _show_solution(self, solved: "Solved") -> None:
        store, playback = self.context.store, self.context.playback
        before = store.state.scene
        self._shown_run = solved.playhead.run if solved.playhead else None
        store.edit(solved.scene, _SHOW_ME)
        if solved.playhead:
            playback.show(solved.playhead)
        if before.same_space(solved.scene) and before.all_weights != solved.scene.all_weights:
            playback.glide_from(before.all_weights)

    def _record_progress(self) -> None:
        """A task counts once the student meets it at rest, not as a drag or a run passes by."""
        current, state = self.current, self.context.state
        key = self.attempt.progress_key if self.attempt else None
        if not (current and key) or self.context.store.dragging or state.playing:
            return
        from hyperplane_gui.model.lessons.grading import grade

        task, start = current.slide.task, current.slide.scene
        if current.index not in self.progress.done(key) and (
            not isinstance(task, Task) or (grade(task, start, state).met and not self.shown)
        ):
            self.progress.record(key, current.index)


def lesson_entry(number: int, title: str) -> tuple[str, str]:
    """A lesson's object name, and its text on a button or in a menu."""
    return f"lesson_{number}", f"{number}. {title}".replace("&", "&&")


def _solution_start(lesson: OpenDocument) -> Scene:
    """The slide's scene, for Show me to start from.

    It is a separate data set if the one on screen is the user's, whose work then stays unsaved.
    """
    scene, shown = lesson.slide.scene, lesson.state.scene.dataset
    dataset_id = shown.id if shown.labels is scene.dataset.labels else object()
    if dataset_id is scene.dataset.id:
        return scene
    return replace(scene, dataset=replace(scene.dataset, id=dataset_id))
