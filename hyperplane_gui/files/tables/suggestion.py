"""The likely label, classes and features of a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables.columns import MOST_CLASSES
from hyperplane_gui.files.tables.table import Choice, Column, Table
from hyperplane_gui.files.tables.wording import listed
from hyperplane_gui.model.datasets.classes import class_sign, positive_class

_NAME_POINTS = {
    r"labels?|class(es)?|targets?|outcome|klasse|classe|clase": 8,
    r"(.*[\W_])?(label|class|target|outcome)([\W_].*)?": 4,
    r"species|variety|diagnosis|survived|result|response|output|category|quality|churn": 5,
    r"sex|gender|age|year|month|day|bias|(x|f|feature)[\W_]?\d*": -4,
    r"notes?|remarks?|comments?|names?|description|source|split|set|fold": -4,
}
_LAST_ROW_NAME = re.compile(r"y|label|class|target", re.I)
_CLEAR_LEAD = 2
_TYPED_ROWS = 16
"""Up to here a table is likely typed by hand, and people put the label last."""


@dataclass(frozen=True)
class Suggestion:
    choice: Choice
    doubts: tuple[str, ...]
    """What the user should confirm. A clear table has none."""


def suggest(table: Table, label: int | None = None) -> Suggestion:
    """The likely reading, with `label` as the label's column if given."""
    doubts = []
    if label is None:
        labels, doubt = likely_labels(table, range(len(table.columns)))
        label = labels[0]
        doubts.append(doubt)
    column = label_column(table, label)
    choice = Choice(label, *likely_classes(column), likely_features(table, label))
    doubts += [class_doubt(column), feature_doubt(table, label)]
    return Suggestion(choice, tuple(filter(None, doubts)))


def label_column(table: Table, label: int) -> Column:
    column = table.columns[label]
    if not column.classes:
        raise InputError(
            f"The label cannot be {column.name}: a label needs words or whole numbers, "
            f"and at most {MOST_CLASSES} different ones."
        )
    return column


def likely_labels(table: Table, among: Sequence[int]) -> tuple[list[int], str | None]:
    """The columns that could be the label, best first, and any doubt about the best."""
    if table.label is not None and table.label in among:
        return [table.label], None
    possible = [j for j in among if table.columns[j].classes]
    if not possible:
        raise InputError(
            "No column can be the label. Add one with each row's class, such as 0 and 1."
        )
    repeating = [j for j in possible if _has_few_classes(table.columns[j])]
    data = [
        j
        for j, column in enumerate(table.columns)
        if not _is_aside(column) and (j in repeating or _is_mostly_numbers(column))
    ]
    points = {j: _label_points(table, j, data) for j in repeating or possible}
    ranked = sorted(points, key=lambda j: (points[j], j), reverse=True)
    rivals = [j for j in ranked if points[ranked[0]] - points[j] < _CLEAR_LEAD]
    names = [table.columns[j].name for j in rivals]
    if _lies_on_its_side(table):
        return ranked, "Each sample needs a row, but here it seems to have a column."
    if len(rivals) > 1:
        return ranked, f"The label could be any of {listed(names)}."
    if not repeating or points[ranked[0]] < 3:
        return ranked, f"No column is clearly the label. The likeliest is {names[0]}."
    return ranked, None


def likely_classes(column: Column) -> tuple[str, str | None]:
    """The positive class and the negative one. Of many, the largest faces the rest."""
    names = list(column.classes)
    if len(names) == 2:
        positive = positive_class(names)
        return positive, names[names[0] == positive]
    if len(names) == 1 and class_sign(names[0]) < 0:
        return "+1", names[0]
    return max(names, key=column.classes.__getitem__), None


def class_doubt(column: Column) -> str | None:
    if len(column.classes) <= 2:
        return None
    classes = listed([f"{name} ({rows:,})" for name, rows in column.classes.items()])
    return f"The label, {column.name}, has {len(column.classes)} classes: {classes}."


def likely_features(table: Table, label: int) -> tuple[int, ...]:
    others = [j for j in range(len(table.columns)) if j != label and j not in table.derived]
    if label == table.label:
        return tuple(others)
    features = [j for j in others if reason_to_omit(table.columns[j]) is None]
    return tuple(features or [j for j in others if _is_mostly_numbers(table.columns[j])])


def feature_doubt(table: Table, label: int) -> str | None:
    if not likely_features(table, label):
        return "No column of numbers is left to be a feature."
    mixed = [
        column.name
        for j, column in enumerate(table.columns)
        if j != label and column.kind == "text" and _is_mostly_numbers(column)
    ]
    return f"Numbers are mixed with words in {listed(mixed)}." if mixed else None


def reason_to_omit(column: Column) -> str | None:
    """Why the column is no feature unless the user asks for it."""
    if column.kind == "id":
        return "an id"
    if column.kind == "text" and column.words:
        return "text"
    if not _is_mostly_numbers(column):
        return "mostly empty"
    if column.name.casefold() == "year" and np.nanmin(column.cells) > 1000:
        return "a date"
    return None


def _lies_on_its_side(table: Table) -> bool:
    """Whether the rows have names like x1, x2, y, as books print a short table."""
    names = table.columns[0].words
    return len(names) == table.rows and bool(_LAST_ROW_NAME.fullmatch(names[-1]))


def _is_mostly_numbers(column: Column) -> bool:
    return 2 * column.numbers >= len(column.cells)


def _is_aside(column: Column) -> bool:
    """Whether the column is one like an id or remarks, which the label may stand next to."""
    return column.kind == "id" or (column.kind == "text" and _name_points(column) < 0)


def _has_few_classes(column: Column) -> bool:
    labelled = sum(column.classes.values())
    if 2 * labelled < len(column.cells):
        return False
    is_typed_word = column.kind == "text" and labelled <= _TYPED_ROWS
    most = labelled - 1 if is_typed_word else labelled / 2
    return len(column.classes) <= max(most, 2) or _name_points(column) > 0


def _name_points(column: Column) -> int:
    matches = (p for name, p in _NAME_POINTS.items() if re.fullmatch(name, column.name, re.I))
    return next(matches, 0)


def _label_points(table: Table, index: int, data: Sequence[int]) -> int:
    """The evidence of a column's name, its classes and its place among the `data` columns."""
    column = table.columns[index]
    classes = len(column.classes)
    points = _name_points(column) + (column.kind in ("text", "truth"))
    # Beside x, y is a coordinate.
    if column.name.casefold() == "y" and all(c.name.casefold() != "x" for c in table.columns):
        points += 5
    if classes <= 5:
        points += {1: -2, 2: 3}.get(classes, 1)
    if index in data[-1:]:
        is_truth_table = table.rows == 2 ** (len(data) - 1)
        points += 3 + (is_truth_table or table.rows <= _TYPED_ROWS)
    elif index in data[:1]:
        points += 2
    return points
