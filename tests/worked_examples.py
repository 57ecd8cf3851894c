"""The Data menu's worked examples, and more whose answers are known."""

from dataclasses import replace
from functools import partial

from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.datasets.presets import PRESETS, worked_example

_ZERO = Settings(start="zero", ties="mistake")
_FOUR_POINTS = [(2, 2), (1, -2), (-2, 2), (-1, 1)], "-+-+"
_CASES = {
    "Three points, 0 predicts +1": ([(3, 3), (4, 3), (1, 1)], "++-", Settings(start="zero")),
    "Four points, 0 predicts +1": (*_FOUR_POINTS, replace(_ZERO, ties="positive")),
    "Four points, 0 is a mistake": (*_FOUR_POINTS, _ZERO),
    "Four points, 0 predicts −1": (*_FOUR_POINTS, replace(_ZERO, ties="negative")),
    "AND with η = 0.1": ([(0, 0), (0, 1), (1, 0), (1, 1)], "---+", replace(_ZERO, rate=0.1)),
    "Two points on a ray": ([(1, 1), (2, 2)], "-+", _ZERO),
    "10 against 11": ([(10,), (11,)], "-+", _ZERO),
    "10 against 12": ([(10,), (12,)], "+-", _ZERO),
    "A vertical widest margin": (
        [(0, 0), (0, 1), (2, 0), (2, 1)],
        "--++",
        Settings(learner="svm", start="zero"),
    ),
}

WORKED = PRESETS | {title: partial(worked_example, title, *case) for title, case in _CASES.items()}
