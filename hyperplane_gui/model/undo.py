"""Undo and redo: a list of scenes that share their unchanged arrays."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hyperplane_gui.model.deck import Deck
from hyperplane_gui.model.scene import Scene

_MOST_BYTES = 160_000_000
"""The oldest entries are forgotten once their samples take more memory than this."""


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A scene, with what is needed to tell whether it holds unsaved work."""

    scene: Scene
    original: Scene
    """The scene in which this data set was first shown."""
    revision: object = field(default_factory=object)
    """An id that every edit by hand changes. Training keeps it, since a run can be played again."""
    deck: Deck | None = None
    """The slides, if there are any. `scene` is then that of the current one."""
    edited_slide: int | None = None
    """Where the edit that led here was made, if the deck has been turned since. Redo goes there."""

    @property
    def id(self) -> object:
        """What a file is kept for: the slides, or else the data set."""
        return self.deck.id if self.deck else self.scene.dataset.id

    @classmethod
    def of(cls, scene: Scene) -> "Snapshot":
        return cls(scene, scene)

    def followed_by(self, scene: Scene, by_hand: bool) -> "Snapshot":
        if scene.dataset.id is not self.scene.dataset.id:
            return Snapshot(scene, scene, deck=self.deck)
        # The place in a run is part of what a slide shows.
        revision = object() if by_hand or self.deck else self.revision
        return replace(self, scene=scene, revision=revision, edited_slide=None)


class Entry(NamedTuple):
    label: str
    """What the Edit menu calls the edit that Undo or Redo crosses to reach this snapshot."""
    snapshot: Snapshot


@dataclass(frozen=True)
class UndoHistory:
    present: Snapshot
    past: tuple[Entry, ...] = ()
    future: tuple[Entry, ...] = ()
    merge_id: str | None = None
    """A further edit with this id joins the last entry, as the updates of one run do."""

    @classmethod
    def of(cls, scene: Scene) -> "UndoHistory":
        return cls(Snapshot.of(scene))

    def edited(
        self, scene: Scene, label: str, merge_id: str | None = None, by_hand: bool = True
    ) -> "UndoHistory":
        if scene == self.present.scene:
            return self
        present = self.present.followed_by(scene, by_hand)
        if merge_id is not None and merge_id == self.merge_id:
            before = self.past[-1].snapshot
            if scene == before.scene:
                return UndoHistory(before, self.past[:-1])
            return replace(self, present=present)
        past = (*self.past, Entry(label, self.present))
        if scene.dataset is not self.present.scene.dataset:
            past = _within_memory_limit(past)
        return UndoHistory(present, past, merge_id=merge_id)

    def amended(self, scene: Scene) -> "UndoHistory":
        """With `scene` as the result of the last edit, as when that edit makes the SVM refit."""
        return replace(self, present=replace(self.present, scene=scene))

    def with_deck(self, deck: Deck) -> "UndoHistory":
        """The same slides, brought up to date or turned to another. That is no edit."""
        present = replace(self.present, scene=deck.current.state.scene, deck=deck)
        old = self.present.deck
        turned = not old or old.current.id is not deck.current.id
        if old and turned and present.edited_slide is None:
            present = replace(present, edited_slide=old.index)
        return replace(self, present=present, merge_id=None if turned else self.merge_id)

    def deck_edited(self, deck: Deck, label: str, merge_id: str | None = None) -> "UndoHistory":
        present = Snapshot(deck.current.state.scene, self.present.original, deck=deck)
        merges = merge_id is not None and merge_id == self.merge_id
        past = self.past if merges else (*self.past, Entry(label, self.present))
        return UndoHistory(present, past, merge_id=merge_id)

    def undone(self) -> "UndoHistory":
        if not self.past:
            return self
        label, snapshot = self.past[-1]
        return UndoHistory(snapshot, self.past[:-1], (*self.future, Entry(label, self.present)))

    def redone(self) -> "UndoHistory":
        if not self.future:
            return self
        label, snapshot = self.future[-1]
        return UndoHistory(snapshot, (*self.past, Entry(label, self.present)), self.future[:-1])


def _within_memory_limit(past: tuple[Entry, ...]) -> tuple[Entry, ...]:
    seen: set[int] = set()
    total = 0
    for kept, entry in enumerate(reversed(past)):
        for array in entry.snapshot.scene.dataset.arrays():
            if id(array) not in seen:
                seen.add(id(array))
                total += array.nbytes
        if kept and total > _MOST_BYTES:
            return past[-kept:]
    return past
