"""The buttons for what a caption offers."""

from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QWidget

from hyperplane_gui.maths.learners.captions import CaptionOffer
from hyperplane_gui.ui.widgets.basic import button, row
from hyperplane_gui.ui.widgets.commands import Commands

_MOST = 3


class OfferButtons(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._commands = commands
        self._offers: tuple[CaptionOffer, ...] = ()
        self._buttons = [
            button("Offer", f"caption_offer_{n}", partial(self._accept, n), "quiet")
            for n in range(_MOST)
        ]
        self.setLayout(row(*self._buttons))
        self.hide()

    def set_offers(self, offers: tuple[CaptionOffer, ...]) -> None:
        if offers == self._offers:
            return
        self._offers = offers
        for shown, offer in zip_longest(self._buttons, offers):
            shown.setVisible(offer is not None)
            if offer:
                shown.setText(offer.text.replace("&", "&&"))
                shown.setAccessibleName(offer.text)
        self.setVisible(bool(offers))

    def _accept(self, index: int) -> None:
        self._commands.actions[self._offers[index].command].trigger()
