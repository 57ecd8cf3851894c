"""The kernel's own numbers."""

from functools import partial

from PySide6.QtWidgets import QFormLayout

from hyperplane_gui.model import edits
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.equations import kernel_formula
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import LiveLabel, Panel, label, named, row
from hyperplane_gui.ui.widgets.fields import LogSlider, NumberField

_GAMMA_EXPONENTS = (-3.0, 3.0)
_OPTIONS = {"degree": ("Degree", 1), "gamma": ("γ", 0.1), "coef0": ("coef0", 1)}
"""Each one's title, and what an arrow key adds to it."""


class KernelForm(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._shown: object = None
        self._formula = named(LiveLabel("equation", shrink=True), "kernel_formula", "The kernel")
        self._slider = LogSlider(context, "gamma_slider", "γ", _with_gamma, _GAMMA_EXPONENTS)
        self._form = QFormLayout(self, verticalSpacing=4)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.addRow(self._formula)
        self._fields: dict[str, NumberField] = {}
        for name, (title, step) in _OPTIONS.items():
            field = self._fields[name] = NumberField(context, name, title, partial(self._set, name))
            field.setSingleStep(step)
            controls = row(self._slider, field) if name == "gamma" else row(field, None)
            self._form.addRow(label(title, "muted"), controls)

    def present(self, state: State) -> None:
        scene = state.scene
        if scene.kernel_map is None or (scene.settings, scene.standardization) == self._shown:
            return
        self._shown = scene.settings, scene.standardization
        self._formula.setText(kernel_formula(scene))
        self._slider.present_number(scene.settings.gamma)
        for place, (name, field) in enumerate(self._fields.items(), 1):
            field.present(getattr(scene.settings, name))
            self._form.setRowVisible(place, name in scene.kernel_map.kernel.options)

    def _set(self, name: str, value: float) -> None:
        # A degree with a fraction is passed on, so that the settings' check refuses it by name.
        number = int(value) if name == "degree" and value.is_integer() else value
        scene = edits.tune_kernel(self.context.state.scene, **{name: number})
        self.context.store.edit(scene, f"set {_OPTIONS[name][0].lower()}")


def _with_gamma(scene: Scene, gamma: float) -> Scene:
    return edits.tune_kernel(scene, gamma=gamma)
