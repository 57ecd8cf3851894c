"""The dialog that makes random data. The panes show each change at once."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.samples import MAX_ROWS
from hyperplane_gui.model.datasets.examples import RECIPES, Recipe, generate, trained_with
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import button, named, row
from hyperplane_gui.ui.widgets.fields import ComboBox, NumberField

_LIMITS = {"count": (2, MAX_ROWS), "gap": (0, 100), "noise": (0, 100), "seed": (0, 10**9)}


class GeneratorDialog(QDialog):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Generate data")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        named(self, "generator", "Generate data")
        self._context = context
        self._recipe = RECIPES.get(context.state.scene.names.title, Recipe())
        form = QFormLayout(self)
        shapes = [(shape, shape) for shape in RECIPES]
        self._shape = ComboBox("shape", "Shape", shapes, self._reshape)
        form.addRow("Shape", self._shape)
        self._fields = {name: self._field(name) for name in _LIMITS}
        for name, field in self._fields.items():
            form.addRow(name.capitalize(), field)
        again = button("Another", "another", lambda: self._change(seed=self._recipe.seed + 1))
        close = button("Close", "close_generator", self.close)
        for one in (again, close):
            one.setAutoDefault(False)
        form.addRow(row(again, None, close))
        self._present()

    def _field(self, name: str) -> NumberField:
        low, high = _LIMITS[name]
        kind = type(getattr(self._recipe, name))

        def entered(value: float) -> None:
            if not low <= value <= high:
                raise InputError(f"The {name} must be from {low:,} to {high:,}.")
            self._change(**{name: kind(value)})

        field = NumberField(self._context, name, name, entered)
        field.setSingleStep(1 if kind is int else 0.1)
        return field

    def _reshape(self, shape: str) -> None:
        self._change(shape=shape, gap=RECIPES[shape].gap, noise=RECIPES[shape].noise)

    def _change(self, **changes: Any) -> None:
        recipe = self._recipe = replace(self._recipe, **changes)
        self._present()
        store, settings = self._context.store, self._context.state.scene.settings
        self._context.task("generate", "Generating data").start(
            lambda progress: trained_with(generate(recipe), settings),
            lambda scene: store.edit(scene, "generate data", merge_id="generator"),
            inline=recipe.count <= 50_000,
        )

    def _present(self) -> None:
        self._shape.present(self._recipe.shape)
        for name, field in self._fields.items():
            field.present(getattr(self._recipe, name))
