"""What the user is told about data that have just been opened."""

from collections.abc import Sequence
from functools import partial

from hyperplane_gui.model.notation import count
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import scales_differ
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.commands.data import toggle_standardised
from hyperplane_gui.ui.desk import Desk, Notice, Offer
from hyperplane_gui.ui.plots.symbols import class_name


def size_of(scene: Scene) -> str:
    return f"{count(len(scene.samples), 'sample')}, {count(scene.features, 'feature')}"


def class_count(scene: Scene, y: int) -> str:
    """151 of class +1 (“Adelie”)"""
    amount = scene.samples.positives if y > 0 else scene.samples.negatives
    sign, _, name = class_name(scene.names, y).partition(": ")
    return f"{amount:,} of class {sign}" + (f" (“{name}”)" if name else "")


def summary(scene: Scene, notes: Sequence[str]) -> str:
    classes = f"{class_count(scene, 1)} and {class_count(scene, -1)}"
    return " ".join([f"{size_of(scene)}: {classes}.", *notes])


def introduce(desk: Desk, notes: Sequence[str], *remedies: Offer) -> None:
    """Say how the data on screen were read. With `notes` to weigh, the notice offers `remedies`."""
    scene = desk.state.scene

    def unchanged(state: State) -> bool:
        return state.scene.same_space(scene) and not state.display.stretch

    def untrained(state: State) -> bool:
        return state.scene.names is scene.names and state.playhead is None

    offers = remedies if notes else ()
    desk.noticed.emit(Notice(summary(scene, notes), offers=offers, holds=untrained))
    if unchanged(desk.state) and scales_differ(scene.samples):
        stretch = partial(desk.store.show, stretch=True, data_range=None, weight_range=None)
        offers = (
            Offer("Standardise", partial(toggle_standardised, desk)),
            Offer("Stretch the axes", stretch),
        )
        text = "The features' scales differ widely, which flattens the picture and slows training."
        desk.noticed.emit(Notice(text, offers=offers, holds=unchanged))
