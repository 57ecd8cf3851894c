"""Chooses a table's columns and classes from --label, --positive, --negative and --features."""

from collections.abc import Sequence

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables import suggestion
from hyperplane_gui.files.tables.cells import normalize_name
from hyperplane_gui.files.tables.messages import format_list
from hyperplane_gui.files.tables.table import Column, ColumnChoice, Table


def choose(
    table: Table,
    label: str | None = None,
    positive: str | None = None,
    negative: str | None = None,
    features: str | None = None,
) -> ColumnChoice:
    """Fill in what the flags leave open. Where that is a guess, ask for the flag to settle it."""
    wanted = None if features is None else _find_features(table, features)
    if label is None:
        values = [value for value in (positive, negative) if value is not None]
        index = _infer_label(table, values, wanted or ())
    else:
        index = _find_column(table, label, "--label")
    column = suggestion.label_column(table, index)
    every = positive is None and negative is None and suggestion.has_several_classes(column)
    classes = (
        suggestion.likely_classes(column) if every else _find_classes(column, positive, negative)
    )
    if wanted is None:
        wanted = suggestion.likely_features(table, index)
        if not wanted:
            raise InputError(
                f"{suggestion.NO_FEATURES} Choose with --features COL,COL. {_columns(table)}"
            )
    return ColumnChoice(index, *classes, wanted, every)


def _columns(table: Table) -> str:
    if not any(column.is_named for column in table.columns):
        return f"The columns are numbered 1 to {len(table.columns)}."
    names = [f"{j} {column.name}" for j, column in enumerate(table.columns, 1)]
    return f"The columns are {format_list(names, limit=40)}."


def _find_column(table: Table, text: str, flag: str) -> int:
    names = [column.name for column in table.columns]
    numbers = [str(j + 1) for j in range(len(names))]
    # Numbers come first: a column may be named 1, and a number must always mean one thing.
    for key, keys in (
        (text.strip(), numbers),
        (text, names),
        (normalize_name(text), map(normalize_name, names)),
    ):
        if key in (keys := list(keys)):
            return keys.index(key)
    raise InputError(f"{flag}: there is no column “{text}”. {_columns(table)}")


def _find_features(table: Table, features: str) -> tuple[int, ...]:
    found = tuple(_find_column(table, text, "--features") for text in features.split(","))
    if len(set(found)) < len(found):
        raise InputError("--features names a column twice.")
    return found


def _infer_label(table: Table, values: Sequence[str], features: Sequence[int]) -> int:
    """The likeliest column that is no feature, of those that hold the classes `values`."""
    free = [j for j in range(len(table.columns)) if j not in features]
    with_values = [j for j in free if all(map(table.columns[j].find_class, values))]
    labels, question = suggestion.likely_labels(table, free)
    if values and with_values and not suggestion.empty_label(table, free, table.columns[labels[0]]):
        best, doubt = suggestion.likely_labels(table, with_values)
        # A mistyped number may well occur in some feature, which does not make that the label.
        if question or table.columns[best[0]].kind == "text":
            labels, question = best, doubt if len(with_values) > 1 else None
    if question == suggestion.SAMPLES_IN_COLUMNS:
        raise InputError(f"{question} If so, add --transpose. If not, choose with --label COL.")
    if question:
        raise InputError(f"{question} Choose with --label COL. {_columns(table)}")
    return labels[0]


def _find_classes(
    column: Column, positive: str | None, negative: str | None
) -> tuple[str, str | None]:
    if negative is not None:
        negative = _find_class(column, negative, "--negative")
    if positive is not None:
        positive = _find_class(column, positive, "--positive")
        if positive == negative:
            raise InputError(f"--positive and --negative are the same class, {positive}.")
        return positive, negative
    if question := suggestion.too_many_classes(column) or suggestion.class_question(column):
        raise InputError(
            f"{question} Choose one against the rest with --positive VALUE, "
            "or two with --positive VALUE --negative VALUE."
        )
    if negative is None:
        return suggestion.likely_classes(column)
    return next((name for name in column.classes if name != negative), "+1"), negative


def _find_class(column: Column, value: str, flag: str) -> str:
    if (name := column.find_class(value)) is None:
        raise InputError(
            f"{flag}: {column.name} has no class “{value}”. "
            f"Its classes are {format_list(column.classes, limit=40)}."
        )
    return name
