"""The way back to annotations that a turn of a 3-D view has hidden."""

from dataclasses import replace

from PySide6.QtCore import QObject

from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.annotated import turned_away
from hyperplane_gui.model.view.fitting import open_panes
from hyperplane_gui.model.view.specs import Orbit
from hyperplane_gui.ui.core.context import AppContext, Offer
from hyperplane_gui.ui.widgets.commands import Command


class TurningBack(QObject):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._context, self._hidden = context, False
        context.store.panels.add(self._follow)

    def command(self) -> Command:
        tip = "Turn a 3-D view to where its annotations were drawn"
        return Command(
            "turn_back",
            "Turn to the annotations",
            self._turn,
            tip=tip,
            enabled=_any_hidden,
            listed="while_enabled",
        )

    def _follow(self) -> None:
        was_hidden, self._hidden = self._hidden, _any_hidden(self._context.state)
        if self._hidden and not was_hidden:
            offer = Offer("Turn back", self._turn)
            self._context.notify("Turning hides annotations.", offer, holds=_any_hidden)

    def _turn(self) -> None:
        if way := _way_back(self._context.state):
            self._context.glides.turn_to(*way)


def _any_hidden(state: State) -> bool:
    return _way_back(state) is not None


def _way_back(state: State) -> tuple[Orbit, Camera] | None:
    """The camera of the next hidden annotation, so that turning again visits each in turn."""
    annotations = state.scene.annotations
    if not any(one.seen_from for one in annotations):
        return None
    for pane in open_panes(state.display):
        orbit, hidden = pane.view(state).orbit, turned_away(pane, state)
        views = sorted(one.seen_from for one in hidden if one.seen_from)
        if orbit and views:
            camera = orbit.camera(state.display)
            here = camera.longitude, camera.latitude
            longitude, latitude = next((view for view in views if view > here), views[0])
            return orbit, replace(camera, longitude=longitude, latitude=latitude)
    return None
