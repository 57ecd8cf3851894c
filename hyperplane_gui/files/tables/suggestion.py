"""The likely label, classes and features of a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables.cells import word_codes
from hyperplane_gui.files.tables.columns import MAX_LABEL_VALUES
from hyperplane_gui.files.tables.ids import FEATURE_NAME, counts_rows
from hyperplane_gui.files.tables.messages import format_list
from hyperplane_gui.files.tables.table import Column, ColumnChoice, Table
from hyperplane_gui.maths.classes.samples import MAX_CLASSES
from hyperplane_gui.model.datasets.classes import class_sign, positive_class

SAMPLES_IN_COLUMNS = "Each sample needs a row, but here it seems to have a column."
NO_FEATURES = "No column of numbers is left to be a feature."

_NAME_POINTS = {
    r"labels?|class(es)?|targets?|outcome|klasse|classe|clase": 8,
    r"(.*[\W_])?(label|class|target|outcome)([\W_].*)?": 4,
    r"species|variety|diagnosis|survived|result|response|output|category|quality|churn": 5,
    rf"sex|gender|age|year|month|day|bias|{FEATURE_NAME.pattern}": -4,
    r"notes?|remarks?|comments?|names?|description|source|split|set|fold": -4,
}
_LAST_ROW_NAME = re.compile(r"y|label|class|target", re.I)
_CLEAR_LEAD = 2
"""The points by which the best candidate must lead to be taken without a question."""
_MANY_CLASSES = 12
_TYPED_ROWS = 16
"""A table with at most this many rows was likely typed by hand, with the label last."""


@dataclass(frozen=True)
class Suggestion:
    choice: ColumnChoice
    questions: tuple[str, ...]
    """What the user should confirm. A clear table has none."""


def suggest(table: Table, label: int | None = None) -> Suggestion:
    """The likely choice, with `label` as the label's column if given."""
    questions = []
    if label is None:
        labels, question = likely_labels(table, range(len(table.columns)))
        label = labels[0]
        questions.append(question)
    column, features = label_column(table, label), likely_features(table, label)
    questions += [too_many_classes(column), None if features else NO_FEATURES]
    choice = ColumnChoice(label, *likely_classes(column), features, has_several_classes(column))
    return Suggestion(choice, tuple(filter(None, questions)))


def label_column(table: Table, label: int) -> Column:
    column = table.columns[label]
    if not _filled_rows(column):
        raise InputError(_empty_label_message(column))
    if not column.classes:
        raise InputError(
            f"The label cannot be {column.name}: a label needs words or whole numbers, "
            f"and at most {MAX_LABEL_VALUES} different ones."
        )
    return column


def likely_labels(table: Table, among: Sequence[int]) -> tuple[list[int], str | None]:
    """The columns that could be the label, best first, and any question about the best."""
    if table.label is not None and table.label in among:
        return [table.label], None
    columns = table.columns
    possible = [j for j in among if columns[j].classes]
    repeating = [j for j in possible if _has_few_classes(table, columns[j])]
    data = [
        j
        for j, column in enumerate(columns)
        if not _is_id_or_remark(table, column) and (j in repeating or _is_mostly_numbers(column))
    ]
    binary = [j for j in repeating if len(columns[j].classes) == 2]
    if binary:
        repeating = [j for j in repeating if not _is_measurement(table, j, j in data[-1:])]
    points = {j: _label_points(table, j, data) for j in repeating or possible}
    ranked = sorted(points, key=lambda j: (points[j], j), reverse=True)
    best = columns[ranked[0]] if ranked else None
    empty = empty_label(table, among, best)
    if best is None:
        raise InputError(
            _empty_label_message(empty)
            if empty
            else "No column can be the label. Add one with each row's class, such as 0 and 1. "
            "If the classes are in another file, use --labels FILE or drop both on the window."
        )
    rivals = [columns[j].name for j in ranked if points[ranked[0]] - points[j] < _CLEAR_LEAD]
    is_only_binary = binary == ranked[:1] and not FEATURE_NAME.fullmatch(best.name)
    if _has_samples_in_columns(table, best):
        return ranked, SAMPLES_IN_COLUMNS
    if empty:
        return ranked, _empty_label_message(empty)
    if len(rivals) > 1:
        return ranked, f"The label could be any of {format_list(rivals)}."
    if not repeating or (points[ranked[0]] < 3 and not is_only_binary):
        return ranked, f"No column is clearly the label. The likeliest is {best.name}."
    return ranked, None


def likely_classes(column: Column) -> tuple[str, str | None]:
    """The positive class and the negative one. Of many, it is the largest against the rest."""
    names = list(column.classes)
    if len(names) == 2:
        positive = positive_class(names)
        return positive, names[names[0] == positive]
    if len(names) == 1 and class_sign(names[0]) < 0:
        return "+1", names[0]
    return max(names, key=column.classes.__getitem__), None


def has_several_classes(column: Column) -> bool:
    """Whether it has more than two, but few enough to open them all."""
    return 2 < len(column.classes) <= MAX_CLASSES


def too_many_classes(column: Column) -> str | None:
    if len(column.classes) <= MAX_CLASSES:
        return None
    return f"{class_question(column)} At most {MAX_CLASSES} can be opened together."


def class_question(column: Column) -> str | None:
    if len(column.classes) <= 2:
        return None
    classes = format_list([f"{name} ({rows:,})" for name, rows in column.classes.items()])
    return f"The label, {column.name}, has {len(column.classes)} classes: {classes}."


def likely_features(table: Table, label: int) -> tuple[int, ...]:
    others = [j for j in range(len(table.columns)) if j != label and j not in table.derived]
    omitted = omitted_columns(table, label)
    features = [j for j in others if j not in omitted]
    return tuple(features or [j for j in others if _is_numeric(table.columns[j])])


def omitted_columns(table: Table, label: int) -> dict[int, str]:
    """The columns that are no features unless the user asks for them, each with the reason."""
    if table.derived and label == table.label:
        return {}  # An export holds only the features that were in use.
    reasons = {
        j: _reason_to_omit(column)
        for j, column in enumerate(table.columns)
        if j != label and j not in table.derived
    }
    features = [j for j, reason in reasons.items() if not reason]
    # An exercise whose x₁ happens to be 1, 2, 3… has few rows, or just one more feature.
    if len(features) > 2 and table.rows > 3 and counts_rows(table.columns[features[0]]):
        reasons[features[0]] = "a row number"
    return {j: reason for j, reason in reasons.items() if reason}


def _reason_to_omit(column: Column) -> str | None:
    if column.kind == "id":
        return "an id"
    if column.kind == "text" and column.words:
        return "numbers mixed with words" if _is_mostly_numbers(column) else "text"
    if not _is_mostly_numbers(column):
        return "mostly empty"
    if column.name.casefold() == "year" and np.nanmin(column.feature_values()) > 1000:
        return "a date"
    return None


def empty_label(table: Table, among: Sequence[int], best: Column | None) -> Column | None:
    """A mostly empty column whose name or place makes it a likelier label than `best`."""
    points_to_beat = max(_name_points(table, best) + (best.kind == "text"), 0) if best else 0
    for column in (table.columns[j] for j in among):
        # Merged cells that were saved as CSV leave a class only on the first row of each group.
        starts_groups = column is table.columns[0] and len(column.classes) > 1
        points = _name_points(table, column) + (column is table.columns[-1] or starts_groups)
        if column.is_named and points > points_to_beat and 2 * _filled_rows(column) < table.rows:
            return column
    return None


def _empty_label_message(column: Column) -> str:
    extent = "mostly empty" if _filled_rows(column) else "empty"
    return f"The label seems to be {column.name}, but it is {extent}. Fill in each row's class."


def _has_samples_in_columns(table: Table, label: Column) -> bool:
    """Whether each row starts with a name, like x1, x2 and y, as books print a short table."""
    first = table.columns[0]
    if first.numbers or len(first.words) < table.rows:
        return False
    is_wide = len(table.columns) > table.rows + 2 and _name_points(table, label) <= 0
    return is_wide or bool(_LAST_ROW_NAME.fullmatch(first.words[-1]))


def _filled_rows(column: Column) -> int:
    return column.numbers + int(np.count_nonzero(word_codes(column.cells)) if column.words else 0)


def _is_mostly_numbers(column: Column) -> bool:
    numbers = _filled_rows(column) if column.kind == "boolean" else column.numbers
    return 2 * numbers >= len(column.cells)


def _is_numeric(column: Column) -> bool:
    return column.kind != "text" and _is_mostly_numbers(column)


def _is_id_or_remark(table: Table, column: Column) -> bool:
    """Such a column may stand before or after the label without costing it its place."""
    return column.kind == "id" or (column.kind == "text" and _name_points(table, column) < 0)


def _has_few_classes(table: Table, column: Column) -> bool:
    labelled = sum(column.classes.values())
    if 2 * labelled < len(column.cells):
        return False
    is_typed_word = column.kind == "text" and labelled <= _TYPED_ROWS
    limit = labelled - 1 if is_typed_word else labelled / 2
    # A y whose values do not repeat is a coordinate.
    is_named_as_label = _name_points(table, column) > 0 and column.name.casefold() != "y"
    return len(column.classes) <= max(limit, 2) or is_named_as_label


def _is_measurement(table: Table, index: int, is_last: bool) -> bool:
    """Whether a column has dozens of values, or numbers like 50, 52, 56 that are no class codes."""
    column = table.columns[index]
    classes = len(column.classes)
    if classes <= 2 or _name_points(table, column) > 0:
        return False
    is_large = column.kind == "numeric" and np.nanmax(column.cells) > 2 * classes
    return classes > _MANY_CLASSES or bool(is_large and not (is_last and classes <= 3))


def _name_points(table: Table, column: Column) -> int:
    """How strongly a column's name speaks for it as the label, or against it."""
    if column.name.casefold() == "y":
        # Beside x, y is a coordinate.
        return 0 if any(other.name.casefold() == "x" for other in table.columns) else 5
    matches = (p for name, p in _NAME_POINTS.items() if re.fullmatch(name, column.name, re.I))
    return next(matches, 0)


def _label_points(table: Table, index: int, data: Sequence[int]) -> int:
    """The evidence of a column's name, its classes and its place among the `data` columns."""
    column = table.columns[index]
    classes = len(column.classes)
    points = _name_points(table, column) + (column.kind in ("text", "boolean"))
    if classes <= 5:
        points += {1: -2, 2: 3}.get(classes, 1)
    if index in data[-1:]:
        is_truth_table = table.rows == 2 ** (len(data) - 1)
        points += 3 + (is_truth_table or table.rows <= _TYPED_ROWS)
    elif index in data[:1]:
        points += 2
    return points
