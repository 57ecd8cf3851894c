"""The words of the panes: axis names, captions, and the notes under a plot."""

import numpy as np

from hyperplane_gui.maths import notation
from hyperplane_gui.maths.classifier.hyperplane import Weights, is_mistake
from hyperplane_gui.maths.learners import loss_of, penalty_of
from hyperplane_gui.maths.solvers import penalty_path, svm_path
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.overlays import OVERLAYS
from hyperplane_gui.model.view.penalty import shows_loss
from hyperplane_gui.model.view.street import price_of, shows_street

_NOT_FEASIBLE = "No point of this slice has every y·s ≥ 1."
STRETCHED = "Axes are stretched: angles and lengths are not true."
STANDARDISED = "Drawn standardised, with ticks in the original units."
NO_SAMPLES = "No samples yet: use Add or Spray, or open a table."
_NO_LINES = "No line is true along two features of many, so none is drawn."
_IN_FEATURE_SPACE = "Distances and margins are measured in feature space."


def edge_on_axis_names(state: State) -> tuple[str, str]:
    unit = " (standardised)" if state.scene.standardization else ""
    stretched = " (stretched)" if state.data_stretched else ""
    if state.plane.through and state.plane.through.norm:
        return (
            f"widest direction{unit or ' along it'}",
            f"signed distance{stretched or ' to the boundary'}",
        )
    return f"widest direction{unit}", f"next widest{stretched}"


def feature_axis_names(state: State) -> tuple[str, str]:
    scene, axes = state.scene, state.plane.axes
    names = scene.names.features if state.plane.curved_by else scene.feature_names
    return (names[axes[0]], names[axes[1]]) if axes else (names[0], "")


def weight_axis_names(state: State) -> tuple[str, str]:
    across, up = (notation.weight_name(i, state.scene.features) for i in state.display.slice_axes)
    return across, up


def slice_name(state: State) -> str:
    """The slice in words, such as "slice at b = −1"."""
    scene = state.scene
    if scene.features == 1 or (scene.features == 2 and not scene.settings.bias):
        return "the whole plane"
    if scene.features > 2 or state.fixed_weight_index is None:
        return "slice along {}, {}".format(*weight_axis_names(state))
    return f"slice at {_fixed_weight_text(state, scene.weights)}"


def scene_notes(state: State) -> tuple[str, ...]:
    """What every view of data space says."""
    scene, weights = state.scene, state.scene.weights
    notes = []
    if not len(scene.problem):
        notes.append(NO_SAMPLES)
    if not weights.norm:
        zero = "Every α is 0" if scene.kernel_map else "w = 0"
        notes.append(f"{zero}, so there is no boundary: {_everywhere(state)}.")
    return tuple(notes)


def number_line_notes(state: State) -> tuple[str, ...]:
    if state.plane.curved_by:
        measuring = (
            state.tool == "measure" or state.shows("margin") or state.shows("mistake_distances")
        )
        return scene_notes(state) + ((_IN_FEATURE_SPACE,) if measuring else ())
    return scene_notes(state) + ((STANDARDISED,) if state.scene.standardization else ())


def plane_notes(state: State) -> tuple[str, ...]:
    is_cut = state.plane.axes and len(state.plane.origin) > 2
    lacks_line = is_cut and any(OVERLAYS[key].needs_line for key in state.display.overlays)
    left_out = (_NO_LINES,) if lacks_line else ()
    return number_line_notes(state) + left_out + stretch_notes(state)


def slice_notes(state: State) -> tuple[str, ...]:
    slice_, last = state.slice, _path_notes(state) + stretch_notes(state)
    if shows_street(state):
        return ((_NOT_FEASIBLE,) if _infeasible(state) else ()) + last
    if shows_loss(state):
        return last
    notes = []
    if not len(slice_.region):
        notes.append(_why_empty(state))
    if len(slice_.flat):
        who = f"Sample {slice_.flat[0] + 1} has" if len(slice_.flat) == 1 else "Some samples have"
        fate = "wrong" if len(slice_.always_wrong) else "right"
        notes.append(f"{who} no line here: {fate} everywhere in this slice.")
    return (*notes, *last)


def _path_notes(state: State) -> tuple[str, ...]:
    samples, settings = state.scene.problem, state.scene.settings
    if shows_street(state):
        name, missing = "C", bool(price_of(state)) and svm_path.is_too_large(samples)
    else:
        loss = loss_of(settings).name if penalty_of(settings) else None
        name, missing = "λ", loss is not None and penalty_path.is_too_large(samples, loss)
    return (f"The table is too large to draw the answers for each {name}.",) if missing else ()


def way_to_solutions(state: State) -> tuple[str, Weights] | None:
    """Where an empty slice should move to: what to call it, and the weights there."""
    verdict, slice_ = state.results.separability, state.slice
    if verdict is None or (there := verdict.widest) is None:
        return None
    if shows_street(state):
        # The scale matters here, so a slice at a rounded b may have no feasible point.
        return ("Go to the widest margin", there) if _infeasible(state) else None
    if shows_loss(state) or len(slice_.region):
        return None
    if state.scene.features == 2 and state.fixed_weight_index is not None:
        # The picture at kb is the picture at b, scaled: only the sign matters.
        value = float(f"{there.values[state.fixed_weight_index]:.2g}")
        weights = state.scene.weights.replaced({state.fixed_weight_index: value})
        return f"Go to {_fixed_weight_text(state, weights)}", weights
    here = {axis: state.scene.weights.values[axis] for axis in slice_.axes}
    return "Go to a slice with solutions", there.replaced(here)


def _infeasible(state: State) -> bool:
    """Whether the margin is hard, and allows no point of the slice."""
    return price_of(state) is None and not len(state.slice.feasible)


def stretch_notes(state: State) -> tuple[str, ...]:
    return (STRETCHED,) if state.display.stretch else ()


def _fixed_weight_text(state: State, weights: Weights) -> str:
    index = state.fixed_weight_index or 0
    name = notation.weight_name(index, state.scene.features)
    return f"{name} = {notation.number(weights.values[index])}"


def _everywhere(state: State) -> str:
    b, ties = np.array([state.scene.weights.b]), state.scene.settings.ties
    right = [y for y in (1, -1) if not is_mistake(b, np.array([y]), ties)[0]]
    return f"every point is {notation.label(right[0])}" if right else "every score is 0"


def _why_empty(state: State) -> str:
    verdict = state.results.separability
    if verdict is None:
        return "No solution in this slice."
    if not verdict.separable:
        return "No solution in any slice: the data are not separable."
    return "No solution in this slice, but the data are separable."
