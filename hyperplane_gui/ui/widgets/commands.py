"""A command is a record. The menus, the buttons and the list of keys are all made from them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton, QToolButton

from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import button, named


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    run: Callable[[], object]
    keys: str = ""
    """Shortcuts, separated by spaces."""
    tip: str = ""
    enabled: Callable[[State], bool] | None = None
    checked: Callable[[State], bool] | None = None
    current_text: Callable[[State], str] | None = None
    """For a command whose menu entry changes, such as "Undo: move a sample"."""
    standard: QKeySequence.StandardKey | None = None
    """Adds the key that this system has for such a command."""
    listed: Literal["always", "while_enabled", "never"] = "always"
    """When its menu shows it. One that is never listed has a key or a button."""
    commits_typing: bool = True
    """Whether a value that is still being typed first becomes part of the scene."""

    @property
    def shortcuts(self) -> list[QKeySequence]:
        listed = [QKeySequence(keys) for keys in self.keys.split()]
        usual = QKeySequence.keyBindings(self.standard)[:1] if self.standard else []
        return listed + [keys for keys in usual if keys not in listed]


@dataclass(frozen=True)
class Menu:
    name: str
    title: str
    items: Sequence["Item"] = field(default_factory=tuple)
    fill: Callable[[QMenu], None] | None = None
    """Makes the entries that change, before the `items`, each time that the menu opens."""
    listed: bool = True
    """False for the menu of a button, which is not also a submenu."""


Item = Command | Menu | None
"""None is a separator."""


class Commands(QObject):
    """The actions and menus of a table of commands, kept in step with the state."""

    def __init__(self, context: AppContext, menus: Iterable[Menu]) -> None:
        super().__init__(context)
        self._context = context
        self.table = tuple(menus)
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._changing: list[tuple[Command, QAction]] = []
        self._shown: dict[str, tuple[str, bool, bool]] = {}
        for menu in self.table:
            self._build(menu)
        context.store.panels.add(self._follow)
        self._follow()

    def button(self, name: str) -> QToolButton:
        action = self.actions[name]
        result = QToolButton()
        result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        result.setDefaultAction(action)
        result.setIconSize(QSize(1, 1) * round(self._context.store.theme.sizes.handle))
        result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return named(result, f"{name}_button", action.iconText())

    def link(self, name: str, text: str) -> QPushButton:
        """A quiet button in a panel, which is on show only while its command is enabled."""
        action = self.actions[name]
        result = button(text, f"{name}_link", action.trigger, "quiet")
        action.enabledChanged.connect(result.setVisible)
        if not action.isEnabled():
            result.hide()
        return result

    def _build(self, menu: Menu) -> QMenu:
        """A menu that is in several others is built once."""
        if menu.name in self.menus:
            return self.menus[menu.name]
        built = self.menus[menu.name] = named(
            QMenu(menu.title, self._context.window), menu.name, menu.title.replace("&", "")
        )
        entries = [entry for item in menu.items if (entry := self._entry(item))]
        built.addActions(entries)
        if menu.fill:
            built.aboutToShow.connect(built.clear)
            built.aboutToShow.connect(partial(menu.fill, built))
            built.aboutToShow.connect(lambda: built.addActions(entries))
        return built

    def _entry(self, item: Item) -> QAction | None:
        """None for an item that is built but not listed."""
        if item is None:
            separator = QAction(self)
            separator.setSeparator(True)
            return separator
        if isinstance(item, Menu):
            submenu = self._build(item)
            return submenu.menuAction() if item.listed else None
        action = self._action(item)
        return None if item.listed == "never" else action

    def _action(self, command: Command) -> QAction:
        window = self._context.window
        action = self.actions[command.name] = QAction(window, checkable=bool(command.checked))
        action.setObjectName(command.name)
        action.setText(command.text)
        tip = command.tip
        action.setStatusTip(tip)
        if shortcuts := command.shortcuts:
            action.setShortcuts(shortcuts)
            tip = tip and f"{tip} ({shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText)})"
            # On the window too, so that the keys work while the menu bar is hidden.
            window.addAction(action)
        action.setToolTip(tip)
        action.triggered.connect(lambda: self._run(command))
        if command.enabled or command.checked or command.current_text:
            self._changing.append((command, action))
        return action

    def _run(self, command: Command) -> None:
        if command.commits_typing:
            self._context.commit_typing()
        with self._context.reporting_errors():
            command.run()
        # Qt has toggled the action's tick. Set it again from the state.
        self._shown.pop(command.name, None)
        self._follow()

    def _follow(self) -> None:
        state = self._context.state
        for command, action in self._changing:
            text = command.current_text(state) if command.current_text else command.text
            enabled = not command.enabled or command.enabled(state)
            checked = bool(command.checked and command.checked(state))
            if self._shown.get(command.name) != (text, enabled, checked):
                self._shown[command.name] = (text, enabled, checked)
                action.setText(text)
                action.setVisible(enabled or command.listed != "while_enabled")
                action.setEnabled(enabled)
                action.setChecked(checked)


def commands_in(menu: Menu) -> Iterator[Command]:
    for item in menu.items:
        if isinstance(item, Menu):
            yield from commands_in(item)
        elif item:
            yield item
