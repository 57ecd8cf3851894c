"""The view of why the perceptron stops: its length, squeezed between kγ and R√k."""

import math
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.separability.novikoff import Novikoff
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.training_bar import rate_of
from hyperplane_gui.model.view.ranges import DEFAULT_RANGE, viewable
from hyperplane_gui.model.view.specs import ThirdViewSpec

_MOST_POINTS = 200
_LEAST_SHARE = 1 / 6
"""If the run is a smaller share of the bound than this, the plot leaves out where they meet."""


class ChainNames(NamedTuple):
    """What to call the four terms of the proof's chain of inequalities, from the least."""

    floor: str
    along: str
    length: str
    ceiling: str


class Proof(NamedTuple):
    """The proof at the moment on show."""

    novikoff: Novikoff
    rate: float
    bias: bool
    update: int
    weights: Weights
    from_zero: bool
    """Whether the run is a perceptron's from zero, without which the inequalities need not hold."""

    @property
    def names(self) -> ChainNames:
        w, eta = "(w, b)" if self.bias else "w", "" if self.rate == 1 else "η"
        return ChainNames(f"{eta}kγ", f"{w}·u", f"‖{w}‖", f"{eta}R√k")

    @property
    def values(self) -> Floats:
        """The four terms, (4,)."""
        updates = np.array([float(self.update)])
        return self.novikoff.chain(updates, self.weights.vector[None], self.rate)[:, 0]


def proof_on_show(state: State) -> Proof | None:
    """None unless the third pane has the proof and the samples are known to be separable."""
    verdict, scene, head = state.results.separability, state.scene, state.playhead
    if state.display.third_view != PROOF.key or verdict is None or verdict.novikoff is None:
        return None
    # At its verdict the pocket shows its best weights, but the proof is about the last.
    weights = head.run.at(head.update) if head else scene.weights
    start, update = (head.run.start, head.update) if head else (weights, 0)
    bias = scene.settings.bias
    covered = not (any(start.values) or _is_faulty(state))
    return Proof(verdict.novikoff, rate_of(state), bias, update, weights, covered)


def _is_faulty(state: State) -> bool:
    """Whether the run is someone's own, and has an update that the textbook's has not."""
    return state.playhead is not None and not state.playhead.run.obeys_learner


def run_chain(run: Run, novikoff: Novikoff) -> tuple[Floats, Floats]:
    """Some numbers of updates (j,), spread over the run, and the four terms (4, j) after each."""
    updates = np.linspace(0, run.updates, min(run.updates + 1, _MOST_POINTS)).round()
    return updates, novikoff.chain(updates, run.path(updates.astype(np.int64)), run.rate)


def proof_range(state: State) -> Box:
    """All of the run so far as it is known, and where the bounds meet if that is not far beyond."""
    proof, head = proof_on_show(state), state.playhead
    if state.display.third_range or proof is None:
        return state.display.third_range or Box(0.0, 10.0, 0.0, 10.0)
    novikoff, updates = proof.novikoff, head.run.updates if head else 0
    near = not updates or max(updates, 8) >= _LEAST_SHARE * novikoff.bound
    last = max(novikoff.bound, updates) if near else max(1.3 * updates, 4.0)
    top = max(proof.rate * novikoff.radius * math.sqrt(last), proof.values[2])
    bottom = min(0.0, proof.values[1])
    if head and not proof.from_zero:
        terms = state.cache.of(run_chain)(head.run, novikoff)[1]
        top, bottom = max(top, terms.max()), terms.min()
    pad = 0.04 * (top - bottom)
    box = Box(-0.04 * last, 1.06 * last, float(bottom - pad), float(top + 2 * pad))
    return box if viewable(box) else DEFAULT_RANGE


def _applies(scene: Scene) -> bool:
    learner = learner_of(scene.settings)
    return learner.mistake_driven and learner.online is not None and not scene.settings.kernel


def _notes(state: State) -> tuple[str, ...]:
    verdict, proof = state.results.separability, proof_on_show(state)
    if verdict is None:
        return ("Finding R and γ…",)
    if not len(state.scene.problem):
        return ("The proof needs samples.",)
    if not verdict.separable:
        through = "" if state.scene.settings.bias else " through 0"
        return (f"The proof does not apply: the data are not separable{through}, so no γ > 0.",)
    if proof is None:
        return ("γ is so small that the bound is too large to compute.",)
    if _is_faulty(state):
        return ("The proof does not apply: your own path is not the textbook's.",)
    if not proof.from_zero:
        return ("The proof does not apply: it needs a start at zero.",)
    radius, _, gamma, _, bound = proof.novikoff
    facts = f"R = {number(radius, 3)} and γ = {number(gamma, 3)}"
    return (f"{facts}, so k ≤ (R/γ)² = {number(bound)}.",)


def _zero_start(state: State) -> tuple[str, Weights] | None:
    proof = proof_on_show(state)
    if proof is None or proof.from_zero:
        return None
    return "Start from zero", Weights.zero(state.scene.features)


PROOF = ThirdViewSpec(
    key="proof",
    subject="proof",
    title="Proof",
    menu="Why the perceptron stops",
    subtitle="why the perceptron stops",
    applies=_applies,
    needs="an online perceptron, two classes and no kernel",
    start="zero",
    axis_names=lambda state: ("updates k", "length"),
    notes=_notes,
    offer=_zero_start,
    fit=lambda state: state,
)
