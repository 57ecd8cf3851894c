"""Samples from the chosen columns of a table."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.numerals import shortest_text
from hyperplane_gui.files.tables.ids import counts_rows
from hyperplane_gui.files.tables.messages import format_list, skipped_note
from hyperplane_gui.files.tables.suggestion import label_column, omitted_columns
from hyperplane_gui.files.tables.table import Column, ColumnChoice, Table
from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE, Samples
from hyperplane_gui.model.dataset import Names, TableOrigin
from hyperplane_gui.model.datasets.limits import check_size


@dataclass(frozen=True, eq=False)
class ImportResult:
    samples: Samples
    names: Names
    skipped: Ints
    """The lines of the rows that lack a readable value in a column in use."""
    notes: tuple[str, ...]
    """What the user should know about how the table was read."""


def extract(table: Table, choice: ColumnChoice) -> ImportResult:
    label = label_column(table, choice.label)
    features = [table.columns[j] for j in choice.features]
    _check_choice(choice, label, features)

    is_positive = label.is_class(choice.positive)
    is_labelled = label.is_labelled()
    if choice.negative is None or choice.every_class:
        is_chosen = is_labelled
    else:
        is_chosen = is_positive | label.is_class(choice.negative)
    is_kept = is_chosen.copy()
    for column in features:
        is_kept &= ~np.isnan(column.feature_values())
    if not is_kept.any():
        raise InputError("No row has a class and a number in each of the chosen columns.")
    check_magnitudes(label, label.cells[~is_labelled], table.lines[~is_labelled])

    samples = Samples(_features(features, is_kept, table.lines), _signs(is_positive[is_kept]))
    if choice.every_class:
        labels = sum(k * label.is_class(name)[is_kept] for k, name in enumerate(label.classes))
        samples = ClassSamples.labelled(samples.x, labels, tuple(label.classes))
    skipped = table.lines[~is_labelled | (is_chosen & ~is_kept)]
    return ImportResult(
        samples, _names(table, choice), skipped, tuple(_notes(table, choice, skipped))
    )


def _check_choice(choice: ColumnChoice, label: Column, features: list[Column]) -> None:
    if not features:
        raise InputError("Choose at least one column of numbers as a feature.")
    if choice.label in choice.features:
        raise InputError(f"The label, {label.name}, cannot also be a feature.")
    if choice.positive == choice.negative:
        raise InputError("Choose two different classes.")
    for column in features:
        if not column.can_be_feature:
            raise InputError(
                f"There are no numbers in {column.name}. "
                "A feature needs numbers, or exactly two different words."
            )
        if column.error:
            raise InputError(column.error)


def _features(columns: list[Column], is_kept: Bools, lines: Ints) -> Floats:
    rows = slice(None) if is_kept.all() else np.flatnonzero(is_kept)
    lines = lines[rows]
    check_size("The table", len(lines), len(columns))
    x = np.empty((len(lines), len(columns)))
    for j, column in enumerate(columns):
        x[:, j] = values = column.feature_values()[rows]
        check_magnitudes(column, values, lines)
    return x


def _signs(is_positive: Bools) -> NDArray[np.int8]:
    return 2 * is_positive.astype(np.int8) - np.int8(1)


def check_magnitudes(column: Column, values: Floats, lines: Ints) -> None:
    if (too_large := np.abs(values) > MAX_MAGNITUDE).any():
        row = too_large.argmax()
        value = "an infinite value" if np.isinf(values[row]) else shortest_text(values[row])
        raise InputError(
            f"Row {lines[row]:,} has {value} in {column.name}. Values must lie within "
            f"±{MAX_MAGNITUDE:g}: correct it, or empty the cell to skip the row."
        )


def _names(table: Table, choice: ColumnChoice) -> Names:
    label = table.columns[choice.label]
    features = [table.columns[j] for j in choice.features]
    plain = Names.plain(len(features))
    rest = [name for name in label.classes if name != choice.positive] or [plain.negative]
    negative = choice.negative or (rest[0] if len(rest) == 1 else f"not {choice.positive}")
    return Names(
        features=tuple(
            column.name if column.is_named else fallback
            for column, fallback in zip(features, plain.features, strict=True)
        ),
        label=label.name if label.is_named else plain.label,
        classes=tuple(label.classes) if choice.every_class else (choice.positive, negative),
        title=table.title,
        origin=TableOrigin(
            len(table.columns),
            choice.label,
            choice.features,
            tuple(column.binary_words for column in features),
            table.transposed,
        ),
    )


def _notes(table: Table, choice: ColumnChoice, skipped: Ints) -> Iterator[str]:
    if len(skipped):
        yield skipped_note(skipped, "row")
    yield from table.notes
    label = table.columns[choice.label]
    if not label.is_named and label is not table.columns[-1]:
        yield f"The label is {label.name}."
    if label.spelling_note:
        yield label.spelling_note
    omitted = omitted_columns(table, choice.label)
    if left_out := [j for j in omitted if j not in choice.features]:
        reasons = [f"{table.columns[j].name} ({omitted[j]})" for j in left_out]
        yield f"Left out {format_list(reasons, limit=6)}."
    features = [table.columns[j] for j in choice.features]
    if choice.features[0] not in omitted and not table.derived and counts_rows(features[0]):
        name = features[0].name
        yield f"The first feature, {name}, counts the rows. If it is an id, leave it out."
    names_by_words: dict[tuple[str, str], list[str]] = {}
    for column in features:
        if words := ("true", "false") if column.kind == "boolean" else column.binary_words:
            names_by_words.setdefault(words, []).append(column.name)
    for (one, zero), names in names_by_words.items():
        yield f"In {format_list(names, limit=6)}, {one} is read as 1 and {zero} as 0."
    yield from [column.number_note for column in features if column.number_note][:3]
