"""Labels, buttons, rows and columns, and the base class of the panels."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCursor, QFont, QFontMetrics, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext

W = TypeVar("W", bound=QWidget)

_MOST_SHRINK = 1.5


def named(widget: W, name: str, accessible_name: str) -> W:
    """Give a control its names for automation and for screen readers."""
    widget.setObjectName(name)
    widget.setAccessibleName(accessible_name)
    return widget


def with_role(widget: W, role: str) -> W:
    """Choose one of the looks in `assets/widgets.qss`."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.isVisible():
            widget.style().polish(widget)
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label that shows its text as it is, never as HTML."""
    return with_role(QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap), role)


def button(text: str, name: str, act: Callable[[], object], role: str = "") -> QPushButton:
    """A button that leaves the keyboard with the panes when it is clicked."""
    result = named(with_role(QPushButton(text), role), name, text)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.clicked.connect(lambda: act())
    return result


def check_box(text: str, name: str, act: Callable[[], object]) -> QCheckBox:
    """Like a `button`, it leaves the keyboard with the panes."""
    result = named(QCheckBox(text), name, text)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.clicked.connect(lambda: act())
    return result


def menu_button(text: str, name: str, menu: QMenu, role: str = "quiet menu") -> QPushButton:
    result = button(text, name, lambda: None, role)
    result.setMenu(menu)

    def update_hover() -> None:
        # An open menu grabs the mouse, so Qt never tells the button that the pointer has left.
        inside = result.rect().contains(result.mapFromGlobal(QCursor.pos()))
        result.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, inside)
        result.update()

    after_closing = QTimer(result, singleShot=True)
    after_closing.timeout.connect(update_hover)
    menu.aboutToHide.connect(after_closing.start)
    return result


def row(*parts: QWidget | QLayout | None, gap: float = 6) -> QBoxLayout:
    """Parts side by side. None is a stretch."""
    return _filled(QHBoxLayout(), parts, gap)


def column(*parts: QWidget | QLayout | None, gap: float = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap)


def _filled(box: QBoxLayout, parts: Iterable[QWidget | QLayout | None], gap: float) -> QBoxLayout:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(round(gap))
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def scrolling(content: QLayout | None = None) -> QScrollArea:
    """An area that scrolls up and down only, and never takes the keyboard."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if content is not None:
        inside = QWidget()
        inside.setLayout(content)
        area.setWidget(inside)
    return area


class Panel(QWidget):
    """A widget that shows part of the state, and does no work while it is hidden."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.context = context
        context.store.panels.add(self.refresh)

    def present(self, state: State) -> None:
        """Bring the widget up to date. This runs often during a drag, so keep it cheap."""
        raise NotImplementedError

    def refresh(self) -> None:
        if self.isVisible():
            self.present(self.context.state)

    def showEvent(self, event: QShowEvent) -> None:
        self.present(self.context.state)


class LiveLabel(QLabel):
    """One line of changing plain text, which never moves its neighbours.

    Too long a line is cut short, after its type has been made smaller if it may `shrink`.
    """

    def __init__(self, role: str = "", right: bool = False, shrink: bool = False) -> None:
        super().__init__(" ", textFormat=Qt.TextFormat.PlainText)
        with_role(self, role)
        self._text, self._shrink = "", shrink
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        self.setAlignment(side | Qt.AlignmentFlag.AlignVCenter)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        """`QLabel.setText` would lay out the whole window again, which is too slow for a drag."""
        if text != self._text:
            self._text = text
            self.setAccessibleDescription(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._text:
            return
        font, text = self.fitted()
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.drawText(self.rect(), self.alignment(), text)

    def fitted(self) -> tuple[QFont, str]:
        """The type and the text that are painted."""
        font, metrics, room = self.font(), self.fontMetrics(), max(self.width() - 2, 1)
        if metrics.horizontalAdvance(self._text) <= room:
            return font, self._text
        lines = self._broken(self._text)
        excess = max(map(metrics.horizontalAdvance, lines)) / room
        if self._shrink and excess > 1:
            font.setPixelSize(max(1, int(font.pixelSize() / min(excess, _MOST_SHRINK))))
        return font, "\n".join(self._cut_short(line, QFontMetrics(font)) for line in lines)

    def _broken(self, text: str) -> list[str]:
        """The lines of a text that is too long for one."""
        return [text]

    def _cut_short(self, line: str, metrics: QFontMetrics) -> str:
        return metrics.elidedText(line, Qt.TextElideMode.ElideRight, self.width())


def fold_title(title: str, shown: bool) -> str:
    return f"{title}  {'−' if shown else '+'}"


class Fold(QWidget):
    """A heading that shows or hides a body, which is built when it is first shown."""

    def __init__(self, title: str, name: str, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._title, self._build = title, build
        self._body: QWidget | None = None
        self.header = button(title, name, lambda: None, "fold")
        self.header.setCheckable(True)
        self.header.toggled.connect(self._show)
        self._column = column(self.header, gap=2)
        self.setLayout(self._column)
        self._show(False)

    def _show(self, shown: bool) -> None:
        self.header.setText(fold_title(self._title, shown))
        if shown and self._body is None:
            self._body = self._build()
            self._column.addWidget(self._body)
        if self._body:
            self._body.setVisible(shown)
