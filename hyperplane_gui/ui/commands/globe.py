"""The commands that show, turn and zoom the globe."""

import numpy as np

from hyperplane_gui.model.state import State
from hyperplane_gui.model.view import globe
from hyperplane_gui.model.view.weight_views import GLOBE, SLICE, WEIGHT_PANE
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Command, Item, Menu

_WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}
_TURN_STEP = np.radians(15)
_ZOOM_STEP = 1.5


def globe_items(context: AppContext) -> list[Item]:
    store = context.store

    def toggle() -> None:
        store.end()
        store.set(display=WEIGHT_PANE.showing(SLICE if _shown(store.state) else GLOBE, store.state))

    def turn(way: str) -> Command:
        def run() -> None:
            camera = globe.camera_of(store.state)
            store.show(globe_camera=camera.orbited(np.array(_WAYS[way]) * _TURN_STEP / camera.zoom))

        return Command(
            f"globe_{way.lower()}", f"Turn the globe {way.lower()}", run, f"Alt+{way}", "", _shown
        )

    def zoom(way: str, keys: str, factor: float) -> Command:
        def run() -> None:
            store.show(globe_camera=globe.camera_of(store.state).zoomed(factor, np.zeros(2)))

        return Command(f"globe_zoom_{way}", f"Zoom the globe {way}", run, keys, "", _shown)

    zooms = [zoom("in", "Z", _ZOOM_STEP), zoom("out", "Shift+Z", 1 / _ZOOM_STEP)]
    return [
        Command(
            "globe",
            "Globe",
            toggle,
            "G",
            "All of weight space on a sphere, for two features and a bias",
            enabled=lambda s: GLOBE.applies(s.scene),
            checked=_shown,
        ),
        Menu("globe_menu", "Move the globe", [*map(turn, _WAYS), None, *zooms]),
    ]


def _shown(state: State) -> bool:
    return state.display.weight_view == GLOBE.key
