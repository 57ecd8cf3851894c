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


class _Settings(Panel):
    """The settings, under the kernel's numbers if there is one."""

    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__(context)
        self._kernel = KernelForm(context)
        self.setLayout(column(self._kernel, SettingsForm(context, commands), gap=4))

    def present(self, state: State) -> None:
        self._kernel.setVisible(state.scene.kernel_map is not None)


class _Results(Panel):
    """The steps of a run. A learner that takes none has its numbers in their place."""

    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__(context)
        self._steps, self._margin = Steps(context, commands.menus["steps_menu"]), QWidget()
        self._margin.setLayout(column(MarginReadout(context), SupportList(context), None))
        self.setLayout(column(self._margin, self._steps))

    def present(self, state: State) -> None:
        learner = learner_of(state.scene.settings)
        self._steps.setHidden(learner.direct)
        self._margin.setVisible(learner.street)


def train_tab(context: AppContext, commands: Commands) -> QWidget:
    page, steps = QWidget(), _Results(context, commands)
    box = column(_Settings(context, commands), DualSum(context), steps)
    box.setStretchFactor(steps, 1)
    page.setLayout(box)
    return page
