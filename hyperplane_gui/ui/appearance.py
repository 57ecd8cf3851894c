"""Light or dark, lecture mode, and the window's layout from one launch to the next."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QByteArray, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QSplitter, QWidget

from hyperplane_gui.model.state import ThemeChoice
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.style import apply_theme
from hyperplane_gui.ui.widgets.commands import Command, Item, Menu

_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_FIRST_SIZE = QSize(1440, 900)
_PROJECTOR = QSize(1280, 720)
"""On a larger screen, lecture mode grows in proportion."""
_DECORATIONS = QSize(4, 32)
"""Room for the title bar and borders, whose size is not known before the window is shown."""


class Appearance(QObject):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._context = context
        self._shown: ThemeChoice | None = None
        self._bars: Sequence[QWidget] = ()
        self._layout: dict[str, QByteArray] = {}
        self._theme = str(context.preferences.value("theme", "system"))
        self._full_screen = False
        self._next_turn = QTimer(self, singleShot=True, interval=0)
        self._next_turn.timeout.connect(self._finish_change)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._choose_colours)
        context.store.changed.connect(self._follow)
        self._choose_colours()
        self._follow()

    def items(self) -> list[Item]:
        def theme(name: str, text: str) -> Command:
            choose = partial(self._set_theme, name)
            return Command(f"theme_{name}", text, choose, checked=lambda _: self._theme == name)

        def lecture() -> None:
            theme_choice = self._context.state.theme_choice
            screen = self._context.window.screen().size()
            zoom = min(screen.width() / _PROJECTOR.width(), screen.height() / _PROJECTOR.height())
            self._context.store.set(
                theme_choice=theme_choice._replace(
                    lecture=not theme_choice.lecture, zoom=max(zoom, 1)
                )
            )

        tip = "Full screen, large type and thick lines"
        return [
            Menu("theme", "Theme", [theme(*one) for one in _THEMES.items()]),
            Command(
                "lecture",
                "Lecture mode",
                lecture,
                "F5 F11",
                tip,
                checked=lambda s: s.theme_choice.lecture,
                standard=QKeySequence.StandardKey.FullScreen,
            ),
        ]

    def manage(self, bars: Sequence[QWidget]) -> None:
        """Restore the last layout. Lecture mode will hide the `bars`."""
        self._bars = bars
        window, preferences = self._context.window, self._context.preferences
        window.resize(_FIRST_SIZE.boundedTo(window.screen().availableSize() - _DECORATIONS))
        self._restore({key: preferences.value(f"layout/{key}") for key in self._current_layout()})

    def remember(self) -> None:
        layout = (
            self._layout if self._context.state.theme_choice.lecture else self._current_layout()
        )
        for key, value in layout.items():
            self._context.preferences.setValue(f"layout/{key}", value)

    def _current_layout(self) -> dict[str, QByteArray]:
        window = self._context.window
        splitters = {one.objectName(): one.saveState() for one in window.findChildren(QSplitter)}
        return {"window": window.saveGeometry()} | splitters

    def _restore(self, layout: Mapping[str, object]) -> None:
        window = self._context.window
        restorers = {one.objectName(): one.restoreState for one in window.findChildren(QSplitter)}
        for key, restore in ({"window": window.restoreGeometry} | restorers).items():
            if isinstance(saved := layout.get(key), QByteArray):
                restore(saved)

    def _set_theme(self, name: str) -> None:
        self._theme = name
        self._context.preferences.setValue("theme", name)
        self._choose_colours()

    def _choose_colours(self) -> None:
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = {"light": False, "dark": True}.get(self._theme, system_dark)
        self._context.store.set(theme_choice=self._context.state.theme_choice._replace(dark=dark))

    def _follow(self) -> None:
        theme_choice, window = self._context.state.theme_choice, self._context.window
        if theme_choice == self._shown:
            return
        if window.isVisible():
            # Styling every widget takes a while, so painting waits for the event loop's next turn.
            window.setUpdatesEnabled(False)
        self._next_turn.start()
        was_lecture, self._shown = bool(self._shown and self._shown.lecture), theme_choice
        if theme_choice.lecture and not was_lecture:
            self._layout = self._current_layout()
        for part in self._bars:
            part.setVisible(not theme_choice.lecture)
        apply_theme(window, self._context.store.theme)
        if theme_choice.lecture and not was_lecture:
            text = "Esc to leave, F1 for the keys."
            self._context.notify(text, holds=lambda s: s.theme_choice.lecture)

    def _finish_change(self) -> None:
        """Quick presses of F5 make one request, since the window manager answers each late."""
        window, lecture = self._context.window, self._context.state.theme_choice.lecture
        if lecture or self._full_screen:
            self._full_screen = lecture
            state, full = window.windowState(), Qt.WindowState.WindowFullScreen
            window.setWindowState(state | full if lecture else state & ~full)
        window.setUpdatesEnabled(True)
