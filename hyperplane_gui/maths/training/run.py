"""The record of a training run: what the window, the command line and Python all read."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights, scores
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.training.settings import DEFAULT_RATE, Settings

Outcome = Literal["converged", "limit", "cycle", "diverged"]

MAX_BYTES = 256_000_000
"""A run whose history outgrows this ends as `limit`, whatever passes it has left."""


class Step(NamedTuple):
    """One update. `sample` counts from 0, and is None where all the samples act together."""

    number: int
    pass_number: int
    sample: int | None
    score: float | None
    before: Weights
    after: Weights


class Visit(NamedTuple):
    """One look at a sample. `updates` is how many have been made once it is over."""

    sample: int | None
    pass_number: int
    score: float | None
    updates: int
    updated: bool


class SupportVectors(NamedTuple):
    """The samples on an SVM's margin, or inside it if the margin is `soft`."""

    rows: Ints
    soft: bool


@dataclass(frozen=True, eq=False, repr=False)
class Run(ABC):
    """A run so far. It never changes: training further makes a new one that shares its history.

    A learner keeps any results of its own in a subclass. The panes ask every run for `counts`,
    `pocket`, `average` and `support_vectors`, which are None unless its learner has them.
    """

    samples: Samples
    settings: Settings
    start: Weights
    outcome: Outcome | None = None
    """None while unfinished."""
    picks: tuple[int, ...] = ()
    """The samples of the first updates, up to the last one that the user chose."""
    repeats: int | None = None
    """In a cycle, the earlier update whose weights have come back."""

    @property
    @abstractmethod
    def updates(self) -> int: ...

    @property
    @abstractmethod
    def visits(self) -> int:
        """How many visits are known so far."""

    @property
    @abstractmethod
    def pass_length(self) -> int:
        """How many visits make a pass."""

    @abstractmethod
    def path(self, indices: Ints) -> Floats:
        """(w, b) after each of these numbers of updates, (k, n + 1)."""

    @abstractmethod
    def step(self, k: int) -> Step:
        """Update k, from 1."""

    @abstractmethod
    def visit(self, v: int) -> Visit:
        """Visit v, from 1."""

    @abstractmethod
    def visit_of(self, k: int) -> int:
        """The visit at which update k happened. 0 for the start."""

    def steps(self) -> Iterator[Step]:
        return map(self.step, range(1, self.updates + 1))

    def score_after(self, step: Step) -> float:
        """The new score of the one sample that `step` was made on."""
        return float(scores(self.samples.at(np.array([step.sample])), step.after)[0])

    def counts(self, k: int) -> Ints | None:
        """The dual αᵢ: how many of the first k updates were on sample i, (m,)."""
        return None

    def pocket(self, k: int) -> Weights | None:
        """The pocket's best weights after k updates."""
        return None

    def average(self, k: int) -> Weights | None:
        """The averaged perceptron's mean weights, as far as update k."""
        return None

    def support_vectors(self, k: int) -> SupportVectors | None:
        """The samples that the weights after k updates rest on."""
        return None

    def first_passed_tie(self, done: int, until: int) -> Visit | None:
        """The first of visits done + 1 to `until` at which the tie rule let a score of 0 pass.

        Only a perceptron of two classes looks for one.
        """
        return None

    @property
    def given_rows(self) -> tuple[Weights, ...]:
        """If it is someone's own path, its start and the weights after each update."""
        return ()

    @property
    def first_difference(self) -> int | None:
        """If it is someone's own path, the first of its updates that is not the textbook's."""
        return None

    @property
    def obeys_learner(self) -> bool:
        """Whether each update is known to be the one that its learner makes."""
        return True

    def at(self, k: int) -> Weights:
        """The weights after k updates."""
        return Weights.from_vector(self.path(np.array([k]))[0]) if k else self.start

    def pass_of(self, v: int) -> int:
        """The pass that visit v belongs to."""
        return -(-v // self.pass_length)

    def pass_end(self, p: int) -> int:
        """The last known visit of pass p."""
        return min(p * self.pass_length, self.visits)

    @property
    def passes(self) -> int:
        """How many passes were begun, the one that found no mistake included."""
        return self.pass_of(self.visits)

    @cached_property
    def weights(self) -> Weights:
        """The answer: the pocket's best, or else the last weights."""
        return self.pocket(self.updates) or self.at(self.updates)

    @property
    def w(self) -> Floats:
        return self.weights.w

    @property
    def b(self) -> float:
        return self.weights.b

    @property
    def rate(self) -> float:
        """The η in force."""
        return self.settings.rate or DEFAULT_RATE

    @property
    def alpha(self) -> Floats | None:
        """Each sample's αᵢ in the answer Σ αᵢyᵢxᵢ, (m,). None unless it solves for them."""
        return None

    @property
    def objective(self) -> float | None:
        """What the learner minimises, at its answer. None if it minimises nothing."""
        return None

    @property
    def has_mistake_bound(self) -> bool:
        """Whether Novikoff's bound applies: to updates on one sample, from zero to a solution."""
        return False

    @cached_property
    def mistakes(self) -> int:
        return self.assess(self.weights).mistakes

    def assess(self, weights: Weights) -> Assessment:
        return Assessment(self.samples, weights, self.settings.ties)

    def __repr__(self) -> str:
        answer = (
            f"kernel={self.settings.kernel!r}" if self.settings.kernel else f"w={self.w.tolist()}"
        )
        return (
            f"Run(outcome={self.outcome!r}, updates={self.updates}, passes={self.passes}, "
            f"{answer}, b={np.asarray(self.b).tolist()})"
        )


def require_between(first: int, last: int, noun: str, *numbers: int) -> None:
    for number in numbers:
        if not first <= number <= last:
            raise IndexError(f"{noun} {number} is not between {first} and {last}")
