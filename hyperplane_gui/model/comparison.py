"""Compare: several learners trained on the same samples, and what must be said of their answers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import COMPARED, learner_of
from hyperplane_gui.maths.learners.runs import replay, start_weights
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.state import State

_MOST_VALUES_READ = 200_000_000
"""An online learner gets no more passes than it takes to read this many values."""
_FEWEST_PASSES = 10


class ComparisonInputs(NamedTuple):
    samples: Samples
    settings: Settings
    start: Weights | None = None
    """The start of the run on screen. None is the one that the settings name."""
    picks: tuple[int, ...] = ()


def comparison_inputs(state: State) -> ComparisonInputs | None:
    """With a run on screen these are its own, so that its learner's row is that same run.

    The weights on screen are no input, or every drag of them would train all the learners again.
    """
    if not state.shows("compare"):
        return None
    scene, run = state.scene, _run_on_screen(state)
    if run is None:
        return ComparisonInputs(scene.problem, scene.settings)
    return ComparisonInputs(scene.problem, scene.settings, run.start, run.picks)


def compare(
    samples: Samples,
    settings: Settings,
    start: Weights | None,
    picks: tuple[int, ...],
    progress: Progress,
) -> tuple[Run, ...]:
    """A finished run of each of `COMPARED`, or none if a class has no samples."""
    if not (samples.positives and samples.negatives):
        return ()
    start = start or start_weights(settings, Weights.zero(samples.features))
    passes = min(settings.max_passes, max(_FEWEST_PASSES, _MOST_VALUES_READ // samples.x.size))
    runs = []
    for learner in COMPARED:
        own = replace(settings, learner=learner.key)
        if learner.online:
            own = replace(own, max_passes=passes)
        runs.append(replay(samples, own, start, picks if learner.online else (), None, progress))
    return tuple(runs)


def comparison_notes(state: State) -> str:
    runs = state.results.comparison
    if not runs:
        return "Training all three…" if runs is None else "It takes samples of both classes."
    sentences: list[str] = []
    for run in runs:
        learner = learner_of(run.settings)
        # Such a learner stops at the first solution that it meets, so its start decides which.
        if learner.mistake_driven:
            sentences += _origin(run, state)
        sentences.append(learner.caveat(run))
    return " ".join(filter(None, sentences))


def _run_on_screen(state: State) -> Run | None:
    """The run on screen, if its learner is one that the user gives a start."""
    head = state.playhead
    return head.run if head and "start" in learner_of(head.run.settings).options else None


def _origin(run: Run, state: State) -> Iterator[str]:
    """How a compared run stands to the run on screen, or to the one that Play would make."""
    subject = f"The {learner_of(run.settings).title.lower()}"
    shown, settings = _run_on_screen(state), state.scene.settings
    cut_short = run.outcome == "limit" and run.settings.max_passes < settings.max_passes
    if shown and (shown.start, shown.picks) == (run.start, run.picks):
        same = shown.settings.learner == run.settings.learner and not cut_short
        relation = (
            "is the run on screen, at its end" if same else "starts as the run on screen does"
        )
        yield f"{subject} {relation}."
    elif run.start == state.scene.weights:
        yield f"{subject} starts from the weights on screen."
    else:
        names = {"zero": "zero", "screen": "zero", "random": "the random start"}
        start = "the typed start" if isinstance(settings.start, Weights) else names[settings.start]
        yield f"{subject} starts from {start}, not from the weights on screen."
    if cut_short:
        passes = f"{run.settings.max_passes:,} of the {settings.max_passes:,} passes"
        yield f"To stay quick on data this large, Compare gives it {passes}."
