"""The commands that show or hide a pane, choose its view and its axes, and that move the globe."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

import numpy as np
from PySide6.QtWidgets import QMenu

from hyperplane_gui.model.state import State
from hyperplane_gui.model.view import globe
from hyperplane_gui.model.view.fitting import PANES, showing_subject, shown_panes, third_subjects
from hyperplane_gui.model.view.specs import Axes, AxisChoice, PaneSpec, ViewSpec
from hyperplane_gui.model.view.third_pane import THIRD_PANE
from hyperplane_gui.model.view.weight_views import GLOBE, SLICE, WEIGHT_PANE
from hyperplane_gui.ui.commands.feature_map import fill_with_maps
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.widgets.commands import Command, Item, Menu

_MOST_LISTED = 4
"""With more names than this, the two axes are chosen one at a time."""
_DIRECTIONS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}
_TURN_STEP = np.radians(15)
_ZOOM_STEP = 1.5


def pane_switches(context: AppContext) -> list[Command]:
    def switch(pane: PaneSpec[ViewSpec]) -> Command:
        return Command(
            f"show_{pane.key}_pane",
            pane.title,
            partial(_toggle_pane, context.store, pane),
            tip=f"Show or hide {pane.title.lower()}",
            enabled=lambda s: shown_panes(s.display) != [pane.key],
            checked=lambda s: pane.key not in s.display.hidden_panes,
        )

    return [switch(pane) for pane in PANES if not pane.optional]


def _toggle_pane(store: Store, pane: PaneSpec[ViewSpec]) -> None:
    store.end()
    if pane.optional:
        store.set(display=pane.with_key(store.state.display, None))
    else:
        store.show(hidden_panes=store.state.display.hidden_panes ^ {pane.key})


def show_subject(store: Store, subject: str) -> None:
    """Open the third pane on `subject`."""
    store.end()
    store.set(display=showing_subject(store.state, subject).display)


def pane_view_menus(context: AppContext) -> list[Menu]:
    return [
        Menu(f"{pane.key}_views", f"{pane.title} shows", fill=partial(_fill, context, pane))
        for pane in PANES
    ]


def _fill(context: AppContext, pane: PaneSpec[ViewSpec], menu: QMenu) -> None:
    store = context.store

    def show(view: ViewSpec) -> None:
        if len(offered) > 1 or not pane.is_open(store.state.display):
            store.set(display=pane.showing(view, store.state))

    def show_along(view: ViewSpec, choice: AxisChoice, axes: Axes) -> None:
        store.set(display=choice.choose(pane.showing(view, store.state), axes))

    state = store.state
    offered = pane.offered(state.scene)
    for view in offered:
        if not menu.isEmpty():
            menu.addSeparator()
        current, entry = pane.is_open(state.display) and view is pane.view(state), view.menu
        if isinstance(entry, str):
            _entry(menu, entry, current, partial(show, view))
        else:
            chosen = entry.chosen(state.display) if current else None
            _add_pairs(menu, entry.names(state.scene), chosen, partial(show_along, view, entry))
    menu.addSeparator()
    if pane.is_open(state.display) and (orbit := pane.view(state).orbit):
        for stance in orbit.stances:
            glide = partial(store.stance_requested.emit, orbit, stance)
            menu.addAction(f"{stance.capitalize()} view", glide)
        menu.addSeparator()
    if pane.shows_samples:
        maps = menu.addMenu("Feature map")
        menu.aboutToShow.connect(maps.deleteLater)
        fill_with_maps(context, maps)
    _add_switches(store, pane, menu)


def _add_switches(store: Store, pane: PaneSpec[ViewSpec], menu: QMenu) -> None:
    """Entries that hide this pane, unless it is the only one, and show each hidden one."""
    state = store.state
    shown = shown_panes(state.display)
    may_hide = pane.key in shown and len(shown) > 1
    for other in PANES:
        if other.key in state.display.hidden_panes or (other is pane and may_hide):
            verb, title = "Hide" if other.key in shown else "Show", other.title_in(state).lower()
            menu.addAction(f"{verb} {title}", partial(_toggle_pane, store, other))
    if not pane.optional:
        for subject, view in third_subjects(state.scene).items():
            if view.title != THIRD_PANE.title_in(state):
                menu.addAction(f"Show {view.title.lower()}", partial(show_subject, store, subject))


def _add_pairs(
    menu: QMenu, names: Sequence[str], chosen: Axes | None, choose: Callable[[Axes], None]
) -> None:
    if len(names) <= _MOST_LISTED:
        for pair in combinations(range(len(names)), 2):
            text = f"{names[pair[0]]} and {names[pair[1]]}"
            _entry(menu, text, pair == chosen, partial(choose, pair))
        return
    across, up = chosen or (0, 1)
    sideways, upright = menu.addMenu("Across"), menu.addMenu("Up")
    for part in (sideways, upright):
        part.setStyleSheet("menu-scrollable: 1")
        menu.aboutToShow.connect(part.deleteLater)
    for index, name in enumerate(names):
        # Choosing what the other axis has swaps the two.
        pair = (index, across if index == up else up)
        _entry(sideways, name, pair == chosen, partial(choose, pair))
        pair = (up if index == across else across, index)
        _entry(upright, name, pair == chosen, partial(choose, pair))


def _entry(menu: QMenu, text: str, checked: bool, act: Callable[[], None]) -> None:
    action = menu.addAction(text.replace("&", "&&"))
    action.setCheckable(True)
    action.setChecked(checked)
    action.triggered.connect(lambda: act())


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
            "",
            _shows_globe,
        )

    def zoom(direction: str, keys: str, factor: float) -> Command:
        def run() -> None:
            store.show(globe_camera=globe.camera_of(store.state).zoomed(factor, np.zeros(2)))

        return Command(
            f"globe_zoom_{direction}", f"Zoom the globe {direction}", run, keys, "", _shows_globe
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
        ),
        Menu("globe_menu", "Move the globe", [*map(turn, _DIRECTIONS), None, *zooms]),
    ]


def _shows_globe(state: State) -> bool:
    return state.display.weight_view == GLOBE.key
