"""The documents that a window has open, and which of them the store shows."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from hyperplane_gui.model.open_document import OpenDocument, Work
from hyperplane_gui.model.state import Hover
from hyperplane_gui.ui.core.store import Store


class OpenDocuments(QObject):
    """The user's own document is always open. A lesson or a practice set is shown in its place."""

    switched = Signal()
    """Another document, or another slide, is on screen."""
    changed = Signal()
    """A document has been edited, saved or switched."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self.own = OpenDocument.of(store.state)
        self.own.history = store.history
        self.lesson: OpenDocument | None = None
        store.changed.connect(self._follow_store)

    @property
    def current(self) -> OpenDocument:
        return self.lesson or self.own

    @property
    def all(self) -> list[OpenDocument]:
        """The one on screen comes first."""
        return [self.lesson, self.own] if self.lesson else [self.own]

    @property
    def unsaved(self) -> list[Work]:
        return [work for document in self.all for work in document.unsaved]

    def replace_all(self, own: OpenDocument) -> None:
        """Close every document and show this one. The caller has asked about unsaved work."""
        self._switch(own, None)

    def show_lesson(self, lesson: OpenDocument | None) -> None:
        """Replace the lesson, or with None close it. The caller has asked about unsaved work."""
        self._switch(self.own, lesson)

    def _switch(self, own: OpenDocument, lesson: OpenDocument | None) -> None:
        self._store.end()
        self._follow_store()
        self.own, self.lesson = own, lesson
        self._store.open(replace(self.current.state, hover=Hover()), self.current.history)
        self.switched.emit()
        self.changed.emit()

    def _follow_store(self) -> None:
        document, store = self.current, self._store
        edited = document.history.present is not store.history.present
        document.update(store.state, store.history)
        if edited:
            self.changed.emit()
