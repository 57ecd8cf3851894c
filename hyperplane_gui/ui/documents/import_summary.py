"""What the user is told about data that have just been opened."""

from collections.abc import Sequence

from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.data_summary import summary
from hyperplane_gui.ui.core.context import AppContext, Offer


def show_summary(context: AppContext, notes: Sequence[str], *fixes: Offer) -> None:
    """Say how the data on screen were read. With `notes` or several classes, offer `fixes`."""
    scene = context.state.scene

    def untrained(state: State) -> bool:
        return state.scene.dataset.id is scene.dataset.id and state.playhead is None

    offers = fixes if notes or scene.multiclass else ()
    context.notify(summary(scene, notes), *offers, holds=untrained)
