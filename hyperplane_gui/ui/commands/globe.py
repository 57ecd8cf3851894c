"""The commands that show, turn and zoom the globe."""

import numpy as np

from hyperplane_gui.model.state import State
from hyperplane_gui.model.view import globe
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Command, Item, Menu

_WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}
_TURN_STEP = np.radians(15)
_ZOOM_STEP = 1.5


def globe_items(context: AppContext) -> list[Item]:
    store = context.store

    def toggle() -> None:
        store.end()
        store.show(globe=not context.state.display.globe)

    def turn(way: str) -> Command:
        def run() -> None:
            shift = np.array(_WAYS[way]) * _TURN_STEP / context.state.display.globe_zoom
            store.set(display=globe.rolled(context.state, shift))

        return Command(
            f"globe_{way.lower()}", f"Turn the globe {way.lower()}", run, f"Alt+{way}", "", _shown
        )

    def zoom(way: str, keys: str, factor: float) -> Command:
        def run() -> None:
            store.set(display=globe.zoomed(context.state, factor, np.zeros(2)))

        return Command(f"globe_zoom_{way}", f"Zoom the globe {way}", run, keys, "", _shown)

    zooms = [zoom("in", "Z", _ZOOM_STEP), zoom("out", "Shift+Z", 1 / _ZOOM_STEP)]
    return [
        Command(
            "globe",
            "Globe",
            toggle,
            "G",
            "All of weight space on a sphere, for two features and a bias",
            enabled=lambda s: globe.fits_on_globe(s.scene),
            checked=_shown,
        ),
        Menu("globe_menu", "Move the globe", [*map(turn, _WAYS), None, *zooms]),
    ]


def _shown(state: State) -> bool:
    return state.display.globe
