"""Any learner on several classes: each class is trained against all the others."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from hyperplane_gui.errors import Progress, stage
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classes.constant_scores import constant_sentences, with_largest_first
from hyperplane_gui.maths.classes.runs import ClassRun
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.weights import stacked, unstacked
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import learner_of, runs
from hyperplane_gui.maths.learners.captions import Caption, mistakes_phrase
from hyperplane_gui.maths.learners.learner import Learner, Loss
from hyperplane_gui.maths.notation import count
from hyperplane_gui.maths.training.run import Outcome, Run, Step, Visit, require_between
from hyperplane_gui.maths.training.settings import Settings

_WORST_FIRST: tuple[Outcome, ...] = ("diverged", "limit", "cycle", "converged")
_ENDINGS: dict[Outcome, str] = {
    "converged": "Converged",
    "limit": "Stopped without converging",
    "cycle": "In a cycle",
    "diverged": "Diverged",
}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RestRun(ClassRun):
    """A run for each class. They take turns to make an update, and drop out as they end."""

    parts: tuple[Run, ...]

    @cached_property
    def _lengths(self) -> Ints:
        """How many of each class's updates have a known place among the turns."""
        rounds = [part.updates for part in self.parts if part.outcome is None]
        lengths = np.array([part.updates for part in self.parts], dtype=np.int64)
        return np.minimum(lengths, min(rounds)) if rounds else lengths

    @cached_property
    def updates(self) -> int:
        return int(self._lengths.sum())

    @property
    def visits(self) -> int:
        return self.updates

    @property
    def pass_length(self) -> int:
        return 1

    @property
    def passes(self) -> int:
        return max(part.passes for part in self.parts)

    @property
    def rate(self) -> float:
        return self.parts[0].rate

    @cached_property
    def weights(self) -> Weights:
        return stacked(part.weights for part in self.parts)

    @property
    def objective(self) -> float | None:
        each = [part.objective for part in self.parts if part.objective is not None]
        return sum(each) if each else None

    def _done(self, indices: Ints) -> Ints:
        """How many updates each class has made after these numbers of turns, (k, K)."""
        lengths = self._lengths
        ends = np.unique(np.append(lengths, 0))
        turns = np.minimum(lengths, ends[:, None]).sum(axis=1)
        stage = np.searchsorted(turns, indices, side="right") - 1
        active = lengths > ends[stage, None]
        rounds, extra = np.divmod(indices - turns[stage], np.maximum(active.sum(axis=1), 1))
        done: Ints = np.minimum(lengths, (ends[stage] + rounds)[:, None])
        done += active & (active.cumsum(axis=1) <= extra[:, None])
        return done

    def path(self, indices: Ints) -> Floats:
        indices = np.asarray(indices, dtype=np.int64)
        require_between(0, self.updates, "update", indices.min(initial=0), indices.max(initial=0))
        done = self._done(indices).T
        return np.hstack([part.path(k) for part, k in zip(self.parts, done, strict=True)])

    def turn(self, k: int) -> tuple[int, Step]:
        """The class that makes update k, and that update in its own run."""
        require_between(1, self.updates, "update", k)
        before, after = self._done(np.array([k - 1, k]))
        whose = int((after - before).argmax())
        return whose, self.parts[whose].step(int(after[whose]))

    def step(self, k: int) -> Step:
        return self.turn(k)[1]._replace(number=k, before=self.at(k - 1), after=self.at(k))

    def score_after(self, step: Step) -> float:
        whose, own = self.turn(step.number)
        return self.parts[whose].score_after(own)

    def moved(self, step: Step) -> dict[int, str]:
        whose, own = self.turn(step.number)
        if own.sample is None or not _binary(self).mistake_driven:
            return {whose: ""}
        return {whose: "+η·x" if self.samples.labels[own.sample] == whose else "−η·x"}

    def visit(self, v: int) -> Visit:
        own = self.turn(v)[1]
        return Visit(own.sample, v, own.score, v, True)

    def visit_of(self, k: int) -> int:
        return k


def _binary(run: RestRun) -> Learner[Any]:
    return learner_of(run.parts[0].settings)


def _begin(samples: Samples, settings: Settings, start: Weights) -> RestRun:
    assert isinstance(samples, ClassSamples)
    starts = unstacked(start, len(samples.classes))
    binary = replace(settings, multiclass=None, start="screen")
    parts = [runs.begin(samples.against_rest(k), binary, own) for k, own in enumerate(starts)]
    return RestRun(samples, settings, start, parts=tuple(parts))


def _extend(run: RestRun, updates: float, progress: Progress) -> RestRun:
    goal, classes = None if updates == np.inf else int(updates), len(run.parts)
    parts = tuple(
        runs.extend(part, goal, stage(progress, k / classes, (k + 1) / classes))
        for k, part in enumerate(run.parts)
    )
    outcomes = {part.outcome for part in parts}
    outcome = None if None in outcomes else next(one for one in _WORST_FIRST if one in outcomes)
    if outcome and _binary(run).direct:
        parts = with_largest_first(run.samples, parts)
    return replace(run, parts=parts, outcome=outcome)


def _update_caption(run: RestRun, step: Step) -> Caption:
    whose, own = run.turn(step.number)
    caption = _binary(run).update_caption(run.parts[whose], own)
    name = run.samples.titles[whose]
    return Caption(f"{name} against the rest. {caption.headline}", caption.details)


def _verdict(run: RestRun, separability: object) -> Caption:
    endings = []
    for outcome, ending in _ENDINGS.items():
        pairs = zip(run.samples.titles, run.parts, strict=True)
        if names := [name for name, part in pairs if part.outcome == outcome]:
            endings.append(f"{ending}: {', '.join(names)}.")
    if all(part.outcome == "converged" for part in run.parts):
        endings = ["Every class's own run converged."]
    scores = run.assess(run.weights).class_scores
    unclear = int(np.count_nonzero(np.count_nonzero(scores > 0, axis=0) != 1))
    claims = f"Claimed by no class or by several: {count(unclear, 'sample')}."
    details = " ".join(endings), claims if unclear else "Exactly one class claims each sample."
    constant = constant_sentences(run.samples, run.parts) if _binary(run).direct else ()
    return Caption(
        f"One against the rest ends with {mistakes_phrase(run, run.weights)}.",
        (*constant, *details[len(constant) :]),
    )


def _summed_loss(loss: Loss, assessment: Assessment) -> float:
    samples = assessment.samples
    assert isinstance(samples, ClassSamples)
    each = enumerate(unstacked(assessment.weights, len(samples.classes)))
    return sum(loss.of(Assessment(samples.against_rest(k), w, assessment.ties)) for k, w in each)


def _summed(loss: Loss) -> Loss:
    """The sum of each class's `loss` against the rest."""
    return Loss(f"Summed {loss.title.lower()}", partial(_summed_loss, loss))


@cache
def against_rest(binary: Learner[Any]) -> Learner[RestRun]:
    def plain(settings: Settings) -> Settings:
        return replace(settings, multiclass=None)

    return Learner[RestRun](
        key=binary.key,
        title=binary.title,
        short_title=binary.short_title,
        options=binary.options,
        loss=lambda settings: _summed(binary.loss(plain(settings))),
        begin=_begin,
        extend=_extend,
        rule=lambda settings: f"Each class against the rest. {binary.rule(plain(settings))}",
        update_caption=_update_caption,
        verdict=_verdict,
        default_rate=binary.default_rate,
        refits=binary.refits,
        starts_at_zero=binary.starts_at_zero,
        direct=binary.direct,
    )
