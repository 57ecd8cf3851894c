"""What the user is told about data that have just been opened."""

from collections.abc import Sequence
from functools import partial

from hyperplane_gui.model.standardize import scales_differ
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.data_summary import summary
from hyperplane_gui.ui.commands.data import toggle_standardised
from hyperplane_gui.ui.core.context import AppContext, Notice, Offer


def show_summary(context: AppContext, notes: Sequence[str], *fixes: Offer) -> None:
    """Say how the data on screen were read. If there are `notes`, the notice offers `fixes`."""
    scene = context.state.scene

    def unchanged(state: State) -> bool:
        return state.scene.same_space(scene) and not state.display.stretch

    def untrained(state: State) -> bool:
        return state.scene.dataset.id is scene.dataset.id and state.playhead is None

    offers = fixes if notes else ()
    context.notice_posted.emit(Notice(summary(scene, notes), offers=offers, holds=untrained))
    if unchanged(context.state) and scales_differ(scene.problem):
        stretch = partial(context.store.show, stretch=True, data_range=None, weight_range=None)
        offers = (
            Offer("Standardise", partial(toggle_standardised, context)),
            Offer("Stretch the axes", stretch),
        )
        text = "The features' scales differ widely, which flattens the picture and slows training."
        context.notice_posted.emit(Notice(text, offers=offers, holds=unchanged))
