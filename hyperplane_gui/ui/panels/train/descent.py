"""For a lesson: η or the penalty's strength, over the objective's terms at the weights on show."""

from hyperplane_gui.maths.learners import learner_of, loss_of, penalty_of
from hyperplane_gui.maths.notation import number, vector
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.training_bar import rate_of
from hyperplane_gui.ui.commands.settings import configure
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.train.form import Form, Row
from hyperplane_gui.ui.panels.train.penalty import PenaltyRows
from hyperplane_gui.ui.widgets.basic import Panel, column, row
from hyperplane_gui.ui.widgets.fields import NumberField
from hyperplane_gui.ui.widgets.readout import Line, Readout


def _has_rate_and_no_penalty(settings: Settings) -> bool:
    return "rate" in learner_of(settings).options and not penalty_of(settings)


class DescentPanel(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        name = "the learning rate η"
        self._rate = NumberField(context, "rate", name, lambda v: configure(context, name, rate=v))
        self._penalty = PenaltyRows(context)
        rate = Row("Rate η", row(self._rate, None), _has_rate_and_no_penalty)
        self._form = Form([rate, *self._penalty.strength_rows])
        self._readout = Readout(
            [Line("descent_w", "w"), Line("objective", "Objective", "Mean loss plus penalty")]
        )
        self.setLayout(column(self._form, self._readout))

    def present(self, state: State) -> None:
        settings = state.scene.settings
        self._rate.present(rate_of(state))
        self._penalty.present(settings)
        self._form.present(settings)
        objective = loss_of(settings).of(state.scene_assessment)
        # Lecture mode has the equation at the top of the screen.
        w = None if state.theme_choice.lecture else vector(state.scene.weights.w, 3)
        self._readout.present(descent_w=w, objective=number(objective))
