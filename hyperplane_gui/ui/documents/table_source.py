"""Where a table comes from, so that it can be read again for another choice of columns."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hyperplane_gui.errors import InputError, Progress

# The readers are imported only when they are used, so that the window starts without them.
if TYPE_CHECKING:
    from hyperplane_gui.files.tables import Suggestion, Table


class LoadedTable(NamedTuple):
    source: "TableSource"
    table: "Table"
    suggestion: "Suggestion"


@dataclass(frozen=True)
class TableSource:
    """A file, perhaps with a second file of labels, or else pasted text."""

    path: Path | None = None
    text: str = ""
    labels: Path | None = None
    transpose: bool = False
    as_slide: bool = False
    """Whether it is to join the slides, and not replace the open document."""
    standardize: bool | None = None
    """None leaves it to the table's numbers."""

    def load(self, progress: Progress) -> LoadedTable:
        from hyperplane_gui.files.tables import parse_table, read_table, suggest

        if self.path:
            table = read_table(self.path, progress, labels=self.labels, transpose=self.transpose)
        else:
            table = parse_table(self.text, progress, transpose=self.transpose)
        if self.labels:
            # The window has guessed which of two files holds the labels, so it says which.
            table = replace(table, notes=(f"The labels are from {self.labels.name}.", *table.notes))
        return LoadedTable(self, table, suggest(table))

    def load_either_way(self, progress: Progress) -> LoadedTable:
        """Like `load`, but offer the table transposed if it makes sense only that way."""
        from hyperplane_gui.files.tables import SAMPLES_IN_COLUMNS

        try:
            loaded = self.load(progress)
        except InputError:
            if transposed := self._load_transposed(progress):
                return transposed
            raise
        if SAMPLES_IN_COLUMNS in loaded.suggestion.questions:
            return self._load_transposed(progress) or loaded
        return loaded

    def _load_transposed(self, progress: Progress) -> LoadedTable | None:
        with suppress(InputError):
            source, table, suggestion = replace(self, transpose=True).load(progress)
            if table.rows > len(table.columns):
                questions = ("Each sample seems to be a column of the file.", *suggestion.questions)
                return LoadedTable(source, table, replace(suggestion, questions=questions))
        return None
