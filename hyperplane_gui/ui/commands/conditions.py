"""When a command, or a slide's control, applies."""

from hyperplane_gui.model.state import State


def has_samples(state: State) -> bool:
    return len(state.scene.problem) > 0


def has_selection(state: State) -> bool:
    return state.selected is not None


def has_run(state: State) -> bool:
    return state.playhead is not None


def has_two_classes(state: State) -> bool:
    return not state.scene.multiclass


def has_several_classes(state: State) -> bool:
    return state.scene.multiclass


def has_one_w(state: State) -> bool:
    return state.scene.has_one_w


def has_kernel(state: State) -> bool:
    return state.scene.kernel_map is not None
