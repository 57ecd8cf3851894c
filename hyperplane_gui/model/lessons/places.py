"""Where a student is: at a step of a lesson, or at an exercise of a practice set."""

from dataclasses import dataclass

from hyperplane_gui.model.lessons.exercises import Exercise
from hyperplane_gui.model.lessons.lesson import Lesson, LessonStep
from hyperplane_gui.model.state import State


@dataclass(frozen=True, eq=False)
class InLesson:
    key: str
    """What the lesson's progress is remembered under."""
    lesson: Lesson
    index: int = 0

    @property
    def length(self) -> int:
        return len(self.lesson.steps)

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    def opening(self) -> State:
        return self.step.opening()


@dataclass(frozen=True, eq=False)
class InPractice:
    seed: int
    exercises: tuple[Exercise, ...]
    index: int = 0
    right: frozenset[int] = frozenset()
    shown: frozenset[int] = frozenset()
    """The exercises that were answered rightly, and those that were given up."""

    @property
    def length(self) -> int:
        return len(self.exercises)

    @property
    def exercise(self) -> Exercise:
        return self.exercises[self.index]

    @property
    def worked(self) -> bool:
        return self.index in self.right | self.shown

    def opening(self) -> State:
        return self.exercise.worked() if self.worked else self.exercise.posed()


Place = InLesson | InPractice
