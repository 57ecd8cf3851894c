"""What each column holds: measurements, ids or text, and which classes."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.numerals import spell
from hyperplane_gui.files.tables.cells import TRUTHS, CellReader, folded, word_codes
from hyperplane_gui.files.tables.footer import footnotes_start, totals_start
from hyperplane_gui.files.tables.grid import Grid
from hyperplane_gui.files.tables.table import Column, Table
from hyperplane_gui.maths.arrays import Bools, Floats, Ints

MOST_CLASSES = 100

_EXPORTED = ["score", "distance", "probability"]
_GLANCE = 1000
"""Rows enough to rule most things out, which spares a pass over a long column."""
_FEWEST_IDS = 20
"""In a shorter table, 1, 2, 3… is as likely a feature that somebody typed."""
_ID_NAME = re.compile(r"(?i:(?:.*[\W_])?ids?|id[\W_].*|row.?names?|unnamed: 0.*)|.*[a-z]I[dD]")
_SERIAL_NAME = re.compile(
    r"#|n°|index|idx|key|(?:sample|row|obs|case|record|patient|subject|student|customer|user)(?:id)?"
    r"|(?:.*[\W_])?(?:no|nr|num|number|code)\.?|s\W?no\.?|rownumber|observation|serial"
    r"|i|point|example|instance",
    re.I,
)


def describe(grid: Grid, title: str, progress: Progress) -> Table:
    cells, lines = grid.gathered()
    are_truths = list(map(_number_truths, cells.T, grid.readers))
    has_number = np.asarray(~np.isnan(cells).all(axis=1))
    if not has_number.any():
        raise InputError("It has no rows of numbers.")
    foot = footnotes_start(cells, has_number)
    end = totals_start(cells[:foot, 0], grid.readers[0].words)
    if end < foot:
        grid.notes.append(f"Left out the totals from row {lines[end]:,} on.")
    cells, lines, has_number = cells[:end], lines[:end], has_number[:end]

    columns: list[Column] = []
    for name, reader, column, is_truth in zip(
        grid.names, grid.readers, cells.T, are_truths, strict=True
    ):
        progress(1.0)
        if name or reader.words or not np.isnan(column).all():
            described = _column(name, len(columns), column, reader, has_number)
            described = _as_truths(described) if is_truth else described
            columns.append(_with_decimal_doubt(described, reader, lines))
    if len(columns) < 2:
        raise InputError("It has only one column. A table needs a feature and a label.")

    label, derived = grid.label, range(0)
    if len(columns) > 4 and [column.name for column in columns[-3:]] == _EXPORTED:
        derived = range(len(columns) - 3, len(columns)) if columns[-4].classes else derived
        label = derived.start - 1 if derived else label
    if label is None:
        columns = [replace(c, kind="id") if _is_id(c, j) else c for j, c in enumerate(columns)]
    return Table(title, _named_apart(columns), lines, label, tuple(derived), tuple(grid.notes))


def _number_truths(cells: Floats, reader: CellReader) -> bool:
    """Put 0 and 1 in the cells of a column of FALSE and TRUE. Returns whether it is one."""
    values = [TRUTHS.get(folded(word)) for word in reader.words]
    if set(values) != {0, 1} or not np.isnan(cells).all():
        return False
    cells[:] = np.array([np.nan, *values])[word_codes(cells)]
    return True


def _as_truths(column: Column) -> Column:
    """A column that has been numbered, with its classes called what the file calls them."""
    words = {spell(TRUTHS[folded(word)]): word for word in column.words}
    classes = {words[value]: rows for value, rows in column.classes.items()}
    return replace(column, kind="truth", classes=classes)


def _column(name: str, index: int, cells: Floats, reader: CellReader, counted: Bools) -> Column:
    """Only the `counted` rows have a say, so that a subtitle or a row of units is no class."""
    is_number = ~np.isnan(cells)
    numbers = cells if is_number.all() else cells[is_number]
    counts = np.bincount(word_codes(cells[counted & ~is_number]))[1:]
    words = {reader.words[code]: int(counts[code]) for code in np.flatnonzero(counts)}
    are_strays = counts.sum() <= max(1, len(numbers) / 10)
    # One or two words among many numbers are somebody's way to write "missing".
    is_numeric = len(numbers) >= max(counts.sum(), 1) and (are_strays or len(words) <= 2)

    classes = _numeric_classes(numbers)
    if classes is not None and (len(classes) < 2 or not are_strays):
        classes |= {word: words[word] for word in sorted(words, key=str.casefold)}
    return Column(
        name=name or f"column {index + 1}",
        kind="numeric" if is_numeric else "text",
        classes=classes if classes and len(classes) <= MOST_CLASSES else {},
        cells=cells,
        words=tuple(reader.words),
        numbers=len(numbers),
        is_named=bool(name),
    )


def _numeric_classes(numbers: Floats) -> dict[str, int] | None:
    """The count of each value, or None where they are measurements."""
    for part in numbers[:_GLANCE], numbers:
        values, counts = np.unique(part, return_counts=True)
        if len(values) > (MOST_CLASSES if _are_whole(values) else 2):
            return None
    pairs = zip(values, counts, strict=True)
    return {spell(value): int(count) for value, count in pairs if np.isfinite(value)}


def _with_decimal_doubt(column: Column, reader: CellReader, lines: Ints) -> Column:
    if reader.two_way is None:
        return column
    text, value = reader.two_way
    if reader.mark or reader.guess:
        return replace(column, note=f"In {column.name}, {text} is read as {spell(value)}.")
    line = lines[np.argmax(column.cells == value)]
    return replace(
        column,
        refusal=f"Row {line:,} has {text} in {column.name}, which could be {spell(value)} or "
        f"{spell(value / 1000)}. Save the file with decimal points and no thousands separators.",
    )


def _is_id(column: Column, index: int) -> bool:
    glance = column.cells[:_GLANCE]
    glance = glance[~np.isnan(glance)]
    if column.kind == "truth" or not _are_whole(glance):
        return False
    if _ID_NAME.fullmatch(column.name):
        return True
    if column.kind != "numeric" or len(np.unique(glance)) < max(0.9 * len(glance), 3):
        return False
    if _SERIAL_NAME.fullmatch(column.name):
        return True
    if index > 0 or column.numbers < _FEWEST_IDS or folded(column.name) in ("x1", "x_1"):
        return False
    counts_rows = np.nanmax(column.cells) - np.nanmin(column.cells) < 1.1 * column.numbers
    # Prices and salaries are long too, but they end in zeros.
    are_serials = np.median(glance) >= 1e5 and np.mean(glance % 10 == 0) < 0.5
    return bool(counts_rows or (are_serials and not column.is_named))


def _are_whole(values: Floats) -> bool:
    return bool((values == np.floor(values)).all())


def _named_apart(columns: list[Column]) -> tuple[Column, ...]:
    """Number the repeats of a name: x, x (2)."""
    seen: Counter[str] = Counter()
    named = []
    for column in columns:
        seen[column.name] += 1
        repeat = seen[column.name]
        named.append(replace(column, name=f"{column.name} ({repeat})") if repeat > 1 else column)
    return tuple(named)
