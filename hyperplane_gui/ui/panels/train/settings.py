"""The training settings. Only those that the chosen learner uses are on show."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QSizePolicy

from hyperplane_gui.maths.classes.learners import joint_form, trains_jointly
from hyperplane_gui.maths.classifier.hyperplane import Ties, Weights
from hyperplane_gui.maths.classifier.losses import LOSSES
from hyperplane_gui.maths.learners import LEARNERS, learner_of, learners_for
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.solvers.svm import DEFAULT_C
from hyperplane_gui.maths.training.settings import Order, Settings
from hyperplane_gui.model.given_weights import typed_weights
from hyperplane_gui.model.playhead import UNITS
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.training_bar import rate_of
from hyperplane_gui.ui.commands.settings import choose_learner, choose_loss, configure, set_bias
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.train.form import Form, Row, uses
from hyperplane_gui.ui.panels.train.penalty import PenaltyRows
from hyperplane_gui.ui.panels.train.price import PriceControl
from hyperplane_gui.ui.widgets.basic import Panel, label, named, row
from hyperplane_gui.ui.widgets.commands import Commands
from hyperplane_gui.ui.widgets.fields import ComboBox, NumberField

_TIES: dict[Ties, str] = {
    "positive": "predicts +1",
    "mistake": "is always a mistake",
    "negative": "predicts −1",
}
_ORDERS: dict[Order, str] = {
    "cyclic": "on to the next sample",
    "restart": "back to the first sample",
    "shuffle": "shuffled each pass",
}
_METHODS = {"joint": "together", "ovr": "each against the rest"}
_CLASS_TIES: dict[Ties, str] = {"positive": "goes to the first class", "mistake": _TIES["mistake"]}
_STARTS = {"screen": "what is on screen", "zero": "zero", "random": "random", "typed": "typed"}
_LOSSES = {name: f"{name}: {loss.formula}" for name, loss in LOSSES.items()}
_BIASES = {True: "learnt", False: "none: through the origin"}
_MARGINS = {False: "widest, if there is one", True: "soft, at a price C"}
_ALL_DIGITS = 15


class SettingsForm(Panel):
    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__(context)
        self._shown: object = None
        self._choices: dict[str, ComboBox[Any]] = {}
        self._numbers: dict[str, NumberField] = {}
        self._typed = named(QLineEdit(), "typed_start", "The start: each weight, then b")
        self._typed.editingFinished.connect(self._enter_start)
        self._price = PriceControl(context)
        self._penalty = PenaltyRows(context)
        pick = self._pick = commands.button("pick")
        pick.defaultAction().setIconText("You pick")
        choice, field = self._choice, self._field
        unit = choice("unit", "Step by", UNITS, lambda unit: context.store.set(unit=unit))
        unit.setToolTip("By sample visited, the table also lists the samples that were right")
        titles = {key: learner.title for key, learner in LEARNERS.items()}
        self._tie_title = label("", "muted")
        seed = row(
            field("seed", "the seed"), None, commands.link("new_start", "New random start"), gap=0
        )
        self._form = Form(
            [
                Row(
                    "Learner",
                    choice("learner", "Learner", titles, partial(choose_learner, context)),
                ),
                Row(
                    "Classes",
                    choice("multiclass", "how the classes train", _METHODS),
                    _is_multiclass,
                ),
                Row(
                    "Loss",
                    choice("loss", "the loss", _LOSSES, partial(choose_loss, context)),
                    uses("loss"),
                ),
                self._penalty.kind_row,
                *self._penalty.strength_rows,
                Row("Margin", choice("margin", "Margin", _MARGINS, self._choose_margin), uses("C")),
                Row("C", self._price, uses("C")),
                Row("Rate η", row(field("rate", "the learning rate η"), None), uses("rate")),
                Row(self._tie_title, choice("ties", "the tie rule", _TIES), uses("ties")),
                Row("Order", choice("order", "the order", _ORDERS), uses("order")),
                Row("Bias b", choice("bias", "Bias", _BIASES, partial(set_bias, context))),
                Row("Start", choice("start", "Start", _STARTS, self._choose_start), uses("start")),
                Row("Weights", self._typed, _has_typed_start),
                Row("Seed", seed, _uses_seed),
                Row(
                    "Pass limit",
                    row(field("max_passes", "the pass limit"), None),
                    uses("max_passes"),
                ),
                Row("Step by", row(unit, pick), _is_online),
            ]
        )
        self.setLayout(self._form)

    def present(self, state: State) -> None:
        settings = state.scene.settings
        shown = (settings, state.unit, rate_of(state))
        if shown == self._shown:
            return
        self._shown = shown
        offered = learners_for(settings)
        self._choices["learner"].offer((key, learner.title) for key, learner in offered.items())
        start = settings.start
        values: dict[str, Any] = vars(settings) | {
            "start": "typed" if isinstance(start, Weights) else start,
            "margin": settings.C is not None,
            "rate": rate_of(state),
            "unit": state.unit,
        }
        learner = learner_of(settings)
        orders = learner.online.orders if learner.online else tuple(_ORDERS)
        self._choices["order"].offer((order, _ORDERS[order]) for order in orders)
        values |= self._offer_for_classes(state)
        self._penalty.present(settings)
        for name, control in (self._choices | self._numbers).items():
            control.present(values[name])
        self._price.present(settings)
        self._typed.setText(_start_text(state.scene))
        self._form.present(settings)
        self._pick.setVisible(learner.can_pick)

    def _offer_for_classes(self, state: State) -> dict[str, str]:
        """Offer what suits the number of classes, and return the values that then differ."""
        settings = state.scene.settings
        jointly = bool(settings.multiclass) and trains_jointly(settings)
        methods = _METHODS if joint_form(settings) else {"ovr": _METHODS["ovr"]}
        self._choices["multiclass"].offer(methods.items())
        self._choices["ties"].offer((_CLASS_TIES if jointly else _TIES).items())
        self._tie_title.setText("A tie" if jointly else "Score of 0")
        ties = "positive" if jointly and settings.ties not in _CLASS_TIES else settings.ties
        return {"multiclass": "joint" if jointly else "ovr", "ties": ties}

    def _choice(
        self,
        name: str,
        description: str,
        options: Mapping[Any, str],
        chosen: Callable[[Any], object] | None = None,
    ) -> ComboBox[Any]:
        act = chosen or partial(self._set, name, description)
        choice = self._choices[name] = ComboBox(name, description, options.items(), act)
        choice.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        return choice

    def _field(self, name: str, description: str) -> NumberField:
        whole = isinstance(getattr(Settings, name), int)

        def enter(value: float) -> None:
            # A fraction is passed on unchanged, so that the settings' check refuses it by name.
            self._set(name, description, int(value) if whole and value.is_integer() else value)

        field = self._numbers[name] = NumberField(self.context, name, description, enter)
        field.setSingleStep(1 if whole else 0.1)
        return field

    def _set(self, name: str, description: str, value: object) -> None:
        configure(self.context, description, **{name: value})

    def _choose_start(self, kind: str) -> None:
        self._set(
            "start", "the start", self.context.state.scene.all_weights if kind == "typed" else kind
        )

    def _enter_start(self) -> None:
        text, scene = self._typed.text(), self.context.state.scene
        if text != _start_text(scene):
            with self.context.reporting_errors():
                # A book prints a start as (1, −0.8; 0.5).
                plain = text.strip("() ").replace(";", ",")
                self._set("start", "the start", typed_weights(plain, "The start", scene))
            self._typed.setText(_start_text(self.context.state.scene))
        self._typed.clearFocus()

    def _choose_margin(self, soft: bool) -> None:
        self._price.set_price(DEFAULT_C if soft else None)


def _start_text(scene: Scene) -> str:
    settings = scene.settings
    if not isinstance(settings.start, Weights):
        return ""
    rows = settings.start.vector.reshape(-1, scene.features + 1)[:, : None if settings.bias else -1]
    return "; ".join(", ".join(number(value, _ALL_DIGITS) for value in row) for row in rows)


def _is_multiclass(settings: Settings) -> bool:
    return settings.multiclass is not None


def _has_typed_start(settings: Settings) -> bool:
    return "start" in learner_of(settings).options and isinstance(settings.start, Weights)


def _uses_seed(settings: Settings) -> bool:
    options = learner_of(settings).options
    random_start = "start" in options and settings.start == "random"
    return random_start or ("order" in options and settings.order == "shuffle")


def _is_online(settings: Settings) -> bool:
    return learner_of(settings).online is not None
