"""The layout that a lesson's step and an exercise share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QWidget

from hyperplane_gui.model.open_document import OpenDocument
from hyperplane_gui.model.text.inline_maths import unbroken
from hyperplane_gui.ui.lessons.controller import LessonController
from hyperplane_gui.ui.widgets.basic import (
    LiveLabel,
    button,
    column,
    named,
    row,
    scrolling,
    with_role,
)


class Paragraph(QLabel):
    """Wrapped plain text that does not break a line inside (1, 2) or w = 3."""

    def __init__(self, name: str, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        with_role(self, role).setObjectName(name)
        self.setMinimumWidth(1)  # An overlong word must not push the buttons out of sight.

    def set_text(self, words: str) -> None:
        self.setText(unbroken(words))
        self.setAccessibleName(words)
        self.setVisible(bool(words))


class Page(QWidget):
    """The `body` scrolls if it must. The `card` and the buttons under it stay in sight."""

    def __init__(
        self, controller: LessonController, name: str, body: QLayout, card: QLayout
    ) -> None:
        super().__init__()
        gap = round(controller.context.store.theme.sizes.gap)
        self._where = named(LiveLabel("caption"), f"{name}_place", "Where you are")
        self._title = Paragraph(f"{name}_title", "heading")
        words = column(self._title, body, None, gap=gap / 2)
        words.setContentsMargins(0, 0, gap // 2, 0)
        self._body = scrolling(words)
        self._card = QFrame()
        self._card.setLayout(card)
        card.setContentsMargins(gap, gap, gap, gap)
        leave = button("Leave", f"{name}_leave", controller.leave, "quiet")
        leave.setToolTip("Go back to your own scene")
        self._back = button("Previous", f"{name}_back", lambda: controller.turn_by(-1))
        reset = button("Reset", f"{name}_reset", controller.reset)
        reset.setToolTip("Put the scene back as it was set")
        self.next = button("Next", f"{name}_next", lambda: controller.turn_by(1))
        top, bottom = row(self._where, leave), row(self._back, reset, None, self.next)
        top.setStretchFactor(self._where, 1)
        whole = column(top, self._body, self._card, bottom, gap=gap * 0.75)
        whole.setStretchFactor(self._body, 1)
        self.setLayout(whole)

    def show_slide(self, lesson: OpenDocument, where: str, scored: bool = False) -> None:
        """If the document is `scored`, its last slide has the score and is not numbered."""
        number, length = lesson.index + 1, len(lesson.document.slides)
        counted = length - scored
        self._where.setText(f"{number} of {counted} · {where}" if number <= counted else where)
        self._title.set_text(lesson.slide.title)
        self._card.setVisible(lesson.slide.task is not None)
        self._body.verticalScrollBar().setValue(0)
        self._back.setEnabled(number > 1)
        self.next.setText("Next" if number < length else "Finish")

    def hide_title(self, hidden: bool) -> None:
        self._title.setHidden(hidden or not self._title.text())

    def set_done(self, done: bool) -> None:
        with_role(self._card, "task done" if done else "task")
        with_role(self.next, "primary" if done else "")
