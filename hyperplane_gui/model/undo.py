"""Undo and redo: a list of scenes that share their unchanged arrays."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from hyperplane_gui.model.scene import Scene

_MOST_BYTES = 160_000_000
"""The oldest steps are forgotten once their samples take more memory than this."""


class Entry(NamedTuple):
    label: str
    """What the edit between this scene and the present side of it is called."""
    scene: Scene


@dataclass(frozen=True)
class UndoHistory:
    present: Scene
    past: tuple[Entry, ...] = ()
    future: tuple[Entry, ...] = ()
    open_label: str | None = None
    """Further edits of this name join the last one, as the updates of one run do."""

    def edited(self, scene: Scene, label: str, merge: bool = False) -> "UndoHistory":
        if scene == self.present:
            return self
        if merge and label == self.open_label:
            if scene == self.past[-1].scene:
                return UndoHistory(scene, self.past[:-1])
            return replace(self, present=scene)
        past = (*self.past, Entry(label, self.present))
        if scene.dataset is not self.present.dataset:
            past = _affordable(past)
        return UndoHistory(scene, past, open_label=label if merge else None)

    def undone(self) -> "UndoHistory":
        if not self.past:
            return self
        label, scene = self.past[-1]
        return UndoHistory(scene, self.past[:-1], (*self.future, Entry(label, self.present)))

    def redone(self) -> "UndoHistory":
        if not self.future:
            return self
        label, scene = self.future[-1]
        return UndoHistory(scene, (*self.past, Entry(label, self.present)), self.future[:-1])


def _affordable(past: tuple[Entry, ...]) -> tuple[Entry, ...]:
    seen: set[int] = set()
    total = 0
    for kept, entry in enumerate(reversed(past)):
        for array in entry.scene.dataset.arrays():
            total += array.nbytes * (id(array) not in seen)
            seen.add(id(array))
        if kept and total > _MOST_BYTES:
            return past[-kept:]
    return past
