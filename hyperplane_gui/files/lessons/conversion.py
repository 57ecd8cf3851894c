"""From the records of a lesson file to the model's classes."""

from dataclasses import replace

from hyperplane_gui.files.lessons.schema import CheckRecord, ShowRecord, StepRecord, TaskRecord
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.lessons.task import Check, Move, Solution, Task


def with_step(slide: Slide, record: StepRecord) -> Slide:
    """`slide`, which has the step's scene and display, with the rest of the step."""
    return replace(
        slide,
        tool=record.tool,
        selected=None if record.select is None else record.select - 1,
        title=record.title,
        text=record.text,
        formula=record.formula,
        controls=(record.panel,) if record.panel else (),
        task=_task_from(record.task) if record.task else None,
    )


def _task_from(record: TaskRecord) -> Task:
    return Task(
        ask=record.ask,
        hint=record.hint,
        checks=tuple(map(_check_from, record.checks)),
        show=_solution_from(record.show),
        done=record.done,
        hold=record.hold,
        movable=record.movable,
        adjustable=record.adjustable,
    )


def _check_from(record: CheckRecord) -> Check:
    return Check(
        of=record.of,
        equals=record.equals,
        within=record.within,
        at_least=record.at_least,
        at_most=record.at_most,
        sample=record.sample,
        point=record.point,
        called=record.called,
    )


def _solution_from(record: ShowRecord) -> Solution:
    given = vars(record.settings) if record.settings else {}
    return Solution(
        settings=tuple((name, value) for name, value in given.items() if value is not None),
        moves=tuple(Move(move.sample, move.to) for move in record.moves),
        probe=record.probe,
        platt=Platt(record.platt.A, record.platt.B) if record.platt else None,
        weights=record.weights,
        beta=record.beta,
        picks=record.picks,
        updates=record.updates,
    )
