"""The slider and the field that set the SVM's C."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.maths.solvers.svm import DEFAULT_C
from hyperplane_gui.maths.solvers.svm_path import C_EXPONENTS
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model import edits
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import row
from hyperplane_gui.ui.widgets.fields import LogSlider, NumberField


class PriceControl(QWidget):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._slider = LogSlider(context, "C_slider", "C", edits.set_price, C_EXPONENTS)
        self._field = NumberField(context, "C", "the price of slack C", self.set_price)
        self.setLayout(row(self._slider, self._field))

    def present(self, settings: Settings) -> None:
        price = settings.C or DEFAULT_C
        self._field.present(price)
        self._slider.present_number(price)

    def set_price(self, C: float | None) -> None:
        self._context.store.edit(edits.set_price(self._context.state.scene, C), "set C")
