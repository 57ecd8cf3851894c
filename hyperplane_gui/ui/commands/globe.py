"""The commands that show the globe, and turn and zoom it."""

import numpy as np

from hyperplane_gui.model.state import State
from hyperplane_gui.model.view import globe
from hyperplane_gui.model.view.weight_views import GLOBE, SLICE, WEIGHT_PANE
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Command, Item

_DIRECTIONS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}
_TURN_STEP = np.radians(15)
_ZOOM_STEP = 1.5


def globe_items(context: AppContext) -> list[Item]:
    store = context.store

    def toggle() -> None:
        store.end()
        store.set(
            display=WEIGHT_PANE.showing(SLICE if _shows_globe(store.state) else GLOBE, store.state)
        )

    def turn(direction: str) -> Command:
        def run() -> None:
            camera = globe.camera_of(store.state)
            store.show(
                globe_camera=camera.orbited(
                    np.array(_DIRECTIONS[direction]) * _TURN_STEP / camera.zoom
                )
            )

        return Command(
            f"globe_{direction.lower()}",
            f"Turn the globe {direction.lower()}",
            run,
            f"Alt+{direction}",
            enabled=_shows_globe,
            listed="never",
        )

    def zoom(direction: str, keys: str, factor: float) -> Command:
        def run() -> None:
            store.show(globe_camera=globe.camera_of(store.state).zoomed(factor, np.zeros(2)))

        return Command(
            f"globe_zoom_{direction}",
            f"Zoom the globe {direction}",
            run,
            keys,
            enabled=_shows_globe,
            listed="never",
        )

    zooms = [zoom("in", "Z", _ZOOM_STEP), zoom("out", "Shift+Z", 1 / _ZOOM_STEP)]
    return [
        Command(
            "globe",
            "Globe",
            toggle,
            "G",
            "All of weight space on a sphere, for two features and a bias",
            enabled=lambda s: GLOBE.suits(s.scene),
            checked=_shows_globe,
            listed="while_enabled",
        ),
        *map(turn, _DIRECTIONS),
        *zooms,
    ]


def _shows_globe(state: State) -> bool:
    return state.display.weight_view == GLOBE.key
