"""Runs a lesson or a practice set in the store, with the user's own work set aside."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from hyperplane_gui.files.lessons.lesson_file import built_in, built_in_titles, load_lesson
from hyperplane_gui.model.lessons.exercises import exercise_set
from hyperplane_gui.model.lessons.lesson import Lesson
from hyperplane_gui.model.lessons.places import InLesson, InPractice, Place
from hyperplane_gui.model.lessons.tasks import Solved, judge, solve
from hyperplane_gui.model.state import Hover
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.lessons.formulas import check_formula
from hyperplane_gui.ui.lessons.progress import LessonProgress


class Classroom(QObject):
    moved = Signal()
    """The `place` is another one."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.context = context
        self.place: Place | None = None
        self.seed = 1
        """The number of the set that practice gives."""
        self.progress = LessonProgress(context.preferences)
        self._solver = context.task("show_me", "Working out the answer")
        self._opened: dict[str, Lesson] = {}
        context.store.changed.connect(self._record)
        context.leave_lesson.connect(self.leave)

    @property
    def lessons(self) -> dict[str, Lesson]:
        """The built-in ones, then those opened from files."""
        return {key: built_in(key) for key in built_in_titles()} | self._opened

    def begin(self, key: str) -> None:
        """Take up a lesson at its first step that is not done."""
        lesson, done = self._opened.get(key) or built_in(key), self.progress.done(key)
        index = next((i for i in range(len(lesson.steps)) if i not in done), 0)
        self._go(InLesson(key, lesson, index))

    def open_file(self, path: Path) -> None:
        def begin(lesson: Lesson) -> None:
            key = f"own {lesson.title}"
            self._opened[key] = lesson
            self.begin(key)

        self.context.task("open_lesson", "Opening the lesson").start(
            partial(load_lesson, path, check_formula), begin
        )

    def practise(self) -> None:
        self._go(InPractice(self.seed, exercise_set(self.seed)))

    def turn(self, steps: int) -> None:
        """Go on or back. Going on from the last step leaves."""
        if place := self.place:
            if place.index + steps >= place.length:
                self.leave()
            elif place.index + steps >= 0:
                self._go(replace(place, index=place.index + steps))

    def reset(self) -> None:
        self.turn(0)

    def accept_answer(self) -> None:
        if isinstance(place := self.place, InPractice):
            self._go(replace(place, right=place.right | {place.index}))

    def show_me(self) -> None:
        place = self.place
        if isinstance(place, InPractice):
            self._go(replace(place, shown=place.shown | {place.index}))
        elif place and (task := place.step.task):
            work = partial(solve, task.show, place.step.scene)
            self._solver.start(work, self._show, inline=not task.show.trains)

    def leave(self) -> None:
        context = self.context
        if context.aside:
            self._set_place(None)
            own, context.aside = context.aside, None
            context.store.open(*own)
            self.moved.emit()

    def _go(self, place: Place) -> None:
        context, opening = self.context, place.opening()
        context.store.end()
        context.aside = context.aside or (
            replace(context.state, hover=Hover()),
            context.store.history,
        )
        self._set_place(place)
        context.store.open(opening)
        context.open_tab("lesson")
        self.moved.emit()

    def _set_place(self, place: Place | None) -> None:
        """An answer that is still being worked out belongs to the place before."""
        self._solver.cancel()
        self.place = place

    def _show(self, solved: Solved) -> None:
        store, playback = self.context.store, self.context.playback
        before = store.state.scene
        store.edit(solved.scene, "show me")
        if solved.playhead:
            playback.show(solved.playhead)
        if before.same_space(solved.scene) and before.weights != solved.scene.weights:
            playback.glide_from(before.weights)

    def _record(self) -> None:
        """A task counts once it is met at rest, not as a drag or a run passes through."""
        place, state = self.place, self.context.state
        if not isinstance(place, InLesson) or self.context.store.dragging or state.playing:
            return
        step, is_new = place.step, place.index not in self.progress.done(place.key)
        if is_new and (step.task is None or judge(step.task, step.scene, state).met):
            self.progress.record(place.key, place.index)
