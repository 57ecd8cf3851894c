"""Changes of the training settings, for the Train tab and the Train menu alike."""

from dataclasses import replace
from typing import Any

from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.model import edits
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext


def configure(context: AppContext, label: str, **changes: Any) -> None:
    """Change settings and go back to the start, so that the next run differs in them alone."""
    scene = context.state.scene if "start" in changes else _rewound(context.state)
    if replace(scene.settings, **changes) != scene.settings:
        context.playback.begin_at(edits.set_settings(scene, **changes), f"set {label}")


def set_bias(context: AppContext, bias: bool) -> None:
    context.playback.begin_at(edits.set_bias(_rewound(context.state), bias), "switch the bias")


def choose_learner(context: AppContext, key: str) -> None:
    """If a learner's loss has a map, show that map and curve for as long as it is chosen."""
    state = context.state
    configure(context, "the learner", learner=key)
    old, new = learner_of(state.scene.settings), learner_of(context.state.scene.settings)
    if new.loss.shading:
        context.store.show(weight_shading=new.loss.shading, curve="loss")
    elif state.display.weight_shading == old.loss.shading:
        context.store.show(weight_shading="mistakes", curve="mistakes")
    if not new.online and state.tool == "pick":
        context.store.set(tool="move")


def _rewound(state: State) -> Scene:
    """The scene before its run, since a start "on screen" does not mean the run's result."""
    head = state.playhead
    return edits.set_weights(state.scene, head.run.start) if head else state.scene
