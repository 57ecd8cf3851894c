"""The documents that a window has open, and which of them the store shows."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from hyperplane_gui.model.deck import Deck, OpenSlide, at_rest
from hyperplane_gui.model.open_document import OpenDocument, Work
from hyperplane_gui.model.state import Hover
from hyperplane_gui.ui.core.store import Store


class OpenDocuments(QObject):
    """The user's own document is always open. A lesson or a talk is shown in its place.

    A talk is a copy of the current slide, made in lecture mode, so that the slide is left alone.
    """

    turning = Signal()
    """The next or the previous slide is about to be shown."""
    switched = Signal()
    """Another document, or another slide, is on screen."""
    changed = Signal()
    """A document has been edited, saved or switched."""
    talk_dropped = Signal(object)
    """A talk has ended in this `State`, which is not that of the prepared slide."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self.own = OpenDocument.of(store.state)
        self.own.history = store.history
        self.lesson: OpenDocument | None = None
        self.talk: OpenDocument | None = None
        self._lecture = False
        store.changed.connect(self._follow_store)

    @property
    def current(self) -> OpenDocument:
        return self.lesson or self.talk or self.own

    @property
    def to_save(self) -> OpenDocument:
        """The one that Save writes, and that the window is named after."""
        return self.lesson or self.own

    @property
    def all(self) -> list[OpenDocument]:
        """The one on screen comes first."""
        return [self.lesson, self.own] if self.lesson else [self.own]

    @property
    def unsaved(self) -> list[Work]:
        return [work for document in self.all for work in document.unsaved]

    @property
    def slide(self) -> OpenSlide | None:
        """The user's own slide that is on screen, for its title, text and controls."""
        deck = self.own.history.present.deck
        return deck.current if deck and not self.lesson else None

    @property
    def slide_count(self) -> int:
        """How many of the user's own slides can be turned to."""
        return 0 if self.lesson else len(self.own.history.present.deck or ())

    def deck(self) -> Deck:
        """The user's own slides as they stand. A scene with none is a deck of one."""
        own = self.own
        return (own.history.present.deck or Deck.of(own.state)).showing(own.state)

    def edit_deck(self, deck: Deck, label: str, merge_id: str | None = None) -> None:
        """Make one undoable edit of the slides, and show the current one."""
        own, store = self.own, self._store
        store.end()
        history = own.history.with_deck(self.deck()) if own.history.present.deck else own.history
        history = history.deck_edited(deck, label, merge_id)
        if merge_id and self.current is own:
            # Typing changes only the words, so whatever is playing goes on.
            store.history = history
            store.changed.emit()
            store.panels.call_now()
        else:
            own.update(deck.current.state, history)
            self._show()

    def turn_to(self, index: int) -> None:
        self._store.end()
        own, deck = self.own, self.deck()
        if (turned := deck.turned_to(index)).index != deck.index:
            self.turning.emit()
            own.update(turned.current.state, own.history.with_deck(turned))
            self._show()

    def update_slide(self) -> None:
        """Put what a talk has on screen in place of the prepared slide."""
        self.edit_deck(self.deck().showing(self._store.state), "update a slide")

    def replace_all(self, own: OpenDocument) -> None:
        """Close every document and show this one. The caller has asked about unsaved work."""
        self._finish()
        self.own, self.lesson = own, None
        self._show()

    def show_lesson(self, lesson: OpenDocument | None) -> None:
        """Replace the lesson, or with None close it. The caller has asked about unsaved work."""
        self._finish()
        if lesson and self.lesson and lesson.index != self.lesson.index:
            self.turning.emit()
        self.lesson = lesson
        if lesson:
            lesson.in_talk = self._lecture
        self._show()

    def _finish(self) -> None:
        self._store.end()
        self._follow_store()

    def _show(self) -> None:
        self.talk = None
        if self._gives_talk:
            self.talk = OpenDocument.of(at_rest(self.own.state))
            self.talk.in_talk = True
        self._store.open(replace(self.current.state, hover=Hover()), self.current.history)
        self.switched.emit()
        self.changed.emit()

    @property
    def _gives_talk(self) -> bool:
        deck = self.own.history.present.deck
        return bool(self._lecture and not self.lesson and deck and not deck.is_plain_scene)

    def _follow_store(self) -> None:
        document, store = self.current, self._store
        edited = document.history.present is not store.history.present
        document.update(store.state, store.history)
        if store.state.theme_choice.lecture != self._lecture:
            self._lecture, edited = not self._lecture, True
            if self.lesson:
                self.lesson.in_talk = self._lecture and not self.lesson.unsaved
        if edited and self._gives_talk != bool(self.talk):
            talk = self.talk
            self._show()
            if talk and talk.history.past:
                self.talk_dropped.emit(talk.state)
        elif edited:
            self.changed.emit()
