"""A document that a window has open: its state, its undo history, its files and its unsaved work.

Loading an example is an edit, so one history can hold several data sets. Each has its own file,
and each can hold unsaved work. Once there are slides, they are one piece of work with one file.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hyperplane_gui.model.deck import Deck
from hyperplane_gui.model.document import Document, Slide
from hyperplane_gui.model.state import State
from hyperplane_gui.model.undo import Snapshot, UndoHistory


class Source(NamedTuple):
    """Where a data set of the user's came from, or was last saved. An example has none."""

    path: Path | None
    """A scene file or a table. None for pasted cells, arrays and recovered work."""
    revision: object | None
    """The revision that the source holds. None if it holds none, as for recovered work."""
    stamp: object | None = None
    """Identifies the contents of the file when this window last read or wrote it."""


@dataclass(frozen=True, eq=False)
class Work:
    """The slides or one data set of an open document, as it was last on screen."""

    owner: "OpenDocument"
    snapshot: Snapshot
    state: State

    @property
    def id(self) -> object:
        return self.snapshot.id

    @property
    def slide(self) -> Slide:
        return self.state.slide

    @property
    def document(self) -> Document:
        """What Save writes."""
        deck = self.snapshot.deck
        return deck.showing(self.state).document if deck else Document((self.slide,))

    @property
    def source(self) -> Source | None:
        return self.owner.sources.get(self.id)

    @property
    def path(self) -> Path | None:
        return self.source.path if self.source else None

    @property
    def title(self) -> str:
        if self.path:
            return self.path.name
        if (deck := self.snapshot.deck) and not deck.is_plain_scene:
            return "Slides"
        return self.state.scene.names.title or "Untitled"


class OpenDocument:
    def __init__(self, document: Document, index: int, state: State) -> None:
        """`state` shows the slide of `document` at `index`."""
        self.document, self.index = document, index
        self.state, self.history = state, UndoHistory.of(state.scene)
        self.sources: dict[object, Source] = {}
        """By the id of the data set."""
        self.tables: tuple[Path, ...] = ()
        """The files that the opened table was read from. No output may replace them."""
        self.in_talk = False
        """Whether it is being shown in lecture mode, where changes are not meant to be kept."""
        self._replaced: dict[object, Work] = {}
        """Unsaved work that another data set has replaced on screen, by the id of its data set.

        It is kept here because the undo history forgets its oldest entries.
        """

    @classmethod
    def of(cls, state: State) -> "OpenDocument":
        """A document of one slide."""
        return cls(Document((state.slide,)), 0, state)

    @classmethod
    def of_deck(cls, deck: Deck) -> "OpenDocument":
        opened = cls.of(deck.current.state)
        if not deck.is_plain_scene:
            opened.history = opened.history.with_deck(deck)
        return opened

    @property
    def slide(self) -> Slide:
        """The current slide as it was prepared, without the user's edits."""
        return self.document.slides[self.index]

    @property
    def work(self) -> Work:
        """The current data set."""
        return Work(self, self.history.present, self.state)

    @property
    def unsaved(self) -> list[Work]:
        """All the work that no file holds, the latest first."""
        if self.in_talk:
            return []
        current = [self.work] if self._is_unsaved(self.history.present) else []
        replaced = reversed(self._replaced.values())
        return current + [work for work in replaced if self._is_unsaved(work.snapshot)]

    def update(self, state: State, history: UndoHistory) -> None:
        last, dataset_id = self.history.present, history.present.id
        if dataset_id is not last.id:
            undone = history.future and history.future[-1].snapshot is last
            if not undone and self._is_unsaved(last):
                self._replaced[last.id] = self.work
            self._replaced.pop(dataset_id, None)
        self.state, self.history = state, history

    def mark_saved(self, work: Work, path: Path, stamp: object) -> None:
        self.sources[work.id] = Source(path, work.snapshot.revision, stamp)

    def forget_file(self, path: Path) -> None:
        """The file at `path` has been replaced, so the data set that it held is unsaved."""
        for dataset_id, source in self.sources.items():
            if source.path == path:
                self.sources[dataset_id] = Source(None, None)

    def _is_unsaved(self, snapshot: Snapshot) -> bool:
        """The one definition of unsaved work."""
        scene, original = snapshot.scene, snapshot.original
        if source := self.sources.get(snapshot.id):
            return snapshot.revision is not source.revision
        if snapshot.deck or scene.annotations:
            return True
        # The weights and settings of an example are there to be played with.
        if len(scene.ghosts) > len(original.ghosts):
            return True
        # So are the positions of a lesson's samples. Adding, deleting or flipping a sample
        # makes new labels, and moving one does not.
        if self.slide.text and original.dataset.labels is self.slide.scene.dataset.labels:
            return scene.dataset.labels is not original.dataset.labels
        return scene.dataset is not original.dataset
