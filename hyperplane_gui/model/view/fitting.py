"""What to look at: the views, plane, ranges and slider limits that suit a scene."""

import math
from dataclasses import replace
from typing import cast

import numpy as np

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import SliderLimits, State
from hyperplane_gui.model.view.data_views import DATA_PANE, cut_for
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.export_options import Plots, Subject
from hyperplane_gui.model.view.overlays import usable_overlays
from hyperplane_gui.model.view.ranges import EXTREME, round_up, viewable
from hyperplane_gui.model.view.specs import PaneSpec, ThirdViewSpec, ViewSpec
from hyperplane_gui.model.view.third_pane import THIRD_PANE
from hyperplane_gui.model.view.weight_views import WEIGHT_PANE

PANES: tuple[PaneSpec[ViewSpec], ...] = (DATA_PANE, THIRD_PANE, WEIGHT_PANE)
"""Every pane that has a choice of views, from left to right."""


def open_panes(display: Display) -> list[PaneSpec[ViewSpec]]:
    return [pane for pane in PANES if pane.is_open(display)]


def shown_panes(display: Display) -> list[str]:
    """The keys of the panes that are not hidden, from left to right."""
    return [pane.key for pane in open_panes(display) if pane.key not in display.hidden_panes]


def panes_on_show(display: Display) -> Subject:
    """The subject that a picture has by default."""
    if display.third_view:
        return "panes"
    shown = shown_panes(display)
    return cast(Plots, shown[0]) if len(shown) == 1 else "both"


def third_subjects(scene: Scene) -> dict[str, ThirdViewSpec]:
    """The default view of each subject that the third pane can show for this scene."""
    found: dict[str, ThirdViewSpec] = {}
    for view in THIRD_PANE.offered(scene):
        found.setdefault(view.subject, view)
    return found


def showing_subject(state: State, subject: str) -> State:
    """`state` with `subject` in the third pane, if it is one of that pane's."""
    views = [view for view in THIRD_PANE.views if view.subject == subject]
    if not views or state.display.third_view in [view.key for view in views]:
        return state
    if (view := third_subjects(state.scene).get(subject)) is None:
        raise InputError(f"The {views[0].title} pane needs {views[0].needs}.")
    return fitted(replace(state, display=THIRD_PANE.showing(view, state)), state)


def state_of(slide: Slide, progress: Progress = no_progress) -> State:
    """The state that shows `slide`, with its run replayed up to the bookmark."""
    scene, mark = slide.scene, slide.bookmark
    playhead = None
    if mark:
        run = mark.replayed(scene, mark.update, progress)
        playhead = Playhead(run, min(mark.update, run.updates))
        if playhead.finished and run.first_difference != run.updates:
            playhead = Playhead.at_end(run)
    cache, display = Cache(), _suited(slide.display, scene)
    plane = DATA_PANE.view_for(scene, display).plane(scene, display, cache)
    state = State(scene, display, plane, playhead=playhead, cache=cache)
    return fitted(replace(state, tool=slide.tool, selected=slide.selected), None)


def fitted(state: State, last: State | None, ranges_locked: bool = False) -> State:
    """`state` with its plane, ranges and slider limits brought up to date with the scene.

    Under a drag they are `ranges_locked`, so that nothing moves but what the user moves.
    """
    if state.plane.curved_by and state.scene.kernel_map not in (None, state.plane.curved_by):
        state = replace(state, plane=replace(state.plane, curved_by=state.scene.kernel_map))
    if ranges_locked:
        view = DATA_PANE.view(state)
        plane = view.next_plane(state) if view.turns_under_drag else state.plane
        return state if plane is state.plane else replace(state, plane=plane)
    if state.scene.multiclass and state.tool == "measure":
        state = replace(state, tool="move")
    display = _suited(state.display, state.scene)
    if display is not state.display:
        state = replace(state, display=display)
    plane, limits = _next_plane(state, last), _slider_limits(state, last)
    if plane is not state.plane or limits != state.limits:
        state = replace(state, plane=plane, limits=limits)
    for pane in open_panes(display):
        state = pane.view(state).fit(state)
    return state


def followed(state: State, share: float) -> Display:
    """The display, moved `share` of the way to one that keeps what training moves in sight."""
    display = state.display
    for pane in open_panes(display):
        display = pane.view(state).follow(display, state, share)
    return display


def _suited(display: Display, scene: Scene) -> Display:
    """`display` without the choices that this scene cannot show."""
    n = scene.features
    free = n + 1 if scene.settings.bias or n == 1 else n
    if max(display.slice_axes) >= free:
        display = replace(display, slice_axes=(0, 1), weight_range=None)
    if display.data_axes and (scene.columns <= 2 or max(display.data_axes) >= scene.columns):
        display = DATA_PANE.with_key(display, None)
    if display.third_view and not (view := THIRD_PANE.view_for(scene, display)).suits(scene):
        other = third_subjects(scene).get(view.subject)
        display = THIRD_PANE.with_key(display, other.key if other else None)
    if display.overlays and not display.overlays <= (usable := usable_overlays(scene)):
        display = replace(display, overlays=display.overlays & usable)
    if not shown_panes(display):
        display = replace(display, hidden_panes=frozenset())
    # Two features that were chosen stay chosen, however many classes there are.
    if display.data_axes and display.data_view != (cut := cut_for(scene).key):
        display = replace(display, data_view=cut)
    for pane in PANES:
        if pane.key_in(display) and not pane.view_for(scene, display).suits(scene):
            display = pane.with_key(display, None)
    ranges = (display.data_range, display.weight_range, display.third_range)
    if not all(viewable(box) for box in ranges if box):
        display = replace(display, data_range=None, weight_range=None, third_range=None)
    return display


def _next_plane(state: State, last: State | None) -> Plane:
    """The plane is made afresh for a new data set, view, pair of axes or fit."""
    view, display = DATA_PANE.view(state), state.display
    if (
        last is None
        or not state.scene.same_space(last.scene)
        or (display.data_view, display.data_axes)
        != (last.display.data_view, last.display.data_axes)
        or display.data_range is None
    ):
        return view.plane(state.scene, display, state.cache)
    return view.next_plane(state)


def _slider_limits(state: State, last: State | None) -> SliderLimits:
    """Ends for the sliders that stay put until the values outgrow them or shrink far within."""
    weights = state.scene.weights
    largest = float(np.abs(weights.w).max(initial=0.0))
    extent = weights.norm * state.scene.problem.largest_value / 2
    fresh = last is None or (state.display.weight_range is None and not state.scene.kernel_map)

    def round_limit(old: float, value: float, wanted: float) -> float:
        if not 1 / EXTREME < wanted < math.inf:
            return old
        fits = value < 0.97 * old and old / 25 < wanted < old * 25
        return old if fits and not fresh else round_up(wanted)

    def tight_limit(old: float, value: float) -> float:
        value = min(value, 1e300) if value > 1 / EXTREME else 1.0
        return old if old / 2 < value < 0.97 * old and not fresh else 1.15 * value

    # Scores that are all near 0 leave room for the bend of the sigmoid.
    bend = 4 / max(abs(state.scene.platt.A), 1.0)
    return SliderLimits(
        round_limit(state.limits.w, largest, 2 * largest),
        round_limit(state.limits.b, abs(weights.b), max(2 * abs(weights.b), extent)),
        tight_limit(state.limits.bars, largest),
        tight_limit(state.limits.score, max(state.scene_assessment.largest_score, bend)),
    )
