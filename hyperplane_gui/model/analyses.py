"""The results that take time: what each depends on, and how it is computed."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.classes.assessment import assessment_of
from hyperplane_gui.maths.classes.separability import decide_any
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners.runs import curve
from hyperplane_gui.maths.solvers.penalty_path import optimum, penalty_path
from hyperplane_gui.maths.solvers.svm_path import has_path, svm_path
from hyperplane_gui.maths.terms.search import find_lift
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.maths.weight_space.cells import count_cells
from hyperplane_gui.model.analysis_results import Timeline
from hyperplane_gui.model.comparison import compare, comparison_inputs
from hyperplane_gui.model.remedies import needs_remedies, remedies
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.display import Curve
from hyperplane_gui.model.view.penalty import optimum_inputs, path_inputs
from hyperplane_gui.model.view.street import price_of, shows_street
from hyperplane_gui.model.view.weight_views import WEIGHT_PANE


class Analysis(NamedTuple):
    """One field of `AnalysisResults`, which is `compute(*inputs(state), progress)`."""

    inputs: Callable[[State], tuple[Hashable, ...] | None]
    """None where the result is not wanted."""
    compute: Callable[..., Any]
    live_values: int = 0
    """For samples of more values than this, it waits until a drag pauses."""
    is_drawn: Callable[[State], bool] = lambda state: True
    """If only words come of it, then in a drag it follows at the pace of the panels."""


def _plotted_run(state: State) -> tuple[Run, Curve, Samples | None] | None:
    head, measure = state.playhead, state.display.curve
    held = state.scene.held_out if measure == "mistakes" else None
    return (head.run, measure, held.all_samples if held else None) if head else None


def _timeline(run: Run, measure: Curve, held_out: Samples | None, progress: Progress) -> Timeline:
    updates, values = curve(run, measure, progress)
    if held_out is None:
        return Timeline(updates, values)
    mistakes = np.empty(len(updates))
    for i, vector in enumerate(run.path(updates)):
        progress(i / len(updates))
        weights = Weights.from_vector(vector)
        mistakes[i] = assessment_of(held_out, weights, run.settings.ties).mistakes
    training = 100 * values / max(len(run.samples), 1)
    return Timeline(updates, training, 100 * mistakes / len(held_out))


def _failed_run(state: State) -> tuple[Run] | None:
    head = state.playhead
    return (head.run,) if head and needs_remedies(head.run) else None


def _soft_margin(state: State) -> tuple[Samples, bool] | None:
    scene = state.scene
    wanted = (
        "svm_path" in WEIGHT_PANE.view(state).analyses
        and WEIGHT_PANE.key not in state.display.hidden_panes
        and shows_street(state)
        and price_of(state)
        and has_path(scene.problem)
    )
    return (scene.problem, scene.settings.bias) if wanted else None


def _counted(state: State) -> tuple[Samples] | None:
    return (state.scene.problem,) if "cells" in WEIGHT_PANE.view(state).analyses else None


def _inseparable(state: State) -> tuple[Samples, bool] | None:
    scene, verdict = state.scene, state.results.separability
    can_lift = scene.term_map or not scene.curved_map
    return (
        (scene.all_samples, scene.settings.bias)
        if verdict and not verdict.separable and can_lift
        else None
    )


ANALYSES = {
    "separability": Analysis(
        lambda s: (s.scene.all_samples, s.scene.settings.bias),
        decide_any,
        live_values=600,
        is_drawn=lambda s: bool(s.display.overlays or s.display.third_view or shows_street(s)),
    ),
    "comparison": Analysis(comparison_inputs, compare),
    "timeline": Analysis(_plotted_run, _timeline),
    "remedies": Analysis(_failed_run, remedies),
    "lift": Analysis(_inseparable, find_lift),
    "svm_path": Analysis(_soft_margin, svm_path),
    "optimum": Analysis(optimum_inputs, optimum, live_values=600),
    "penalty_path": Analysis(path_inputs, penalty_path),
    "cells": Analysis(_counted, count_cells, live_values=80),
}


def with_results(state: State, progress: Progress) -> State:
    """`state` with every result computed at once, for a picture made without the window."""
    # One at a time, since whether a result is wanted may depend on an earlier one.
    for name, analysis in ANALYSES.items():
        if getattr(state.results, name) is None and (inputs := analysis.inputs(state)):
            found = {name: analysis.compute(*inputs, progress)}
            state = replace(state, results=replace(state.results, **found))
    return state
