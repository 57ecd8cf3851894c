"""Input controls. Each reports what the user enters, and stays silent when `present` sets it."""

import math
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QSlider, QStyle, QStyledItemDelegate

from hyperplane_gui.maths.notation import not_a_number, number, parse_number, rounded
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import named

T = TypeVar("T")

_LARGEST = 1e100
_SLIDER_STEPS = 200


class NumberField(QDoubleSpinBox):
    """A typed number of any size: 0.5, 1/3, −2 or 1e-9."""

    def __init__(
        self, context: AppContext, name: str, accessible_name: str, entered: Callable[[float], None]
    ) -> None:
        super().__init__(decimals=120, singleStep=0.1)
        self.setKeyboardTracking(False)
        self.setRange(-_LARGEST, _LARGEST)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(round(context.store.theme.sizes.field))
        named(self, name, accessible_name)
        self._context, self._entered = context, entered
        self._shown = 0.0
        self.valueChanged.connect(self._report)

    def present(self, value: float) -> None:
        if value != self._shown:
            self._shown = value
            with QSignalBlocker(self):
                if abs(value) > self.maximum():
                    self.setRange(-abs(value), abs(value))
                self.setValue(value)

    def _report(self, value: float) -> None:
        with self._context.reporting_errors():
            self._entered(value)
        # If the value was refused, show the scene's value again.
        with QSignalBlocker(self):
            self.setValue(self._shown)

    def textFromValue(self, value: float) -> str:
        return number(value, 5)

    def valueFromText(self, text: str) -> float:
        """Text that was not changed keeps the digits that it does not show."""
        value = parse_number(text)
        return self.value() if value is None or text == self.textFromValue(self.value()) else value

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        whole = parse_number(text) is not None
        return (
            QValidator.State.Acceptable if whole else QValidator.State.Intermediate,
            text,
            position,
        )

    def fixup(self, text: str) -> str:
        if text.strip():
            self._context.notify_error(not_a_number(text))
        return self.textFromValue(self.value())

    def stepBy(self, steps: int) -> None:
        self.setValue(rounded(self.value() + steps * self.singleStep(), self.singleStep() / 1e9))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # Hand the keyboard back, so that Space plays and Ctrl+Z undoes the edit.
            self.clearFocus()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class EditSlider(QSlider):
    """A slider over a range of numbers. A drag of it is one gesture, which Esc cancels."""

    def __init__(
        self,
        context: AppContext,
        name: str,
        accessible_name: str,
        edit: Callable[[Scene, float], Scene],
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(_SLIDER_STEPS)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        named(self, name, accessible_name)
        self._context, self._edit = context, edit
        self._ends = (0.0, 1.0)
        self._pressed = False
        self.valueChanged.connect(self._report)

    def present(self, value: float, low: float, high: float) -> None:
        self._ends = (low, high)
        share = min(max((value - low) / (high - low), 0.0), 1.0)
        with QSignalBlocker(self):
            self.setValue(round(share * _SLIDER_STEPS))

    def _report(self, position: int) -> None:
        (low, high), store = self._ends, self._context.store
        step = (high - low) / _SLIDER_STEPS
        with self._context.reporting_errors():
            scene = self._edit(store.state.scene, rounded(low + position * step, step))
            if self._pressed:
                store.drag(scene, f"set {self.accessibleName()}")
            else:
                store.edit(scene, f"set {self.accessibleName()}", merge_id=self.objectName())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = True
            self._context.store.begin()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed and not event.buttons() & Qt.MouseButton.LeftButton:
            self.mouseReleaseEvent(event)  # another window took the release
        elif self._pressed and self._context.store.dragging:
            knob = round(self._context.store.theme.sizes.handle)
            along, span = round(event.position().x()) - knob // 2, self.width() - knob
            self.setValue(QStyle.sliderValueFromPosition(0, _SLIDER_STEPS, along, span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed = False
        self._context.store.end()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class LogSlider(EditSlider):
    """A slider over powers of ten. The numbers that it gives have two significant digits."""

    def __init__(
        self,
        context: AppContext,
        name: str,
        accessible_name: str,
        edit: Callable[[Scene, float], Scene],
        exponents: tuple[float, float],
    ) -> None:
        def edit_exponent(scene: Scene, exponent: float) -> Scene:
            return edit(scene, float(f"{10**exponent:.2g}"))

        super().__init__(context, name, accessible_name, edit_exponent)
        self._exponents = exponents

    def present_number(self, value: float) -> None:
        self.present(math.log10(value), *self._exponents)


class ComboBox(QComboBox, Generic[T]):
    """One of a few values, each with its text."""

    def __init__(
        self,
        name: str,
        accessible_name: str,
        options: Iterable[tuple[T, str]],
        chosen: Callable[[T], object],
    ) -> None:
        super().__init__()
        named(self, name, accessible_name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setItemDelegate(QStyledItemDelegate(self))  # Qt's own ignores the style sheet.
        self._options: list[tuple[T, str]] = []
        self.offer(options)
        self.currentIndexChanged.connect(lambda index: chosen(self._options[index][0]))

    @property
    def chosen(self) -> T:
        return self._options[self.currentIndex()][0]

    def offer(self, options: Iterable[tuple[T, str]]) -> None:
        options = list(options)
        if options != self._options:
            self._options = options
            with QSignalBlocker(self):
                self.clear()
                self.addItems([text for _, text in options])

    def present(self, value: T) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex([option for option, _ in self._options].index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
