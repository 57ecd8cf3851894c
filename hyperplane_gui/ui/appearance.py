"""Light or dark, lecture mode, and the window's layout from one launch to the next."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QByteArray, QObject, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from hyperplane_gui.model.state import Look
from hyperplane_gui.ui.commands.table import Command, Item, Menu
from hyperplane_gui.ui.desk import Desk, Notice
from hyperplane_gui.ui.style import dress

_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_FIRST_SIZE = QSize(1440, 900)
_DECORATIONS = QSize(4, 32)
"""Room for the title bar and borders, whose size is not known before the window is shown."""


class Appearance(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._shown: Look | None = None
        self._chrome: Sequence[QWidget] = ()
        self._layout: dict[str, QByteArray] = {}
        self._theme = str(desk.preferences.value("theme", "system"))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._choose_colours)
        desk.store.changed.connect(self._follow)
        self._choose_colours()
        self._follow()

    def items(self) -> list[Item]:
        def theme(name: str, text: str) -> Command:
            choose = partial(self._set_theme, name)
            return Command(f"theme_{name}", text, choose, checked=lambda _: self._theme == name)

        def lecture() -> None:
            look = self._desk.state.look
            self._desk.store.set(look=look._replace(lecture=not look.lecture))

        tip = "Full screen, large type and thick lines"
        return [
            Menu("theme", "Theme", [theme(*one) for one in _THEMES.items()]),
            Command(
                "lecture", "Lecture mode", lecture, "F5 F11", tip, None, lambda s: s.look.lecture
            ),
        ]

    def manage(self, chrome: Sequence[QWidget]) -> None:
        """Restore the last layout. Lecture mode will hide the `chrome`."""
        self._chrome = chrome
        window, preferences = self._desk.window, self._desk.preferences
        window.resize(_FIRST_SIZE.boundedTo(window.screen().availableSize() - _DECORATIONS))
        self._restore({key: preferences.value(f"layout/{key}") for key in self._current_layout()})

    def remember(self) -> None:
        layout = self._layout if self._desk.state.look.lecture else self._current_layout()
        for key, value in layout.items():
            self._desk.preferences.setValue(f"layout/{key}", value)

    def _current_layout(self) -> dict[str, QByteArray]:
        window = self._desk.window
        splitters = {one.objectName(): one.saveState() for one in window.findChildren(QSplitter)}
        return {"window": window.saveGeometry()} | splitters

    def _restore(self, layout: Mapping[str, object]) -> None:
        window = self._desk.window
        restorers = {one.objectName(): one.restoreState for one in window.findChildren(QSplitter)}
        for key, restore in ({"window": window.restoreGeometry} | restorers).items():
            if isinstance(saved := layout.get(key), QByteArray):
                restore(saved)

    def _set_theme(self, name: str) -> None:
        self._theme = name
        self._desk.preferences.setValue("theme", name)
        self._choose_colours()

    def _choose_colours(self) -> None:
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = {"light": False, "dark": True}.get(self._theme, system_dark)
        self._desk.store.set(look=self._desk.state.look._replace(dark=dark))

    def _follow(self) -> None:
        look, window = self._desk.state.look, self._desk.window
        if look == self._shown:
            return
        was_lecture, self._shown = bool(self._shown and self._shown.lecture), look
        if look.lecture and not was_lecture:
            self._layout = self._current_layout()
        for part in self._chrome:
            part.setVisible(not look.lecture)
        if isinstance(app := QApplication.instance(), QApplication):
            dress(app, self._desk.store.theme)
        if look.lecture != was_lecture:
            window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)
            if look.lecture:
                text = "Lecture mode. Esc or F5 leaves it; F1 lists the keys."
                self._desk.noticed.emit(Notice(text, holds=lambda s: s.look.lecture))
