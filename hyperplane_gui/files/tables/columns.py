"""From a grid of cells to a table: what each column holds, and which classes it has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.files.numerals import parse_numeral, shortest_text
from hyperplane_gui.files.tables.cells import (
    BOOLEANS,
    CellReader,
    normalize_name,
    word_cells,
    word_codes,
)
from hyperplane_gui.files.tables.footer import footnotes_start, totals_start
from hyperplane_gui.files.tables.grid import Grid
from hyperplane_gui.files.tables.ids import is_id
from hyperplane_gui.files.tables.messages import format_list
from hyperplane_gui.files.tables.table import Column, Kind, Table
from hyperplane_gui.maths.arrays import Bools, Floats, Ints

MAX_LABEL_VALUES = 100
"""A column with more different values cannot be the label."""

_EXPORTED = (["score", "distance", "probability"], ["lead", "predicted", "probability"])
"""The columns that an export of samples adds after the label, for two classes and for more."""
_SPLIT = ["set", "sample"]
"""What an export adds after those where samples are held out."""
_SAMPLE_ROWS = 1000
"""So many rows usually show that a column has too many values, which spares sorting all of it."""


def build_table(grid: Grid, title: str, progress: Progress) -> Table:
    cells, lines = grid.to_arrays()
    # Only rows with a number count as data, so that a subtitle or a row of units is no class.
    is_data = np.asarray(~np.isnan(cells).all(axis=1))
    if is_data.any():
        foot = footnotes_start(cells, is_data)
        end = totals_start(cells[:foot, 0], grid.readers[0].words)
        if end < foot:
            grid.notes.append(f"Left out the totals from row {lines[end]:,} on.")
        cells, lines, is_data = cells[:end], lines[:end], is_data[:end]
    else:
        is_data = np.count_nonzero(word_codes(cells), axis=1) >= min(2, cells.shape[1])

    columns: list[Column] = []
    label = None
    for j, (name, reader) in enumerate(zip(grid.names, grid.readers, strict=True)):
        progress(1.0)
        if j == grid.label:
            label = len(columns)
        if name or reader.words or j == grid.label or not np.isnan(cells[:, j]).all():
            column = _column(name, len(columns), cells[:, j], reader.words, is_data)
            columns.append(_with_number_note(column, reader, lines, grid.is_spreadsheet))

    derived = range(0)
    names = [column.name for column in columns]
    end = len(names) - len(_SPLIT) if names[-len(_SPLIT) :] == _SPLIT else len(names)
    if end > 4 and names[end - 3 : end] in _EXPORTED and columns[end - 4].classes:
        label, derived = end - 4, range(end - 3, len(columns))
    else:
        columns = [replace(c, kind="id") if is_id(c, j == 0) else c for j, c in enumerate(columns)]
    named, notes = with_unique_names(columns), tuple(grid.notes)
    return Table(title, named, lines, label, tuple(derived), notes, grid.can_transpose)


def with_unique_names(columns: Sequence[Column]) -> tuple[Column, ...]:
    """Number the repeats of a name: x, x (2)."""
    seen: Counter[str] = Counter()
    named = []
    for column in columns:
        seen[column.name] += 1
        repeat = seen[column.name]
        named.append(replace(column, name=f"{column.name} ({repeat})") if repeat > 1 else column)
    return tuple(named)


def _column(name: str, index: int, cells: Floats, words: Sequence[str], is_data: Bools) -> Column:
    is_number = ~np.isnan(cells)
    numbers = cells if is_number.all() else cells[is_number]
    counts = np.bincount(word_codes(cells[is_data & ~is_number]))[1:]
    word_counts = {words[code]: int(counts[code]) for code in np.flatnonzero(counts).tolist()}
    merged = _merge_spellings(cells, words, word_counts)
    are_strays = counts.sum() <= max(1, len(numbers) / 10)

    kind: Kind = "text"
    # One or two words among many numbers are somebody's way to write "missing".
    if len(numbers) >= max(counts.sum(), 1) and (are_strays or len(word_counts) <= 2):
        kind = "numeric"
    elif not len(numbers) and set(map(normalize_name, word_counts)) == BOOLEANS:
        kind = "boolean"
    classes = _numeric_classes(numbers)
    if classes is not None and (len(classes) < 2 or not are_strays):
        classes |= {word: word_counts[word] for word in sorted(word_counts, key=str.casefold)}
    shown_name = name or f"column {index + 1}"
    spellings = format_list([f"“{word}” as “{kept}”" for word, kept in merged.items()], limit=6)
    return Column(
        name=shown_name,
        kind=kind,
        classes=classes if classes and len(classes) <= MAX_LABEL_VALUES else {},
        cells=cells,
        words=tuple(words),
        numbers=len(numbers),
        is_named=bool(name),
        spelling_note=f"In {shown_name}, read {spellings}." if merged else None,
    )


def _merge_spellings(cells: Floats, words: Sequence[str], counts: dict[str, int]) -> dict[str, str]:
    """Merge the words that differ only in case or spacing, in both `cells` and `counts`.

    Returns the commonest spelling for each rarer one. If only one word would be left, then the
    spelling is what tells the classes apart, as with A and a, and nothing is merged.
    """
    commonest: dict[str, str] = {}
    by_count = sorted(counts, key=lambda word: -counts[word])
    kept = {word: commonest.setdefault(normalize_name(word), word) for word in by_count}
    merged = {word: spelling for word, spelling in kept.items() if word != spelling}
    if not merged or len(commonest) < 2:
        return {}
    codes = {word: code for code, word in enumerate(words, 1)}
    new_cells = word_cells(np.array([0, *(codes[merged.get(word, word)] for word in words)]))
    np.copyto(cells, new_cells[word_codes(cells)], where=np.isnan(cells))
    for word, spelling in merged.items():
        counts[spelling] += counts.pop(word)
    return merged


def _numeric_classes(numbers: Floats) -> dict[str, int] | None:
    """The count of each value, or None where they are measurements."""
    for part in numbers[:_SAMPLE_ROWS], numbers:
        values, counts = np.unique(part, return_counts=True)
        if len(values) > (MAX_LABEL_VALUES if (values == np.floor(values)).all() else 2):
            return None
    pairs = zip(values, counts, strict=True)
    return {shortest_text(value): int(count) for value, count in pairs if np.isfinite(value)}


def _with_number_note(
    column: Column, reader: CellReader, lines: Ints, is_spreadsheet: bool
) -> Column:
    """Add a note on a number that could be misread, or an error if nothing says how to read it."""
    if not (example := reader.ambiguous or reader.fraction):
        return column
    text, value = example
    # In a text file a lone point is far more often decimal. In a spreadsheet it is not, since a
    # decimal would have been stored as a number.
    is_settled = reader.mark or reader.guess or ("," not in text and not is_spreadsheet)
    if is_settled or not reader.ambiguous:
        note = f"In {column.name}, {text} is read as {shortest_text(value)}."
        return replace(column, number_note=note)
    line = lines[np.argmax(column.cells == value)]
    values = " or ".join(map(shortest_text, sorted(parse_numeral(text).values(), key=abs)[::-1]))
    advice = "Store it as a number" if is_spreadsheet else "Save the file with decimal points"
    return replace(
        column,
        error=f"Row {line:,} has {text} in {column.name}, which could be {values}. "
        f"{advice}, without thousands separators.",
    )
