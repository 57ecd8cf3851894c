"""Opening scenes and tables. The work on screen is dropped only once the new one has been read."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hyperplane_gui.errors import Progress
from hyperplane_gui.files.scenes.scene_file import is_scene, load_scene
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.core.context import AppContext, Offer
from hyperplane_gui.ui.documents import import_summary
from hyperplane_gui.ui.documents.recent import remember_file
from hyperplane_gui.ui.documents.saving import Saving
from hyperplane_gui.ui.documents.table_source import LoadedTable, TableSource
from hyperplane_gui.ui.documents.tracker import DocumentTracker

if TYPE_CHECKING:
    from hyperplane_gui.files.tables import ColumnChoice


class Opening:
    def __init__(self, context: AppContext, work: DocumentTracker, saving: Saving) -> None:
        self._context, self._work, self._saving = context, work, saving
        self._job = context.task("open", "Opening")
        self.last_table: tuple[TableSource, ColumnChoice] | None = None

    def open(self, path: Path) -> None:
        path = path.absolute()
        if is_scene(path):
            self.read_scene(path, partial(self.begin, path=path))
        else:
            self._read_table(TableSource(path))

    def open_pair(self, one: Path, other: Path) -> None:
        """Open a file of features and a file of their labels, in either order."""
        from hyperplane_gui.files.tables import features_then_labels

        path, labels = features_then_labels(one.absolute(), other.absolute())
        self._read_table(TableSource(path, labels=labels))

    def cancel(self) -> None:
        self._job.cancel()

    def paste(self, text: str) -> None:
        self._read_table(TableSource(text=text))

    def choose_again(self) -> None:
        if self.last_table:
            self._read_table(*self.last_table)

    def read_scene(self, path: Path, then: Callable[[State], None]) -> None:
        """Call `then` with the file's scene, if the work there is may be dropped."""
        saves = self._saving.count

        def arrive(state: State) -> None:
            if self._saving.count != saves:
                # The save may have been to this very file.
                self.read_scene(path, then)
            elif self._saving.may_drop(partial(arrive, state)):
                then(state)

        self._job.start(lambda progress: state_of(load_scene(path, progress), progress), arrive)

    def begin(self, state: State, path: Path | None) -> None:
        self._work.begin(state, path)
        if path:
            remember_file(self._context.preferences, path)

    def _read_table(self, source: TableSource, last: "ColumnChoice | None" = None) -> None:
        def arrive(loaded: LoadedTable) -> None:
            if last or loaded.suggestion.questions:
                from hyperplane_gui.ui.documents.import_dialog import ImportDialog

                ImportDialog(self._context, loaded, last, self._extract).open()
            else:
                offer = Offer("Choose columns…", self.choose_again)
                self._extract(loaded, loaded.suggestion.choice, offer)

        self._job.start(source.load if last else source.load_either_way, arrive)

    def _extract(self, loaded: LoadedTable, choice: "ColumnChoice", *remedies: Offer) -> None:
        from hyperplane_gui.files.tables import extract

        source, table, _ = loaded

        def work(progress: Progress) -> tuple[State, Sequence[str]]:
            result = extract(table, choice)
            return state_of(Slide(opening_scene(result.samples, result.names))), result.notes

        def arrive(found: tuple[State, Sequence[str]]) -> None:
            state, notes = found
            if self._saving.may_drop(partial(arrive, found)):
                self.last_table = (source, choice)
                self.begin(state, source.path)
                import_summary.introduce(self._context, notes, *remedies)

        self._job.start(work, arrive)
