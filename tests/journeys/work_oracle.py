"""Checks, from outside, that a shaken window loses no work.

It sees only what a user can: the scene, the slides, the questions, the notices and the files. It
never asks the window what is unsaved.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFileDialog, QMessageBox

from hyperplane_gui.files.scenes.scene_file import load_slides


class Content(NamedTuple):
    title: str
    x: bytes
    labels: bytes
    held_out: bytes | None
    annotations: tuple = ()
    slides: tuple = ()


def content_of(scene):
    dataset = scene.dataset
    held = dataset.held_out and dataset.held_out.x.tobytes()
    return Content(
        scene.names.title, dataset.x.tobytes(), dataset.labels.tobytes(), held, scene.annotations
    )


def content_of_slides(document):
    if document.is_plain_scene:
        return content_of(document.slides[0].scene)
    slides = [(content_of(one.scene), one.title, one.text, one.controls) for one in document.slides]
    return Content("Slides", b"", b"", None, slides=tuple(slides))


def work_in(hand):
    """A key for the work, and what it holds. Slides are one piece of work, as prepared."""
    if hand.context.documents.slide:
        deck = hand.context.documents.deck()
        return (hand, deck.id), content_of_slides(deck.document)
    return (hand, hand.scene.dataset.id), content_of(hand.scene)


@lru_cache(64)
def _content_in(data, path):
    return content_of_slides(load_slides(path))


def contents_in(paths):
    return {_content_in(path.read_bytes(), path) for path in paths}


@dataclass
class Seen:
    """One data set that has been on screen."""

    first: Content | None
    """None for recovered work, all of which was made by hand."""
    latest: Content
    hand: object
    in_lesson: bool
    may_move: bool
    """Whether these are a lesson's own samples, which tasks ask the student to move."""
    table: Path | None

    @property
    def made_by_hand(self):
        if self.may_move:
            return self.latest.labels != self.first.labels or bool(self.latest.annotations)
        return self.latest != self.first


class WorkOracle:
    """It also answers the questions and the file dialogs, at random."""

    def __init__(self, shaker, monkeypatch):
        self.shaker, self.folder, self._monkeypatch = shaker, shaker.folder, monkeypatch
        self._seen = {}
        """By the id of the data set while it is open, and by a key of its own after that."""
        self._titles = set()
        self._lesson_titles = {}
        self._opening = False
        self._ever_saved = set()
        self._may_be_discarded = set()
        self._discards = 0
        self._may_write = defaultdict(set)
        """By file name, the windows that have read its contents or agreed to replace them."""
        self._faults = []
        self._tables = {}
        self.written = []
        """The files that notices have reported as saved or exported."""
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self._answer(box))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._name_a_file)

    def watch(self, hand):
        self._monkeypatch.setattr(hand.store, "open", partial(self._open, hand, hand.store.open))
        hand.store.changed.connect(partial(self._look, hand))
        hand.context.notice_posted.connect(partial(self._read_notice, hand))
        self._look(hand)

    def note_discard(self):
        self._discards += 1

    def note_reading(self, path):
        self._may_write[path.name].add(self.shaker.hand)

    def check(self):
        """Call this with no drag under way, and the recovery copies up to date."""
        assert not self._faults
        copies = contents_in(self.folder.glob("state/*/recovery/*/unsaved.hyperplane"))
        if self._discards:
            # When the same edit has been made twice, either may be the one that was discarded.
            counts = Counter(one.latest for one in self._seen.values() if one.made_by_hand)
            self._may_be_discarded |= {content for content in counts if counts[content] > 1}
        kept = copies | self._ever_saved | self._may_be_discarded
        gone = [
            key for key, one in self._seen.items() if one.made_by_hand and one.latest not in kept
        ]
        titles = [self._seen.pop(key).latest.title for key in gone]
        assert len(gone) <= self._discards, f"lost with no question and no copy: {titles}"
        self._discards = 0
        for path, data in self._tables.items():
            assert path.read_bytes() == data, f"an export replaced {path.name}"
        self._tables.clear()
        assert not list(self.folder.glob(".partial*"))

    def _open(self, hand, open_in_store, state, history):
        # A step shows the same data set each time, so what was made of it needs another key.
        for key, one in list(self._seen.items()):
            if one.in_lesson and one.hand is hand:
                self._seen[object()] = self._seen.pop(key)
        self._lesson_titles[hand] = state.scene.names.title
        self._opening = True
        open_in_store(state, history)
        self._opening = False

    def _look(self, hand):
        key, content = work_in(hand)
        if key not in self._seen:
            self._seen[key] = self._recovered(hand, content) or self._new(hand, content)
        one = self._seen[key]
        # In lecture mode nothing asks about a lesson, unless it had unsaved work before.
        is_safe = not one.made_by_hand or one.latest in self._ever_saved
        if not (one.in_lesson and hand.state.theme_choice.lecture and is_safe):
            one.latest = content

    def _new(self, hand, content):
        # Each table has a name of its own and is opened once, but its scene may be opened again.
        table = self.folder / f"{Path(content.title).stem}.csv"
        is_table = table.exists() and content.title not in self._titles
        self._titles.add(content.title)
        in_lesson = hand.context.in_lesson
        may_move = in_lesson and content.title == self._lesson_titles[hand]
        return Seen(content, content, hand, in_lesson, may_move, table if is_table else None)

    def _recovered(self, hand, content):
        if self._opening and content not in self._ever_saved:
            for key, one in self._seen.items():
                if one.latest == content and one.made_by_hand and not one.hand.window.isVisible():
                    del self._seen[key]
                    return Seen(None, content, hand, False, False, one.table)
        return None

    def _read_notice(self, hand, notice):
        if notice.text.startswith("Saved ") and ".hyperplane." in notice.text:
            name = notice.text.split()[1].removesuffix(".")
            if hand not in self._may_write[name]:
                self._faults.append(f"another window's {name} was replaced with no question")
            self._may_write[name] = {hand}
            if "as prepared" not in notice.text:  # In a talk, the file is not what is on screen.
                self.written.append(self.folder / name)
            self._ever_saved |= contents_in([self.folder / name])
        elif notice.text.startswith("Exported "):
            self.written.append(self.folder / notice.text.partition(" to ")[2].removesuffix("."))

    def _answer(self, box):
        buttons = {button.objectName(): button for button in box.buttons()}
        name = self.shaker.one_of(sorted(buttons))
        if name == "prompt_discard":
            self.note_discard()
        elif name == "prompt_replace":
            self.note_reading(Path(box.text().split("”")[0].removeprefix("“")))
        buttons[name].click()

    def _name_a_file(self, window, title, start, kinds):
        hand, suffix = self.shaker.hand, Path(start).suffix
        table = self._seen[work_in(hand)[0]].table
        if table and suffix == ".csv" and self.shaker.one_of([True, False]):
            self._tables[table] = table.read_bytes()
            return str(table), ""
        name = self.shaker.one_of(["saved", "saved", "other", None])
        if name is None:
            return "", ""
        path = self.folder / f"{name}{suffix}"
        self.note_reading(path)  # The real dialog asks before it names a file that exists.
        return str(path), ""
