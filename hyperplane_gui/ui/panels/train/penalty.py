"""The Train tab's rows for the L2 and L1 penalties."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy

from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model import edits
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.train.form import Row, uses
from hyperplane_gui.ui.widgets.basic import row
from hyperplane_gui.ui.widgets.fields import ComboBox, LogSlider, NumberField

_KINDS = {
    (): "none",
    ("l2",): "L2: ½·λ·‖w‖²",
    ("l1",): "L1: λ·‖w‖₁",
    ("l2", "l1"): "both: elastic net",
}
_TITLES = {"l2": "L2 λ", "l1": "L1 λ"}
_FIRST_STRENGTH = 0.1
_EXPONENTS = (-3.0, 1.0)


class PenaltyRows:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._kind = ComboBox[tuple[str, ...]]("penalty", "Penalty", _KINDS.items(), self._choose)
        self._kind.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._strengths: dict[str, tuple[LogSlider, NumberField]] = {}
        self.kind_row = Row("Penalty", self._kind, uses("l2"))
        self.strength_rows: list[Row] = []
        for name, title in _TITLES.items():
            description = f"the {name.upper()} penalty"
            slider = LogSlider(
                context, f"{name}_slider", description, partial(self._slid, name), _EXPONENTS
            )
            field = NumberField(context, name, description, partial(self._typed, name))
            field.setSingleStep(0.01)
            self._strengths[name] = (slider, field)
            self.strength_rows.append(Row(title, row(slider, field), partial(_is_on, name)))

    def present(self, settings: Settings) -> None:
        self._kind.present(tuple(name for name in _TITLES if getattr(settings, name)))
        for name, (slider, field) in self._strengths.items():
            strength = getattr(settings, name)
            slider.present_number(strength or _FIRST_STRENGTH)
            field.present(strength)

    def _choose(self, names: tuple[str, ...]) -> None:
        settings = self._context.state.scene.settings
        strength = settings.l2 or settings.l1 or _FIRST_STRENGTH
        self._set({name: strength if name in names else 0.0 for name in _TITLES})

    def _typed(self, name: str, strength: float) -> None:
        self._set({name: strength})

    def _slid(self, name: str, scene: Scene, strength: float) -> Scene:
        return self._with(scene, {name: strength})

    def _set(self, strengths: dict[str, float]) -> None:
        self._context.store.edit(
            self._with(self._context.state.scene, strengths), "set the penalty"
        )

    def _with(self, scene: Scene, strengths: dict[str, float]) -> Scene:
        """An answer stays until it is fitted again, and a run that is under way starts afresh."""
        head = self._context.state.playhead
        changed = edits.set_settings(scene, **strengths)
        if changed.settings == scene.settings:
            return scene
        under_way = head is not None and not head.at_verdict
        return edits.set_weights(
            changed, head.run.start if head and under_way else scene.all_weights
        )


def _is_on(name: str, settings: Settings) -> bool:
    return name in learner_of(settings).options and bool(getattr(settings, name))
