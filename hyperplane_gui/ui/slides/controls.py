"""The controls from other tabs that a slide or a lesson's step keeps on show under its text."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from hyperplane_gui.maths.learners import learner_of, learners_for
from hyperplane_gui.maths.learners.learner import Option
from hyperplane_gui.model.document import SlideControl
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.commands.conditions import (
    has_kernel,
    has_one_w,
    has_several_classes,
    has_two_classes,
)
from hyperplane_gui.ui.commands.settings import choose_learner
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.panels.compare.comparison import Comparison
from hyperplane_gui.ui.panels.inspect.classes import ClassesPanel
from hyperplane_gui.ui.panels.inspect.derivation import Derivation
from hyperplane_gui.ui.panels.inspect.probability import ProbabilityPanel
from hyperplane_gui.ui.panels.inspect.readouts import BoundaryReadout, SampleReadout
from hyperplane_gui.ui.panels.inspect.weights import WeightsPanel
from hyperplane_gui.ui.panels.train.descent import DescentPanel
from hyperplane_gui.ui.panels.train.kernel import KernelForm
from hyperplane_gui.ui.panels.train.margin import MarginPanel
from hyperplane_gui.ui.panels.train.steps import Steps
from hyperplane_gui.ui.plots.charts.sigmoid import SIGMOID_VIEW
from hyperplane_gui.ui.plots.engine.pane import Pane
from hyperplane_gui.ui.widgets.basic import Panel, column, label, row
from hyperplane_gui.ui.widgets.fields import ComboBox


class _LearnerChoice(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._choice = ComboBox("learner", "Learner", (), partial(choose_learner, context))
        self._shown: object = None
        line = row(label("Learner", "muted"), self._choice)
        line.setStretchFactor(self._choice, 1)
        self._choice.setMinimumWidth(1)
        self.setLayout(line)

    def present(self, state: State) -> None:
        if (settings := state.scene.settings) is not self._shown:
            self._shown = settings
            self._choice.offer((key, one.title) for key, one in learners_for(settings).items())
            self._choice.present(settings.learner)


def _steps(context: AppContext) -> QWidget:
    steps = Steps(context)
    steps.setMinimumHeight(round(context.store.theme.sizes.small_plot))
    return steps


def _sigmoid(context: AppContext) -> QWidget:
    pane = Pane(context, lambda _: SIGMOID_VIEW, "sigmoid_pane", "Probability by score")
    pane.setFixedHeight(round(0.8 * context.store.theme.sizes.small_plot))
    return pane


def _learner_uses(*options: Option) -> Callable[[State], bool]:
    """Whether the learner uses any of these."""
    return lambda state: not learner_of(state.scene.settings).options.isdisjoint(options)


class Control(NamedTuple):
    title: str
    build: Callable[[AppContext], QWidget]
    applies: Callable[[State], bool] = lambda state: True


CONTROLS: dict[SlideControl, Control] = {
    "learner": Control("The learner", _LearnerChoice),
    "weights": Control("The weights and β", WeightsPanel),
    "scale": Control("β alone", partial(WeightsPanel, scale_only=True), has_one_w),
    "margin": Control("C and the street", MarginPanel, _learner_uses("C")),
    "kernel": Control("The kernel's γ or degree", KernelForm, has_kernel),
    "descent": Control("η, λ and the objective", DescentPanel, _learner_uses("l2", "loss")),
    "steps": Control(
        "The step table", _steps, lambda state: not learner_of(state.scene.settings).direct
    ),
    "sigmoid": Control("The sigmoid", _sigmoid, has_two_classes),
    "probability": Control("The sigmoid, with A and B", ProbabilityPanel, has_two_classes),
    "boundary": Control("Mistakes and margin", BoundaryReadout, has_two_classes),
    "sample": Control("A sample's score", SampleReadout, has_two_classes),
    "derivation": Control("A distance, derived", Derivation, has_one_w),
    "comparison": Control("The learners compared", Comparison),
    "classes": Control("The classes' scores", ClassesPanel, has_several_classes),
}
"""In the order of the menu, and of the slide."""


class SlideControls(QWidget):
    """Each control is built when it is first wanted, and again when the type changes size."""

    def __init__(
        self, context: AppContext, prefix: str, line_up: Callable[..., QBoxLayout] = column
    ) -> None:
        """`prefix` keeps object names such as `w1` unique in the window."""
        super().__init__()
        self._context, self._prefix = context, prefix
        self._built: dict[SlideControl, QWidget] = {}
        self._sizes = context.store.theme.sizes
        self._box = line_up()
        self.setLayout(self._box)

    def present(self, wanted: tuple[SlideControl, ...]) -> None:
        if (sizes := self._context.store.theme.sizes) != self._sizes:
            self._sizes = sizes
            while self._built:
                _discard(self._built.popitem()[1])
        self._box.setSpacing(round(1.25 * sizes.gap))
        shown = [one for one in wanted if CONTROLS[one].applies(self._context.state)]
        for name in shown:
            if name not in self._built:
                self._built[name] = self._renamed(CONTROLS[name].build(self._context))
                place = [one for one in CONTROLS if one in self._built].index(name)
                self._box.insertWidget(place, self._built[name], 1, Qt.AlignmentFlag.AlignTop)
        for name, control in self._built.items():
            control.setVisible(name in shown)

    def _renamed(self, control: QWidget) -> QWidget:
        for part in (control, *control.findChildren(QWidget)):
            if (name := part.objectName()) and not name.startswith("qt_"):
                part.setObjectName(f"{self._prefix}_{name}")
        return control


def _discard(control: QWidget) -> None:
    for job in control.findChildren(Job):
        job.close()
    control.hide()
    control.deleteLater()
