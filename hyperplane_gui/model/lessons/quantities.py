"""The quantities that a check can read. Each is cheap enough for every frame of a drag."""

import math
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.calibration import log_loss
from hyperplane_gui.maths.classifier.hyperplane import project, score
from hyperplane_gui.maths.learners import loss_of
from hyperplane_gui.maths.notation import vector
from hyperplane_gui.model.lessons.task import Check
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.street import fitted_run, objective_of

Value = bool | float | Floats | None
"""None is undefined or not yet known, and meets no check."""


class Quantity(NamedTuple):
    title: str
    read: Callable[..., Value]
    kind: Literal["number", "vector", "truth"] = "number"


def _assessed(figure: str) -> Callable[[State], Any]:
    return lambda state: getattr(state.scene_assessment, figure)


def _separability(figure: str) -> Callable[[State], Any]:
    return lambda state: getattr(state.results.separability, figure, None)


def _projected(part: str) -> Callable[[Scene, Floats], Any]:
    return lambda scene, x: getattr(project(x, scene.weights), part, None)


def _log_loss(state: State) -> float | None:
    scene = state.scene
    return log_loss(state.scene_assessment.scores, scene.problem.y, scene.platt)


def _picks(state: State) -> int:
    head = state.playhead
    return min(len(head.run.picks), head.update) if head else 0


def _probability(scene: Scene, x: Floats) -> float:
    return float(scene.platt.probability(np.array(score(x, scene.weights))))


def _angle(scene: Scene, x: Floats) -> float | None:
    lengths = scene.weights.norm * math.hypot(*x)
    if not lengths:
        return None
    return math.degrees(math.acos(np.clip(scene.weights.w @ x / lengths, -1, 1)))


def _objective(state: State) -> float:
    return loss_of(state.scene.settings).of(state.scene_assessment)


def _diverged(state: State) -> bool:
    head = state.playhead
    return bool(head and head.at_verdict and head.run.outcome == "diverged")


def _support_vectors(state: State) -> int | None:
    run = fitted_run(state)
    return None if run is None or run.alpha is None else int(np.count_nonzero(run.alpha))


OF_THE_STATE = {
    "w": Quantity("w", lambda s: s.scene.weights.w, "vector"),
    "b": Quantity("b", lambda s: s.scene.weights.b),
    "norm": Quantity("‖w‖", _assessed("norm")),
    "mistakes": Quantity("Mistakes", _assessed("mistakes")),
    "held_out_mistakes": Quantity(
        "Held-out mistakes", lambda s: s.held_out and s.held_out.scene_assessment.mistakes
    ),
    "functional_margin": Quantity("Functional margin", _assessed("functional_margin")),
    "geometric_margin": Quantity("Geometric margin", _assessed("geometric_margin")),
    "unsigned_margin": Quantity("Unsigned margin", _assessed("unsigned_margin")),
    "distance_sum": Quantity("Σ distance of mistakes", _assessed("mistake_distance_sum")),
    "perceptron_loss": Quantity("Perceptron loss", _assessed("perceptron_loss")),
    "log_loss": Quantity("Log loss", _log_loss),
    "objective": Quantity("Objective", _objective),
    "zero_weights": Quantity("Weights at 0", lambda s: s.scene.weights.values[:-1].count(0)),
    "diverged": Quantity("Diverged", _diverged, "truth"),
    "street_width": Quantity("Street width", _assessed("street_width")),
    "slack": Quantity("Slack Σξ", lambda s: objective_of(s).slack),
    "svm_objective": Quantity("Objective", lambda s: objective_of(s).total),
    "support_vectors": Quantity("Support vectors", _support_vectors),
    "edges": Quantity("Edges of the region", lambda s: len(s.slice.bounding)),
    "separable": Quantity("Separable", _separability("separable"), "truth"),
    "widest_margin": Quantity("Widest margin", _separability("max_margin")),
    "mistake_bound": Quantity("Bound (R/γ)²", _separability("mistake_bound")),
    "updates": Quantity("Updates", lambda s: s.playhead.update if s.playhead else 0),
    "picks": Quantity("Updates that you picked", _picks),
    "finished": Quantity(
        "Run ended", lambda s: bool(s.playhead and s.playhead.at_verdict), "truth"
    ),
}

OF_A_POINT = {
    "position": Quantity("Position of {}", lambda scene, x: x, "vector"),
    "x1": Quantity("x₁ of {}", lambda scene, x: float(x[0])),
    "score": Quantity("Score of {}", lambda scene, x: score(x, scene.weights)),
    "alpha": Quantity("α of {}", _projected("alpha")),
    "foot": Quantity("Foot of {}", _projected("foot"), "vector"),
    "distance": Quantity("Distance of {}", _projected("distance")),
    "probability": Quantity("P(+1) of {}", _probability),
    "angle": Quantity("Degrees from w to {}", _angle),
}

QUANTITIES = OF_THE_STATE | OF_A_POINT


def value_of(check: Check, state: State) -> Value:
    if check.of in OF_THE_STATE:
        return OF_THE_STATE[check.of].read(state)
    scene = state.scene
    x = scene.problem.x[check.sample - 1] if check.sample else check.point or scene.probe
    return None if x is None else OF_A_POINT[check.of].read(scene, np.asarray(x))


def title_of(check: Check) -> str:
    where = vector(check.point) if check.point else "the probe"
    where = f"sample {check.sample}" if check.sample else where
    return check.called or QUANTITIES[check.of].title.format(where)
