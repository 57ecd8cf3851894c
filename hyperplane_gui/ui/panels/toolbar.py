"""The toolbar: the tools, and the menus that are used most."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QPushButton, QSizePolicy, QToolBar, QWidget

from hyperplane_gui.ui.commands.edit import TOOLS
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.theme import Theme
from hyperplane_gui.ui.plots.engine.marks import Dots, Symbol
from hyperplane_gui.ui.plots.engine.sample_markers import SYMBOLS
from hyperplane_gui.ui.widgets.basic import menu_button, named
from hyperplane_gui.ui.widgets.commands import Commands

_LONGEST_TITLE = 22
_ICON_PIXELS = 48


class ToolBar(QToolBar):
    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__(movable=False)
        named(self, "toolbar", "Tools")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._context, self._commands = context, commands
        self._theme: Theme | None = None
        for name in TOOLS:
            self.addWidget(commands.button(name))
        self.addSeparator()
        self._data = self._add_menu("data_menu")
        self._shading = self._add_menu("shading")
        self._overlays = self._add_menu("overlays")
        space = QWidget()
        space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(space)
        for name in ("lessons", "export_menu"):
            self._add_menu(name)
        context.store.changed.connect(self._follow)
        self._follow()

    def _add_menu(self, name: str) -> QPushButton:
        menu = self._commands.menus[name]
        result = menu_button(menu.accessibleName(), f"{name}_button", menu, "menu")
        self.addWidget(result)
        return result

    def _follow(self) -> None:
        state, theme = self._context.state, self._context.store.theme
        title = state.scene.names.title or "untitled"
        title = title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"
        self._data.setText(f"Data: {title}".replace("&", "&&"))
        self._shading.setText(f"Shading: {state.display.data_shading}")
        shown = len(state.display.overlays)
        self._overlays.setText(f"Overlays: {shown}" if shown else "Overlays")
        if theme is not self._theme:
            self._theme = theme
            for name, y in (("add_positive", 1), ("add_negative", -1)):
                icon = QIcon(_marker(SYMBOLS[y], theme.colours.of_class(y)))
                icon.addPixmap(_marker(SYMBOLS[y], theme.colours.on_accent), state=QIcon.State.On)
                self._commands.actions[name].setIcon(icon)
                self._commands.actions[name].setIconVisibleInMenu(False)


def _marker(symbol: Symbol, colour: QColor) -> QPixmap:
    pixmap = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        Dots(np.full((1, 2), _ICON_PIXELS / 2), symbol, 0.62 * _ICON_PIXELS, colour).paint(painter)
    return pixmap
