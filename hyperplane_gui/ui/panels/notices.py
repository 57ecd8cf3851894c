"""Messages that float at the foot of the window, clear of the pictures."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from hyperplane_gui.ui.core.context import AppContext, Notice, Offer
from hyperplane_gui.ui.widgets.basic import button, column, label, named, row, with_role

_MOST = 3
_SECONDS_PLUS_PER_CHARACTER = (4.0, 0.06)


class Notices(QWidget):
    """A plain notice goes after a few seconds. Errors and offers stay until they are dismissed."""

    def __init__(self, context: AppContext, over: QWidget) -> None:
        """They are as wide as `over`, and pile up from the hint line."""
        super().__init__(context.window)
        self._context, self._over = context, over
        self._shown: dict[str, QFrame] = {}
        self._notices: dict[str, Notice] = {}
        self._column = column(gap=context.store.theme.sizes.gap / 2)
        self.setLayout(self._column)
        self.hide()
        over.installEventFilter(self)
        context.notice_posted.connect(self._add)
        context.store.changed.connect(self._withdraw)

    @property
    def texts(self) -> list[str]:
        return list(self._shown)

    def _add(self, notice: Notice) -> None:
        self._remove(notice.text)
        passing = [text for text, card in self._shown.items() if not card.property("offers")]
        for text in passing[: max(0, len(self._shown) + 1 - _MOST)]:
            self._remove(text)
        card = self._shown[notice.text] = with_role(QFrame(), "error" if notice.error else "notice")
        card.setProperty("offers", bool(notice.offers))
        self._notices[notice.text] = notice
        words = named(label(notice.text, wrap=True), "notice", notice.text)
        buttons = [
            button(
                offer.text,
                f"offer_{n}",
                partial(self._accept, notice, offer),
                "" if n else "primary",
            )
            for n, offer in enumerate(notice.offers)
        ]
        dismiss = partial(self._remove, notice.text)
        box = row(words, *buttons, button("Dismiss", "dismiss", dismiss, "quiet"))
        box.setStretchFactor(words, 1)
        gap = round(self._context.store.theme.sizes.gap)
        box.setContentsMargins(gap + gap // 2, gap // 2, gap, gap // 2)
        card.setLayout(box)
        self._column.addWidget(card)
        card.show()
        if not (notice.error or notice.offers):
            base, each = _SECONDS_PLUS_PER_CHARACTER
            QTimer.singleShot(round(1000 * (base + each * len(notice.text))), card, dismiss)
        self._arrange()

    def _accept(self, notice: Notice, offer: Offer) -> None:
        self._remove(notice.text)
        with self._context.reporting_errors():
            offer.accept()

    def _withdraw(self) -> None:
        for notice in list(self._notices.values()):
            if notice.holds and not notice.holds(self._context.state):
                self._remove(notice.text)

    def _remove(self, text: str) -> None:
        if card := self._shown.pop(text, None):
            del self._notices[text]
            card.hide()
            card.deleteLater()
            self._arrange()

    def _arrange(self) -> None:
        window, width = self._context.window, self._over.width()
        height = max(self._column.totalHeightForWidth(width), 0)
        foot = window.height() - round(self._context.store.theme.sizes.gap / 2)
        self.setGeometry(self._over.mapTo(window, QPoint()).x(), foot - height, width, height)
        self.setVisible(bool(self._shown))
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._arrange()
        return False
