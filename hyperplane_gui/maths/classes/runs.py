"""The runs of learners that train all the classes together."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classes.loop import LOOP
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.weights import rows_of
from hyperplane_gui.maths.classifier.hyperplane import Ties, Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.training.arithmetic import Arithmetic
from hyperplane_gui.maths.training.online_run import OnlineRun
from hyperplane_gui.maths.training.run import Run, Step
from hyperplane_gui.maths.training.settings import Settings


@dataclass(frozen=True, eq=False, repr=False)
class ClassRun(Run):
    """Its weights are stacked, and `w` and `b` have a row for each class."""

    samples: ClassSamples

    @property
    def w(self) -> Floats:
        return self.rows(self.weights)[:, :-1]

    @property
    def b(self) -> Floats:  # type: ignore[override]
        return self.rows(self.weights)[:, -1]

    def rows(self, weights: Weights) -> Floats:
        return rows_of(weights, len(self.samples.classes))

    def assess(self, weights: Weights) -> ClassAssessment:
        return ClassAssessment(self.samples, weights, self.settings.ties)

    def assess_sample(self, sample: int, weights: Weights) -> ClassAssessment:
        return ClassAssessment(self.samples.at(np.array([sample])), weights, self.settings.ties)

    def moved(self, step: Step) -> dict[int, str]:
        """The classes that an update on one sample moves, each with what it adds to that row."""
        return {}


@dataclass(frozen=True, eq=False)
class JointArithmetic(Arithmetic):
    """The weights are stacked, and an entry of the log is sample · K + rival."""

    loop = LOOP

    samples: ClassSamples

    @property
    def labels(self) -> Ints:
        return self.samples.labels

    def entries(self, scaled: Floats, rows: Ints) -> Ints:
        entries = rows * len(self.samples.classes)
        for i in range(len(rows)):
            entries[i] += self._assess(scaled, rows[i], "mistake").rivals[0]
            scaled = self.walk(scaled, entries[i : i + 1])[1]
        return entries

    def samples_of(self, entries: Ints) -> Ints:
        return entries // len(self.samples.classes)

    def increments(self, entries: Ints) -> Floats:
        rows, rivals = np.divmod(entries, len(self.samples.classes))
        x = np.column_stack([self.samples.x[rows], np.full(len(rows), self.bias)])
        leads = self.samples.lead_vectors(rows, rivals, self._whole(x * self.gain))
        return leads.reshape(len(rows), len(self.samples.classes) * x.shape[1])

    def scores(self, scaled: Floats, rows: Ints) -> Floats:
        """The lead of each of `rows` (k,) under its own scaled weights."""
        pairs = zip(scaled, rows, strict=True)
        return np.array([self._assess(w, row, "mistake").scores[0] for w, row in pairs])

    def are_mistakes(self, scaled: Floats, rows: Ints, ties: Ties) -> Bools:
        pairs = zip(scaled, rows, strict=True)
        return np.array([self._assess(w, row, ties).wrong[0] for w, row in pairs])

    def _assess(self, scaled: Floats, row: int, ties: Ties) -> ClassAssessment:
        weights = Weights.from_vector(scaled / self.scale)
        return ClassAssessment(self.samples.at(np.array([row])), weights, ties)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class JointRun(ClassRun, OnlineRun):
    """The multiclass perceptron's. The score of a step or a visit is the sample's lead."""

    @classmethod
    def begin(cls, samples: Samples, settings: Settings, start: Weights) -> Self:
        arithmetic = cache(lambda: JointArithmetic.of(samples, settings, start))
        return replace(super().begin(samples, settings, start), arithmetic=arithmetic)

    @property
    def has_mistake_bound(self) -> bool:
        return False

    def counts(self, k: int) -> None:  # type: ignore[override]
        return None

    def score_after(self, step: Step) -> float:
        return float(self.assess_sample(step.sample or 0, step.after).scores[0])

    def rival(self, step: Step) -> int:
        entry = self.log.entries(step.number - 1, step.number)[0]
        return int(entry) % len(self.samples.classes)

    def moved(self, step: Step) -> dict[int, str]:
        return {int(self.samples.labels[step.sample]): "+η·x", self.rival(step): "−η·x"}
