"""The layout that a lesson's step and an exercise share."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QScrollArea, QWidget

from hyperplane_gui.model.lessons.places import Place
from hyperplane_gui.ui.lessons.classroom import Classroom
from hyperplane_gui.ui.widgets.basic import LiveLabel, button, column, named, row, with_role

_INSIDE_A_SUM = re.compile(r" (?=[=+−×≈≥≤] )|(?<= [=+−×≈≥≤]) |(?<=[\d₁₂½],) (?=[−\w½.]+[,)])")


class Paragraph(QLabel):
    """Wrapped plain text that does not break a line inside (1, 2) or w = 3."""

    def __init__(self, name: str, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        with_role(self, role).setObjectName(name)
        self.setMinimumWidth(1)  # An overlong word must not push the buttons out of sight.

    def say(self, words: str) -> None:
        self.setText(_INSIDE_A_SUM.sub("\N{NO-BREAK SPACE}", words))
        self.setAccessibleName(words)
        self.setVisible(bool(words))


def scrolling(content: QLayout) -> QScrollArea:
    area, inside = QScrollArea(widgetResizable=True), QWidget()
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    inside.setLayout(content)
    area.setWidget(inside)
    return area


class Page(QWidget):
    """The `body` scrolls if it must. The `card` and the buttons under it stay in sight."""

    def __init__(self, room: Classroom, name: str, body: QLayout, card: QLayout) -> None:
        super().__init__()
        gap = round(room.context.store.theme.sizes.gap)
        self._where = named(LiveLabel("caption"), f"{name}_place", "Where you are")
        self._title = Paragraph(f"{name}_title", "heading")
        words = column(self._title, body, None, gap=gap / 2)
        words.setContentsMargins(0, 0, gap // 2, 0)
        self._body = scrolling(words)
        self._card = QFrame()
        self._card.setLayout(card)
        card.setContentsMargins(gap, gap, gap, gap)
        leave = button("Leave", f"{name}_leave", room.leave, "quiet")
        leave.setToolTip("Go back to your own scene")
        self._back = button("Previous", f"{name}_back", lambda: room.turn(-1))
        reset = button("Reset", f"{name}_reset", room.reset)
        reset.setToolTip("Put the scene back as it was set")
        self.next = button("Next", f"{name}_next", lambda: room.turn(1))
        top, bottom = row(self._where, leave), row(self._back, reset, None, self.next)
        top.setStretchFactor(self._where, 1)
        whole = column(top, self._body, self._card, bottom, gap=gap * 0.75)
        whole.setStretchFactor(self._body, 1)
        self.setLayout(whole)

    def turn_to(self, place: Place, where: str, title: str, card: bool = True) -> None:
        self._where.setText(f"{place.index + 1} of {place.length} · {where}")
        self._title.say(title)
        self._card.setVisible(card)
        self._body.verticalScrollBar().setValue(0)
        self._back.setEnabled(place.index > 0)
        self.next.setText("Next" if place.index + 1 < place.length else "Finish")

    def mark(self, done: bool) -> None:
        with_role(self._card, "task done" if done else "task")
        with_role(self.next, "primary" if done else "")
