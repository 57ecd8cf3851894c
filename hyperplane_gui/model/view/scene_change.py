"""What becomes of the run, the selection and the ranges when the scene changes."""

from dataclasses import replace

from hyperplane_gui.model.analysis_results import AnalysisResults
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view.map_display import showing_map


def _trained(scene: Scene) -> tuple[object, ...]:
    """All that a run depends on."""
    return scene.all_samples, scene.all_weights, scene.settings


def with_scene(state: State, scene: Scene) -> State:
    """`state` with a new scene, and without the run, selection and ranges that no longer apply."""
    old = state.scene
    state = replace(state, scene=scene)
    if _trained(scene) != _trained(old):
        state = replace(state, playhead=None, glide=None, playing=False)
    other_data = not scene.same_space(old)
    if other_data or len(scene.problem) != len(old.problem):
        state = replace(state, selected=None, hover=Hover(), results=AnalysisResults())
    if other_data or scene.dataset.held_out is not old.dataset.held_out:
        state = replace(state, selected_held_out=None, hover=state.hover._replace(held_out=None))
    if other_data:
        display = state.display.for_other_samples(old.drawn, scene.drawn)
        state = replace(state, display=showing_map(old, scene, display))
    return state
