"""The equation, and a slider and a field for each weight and for the scale."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.notation import weight_name
from hyperplane_gui.model import edits
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.equations import (
    boundary_equation,
    kernel_formula,
    original_equation,
    score_title,
)
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import LiveLabel, Panel, column, label, named
from hyperplane_gui.ui.widgets.equation import EquationLabel
from hyperplane_gui.ui.widgets.fields import EditSlider, NumberField

_Edit = Callable[[Scene, float], Scene]

_BETA = "scale β"
_BETA_LIMIT = 4.0
_NAMES = ("w1", "w2", "w3", "b")


def _indices(state: State) -> tuple[int | None, ...]:
    """The weights on the rows. Of many, they are those of the slice, and b."""
    features = state.scene.features
    if state.scene.kernel_map:
        return None, None, None, features
    if features <= 3:
        return *(index if index < features else None for index in range(3)), features
    first, second = (axis if axis < features else None for axis in state.display.slice_axes)
    return first, second, None, features


class WeightsPanel(Panel):
    def __init__(self, context: AppContext, scale_only: bool = False) -> None:
        super().__init__(context)
        self._scale_only = scale_only
        self._whose = named(LiveLabel("caption"), "score_title", "The class whose score is shown")
        self._equation = named(EquationLabel("equation"), "equation", "The boundary's equation")
        self._original = named(EquationLabel("caption"), "original_equation", "In original units")
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        self._rows = []
        for place, name in enumerate(_NAMES):
            edit = partial(self._set_row, place)
            field = NumberField(context, name, name, partial(self._enter, name, edit))
            self._rows.append(
                (label(name), EditSlider(context, f"{name}_slider", name, edit), field)
            )
        self._beta = (
            label(_BETA),
            EditSlider(context, "beta_slider", _BETA, edits.set_beta),
            NumberField(context, "beta", _BETA, self._enter_beta),
        )
        for place, widgets in enumerate([*self._rows, self._beta]):
            for across, widget in enumerate(widgets):
                grid.addWidget(widget, place, across)
        self._beta[0].setToolTip("Multiply w and b by β. The boundary stays where it is.")
        self.setLayout(column(self._whose, self._equation, self._original, grid))
        self.present(context.state)

    def _set_row(self, row: int, scene: Scene, value: float) -> Scene:
        return edits.set_weight(scene, _indices(self.context.state)[row] or 0, value)

    def _enter(self, title: str, edit: _Edit, value: float) -> None:
        self.context.store.edit(edit(self.context.state.scene, value), f"set {title}")

    def _enter_beta(self, value: float) -> None:
        if not value:
            raise InputError("β cannot be 0: there would be no boundary left to scale back.")
        self._enter(_BETA, edits.set_beta, value)

    def refresh(self) -> None:
        """This panel follows the state even while hidden, because automation reads its fields."""
        self.present(self.context.state)

    def present(self, state: State) -> None:
        scene = state.scene
        standardised = scene.standardization is not None
        # Lecture mode has the equation at the top of the screen.
        has_equation = not (self._scale_only or state.theme_choice.lecture)
        self._whose.setVisible(scene.multiclass and has_equation)
        self._equation.setVisible(has_equation)
        # The weights play no part in this, so that no drag moves the sliders.
        self._equation.allow_two_lines(scene.term_map is not None and scene.features == 3)
        self._whose.setText(score_title(scene))
        self._equation.setText(boundary_equation(state))
        self._original.setVisible(standardised or scene.kernel_map is not None)
        if scene.kernel_map:
            self._original.setText(kernel_formula(scene))
        elif standardised:
            self._original.setText(f"Original units: {original_equation(state)}")
        for (title, slider, field), index in zip(self._rows, _indices(state), strict=True):
            for widget in (title, slider, field):
                widget.setVisible(index is not None and not self._scale_only)
            if index is not None:
                value, limit = scene.weights.values[index], state.slider_limit(index)
                title.setText(weight_name(index, scene.features))
                is_term = scene.term_map and index < scene.features
                title.setToolTip(f"The weight of {scene.feature_names[index]}" if is_term else "")
                slider.present(value, -limit, limit)
                field.present(value)
                for widget in (slider, field):
                    widget.setEnabled(scene.settings.bias or index < scene.features)
        for widget in self._beta:
            widget.setVisible(scene.has_one_w and not self.context.hides("beta"))
        _, slider, field = self._beta
        beta = scene.scale.beta if scene.scale else 1.0
        slider.present(beta, -_BETA_LIMIT, _BETA_LIMIT)
        field.present(beta)
