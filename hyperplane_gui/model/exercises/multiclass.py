"""One update of the perceptron with three classes."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from random import Random

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.exercises.exact import (
    Exact,
    grid,
    pick,
    pick_several,
    score,
    score_working,
    written,
)
from hyperplane_gui.model.exercises.exercise import Diagram, Exercise, Part, Point, Slip, Staging

_CLASSES = ("A", "B", "C")


def multiclass(rng: Random) -> Exercise:
    while True:
        rows = [(*w, pick(rng, range(-2, 3))) for w in pick_several(rng, grid(3), len(_CLASSES))]
        x = pick(rng, [x for x in grid(3) if all(x)])
        scores = [score(row, x) for row in rows]
        # The arrows' tips and the sample are kept apart, to leave room for their names.
        pairs = combinations([x, *(row[:2] for row in rows)], 2)
        apart = all(max(abs(p[0] - q[0]), abs(p[1] - q[1])) > 1 for p, q in pairs)
        if apart and len(set(scores)) == len(scores):
            break
    winner = scores.index(max(scores))
    true, idle = pick_several(rng, (k for k in range(len(rows)) if k != winner), 2)

    def after(moves: Mapping[int, int], bias: int = 1) -> list[Exact]:
        return [
            value + moves.get(k, 0) * step
            for k, row in enumerate(rows)
            for value, step in zip(row, (*x, bias), strict=True)
        ]

    flat = after({true: 1, winner: -1})
    new = [tuple(flat[start : start + 3]) for start in range(0, len(flat), 3)]
    sample = Point(x, true, "x")

    def diagram(each: list[tuple[Exact, ...]], caption: str) -> Diagram:
        return Diagram(
            Box(-7, 7, -7, 7),
            (sample, *(Point(w[:2], name=name) for name, w in zip(_CLASSES, each, strict=True))),
            arrows=tuple(w[:2] for w in each),
            classes=_CLASSES,
            caption=caption,
        )

    moved = tuple((rows[k][:2], new[k][:2]) for k in (true, winner))
    return Exercise(
        title="Multiclass update",
        given=(
            *(
                f"{c}:  (w₁, w₂, b) = {written(*row)}"
                for c, row in zip(_CLASSES, rows, strict=True)
            ),
            f"x = {written(*x)},  of class {_CLASSES[true]}",
        ),
        question="Each class has its own weights, and the greatest score wins. The multiclass "
        "perceptron, with η = 1, looks at this sample. What are the weights of A, B and C "
        "afterwards?",
        rule="Tie rule: of equal scores, the first in the alphabet wins.",
        diagram=diagram(list(rows), "arrows: each w"),
        parts=tuple(Part(c, row, (f"w{c}",)) for c, row in zip(_CLASSES, new, strict=True)),
        slips=(
            Slip("make no update, though the sample is a mistake", after({})),
            Slip("update only the true class", after({true: 1})),
            Slip("update only the predicted class", after({winner: -1})),
            Slip("subtract from both other classes", after({true: 1, winner: -1, idle: -1})),
            Slip("subtract from a class that did not win", after({true: 1, idle: -1})),
            Slip(
                "add to the winner, and subtract from the true class", after({true: -1, winner: 1})
            ),
            Slip("do not update b", after({true: 1, winner: -1}, bias=0)),
        ),
        formula=r"(w, b)_{\text{true}} + (x, 1), \quad (w, b)_{\text{winner}} - (x, 1)",
        working=(
            *(f"{c}:  s = {score_working(row, x)}" for c, row in zip(_CLASSES, rows, strict=True)),
            f"{_CLASSES[winner]} wins, but x is of class {_CLASSES[true]}: a mistake. "
            f"{_CLASSES[idle]} stays as it is.",
            *(
                f"{_CLASSES[k]} ← {written(*rows[k])} {sign} {written(*x, 1)} = {written(*new[k])}"
                for k, sign in ((true, "+"), (winner, "−"))
            ),
        ),
        solved=replace(diagram(new, "arrows: new w; dots: its move"), segments=moved),
        staging=Staging((sample,), after({}), updates=1),
    )
