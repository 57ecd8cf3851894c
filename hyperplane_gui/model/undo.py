"""Undo and redo: a list of scenes that share their unchanged arrays."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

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

    @classmethod
    def of(cls, scene: Scene) -> "Snapshot":
        return cls(scene, scene)

    def followed_by(self, scene: Scene, by_hand: bool) -> "Snapshot":
        if scene.dataset.id is not self.scene.dataset.id:
            return Snapshot.of(scene)
        return Snapshot(scene, self.original) if by_hand else replace(self, scene=scene)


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
