"""The commands that show or hide a pane, and choose its view and its axes."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from PySide6.QtWidgets import QMenu

from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.export_options import ThirdSubject
from hyperplane_gui.model.view.fitting import PANES, showing_subject, shown_panes
from hyperplane_gui.model.view.specs import Axes, AxisChoice, PaneSpec, ViewSpec
from hyperplane_gui.model.view.third_pane import THIRD_PANE
from hyperplane_gui.ui.commands.feature_map import feature_map_menu
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.widgets.commands import Command, Item, Menu

_MOST_LISTED = 4
"""With more names than this, the two axes are chosen one at a time."""


def pane_menus(context: AppContext) -> list[Menu]:
    """The list of panes to show, and then the menu beside each pane's title."""
    panes = Menu("panes_menu", "Panes", _switches(context.store))
    maps = feature_map_menu(context)
    return [panes] + [
        Menu(
            f"{pane.key}_views",
            pane.title,
            [None, maps, panes] if pane.shows_samples else [None, panes],
            partial(_fill, context, pane),
            listed=False,
        )
        for pane in PANES
    ]


def _switches(store: Store) -> list[Item]:
    """Either main pane can be hidden, and the third pane shows one subject or none."""

    def main_pane(pane: PaneSpec[ViewSpec]) -> Command:
        def toggle() -> None:
            store.end()
            store.show(hidden_panes=store.state.display.hidden_panes ^ {pane.key})

        return Command(
            f"show_{pane.key}_pane",
            pane.title,
            toggle,
            tip=f"Show or hide {pane.title.lower()}",
            enabled=lambda s: shown_panes(s.display) != [pane.key],
            checked=lambda s: pane.key not in s.display.hidden_panes,
        )

    def third_pane(subject: ThirdSubject) -> Command:
        views = [view for view in THIRD_PANE.views if view.subject == subject]

        def is_shown(state: State) -> bool:
            return any(view.key == state.display.third_view for view in views)

        def toggle() -> None:
            store.end()
            if is_shown(store.state):
                store.set(display=THIRD_PANE.with_key(store.state.display, None))
            else:
                store.set(display=showing_subject(store.state, subject).display)

        def applies(state: State) -> bool:
            return any(view.suits(state.scene) for view in views)

        title, needs = views[0].title, views[0].needs
        return Command(
            f"show_{subject}_pane",
            title,
            toggle,
            enabled=lambda s: applies(s) and shown_panes(s.display) != [THIRD_PANE.key],
            checked=is_shown,
            current_text=lambda s: title if applies(s) else f"{title} (needs {needs})",
        )

    subjects = dict.fromkeys(view.subject for view in THIRD_PANE.views)
    return [
        *(main_pane(one) for one in PANES if not one.optional),
        None,
        *map(third_pane, subjects),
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
            glide = partial(context.glides.turn_to_stance, orbit, stance)
            menu.addAction(f"{stance.capitalize()} view", glide)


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
