"""The toolbar: the tools, and the menus that are used most."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QPushButton, QSizePolicy, QToolBar, QWidget

from hyperplane_gui.ui.commands.edit import TOOLS
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.theme import Theme
from hyperplane_gui.ui.panels.class_choice import ClassChoice, marker_icon
from hyperplane_gui.ui.plots.engine.sample_markers import SYMBOLS
from hyperplane_gui.ui.widgets.basic import menu_button, named
from hyperplane_gui.ui.widgets.commands import Commands

_LONGEST_TITLE = 22


class ToolBar(QToolBar):
    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__(movable=False)
        named(self, "toolbar", "Tools")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._context, self._commands = context, commands
        self._theme: Theme | None = None
        self._tools = {name: self.addWidget(commands.button(name)) for name in TOOLS}
        self._class = ClassChoice(context, "chosen_class")
        self._of_several = [
            self.insertWidget(self._tools["add_positive"], widget)
            for widget in (self._class, commands.button("add_chosen"))
        ]
        self._several: bool | None = None
        self.addSeparator()
        self._data = self._add_menu("data_menu")
        self._shading = self._add_menu("shading")
        self._overlays = self._add_menu("overlays")
        space = QWidget()
        space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(space)
        self._add_menu("export_menu")
        context.store.panels.add(self._follow)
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
        if state.scene.multiclass:
            self._class.follow()
        if state.scene.multiclass != self._several:
            self._several = state.scene.multiclass
            for name in ("add_positive", "add_negative", "measure"):
                self._tools[name].setVisible(not self._several)
            for action in self._of_several:
                action.setVisible(self._several)
        if theme is not self._theme:
            self._theme = theme
            for name, y in (("add_positive", 1), ("add_negative", -1)):
                icon = QIcon(marker_icon(SYMBOLS[y], theme.colours.of_class(y)))
                icon.addPixmap(
                    marker_icon(SYMBOLS[y], theme.colours.on_accent), state=QIcon.State.On
                )
                self._commands.actions[name].setIcon(icon)
                self._commands.actions[name].setIconVisibleInMenu(False)
