"""The Slides menu: making slides, turning them, and the annotation tools."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from hyperplane_gui.model.annotation import AnnotationKind
from hyperplane_gui.model.deck import OpenSlide, at_rest
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext, Offer
from hyperplane_gui.ui.documents.opening import Opening
from hyperplane_gui.ui.documents.prompts import file_to_open
from hyperplane_gui.ui.slides.turning_back import TurningBack
from hyperplane_gui.ui.widgets.commands import Command, Menu


class SlideController(QObject):
    title_wanted = Signal()
    """Asks the Slide tab to take the keyboard."""

    def __init__(self, context: AppContext, opening: Opening) -> None:
        super().__init__(context)
        self.context, self._opening, self._documents = context, opening, context.documents
        self._documents.talk_dropped.connect(self._offer_to_keep)
        self._turning_back = TurningBack(context)

    def menu(self) -> Menu:
        context, documents = self.context, self._documents
        own = partial(Command, enabled=lambda _: not context.in_lesson)
        occasional = partial(Command, listed="while_enabled")
        turning = partial(occasional, enabled=lambda _: documents.slide_count > 1)
        preparing = partial(Command, enabled=lambda _: documents.current is documents.own)
        arranging = partial(
            occasional, enabled=lambda _: documents.slide_count > 1 and not documents.talk
        )
        return Menu(
            "slides_menu",
            "&Slides",
            [
                own(
                    "add_slide",
                    "Add a slide",
                    self.add,
                    "I Ins",
                    "Add what is on screen as a slide",
                ),
                preparing("write_slide", "Title, text and controls…", self._edit_words, "Ctrl+T"),
                preparing(
                    "insert_slides",
                    "Add a table or slides from a file…",
                    self._add_file,
                    tip="Unlike Open, this keeps the slides that you have",
                ),
                None,
                turning("next_slide", "Next slide", partial(self.turn_by, 1), "PgDown"),
                turning("last_slide", "Previous slide", partial(self.turn_by, -1), "PgUp"),
                occasional(
                    "update_slide",
                    "Update this slide",
                    documents.update_slide,
                    "Ctrl+U",
                    "In a talk, put what is on screen in place of the prepared slide",
                    lambda _: documents.current is documents.talk,
                ),
                None,
                preparing("duplicate_slide", "Duplicate the slide", self.duplicate, "Ctrl+D"),
                arranging("slide_up", "Move it up", partial(self._move_by, -1), "Ctrl+Up"),
                arranging("slide_down", "Move it down", partial(self._move_by, 1), "Ctrl+Down"),
                arranging("delete_slide", "Delete the slide", self.delete),
                None,
                self._tool("pen", "Pen", "W", "Draw on a pane"),
                self._tool("arrow", "Arrow", "Shift+A", "Point at something"),
                self._tool("label", "Label", "Shift+L", "Write words and $maths$ on a pane"),
                self._turning_back.command(),
                occasional(
                    "clear_annotations",
                    "Erase the annotations",
                    self._clear_annotations,
                    "Shift+E",
                    enabled=lambda s: bool(s.scene.annotations),
                ),
            ],
        )

    def add(self) -> None:
        documents = self._documents
        deck = documents.deck().inserted(OpenSlide(at_rest(self.context.state)))
        documents.edit_deck(deck, "add a slide")
        self.context.notify(
            f"This is now slide {deck.index + 1}. Slide {deck.index} stays as it was."
            + ("" if documents.talk else " Ctrl+T gives it a title, and F5 starts the talk.")
        )

    def duplicate(self) -> None:
        deck = self._documents.deck()
        self._documents.edit_deck(
            deck.inserted(replace(deck.current, id=object())), "duplicate a slide"
        )

    def delete(self) -> None:
        self._documents.edit_deck(self._documents.deck().without_current(), "delete a slide")

    def move_to(self, index: int) -> None:
        deck = self._documents.deck()
        if (moved := deck.moved_to(index)).index != deck.index:
            self._documents.edit_deck(moved, "move a slide")

    def turn_by(self, steps: int) -> None:
        self._documents.turn_to(self._documents.deck().index + steps)

    def write(self, **changes: Any) -> None:
        """Change the title, the text or the controls. A run of typing is one undo entry."""
        deck, what = self._documents.deck(), next(iter(changes))
        deck = deck.with_current(replace(deck.current, **changes))
        self._documents.edit_deck(deck, f"change the slide's {what}", merge_id=f"slide_{what}")

    def _edit_words(self) -> None:
        self.context.open_tab("slide")
        self.title_wanted.emit()

    def _move_by(self, steps: int) -> None:
        self.move_to(self._documents.deck().index + steps)

    def _add_file(self) -> None:
        if path := file_to_open(self.context):
            self._opening.open(path, as_slides=True)

    def _tool(self, kind: AnnotationKind, text: str, keys: str, tip: str) -> Command:
        toggle = partial(self.context.store.toggle_tool, kind)
        return Command(kind, text, toggle, keys, tip, checked=lambda s: s.tool == kind)

    def _clear_annotations(self) -> None:
        scene = replace(self.context.state.scene, annotations=())
        self.context.store.edit(scene, "erase the annotations")

    def _offer_to_keep(self, live: State) -> None:
        documents, prepared = self._documents, self._documents.own.history.present

        def keep() -> None:
            documents.edit_deck(documents.deck().showing(live), "update a slide")

        def holds(_: State) -> bool:
            return documents.current is documents.own and documents.own.history.present is prepared

        offer = Offer("Keep the talk's changes", keep)
        self.context.notify("The slide is as you prepared it.", offer, holds=holds)
