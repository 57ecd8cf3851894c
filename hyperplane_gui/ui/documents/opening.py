"""Opening scenes and tables. The open documents close only once the new one has been read."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hyperplane_gui.errors import Progress
from hyperplane_gui.files.atomic import Stamp, stamp_of
from hyperplane_gui.files.documents import is_document, is_lesson, load_document
from hyperplane_gui.files.scenes.scene_file import is_scene
from hyperplane_gui.files.steps import is_steps_file, is_steps_header
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.datasets.examples import are_chosen
from hyperplane_gui.model.datasets.opening import carried_over, opening_slide, window_settings
from hyperplane_gui.model.deck import Deck
from hyperplane_gui.model.open_document import OpenDocument, Source
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.data_summary import summary
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.commands.own_steps import OwnSteps
from hyperplane_gui.ui.core.context import AppContext, Offer
from hyperplane_gui.ui.documents.recent import remember_file
from hyperplane_gui.ui.documents.saving import Saving
from hyperplane_gui.ui.documents.table_source import LoadedTable, TableSource

if TYPE_CHECKING:
    from hyperplane_gui.files.tables import ColumnChoice


class Opening:
    def __init__(self, context: AppContext, saving: Saving) -> None:
        self._context, self._saving = context, saving
        self._job = context.task("open", "Opening", self._report)
        self.last_table: tuple[TableSource, ColumnChoice] | None = None
        self.steps = OwnSteps(context)

    def open(self, path: Path, standardize: bool | None = None, as_slides: bool = False) -> None:
        """`standardize` is for a table. If it is None, the table's numbers decide.

        A file that is opened `as_slides` joins the user's own slides, and closes nothing.
        """
        path = path.absolute()
        if as_slides and is_document(path):
            self._job.start(partial(_read_deck, path), self._insert)
        elif is_lesson(path):
            self._context.lesson_wanted.emit(path)
        elif is_scene(path):
            self.read_scene(path, lambda deck, stamp: self.show(deck, path, stamp))
        elif is_steps_file(path):
            self.steps.open(path)
        else:
            self._read_table(TableSource(path, standardize=standardize, as_slide=as_slides))

    def open_pair(self, one: Path, other: Path) -> None:
        """Open a file of features and a file of their labels, in either order."""
        from hyperplane_gui.files.tables import features_then_labels

        path, labels = features_then_labels(one.absolute(), other.absolute())
        self._read_table(TableSource(path, labels=labels))

    def cancel(self) -> None:
        self._job.cancel()

    def paste(self, text: str) -> None:
        if is_steps_header(text):
            self.steps.open(text)
        else:
            self._read_table(TableSource(text=text))

    def choose_again(self) -> None:
        if self.last_table:
            self._read_table(*self.last_table)

    def read_scene(self, path: Path, then: Callable[[Deck, Stamp | None], None]) -> None:
        """Read the file, ask about unsaved work, and call `then` with the file's slides."""
        stamp = stamp_of(path)

        def on_read(deck: Deck) -> None:
            if stamp_of(path) != stamp:
                # The file has changed, perhaps because the user answered "Save" to the question.
                self.read_scene(path, then)
            elif self._saving.may_close(partial(on_read, deck)):
                then(deck, stamp)

        self._job.start(partial(_read_deck, path), on_read)

    def show(
        self,
        shown: State | Deck,
        path: Path | None,
        stamp: Stamp | None = None,
        labels: Path | None = None,
    ) -> None:
        """Replace the open documents with the user's own data, read from `path` and `labels`."""
        document = OpenDocument.of_deck(shown if isinstance(shown, Deck) else Deck.of(shown))
        revision = document.history.present.revision
        document.sources[document.work.id] = Source(path, revision, stamp)
        document.tables = tuple(one for one in (path, labels) if one and not is_scene(one))
        self._context.documents.replace_all(document)
        # A file of features cannot be opened again without its labels.
        if path and not labels:
            remember_file(self._context.preferences, path)

    def _insert(self, more: Deck) -> None:
        documents = self._context.documents
        documents.edit_deck(documents.deck().inserted(*more.slides), "add slides from a file")

    def _report(self, error: str) -> None:
        """Once other data are on screen, the error would seem to be about them."""
        shown = self._context.state.scene.dataset.id
        self._context.notify_error(error, holds=lambda s: s.scene.dataset.id is shown)

    def _settings_for(self, source: TableSource) -> Settings | None:
        """A table has no training settings, so it takes those of the user's own scene, if any."""
        settings = self._context.documents.own.state.scene.settings
        # Pasted samples keep even the η of the first scene.
        keeps_rate = source.path is None and settings.rate is not None
        return settings if are_chosen(settings) or keeps_rate else None

    def _read_table(self, source: TableSource, last: "ColumnChoice | None" = None) -> None:
        def on_read(loaded: LoadedTable) -> None:
            if last or loaded.suggestion.questions:
                from hyperplane_gui.ui.documents.import_dialog import ImportDialog

                ImportDialog(self._context, loaded, last, self._extract).open()
            else:
                offer = Offer("Choose columns…", self.choose_again)
                self._extract(loaded, loaded.suggestion.choice, offer)

        self._job.start(source.load if last else source.load_either_way, on_read)

    def _extract(self, loaded: LoadedTable, choice: "ColumnChoice", *fixes: Offer) -> None:
        from hyperplane_gui.files.tables import extract

        source, table, _ = loaded
        settings = self._settings_for(source)

        def work(progress: Progress) -> tuple[State, Sequence[str]]:
            result = extract(table, choice)
            samples = result.samples
            own = carried_over(settings, samples) if settings else window_settings(samples)
            slide = opening_slide(samples, result.names, own, source.standardize)
            return state_of(slide), result.notes

        def on_read(found: tuple[State, Sequence[str]]) -> None:
            state, notes = found
            if source.as_slide:
                self._context.documents.own.tables += (source.path,) if source.path else ()
                self._insert(Deck.of(state))
            elif self._saving.may_close(partial(on_read, found)):
                self.show(state, source.path, labels=source.labels)
            else:
                return
            self.last_table = (source, choice)
            show_summary(self._context, notes, *fixes)

        self._job.start(work, on_read)


def show_summary(context: AppContext, notes: Sequence[str], *fixes: Offer) -> None:
    """Say how the data on screen were read. With `notes` or several classes, offer `fixes`."""
    scene = context.state.scene

    def untrained(state: State) -> bool:
        return state.scene.dataset.id is scene.dataset.id and state.playhead is None

    offers = fixes if notes or scene.multiclass else ()
    context.notify(summary(scene, notes), *offers, holds=untrained)


def _read_deck(path: Path, progress: Progress) -> Deck:
    return Deck.opening(load_document(path, progress), progress)
