"""The samples as rows of a table. Cells are worked out only when they are drawn."""

import html

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths import notation
from hyperplane_gui.maths.classes.assessment import ClassAssessment, softmax
from hyperplane_gui.maths.notation import number, parse_number
from hyperplane_gui.model import columns, edits
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.held_out import table_rows
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_AFTER_FEATURES = (
    ("y", "The class: type +1 or −1, or press Space to flip it"),
    ("score", "w·x + b, in red for a mistake"),
    ("dist.", "The distance to the boundary, |score| / ‖w‖"),
    ("P(+1)", "The probability of class +1"),
)
_OF_SEVERAL = (
    ("class", "Type its name, or press Space for the next class"),
    ("lead", "Its class's score less the best of the others, in red for a mistake"),
    ("wins", "The class with the greatest score"),
    ("P", "The softmax probability of its own class"),
)
DIGITS = 4
_ALL_DIGITS = 15

_Role = Qt.ItemDataRole
_TEXT, _EDIT, _TIP = _Role.DisplayRole, _Role.EditRole, _Role.ToolTipRole
_RESULT = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_VALUE = _RESULT | Qt.ItemFlag.ItemIsEditable


class SampleTableModel(QAbstractTableModel):
    """The features, the class and the results. Typing in the empty last row adds a sample."""

    can_add = True

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._context = context
        self.state = context.state
        """What the rows show. During a drag it may be a few frames behind the store."""

    @property
    def class_column(self) -> int:
        return self.state.scene.columns

    def is_sample(self, row: int) -> bool:
        return 0 <= row < len(self.state.scene.problem)

    def present(self, state: State) -> None:
        last = self.state
        old, new = len(last.scene.problem), len(state.scene.problem)
        if (
            state.scene.dataset.id is not last.scene.dataset.id
            or state.scene.names.classes != last.scene.names.classes
            or state.scene.names.features != last.scene.names.features
        ):
            self.beginResetModel()
            self.state = state
            self.endResetModel()
        elif new > old:
            # Rows come and go at the very end, so that the cursor stays where it is.
            self.beginInsertRows(_ROOT, old + self.can_add, new + self.can_add - 1)
            self.state = state
            self.endInsertRows()
        elif new < old:
            self.beginRemoveRows(_ROOT, new + self.can_add, old + self.can_add - 1)
            self.state = state
            self.endRemoveRows()
        self.state = state
        if new != old:
            self.headerDataChanged.emit(
                Qt.Orientation.Vertical, min(old, new, self.rowCount() - 1), self.rowCount() - 1
            )
        if (state.scene, state.highlighted, state.theme_choice) != (
            last.scene,
            last.highlighted,
            last.theme_choice,
        ):
            self._announce()

    def _announce(self) -> None:
        # Of a range of cells, Qt repaints those in view and leaves an open editor alone.
        last = self.index(self.rowCount() - 1, self.columnCount() - 1)
        self.dataChanged.emit(self.index(0, 0), last)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.state.scene.problem) + self.can_add

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.class_column + len(_AFTER_FEATURES)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _VALUE if index.column() <= self.class_column else _RESULT

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _TEXT
    ) -> str | None:
        if role not in (_TEXT, _TIP):
            return None
        if orientation == Qt.Orientation.Vertical:
            if not self.is_sample(section):
                return "+" if role == _TEXT else None
            return self.row_name(section) if role == _TEXT else self._row_tip(section)
        names = self.state.scene.names.features
        if section < len(names):
            text = tip = names[section]
        else:
            after = _OF_SEVERAL if self.state.scene.multiclass else _AFTER_FEATURES
            text, tip = after[section - len(names)]
        return text if role == _TEXT else f"<p>{html.escape(tip)}</p>"

    def row_name(self, row: int) -> str:
        return str(row + 1)

    def _row_tip(self, row: int) -> str | None:
        """With a share held out, a sample's number is no longer its row of the table."""
        dataset = self._context.state.scene.dataset
        training, held = table_rows(dataset)
        rows = training if self.can_add else held
        is_split = dataset.held_out and not dataset.held_out.source and row < len(rows)
        return f"Sample {rows[row] + 1:,} of the whole table" if is_split else None

    def data(self, index: Index, role: int = _TEXT) -> str | None:
        if role in (_TEXT, _EDIT, _TIP) and self.is_sample(index.row()):
            return self.text(index.row(), index.column(), DIGITS if role == _TEXT else _ALL_DIGITS)
        return None

    def text(self, row: int, column: int, digits: int) -> str:
        scene = self.state.scene
        if column < scene.columns:
            return number(scene.dataset.x[row, column], digits)
        if isinstance(found := self.state.scene_assessment, ClassAssessment):
            return _class_text(found, row, column - scene.columns, digits)
        if column == scene.columns:
            return notation.label(scene.problem.y[row])
        score, norm = self.state.scene_assessment.scores[row], self.state.scene_assessment.norm
        if column == scene.columns + 1:
            return number(score, digits)
        if column == scene.columns + 2:
            return number(abs(score) / norm, digits) if norm else "–"
        return f"{scene.platt.probability(score):.{digits - 1}f}"

    def enter(self, index: Index, text: str) -> None:
        """Set a cell to what was typed. Text that was not changed keeps the digits it hides."""
        row, column, text = index.row(), index.column(), text.strip()
        if not text or text == self.data(index, _EDIT):
            return
        store, scene = self._context.store, self._context.state.scene
        is_new = row >= len(scene.problem)
        if is_new:
            row, scene = len(scene.problem), self._with_new_sample(scene)
        if column < scene.columns:
            x = scene.dataset.x[row].copy()
            x[column] = _typed_number(text)
            scene = columns.restandardize_unused(edits.set_sample(scene, row, x), column)
        elif scene.multiclass:
            scene = edits.set_class(scene, row, _typed_index(text, scene.names))
        elif _typed_class(text, scene.names) != scene.problem.y[row]:
            scene = edits.flip_sample(scene, row)
        store.edit(scene, "add a sample" if is_new else "edit a sample")
        self._bring_into_view(row)

    def _with_new_sample(self, scene: Scene) -> Scene:
        """At the origin, and of the same class as the sample before it."""
        y = scene.dataset.labels
        try:
            scene = edits.add_samples(scene, np.zeros((1, scene.columns)), 1)
        except InputError:
            if not len(y):
                raise
            # A term such as log(x₁) is undefined at the origin.
            scene = edits.add_samples(scene, scene.drawn.x[-1:], 1)
        return edits.set_class(scene, len(y), int(y[-1])) if len(y) else scene

    def _bring_into_view(self, row: int) -> None:
        state = self._context.state
        seen = state.display.data_range
        if seen and not seen.holds(state.plane.place(state.scene.problem, [row])).all():
            self._context.store.show(data_range=None)


def _class_text(found: ClassAssessment, row: int, column: int, digits: int) -> str:
    """`column` counts through `_OF_SEVERAL`."""
    own, names = found.samples.labels[row], found.samples.classes
    lead, p = number(found.scores[row], digits), softmax(found.class_scores[:, row])[own]
    texts: list[str] = [names[own], lead, names[found.predicted[row]], f"{p:.{digits - 1}f}"]
    return texts[column]


def _typed_index(text: str, names: Names) -> int:
    """One of several classes, by its name or else by a beginning that is its alone."""
    folded, typed = [name.casefold() for name in names.classes], text.casefold()
    for found in (
        [k for k, name in enumerate(names.classes) if name == text],
        [k for k, name in enumerate(folded) if name == typed],
        [k for k, name in enumerate(folded) if name.startswith(typed)],
    ):
        if len(found) == 1:
            return found[0]
    raise InputError(f"“{text}” is not a class. Type one of {', '.join(names.classes)}.")


def _typed_number(text: str) -> float:
    value = parse_number(text)
    if value is None:
        raise InputError(notation.not_a_number(text))
    return value


def _typed_class(text: str, names: Names) -> int:
    """The column shows +1 and −1, so those come before what the data set calls its classes."""
    meanings = {"1": 1, "0": -1, names.positive.casefold(): 1, names.negative.casefold(): -1}
    meanings |= {"+1": 1, "+": 1, "-1": -1, "-": -1, "−1": -1, "−": -1}
    if text.casefold() not in meanings:
        raise InputError(f"“{text}” is not a class. Type +1 or −1, or press Space to flip it.")
    return meanings[text.casefold()]
