"""Notices, shown one at a time in the status bar, where they neither cover nor move anything."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QHideEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QFrame, QLabel, QMessageBox, QSizePolicy, QStackedWidget

from hyperplane_gui.ui.core.context import AppContext, Notice, Offer
from hyperplane_gui.ui.core.theme import Sizes
from hyperplane_gui.ui.widgets.basic import button, named, row, with_role

_MOST_WITHOUT_OFFERS = 3
_SECONDS = 4.0
_SECONDS_PER_CHARACTER = 0.06
_WRAPPED = Qt.TextFlag.TextWordWrap


class Notices(QStackedWidget):
    """A plain notice goes after a few seconds. Errors and offers stay until they are dismissed.

    The newest is in front, with a button that leads to the others.
    """

    changed = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._cards: dict[str, _Card] = {}
        """By their text, the one in front last."""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        context.notice_posted.connect(self._add)
        context.store.changed.connect(self._withdraw)

    @property
    def texts(self) -> list[str]:
        return list(self._cards)

    @property
    def wanted_width(self) -> int:
        """What the notice in front needs to be read on one line, in the theme's type."""
        front = next(reversed(self._cards.values()), None)
        return front.wanted_width if front else 0

    def _add(self, notice: Notice) -> None:
        self._remove(notice.text)
        without_offers = [text for text, card in self._cards.items() if not card.notice.offers]
        for age, text in enumerate(reversed(without_offers), 1):
            superseded = _is_plain(notice) and _is_plain(self._cards[text].notice)
            if superseded or age >= _MOST_WITHOUT_OFFERS:
                self._remove(text)
        card = self._cards[notice.text] = _Card(notice)
        card.accepted.connect(partial(self._accept, notice))
        card.dismissed.connect(partial(self._remove, notice.text))
        card.next_wanted.connect(self._show_next)
        self.addWidget(card)
        self._show_front()

    def _accept(self, notice: Notice, offer: Offer) -> None:
        self._remove(notice.text)
        with self._context.reporting_errors():
            offer.accept()

    def _withdraw(self) -> None:
        for card in list(self._cards.values()):
            if card.notice.holds and not card.notice.holds(self._context.state):
                self._remove(card.notice.text)

    def _remove(self, text: str) -> None:
        if card := self._cards.pop(text, None):
            self.removeWidget(card)
            card.hide()
            card.deleteLater()
            self._show_front()

    def _show_next(self) -> None:
        self._cards = dict([self._cards.popitem()]) | self._cards
        self._show_front()

    def _show_front(self) -> None:
        if self._cards:
            front = next(reversed(self._cards.values()))
            front.set_others(len(self._cards) - 1)
            self.setCurrentWidget(front)
        self.changed.emit()


def _is_plain(notice: Notice) -> bool:
    return not (notice.error or notice.offers)


class _Card(QFrame):
    accepted = Signal(object)
    """The `Offer` that was chosen."""
    dismissed = Signal()
    next_wanted = Signal()

    def __init__(self, notice: Notice) -> None:
        super().__init__()
        self.notice = notice
        with_role(self, "error" if notice.error else "notice")
        words = self._words = named(_NoticeText(notice.text), "notice", notice.text)
        read_all = button("Read all", "read_notice", self._read_all, "quiet")
        read_all.hide()
        words.cut_short.connect(read_all.setVisible, Qt.ConnectionType.QueuedConnection)
        offers = [
            button(
                offer.text, f"offer_{n}", partial(self.accepted.emit, offer), "" if n else "primary"
            )
            for n, offer in enumerate(notice.offers)
        ]
        self._next = button("More", "next_notice", self.next_wanted.emit, "quiet")
        dismiss = button("Dismiss", "dismiss", self.dismissed.emit, "quiet")
        box = row(words, read_all, *offers, self._next, dismiss)
        box.setStretchFactor(words, 1)
        box.setContentsMargins(round(Sizes.gap), 0, round(Sizes.gap), 0)
        self.setLayout(box)
        seconds = _SECONDS + _SECONDS_PER_CHARACTER * len(notice.text)
        self._expiry = QTimer(self, singleShot=True, interval=round(1000 * seconds))
        self._expiry.timeout.connect(self.dismissed)

    @property
    def wanted_width(self) -> int:
        self.ensurePolished()
        words = self._words.fontMetrics().horizontalAdvance(self.notice.text)
        return self.sizeHint().width() + words

    def set_others(self, others: int) -> None:
        self._next.setText(f"{others} more ›")
        self._next.setVisible(others > 0)

    def _read_all(self) -> None:
        box = QMessageBox(self.window(), text=self.notice.text, textFormat=Qt.TextFormat.PlainText)
        named(box, "whole_notice", "The whole notice").setWindowTitle("Hyperplane")
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    def showEvent(self, event: QShowEvent) -> None:
        """A plain notice's time runs only while it can be read."""
        if _is_plain(self.notice):
            self._expiry.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._expiry.stop()


class _NoticeText(QLabel):
    """In the theme's type if that fits, and otherwise in the largest that does, down to small."""

    cut_short = Signal(bool)

    def __init__(self, text: str) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def _fits(self, font: QFont) -> bool:
        needed = QFontMetrics(font).boundingRect(self.rect(), _WRAPPED, self.text())
        return needed.height() <= self.height() and needed.width() <= self.width()

    def _fitted_font(self) -> QFont:
        font = self.font()
        while font.pixelSize() > round(Sizes.small_text) and not self._fits(font):
            font.setPixelSize(font.pixelSize() - 1)
        return font

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.cut_short.emit(not self._fits(self._fitted_font()))

    def paintEvent(self, event: QPaintEvent) -> None:
        font = self._fitted_font()
        side = Qt.AlignmentFlag.AlignVCenter if self._fits(font) else Qt.AlignmentFlag.AlignTop
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.drawText(self.rect(), side | _WRAPPED, self.text())
