"""Whether a task is met, and the scene that meets it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.learners.runs import replay
from hyperplane_gui.maths.notation import number, vector
from hyperplane_gui.model import edits
from hyperplane_gui.model.lessons.quantities import Value, title_of, value_of
from hyperplane_gui.model.lessons.task import Check, Hold, Solution, Task
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State

_ROUNDING = 1e-9
"""The slack in every comparison, so that 0.1 + 0.2 equals 0.3."""


class TaskStatus(NamedTuple):
    met: bool
    detail: str
    """Why the task is not met. Once the task is met, the value of its first check."""
    invalid: bool = False
    """Whether the student has changed something that the task requires to stay as it was."""


class Solved(NamedTuple):
    scene: Scene
    playhead: Playhead | None


def grade(task: Task, start: Scene, state: State) -> TaskStatus:
    if change := _unwanted_change(task, start, state):
        return TaskStatus(False, change, invalid=True)
    for check in task.checks:
        value = value_of(check, state)
        if not _holds(check, value):
            return TaskStatus(False, _reading(check, value))
    return TaskStatus(True, _reading(task.checks[0], value_of(task.checks[0], state)))


def solve(show: Solution, start: Scene, progress: Progress = no_progress) -> Solved:
    scene = replace(start, probe=show.probe or start.probe, platt=show.platt or start.platt)
    if show.settings:
        scene = edits.set_weights(
            edits.set_settings(scene, **dict(show.settings)), scene.all_weights
        )
    for move in show.moves:
        scene = edits.move_sample(scene, move.sample - 1, np.array(move.to))
    scene = edits.set_weights(scene, show.weights or scene.all_weights)
    scene = edits.set_beta(scene, show.beta) if show.beta else scene
    if not show.trains:
        return Solved(scene, None)
    picks = [pick - 1 for pick in show.picks]
    goal = None if show.updates == "all" else max(show.updates, len(picks))
    run = replay(scene.all_samples, scene.settings, scene.all_weights, picks, goal, progress)
    head = Playhead.at_end(run) if goal is None else Playhead(run, min(goal, run.updates))
    return Solved(edits.set_weights(scene, head.weights), head)


def _holds(check: Check, value: Value) -> bool:
    if value is None:
        return False
    if check.equals is not None:
        miss = np.linalg.norm(np.subtract(value, check.equals, dtype=float))
        return bool(miss <= check.within + _ROUNDING)
    low = -np.inf if check.at_least is None else check.at_least
    high = np.inf if check.at_most is None else check.at_most
    return bool(low - _ROUNDING <= value <= high + _ROUNDING)


def _reading(check: Check, value: Value) -> str:
    if value is None:
        text = "–"
    elif isinstance(value, bool):
        text = "yes" if value else "no"
    else:
        text = vector(value, 3) if isinstance(value, np.ndarray) else number(value, 3)
    return f"{title_of(check)}: {text}"


def _same_line(start: Scene, state: State) -> bool:
    old, new = start.weights, state.scene.weights
    if not (old.norm and new.norm):
        return False
    return any(np.allclose(old.vector / old.norm, sign * new.vector / new.norm) for sign in (1, -1))


_HOLDS: dict[Hold, tuple[str, Callable[[Scene, State], bool]]] = {
    "w": ("w has changed", lambda start, s: np.allclose(s.scene.weights.w, start.weights.w)),
    "b": ("b has changed", lambda start, s: s.scene.weights.b == start.weights.b),
    "line": ("The line has moved", _same_line),
    "start": (
        "The weights were moved",
        lambda start, s: (
            (s.playhead.run.start if s.playhead else s.scene.all_weights) == start.all_weights
        ),
    ),
}


def _unwanted_change(task: Task, start: Scene, state: State) -> str | None:
    old, new = start.inputs, state.scene.inputs
    if new is not old and state.scene.dataset is not start.dataset:
        if new.x.shape != old.x.shape or (state.scene.dataset.labels != start.dataset.labels).any():
            return "The samples have changed"
        moved = set((np.flatnonzero((new.x != old.x).any(axis=1)) + 1).tolist()) - task.movable
        if moved:
            return f"Sample {min(moved)} has moved"
    adjusted = {name: getattr(state.scene.settings, name) for name in task.adjustable}
    if state.scene.settings != replace(start.settings, **adjusted):
        return "The settings have changed"
    broken = (
        text
        for hold, (text, kept) in _HOLDS.items()
        if hold in task.hold and not kept(start, state)
    )
    return next(broken, None)
