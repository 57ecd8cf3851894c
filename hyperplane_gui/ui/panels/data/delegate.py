"""How a cell of the table of samples looks, and how it is typed in."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QPalette
from PySide6.QtWidgets import (
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from hyperplane_gui.errors import InputError
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.theme import Colours, mixed
from hyperplane_gui.ui.panels.data.table_model import DIGITS, Index, SampleTableModel
from hyperplane_gui.ui.widgets.basic import named

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

_HAS_TEXT = QStyleOptionViewItem.ViewItemFeature.HasDisplay
_TEXT_COLOUR = QPalette.ColorRole.Text
_STEPS: dict[int, int] = {
    Qt.Key.Key_Tab: 1,
    Qt.Key.Key_Return: 1,
    Qt.Key.Key_Enter: 1,
    Qt.Key.Key_Backtab: -1,
}


class SampleDelegate(QStyledItemDelegate):
    stepped = Signal(int)
    """Typing has ended with a key that moves this many cells on."""

    def __init__(self, view: QTableView, rows: SampleTableModel, context: AppContext) -> None:
        super().__init__(view)
        self._view, self._rows, self._context = view, rows, context

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        """Fill in the option directly. Qt's own version asks the model for seven roles a cell."""
        row, column, rows = index.row(), index.column(), self._rows
        if not rows.is_sample(row):
            return
        theme, metrics = self._context.store.theme, option.fontMetrics
        room = option.rect.width() - theme.sizes.gap
        # A number too long for its cell loses digits, where Qt would cut off its exponent.
        for digits in range(DIGITS, 1, -1):
            text = rows.text(row, column, digits)
            if metrics.horizontalAdvance(text) <= room:
                break
        option.text, option.displayAlignment, option.features = text, RIGHT, _HAS_TEXT
        option.palette.setColor(_TEXT_COLOUR, _text_colour(rows.state, theme.colours, row, column))
        if row in rows.state.highlighted:
            option.backgroundBrush = QBrush(mixed(theme.colours.card, theme.colours.focus, 0.22))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return named(QLineEdit(parent, alignment=Qt.AlignmentFlag.AlignRight), "cell", "Value")

    def setModelData(self, editor: QWidget, model: QObject, index: Index) -> None:
        """The editor has lost the focus."""
        if isinstance(editor, QLineEdit):
            self._enter(index, editor.text())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            step = _STEPS.get(event.key())
            if step and isinstance(editor, QLineEdit):
                self._commit(editor, step)
                return True
        return super().eventFilter(editor, event)

    def _commit(self, editor: QLineEdit, step: int) -> None:
        """Take what was typed and move on. If it is refused, the editor stays."""
        editor.selectAll()
        if self._enter(self._view.currentIndex(), editor.text()):
            self.closeEditor.emit(editor, self.EndEditHint.NoHint)
            self.stepped.emit(step)

    def _enter(self, index: Index, text: str) -> bool:
        scene = self._context.state.scene
        try:
            self._rows.enter(index, text)
        except InputError as error:
            # The notice goes by itself once a value is accepted.
            self._context.notify_error(str(error), holds=lambda s: s.scene is scene)
            return False
        return True


def _text_colour(state: State, colours: Colours, row: int, column: int) -> QColor:
    scene = state.scene
    if column == scene.columns:
        return colours.classes[int(scene.dataset.labels[row])]
    if column == scene.columns + 1 and state.scene_assessment.wrong[row]:
        return colours.negative
    return colours.muted if column > scene.columns else colours.ink
