"""Which exercises each student gets as homework."""

from dataclasses import dataclass
from numbers import Integral
from random import Random
from typing import Literal, get_args

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.hyperplane import Ties
from hyperplane_gui.model.exercises.exercise import Exercise
from hyperplane_gui.model.exercises.lift import lift
from hyperplane_gui.model.exercises.line import distance, foot
from hyperplane_gui.model.exercises.multiclass import multiclass
from hyperplane_gui.model.exercises.trace import trace
from hyperplane_gui.model.exercises.widest import widest

Paper = Literal["a4", "letter"]

FILES = ("sheets.pdf", "solutions.pdf", "key.csv")
MOST_SHEETS = 2000
LAST_SEED = 999_999_999


@dataclass(frozen=True)
class Homework:
    sheets: int = 30
    seed: int = 1
    ties: Ties = "positive"
    paper: Paper = "a4"

    def check(self) -> None:
        for name, least, most in ("sheets", 1, MOST_SHEETS), ("seed", 0, LAST_SEED):
            value = getattr(self, name)
            if not (isinstance(value, Integral) and least <= int(value) <= most):
                raise InputError(
                    f"{name} must be a whole number from {least} to {most:,}: not {value!r}."
                )
        for name, known in ("ties", get_args(Ties)), ("paper", get_args(Paper)):
            if (value := getattr(self, name)) not in known:
                raise InputError(f"{name} must be one of {', '.join(known)}: not {value!r}.")

    def sheet(self, number: int) -> tuple[Exercise, ...]:
        """Each exercise of each sheet has a generator of its own, so none depends on another."""

        def rng(place: int) -> Random:
            return Random((int(self.seed) << 32) + (number << 8) + place)

        return (
            distance(rng(1)),
            foot(rng(2)),
            trace(rng(3), self.ties),
            widest(rng(4)),
            lift(rng(5)),
            multiclass(rng(6)),
        )
