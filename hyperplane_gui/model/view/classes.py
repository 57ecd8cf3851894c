"""What the panes show of three or more classes, and the notes that say so."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classes.learners import trains_jointly
from hyperplane_gui.maths.classes.regions import plane_of_scores, shows_all
from hyperplane_gui.maths.classes.runs import ClassRun
from hyperplane_gui.maths.classes.slices import ClassSlice, class_slice
from hyperplane_gui.maths.classes.weights import rows_of, unstacked
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.maths.geometry.score_field import ScoreField
from hyperplane_gui.maths.notation import count
from hyperplane_gui.maths.training.run import Run, Step
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text import pane_notes
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.ranges import padded, towards
from hyperplane_gui.model.view.update import on_features, update_on_show

Fields = tuple[ScoreField, ...]


class ClassUpdate(NamedTuple):
    run: ClassRun
    step: Step

    @property
    def moves(self) -> dict[int, str]:
        """The classes that it changes, and what it adds to each."""
        moved = self.run.moved(self.step)
        return {k: on_features(name, self.run.samples) for k, name in moved.items()}


def of_classes(assessment: Assessment) -> ClassAssessment:
    """The assessment of a scene with several classes, as its own type."""
    assert isinstance(assessment, ClassAssessment)
    return assessment


def class_update(state: State) -> ClassUpdate | None:
    update = update_on_show(state)
    return (
        ClassUpdate(update.run, update.step)
        if update and isinstance(update.run, ClassRun)
        else None
    )


def class_rows(state: State) -> Floats:
    """The weights as drawn, (K, n + 1)."""
    return rows_of(state.all_weights, len(state.scene.names.classes))


def exact_fields(state: State, weights: Weights | None = None) -> Fields | None:
    """The classes' scores over the data pane, if a point's place there decides which one wins."""
    scene = state.scene
    if len(state.plane.origin) > 2 and state.plane.axes:
        return None
    return state.cache.of(_exact_fields, 3)(
        state.plane, weights or state.all_weights, len(scene.names.classes)
    )


def _exact_fields(plane: Plane, weights: Weights, classes: int) -> Fields | None:
    w = rows_of(weights, classes)[:, :-1]
    exact = plane.curved_by or shows_all(plane, w - w.mean(axis=0))
    return plane.fields(unstacked(weights, classes)) if exact else None


def compared_fields(state: State) -> tuple[tuple[Run, Fields], ...]:
    """Each of Compare's runs, with its scores. Beyond two dimensions they have no borders."""
    found, classes = state.results.comparison, len(state.scene.names.classes)
    return tuple(
        (run, state.score_fields(unstacked(run.weights, classes)))
        for run in (found.runs.values() if found and len(state.plane.origin) <= 2 else ())
        if len(run.weights.values) == len(state.all_weights.values)
    )


def own_boundaries(state: State) -> Fields | None:
    """For one against the rest, `exact_fields`, if the place also decides each score's sign."""
    if trains_jointly(state.scene.settings):
        return None
    exact = state.plane.curved_by or shows_all(state.plane, class_rows(state)[:, :-1])
    return exact_fields(state) if exact else None


def scores_plane(scene: Scene, display: Display, cache: Cache) -> Plane:
    rows = rows_of(scene.all_weights, len(scene.names.classes))
    return plane_of_scores(scene.class_samples, rows, None, cache)


def next_scores_plane(state: State) -> Plane:
    return plane_of_scores(state.scene.class_samples, class_rows(state), state.plane, state.cache)


def scores_axis_names(state: State) -> tuple[str, str]:
    """The long name goes above the plot, where it takes no room from the legend."""
    standardised = "standardised " if state.scene.standardization else ""
    return "another mix", f"a mix of the {standardised}features"


def data_notes(state: State) -> tuple[str, ...]:
    scene, notes = state.scene, []
    if not len(scene.dataset):
        notes.append(pane_notes.NO_SAMPLES)
    if not np.ptp(class_rows(state), axis=0).any():
        first = "" if scene.settings.ties == "mistake" else f": {scene.names.titles[0]} is first"
        notes.append(f"Every class has the same score{first}.")
    if (dimensions := len(state.plane.origin)) <= 2:
        drawn_standardised = scene.standardization and not state.plane.curved_by
        notes += [pane_notes.STANDARDISED] if drawn_standardised else []
    elif exact_fields(state):
        notes.append(f"Only these 2 of {dimensions} dimensions decide.")
    else:
        notes.append(f"No borders: this shows 2 of {dimensions} dimensions.")
    return (*notes, *pane_notes.stretch_notes(state))


def chosen_slice(state: State) -> ClassSlice:
    scene, axes = state.scene, state.display.slice_axes
    chosen = scene.classifier.chosen
    varied = [chosen * (scene.features + 1) + axis for axis in axes]
    held = state.all_weights.replaced(dict.fromkeys(varied, 0.0))
    return state.cache.of(class_slice)(scene.class_samples, held, chosen, axes, scene.settings.ties)


def class_points(state: State) -> Floats:
    """Where each class is in the weight pane, (K, 2)."""
    return class_rows(state)[:, list(state.display.slice_axes)]


def slice_name(state: State) -> str:
    scene = state.scene
    return f"{scene.names.titles[scene.classifier.chosen]}: {pane_notes.slice_name(state)}"


def slice_notes(state: State) -> tuple[str, ...]:
    found, verdict = chosen_slice(state), state.results.separability
    notes = []
    name = state.scene.names.titles[found.chosen]
    if verdict and not verdict.separable:
        notes.append("No weights get every sample right.")
    elif found.lost:
        notes.append(f"Moving {name} cannot mend {count(found.lost, 'mistake')}.")
    elif not len(found.binary.region):
        notes.append("No solution in this slice.")
    else:
        notes.append(f"Lines are for {name}, with the others held.")
    return (*notes, *pane_notes.stretch_notes(state))


def fit_points(state: State) -> State:
    """The origin and every class's point."""
    if state.display.weight_range:
        return state
    box = Box.around(np.vstack([class_points(state), np.zeros(2)]))
    if not box.size.any():
        # Training from zero takes steps as long as the samples.
        box = Box.at(np.zeros(2), np.full(2, 2 * (state.scene.problem.largest_value or 2.0)))
    box = padded(box, float(box.size.max()), state.display.stretch, 1.9)
    return replace(state, display=replace(state.display, weight_range=box))


def follow_points(display: Display, state: State, share: float = 1.0) -> Display:
    rows = rows_of(state.scene.all_weights, len(state.scene.names.classes))
    points = rows[:, list(display.slice_axes)]
    around = Box.around(points).grown(1.4).corners
    return replace(display, weight_range=towards(display.weight_range, around, share))
