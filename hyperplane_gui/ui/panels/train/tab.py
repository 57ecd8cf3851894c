"""The Train tab."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.train.dual import DualSum
from hyperplane_gui.ui.panels.train.kernel import KernelForm
from hyperplane_gui.ui.panels.train.margin import MarginReadout, SupportList
from hyperplane_gui.ui.panels.train.settings import SettingsForm
from hyperplane_gui.ui.panels.train.steps import Steps
from hyperplane_gui.ui.widgets.basic import Panel, column
from hyperplane_gui.ui.widgets.commands import Commands


class TrainTab(Panel):
    """The settings, over the steps of a run. The SVM has its numbers in place of the steps."""

    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__(context)
        self._kernel, self._margin = KernelForm(context), QWidget()
        self._margin.setLayout(column(MarginReadout(context), SupportList(context), None))
        self._steps = Steps(context, commands.menus["steps_menu"])
        results = QWidget()
        results.setLayout(column(self._margin, self._steps))
        settings = column(self._kernel, SettingsForm(context, commands), gap=4)
        box = column(settings, DualSum(context), results)
        box.setStretchFactor(results, 1)
        self.setLayout(box)

    def present(self, state: State) -> None:
        learner = learner_of(state.scene.settings)
        self._kernel.setVisible(state.scene.kernel_map is not None)
        self._steps.setHidden(learner.direct)
        self._margin.setVisible(learner.street)
