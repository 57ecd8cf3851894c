"""A whole run of the perceptron, short enough to do by hand."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from hyperplane_gui.maths.classifier.hyperplane import Ties
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.notation import label
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.exercises.exact import Exact, grid, pick_several, score, written
from hyperplane_gui.model.exercises.exercise import (
    Diagram,
    Exercise,
    Part,
    Point,
    Slip,
    Staging,
    listed,
    numbered,
    weighted,
)

TIE_RULES: dict[Ties, str] = {
    "positive": "a score of exactly 0 predicts +1",
    "mistake": "a score of exactly 0 is always a mistake",
    "negative": "a score of exactly 0 predicts −1",
}
_LABELS = (1, 1, -1, -1)
_PASSES = 3
"""Every run has this many, the last with no mistake, so that all students have the same work."""
_UPDATES = range(3, 6)
_MOST_PASSES_OF_A_SLIP = 12
_HEADINGS = ("pass", "sample", "y", "score", "mistake?", "w after", "b after")


class _Visit(NamedTuple):
    sample: Point
    score: Exact
    wrong: bool
    weights: tuple[Exact, ...]
    """After it."""


def _run(samples: Sequence[Point], ties: Ties, passes: int) -> list[_Visit]:
    """Up to the end of the first pass with no mistake, or of this many `passes`."""
    weights: tuple[Exact, ...] = (0, 0, 0)
    visits = []
    for _ in range(passes):
        for sample in samples:
            s, y = score(weights, sample.at), sample.y
            wrong = y * s < 0 if s else ties != ("positive" if y > 0 else "negative")
            if wrong:
                weights = tuple(w + y * x for w, x in zip(weights, (*sample.at, 1), strict=True))
            visits.append(_Visit(sample, s, wrong, weights))
        if _settled(visits):
            break
    return visits


def _settled(visits: Sequence[_Visit]) -> bool:
    return not any(visit.wrong for visit in visits[-len(_LABELS) :])


def _outcome(visits: Sequence[_Visit]) -> tuple[Exact, ...]:
    return (*visits[-1].weights, sum(visit.wrong for visit in visits))


def _suits(visits: Sequence[_Visit]) -> bool:
    """It also ends with no sample on the line."""
    return (
        len(visits) == _PASSES * len(_LABELS)
        and _settled(visits)
        and _outcome(visits)[-1] in _UPDATES
        and all(visit.score for visit in visits[-len(_LABELS) :])
    )


def trace(rng: Random, ties: Ties = "positive") -> Exercise:
    while True:
        xs = pick_several(rng, grid(3), len(_LABELS))
        samples = numbered(xs, pick_several(rng, _LABELS, len(_LABELS)))
        if _suits(visits := _run(samples, ties, _PASSES)):
            break
    end, updated = visits[-1].weights, [visit.sample.name for visit in visits if visit.wrong]
    others = {rule: _run(samples, key, _MOST_PASSES_OF_A_SLIP) for key, rule in TIE_RULES.items()}
    drawn = Diagram(Box(-4, 4, -4, 4), samples)
    return Exercise(
        title="Perceptron trace",
        given=listed(samples),
        question="Run the perceptron from w = (0, 0), b = 0, with η = 1. Visit the samples in "
        "order, going on to the next after an update, until a whole pass has no mistake. "
        "What are w, b and the number of updates?",
        rule=f"Tie rule: {TIE_RULES[ties]}.",
        diagram=drawn,
        parts=(*weighted(*end), Part("updates", (len(updated),), ("k", "n", "mistakes"))),
        slips=(
            Slip("stop after the first pass", _outcome(visits[: len(samples)])),
            Slip("count visits, and not updates", (*end, len(visits))),
            *(
                Slip(f"use another tie rule: that {rule}", _outcome(run))
                for rule, run in others.items()
                if _settled(run)
            ),
        ),
        formula=r"w \leftarrow w + y x, \quad b \leftarrow b + y",
        working=(
            f"The mistakes are on samples {', '.join(updated)}. Each adds y·x to w, and y to b.",
            f"Pass {_PASSES} has no mistake, so the run ends.",
        ),
        table=(_HEADINGS, *(_row(index // len(samples) + 1, v) for index, v in enumerate(visits))),
        table_lines=tuple(
            f"Sample {v.sample.name} scores {written(v.score)}: "
            f"w = {written(*v.weights[:2])}, b = {written(v.weights[2])}"
            for v in visits
            if v.wrong
        ),
        solved=replace(drawn, boundary=end),
        staging=Staging(
            samples, (0, 0, 0), Settings(start="zero", rate=1.0, ties=ties), len(updated)
        ),
    )


def _row(pass_number: int, visit: _Visit) -> tuple[str, ...]:
    return (
        str(pass_number),
        visit.sample.name,
        label(visit.sample.y),
        written(visit.score),
        "yes" if visit.wrong else "no",
        written(*visit.weights[:2]),
        written(visit.weights[2]),
    )
