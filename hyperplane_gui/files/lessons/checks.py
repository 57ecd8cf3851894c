"""What must hold between the parts of a lesson's step, beyond what their types say."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.lessons.schema import (
    CheckRecord,
    MoveRecord,
    ShowRecord,
    StepRecord,
    TaskRecord,
)
from hyperplane_gui.files.records import Checks, require
from hyperplane_gui.files.scenes.checks import check_point, checks_for
from hyperplane_gui.maths.classifier.feature_map import Identity
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.model.analyses import with_results
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.lessons.grading import grade, solve
from hyperplane_gui.model.lessons.quantities import OF_A_POINT, QUANTITIES
from hyperplane_gui.model.lessons.task import Task
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.view.fitting import state_of

_LONGEST = {"title": 60, "called": 40, "text": 1000, "formula": 400}
_LONGEST_IN_A_TASK = 240
"""The task is never scrolled out of sight, so its words must fit."""
_MOST_CHECKS = 10
_OPTIONAL = ("formula", "done", "called")
_EQUALS = {
    "number": (float, "a number"),
    "vector": (tuple, "a list"),
    "truth": (bool, "true or false"),
}


def step_checks(scene: Scene) -> Checks:
    """The checks with which `read_record` refuses a part of a step that does not fit `scene`."""
    checker = _Checker(scene)
    return {
        Weights: checks_for(scene.dataset.all_samples(Identity()), scene.features)[Weights],
        StepRecord: checker.step,
        TaskRecord: checker.task,
        CheckRecord: checker.check,
        ShowRecord: checker.solution,
        MoveRecord: checker.move,
    }


def check_text(text: str, place: str) -> None:
    key = place.rpartition(".")[2]
    most = _LONGEST.get(key, _LONGEST_IN_A_TASK)
    require(text.strip() or key in _OPTIONAL, place, "must not be empty")
    require(len(text) <= most, place, f"has {len(text):,} characters, and the limit is {most:,}")


def check_task_can_be_done(slide: Slide, progress: Progress) -> None:
    """Refuse a task that is met before it is begun, or that its own Show me does not meet."""
    if not isinstance(task := slide.task, Task):
        return
    opening = state_of(slide)
    before = grade(task, slide.scene, with_results(opening, progress))
    require(not before.met, "task", f"is met before the student begins ({before.detail})")
    try:
        scene, head = solve(task.show, slide.scene, progress)
    except InputError as error:
        raise InputError(f"task.show cannot be done. {error}") from error
    after = grade(
        task, slide.scene, with_results(replace(opening, scene=scene, playhead=head), progress)
    )
    require(after.met, "task.show", f"does not meet the task ({after.detail})")


@dataclass(frozen=True)
class _Checker:
    scene: Scene

    def step(self, step: StepRecord, place: str) -> None:
        for key in ("title", "text", "formula"):
            check_text(getattr(step, key), key)
        self._samples([step.select], "select")
        can_pick = learner_of(self.scene.settings).can_pick
        require(step.tool != "pick" or can_pick, "tool", "can be pick only for a perceptron")

    def task(self, task: TaskRecord, place: str) -> None:
        for key in ("ask", "hint", "done"):
            check_text(getattr(task, key), f"{place}.{key}")
        count = len(task.checks)
        require(
            1 <= count <= _MOST_CHECKS, f"{place}.checks", f"must be 1 to {_MOST_CHECKS} checks"
        )
        self._samples(task.movable, f"{place}.movable")

    def check(self, check: CheckRecord, place: str) -> None:
        require(check.of in QUANTITIES, f"{place}.of", f"must be one of {', '.join(QUANTITIES)}")
        check_text(check.called, f"{place}.called")
        places = (check.sample is not None) + (check.point is not None)
        if check.of in OF_A_POINT:
            require(places <= 1, place, "must not have both a sample and a point")
        else:
            require(not places, place, f"reads {check.of}, which takes no sample or point")
        self._samples([check.sample], f"{place}.sample")
        self._point(check.point, f"{place}.point")
        self._condition(check, place)

    def solution(self, show: ShowRecord, place: str) -> None:
        self._point(show.probe, f"{place}.probe")
        self._samples(show.picks, f"{place}.picks")
        require(
            show.updates == "all" or show.updates >= 0, f"{place}.updates", "must be at least 0"
        )
        usable = show.beta is None or 0 < abs(show.beta) <= MAX_MAGNITUDE
        require(usable, f"{place}.beta", f"must be within ±{MAX_MAGNITUDE:g} and not 0")

    def move(self, move: MoveRecord, place: str) -> None:
        self._samples([move.sample], f"{place}.sample")
        check_point(move.to, self.scene.drawn, f"{place}.to")

    def _condition(self, check: CheckRecord, place: str) -> None:
        kind = QUANTITIES[check.of].kind
        bounded = check.at_least is not None or check.at_most is not None
        if check.equals is None:
            require(kind == "number", place, f"reads {check.of}, which needs equals")
            require(bounded, place, "needs equals, at_least or at_most")
            require(not check.within, f"{place}.within", "goes only with equals")
            return
        require(not bounded, place, "must have either equals or at_least and at_most")
        wanted, words = _EQUALS[kind]
        require(type(check.equals) is wanted, f"{place}.equals", f"must be {words}")
        require(check.within >= 0, f"{place}.within", "must not be negative")
        if isinstance(check.equals, tuple):
            self._point(check.equals, f"{place}.equals")

    def _samples(self, numbers: Iterable[int | None], place: str) -> None:
        last = len(self.scene.problem)
        for number in numbers:
            known = number is None or 1 <= number <= last
            require(known, place, f"names sample {number}, but they run from 1 to {last}")

    def _point(self, values: tuple[float, ...] | None, place: str) -> None:
        if values is not None:
            check_point(values, self.scene.problem, place)
