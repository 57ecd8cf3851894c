"""Changes of the training settings, for the Train tab and the Train menu alike."""

from dataclasses import replace
from typing import Any

from hyperplane_gui.maths.classifier.losses import LossName
from hyperplane_gui.maths.learners import learner_of, loss_of, with_learner
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model import edits
from hyperplane_gui.model.playhead import Playhead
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
    before = context.state.scene.settings
    after = with_learner(before, key)
    configure(context, "the learner", learner=key, rate=after.rate, order=after.order)
    _suit_learner(context, before)


def adopt_run(context: AppContext, run: Run, label: str) -> None:
    """Show the end of a run made elsewhere, and take its settings, as one edit."""
    store, before = context.store, context.state.scene.settings
    scene = replace(store.state.scene, settings=run.settings)
    store.edit(edits.set_weights(scene, run.weights), label)
    context.playback.show(Playhead.at_end(run))
    _suit_learner(context, before)
    store.fit()


def _suit_learner(context: AppContext, before: Settings) -> None:
    show_loss(context, before)
    if not learner_of(context.state.scene.settings).can_pick and context.state.tool == "pick":
        context.store.set(tool="move")


def choose_loss(context: AppContext, loss: LossName) -> None:
    before = context.state.scene.settings
    configure(context, "the loss", loss=loss)
    show_loss(context, before)


def show_loss(context: AppContext, before: Settings) -> None:
    """If the learner's loss has a map, show that map and curve for as long as it is chosen."""
    context.store.show(loss=None)
    if shading := loss_of(context.state.scene.settings).shading:
        context.store.show(weight_shading=shading, curve="loss")
    elif context.state.display.weight_shading == loss_of(before).shading:
        context.store.show(weight_shading="mistakes", curve="mistakes")


def _rewound(state: State) -> Scene:
    """The scene before its run, since a start "on screen" does not mean the run's result."""
    head = state.playhead
    return edits.set_weights(state.scene, head.run.start) if head else state.scene
