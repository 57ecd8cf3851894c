"""The menus that choose what each pane shows: which features, which slice, or the globe."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from PySide6.QtWidgets import QMenu

from hyperplane_gui.maths.notation import weight_name
from hyperplane_gui.model.view.globe import fits_on_globe
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Menu

Axes = tuple[int, int]

_MOST_LISTED = 4
"""With more names than this, the two axes are chosen one at a time."""


def pane_view_menus(context: AppContext) -> list[Menu]:
    return [
        Menu("data_aspects", "Data space shows", fill=partial(_fill_data, context)),
        Menu("weight_aspects", "Weight space shows", fill=partial(_fill_weights, context)),
    ]


def _fill_data(context: AppContext, menu: QMenu) -> None:
    def choose(axes: Axes | None) -> None:
        context.store.show(data_axes=axes, data_range=None)

    scene, chosen = context.state.scene, context.state.display.data_axes
    if scene.features <= 2:
        _entry(menu, "Every feature", True, lambda: None)
        return
    _entry(menu, "Edge-on to the boundary", chosen is None, partial(choose, None))
    menu.addSeparator()
    _add_pairs(menu, scene.names.features, chosen, choose)


def _fill_weights(context: AppContext, menu: QMenu) -> None:
    def choose(axes: Axes) -> None:
        context.store.show(slice_axes=axes, weight_range=None, globe=False)

    scene, display = context.state.scene, context.state.display
    free = max(2, scene.features + scene.settings.bias)
    names = [weight_name(index, scene.features) for index in range(free)]
    _add_pairs(menu, names, None if display.globe else display.slice_axes, choose)
    if fits_on_globe(scene):
        menu.addSeparator()
        _entry(
            menu, "Everything, on a globe", display.globe, lambda: context.store.show(globe=True)
        )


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
