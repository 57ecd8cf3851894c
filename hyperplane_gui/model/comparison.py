"""Compare: several learners trained on the same samples, and what must be said of their answers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.maths.classes.assessment import assessment_of
from hyperplane_gui.maths.classes.learners import trains_jointly
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.weights import stacked
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import (
    LEARNERS,
    learner_of,
    learners_for,
    loss_of,
    penalty_of,
    with_learner,
)
from hyperplane_gui.maths.learners.objectives import formula
from hyperplane_gui.maths.learners.runs import replay, start_weights
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.analysis_results import Comparison
from hyperplane_gui.model.state import State

_MOST_VALUES_READ = 200_000_000
"""A learner that makes many passes gets no more passes than it takes to read this many values."""
_FEWEST_PASSES = 10


class ComparisonInputs(NamedTuple):
    samples: Samples
    settings: Settings
    keys: frozenset[str]
    start: Weights | None = None
    """The start of the run on screen. None is the one that the settings name."""
    picks: tuple[int, ...] = ()


def compared_keys(state: State) -> frozenset[str]:
    """The chosen learners, but for those that the scene's kernel rules out."""
    return state.display.compared.intersection(learners_for(state.scene.settings))


def comparison_inputs(state: State) -> ComparisonInputs | None:
    """With a run on screen these are its own, so that its learner's row is that same run.

    The weights on screen are no input, or every drag of them would train all the learners again.
    """
    if not state.shows("compare"):
        return None
    scene, run = state.scene, _run_on_screen(state)
    inputs = ComparisonInputs(scene.all_samples, scene.settings, compared_keys(state))
    return inputs._replace(start=run.start, picks=run.picks) if run else inputs


def compare(
    samples: Samples,
    settings: Settings,
    keys: frozenset[str],
    start: Weights | None,
    picks: tuple[int, ...],
    progress: Progress,
) -> Comparison:
    """Train each learner that has one of these `keys`. None is trained if a class is empty."""
    found = Comparison({}, {})
    if not (len(samples) if settings.multiclass else samples.has_both_classes):
        return found
    rows = len(samples.classes) if isinstance(samples, ClassSamples) else 1
    start = start or start_weights(settings, stacked([Weights.zero(samples.features)] * rows))
    passes = min(
        settings.max_passes, max(_FEWEST_PASSES, _MOST_VALUES_READ // (rows * samples.x.size))
    )
    for key in filter(keys.__contains__, LEARNERS):
        try:
            own = with_learner(settings, key)
            learner = learner_of(own)
            if learner.online or learner.descends:
                own = replace(own, max_passes=passes)
            own_picks = picks if learner.can_pick else ()
            found.runs[key] = replay(samples, own, start, own_picks, None, progress)
        except InputError as error:
            found.refusals[key] = str(error)
    return found


def best_on_held_out(found: Comparison, held_out: Samples) -> tuple[list[Run], str]:
    """The runs with the fewest held-out mistakes, and a sentence that names them."""
    counts = [
        (run, assessment_of(held_out, run.weights, run.settings.ties).mistakes)
        for run in found.runs.values()
    ]
    fewest = min((mistakes for _, mistakes in counts), default=0)
    best = [run for run, mistakes in counts if mistakes == fewest]
    titles = ", ".join(LEARNERS[run.settings.learner].short_title for run in best)
    return best, f"Fewest held-out mistakes, {fewest:,} of {len(held_out):,}: {titles}."


def comparison_notes(state: State) -> str:
    found = state.results.comparison
    if found is None:
        return "Training…"
    if not (found.runs or found.refusals):
        return "It takes samples of both classes." if compared_keys(state) else "Choose learners."
    sentences = [f"{LEARNERS[key].short_title}: {why}" for key, why in found.refusals.items()]
    if state.scene.multiclass:
        if len(state.plane.origin) > 2:
            sentences.append("With more than two features, their borders are not drawn.")
        sentences.append(_against_rest(found))
    sentences += _origins(found, state)
    for run in found.runs.values():
        learner, penalty = learner_of(run.settings), penalty_of(run.settings)
        loss = loss_of(run.settings).name
        if loss and (penalty or learner.descends):
            sentences.append(f"{learner.short_title} is trained on {formula(loss, penalty)}.")
        sentences += [learner.caveat(run), _fewer_passes(run, state.scene.settings)]
    return " ".join(filter(None, sentences))


def _against_rest(found: Comparison) -> str:
    titles = [
        LEARNERS[key].short_title
        for key, run in found.runs.items()
        if not trains_jointly(run.settings)
    ]
    return f"One against the rest: {', '.join(titles)}." if titles else ""


def _fewer_passes(run: Run, settings: Settings) -> str:
    if not (run.outcome == "limit" and run.settings.max_passes < settings.max_passes):
        return ""
    passes = f"{run.settings.max_passes:,} of the {settings.max_passes:,} passes"
    return f"To stay quick on data this large, Compare gives it {passes}."


def _run_on_screen(state: State) -> Run | None:
    """The run on screen, if its learner is one that the user gives a start."""
    head = state.playhead
    return head.run if head and "start" in learner_of(head.run.settings).options else None


def _origins(found: Comparison, state: State) -> Iterator[str]:
    """A learner that stops at the first solution that it meets has it decided by its start."""
    names: dict[str, list[str]] = {}
    for run in found.runs.values():
        learner = learner_of(run.settings)
        if learner.mistake_driven and "start" in learner.options:
            names.setdefault(_origin(run, state), []).append(f"the {learner.title.lower()}")
    for origin, (first, *others) in names.items():
        yield f"{first.capitalize()} {origin}."
        if others:
            yield f"So {'do' if others[1:] else 'does'} {' and '.join(others)}."


def _origin(run: Run, state: State) -> str:
    """How a compared run stands to the run on screen, or to the one that Play would make."""
    shown, settings = _run_on_screen(state), state.scene.settings
    if shown and (shown.start, shown.picks) == (run.start, run.picks):
        same = shown.settings.learner == run.settings.learner and not _fewer_passes(run, settings)
        return "is the run on screen, at its end" if same else "starts as the run on screen does"
    if run.start == state.scene.all_weights:
        return "starts from the weights on screen"
    names = {"zero": "zero", "screen": "zero", "random": "the random start"}
    start = "the typed start" if isinstance(settings.start, Weights) else names[settings.start]
    return f"starts from {start}, not from the weights on screen"
