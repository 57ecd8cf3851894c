"""The SVM's numbers: its objective term by term, and the α of each support vector."""

import numpy as np
from PySide6.QtWidgets import QWidget

from hyperplane_gui.maths.notation import number, subscript
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.street import fitted_run, objective_of, shows_street
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.train.price import PriceControl
from hyperplane_gui.ui.widgets.basic import Panel, column, label, named, row
from hyperplane_gui.ui.widgets.readout import Line, Readout

_MOST_LISTED = 12


class MarginReadout(Panel):
    """It is for the weights on show, whether they were fitted or set by hand."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._readout = Readout(
            [
                Line("street_width", "Street width 2/‖w‖", "From s = −1 to s = +1"),
                Line("size_term", "½‖w‖²", "Small for a wide street"),
                Line("total_slack", "Slack Σξ", "ξ = max(0, 1 − y·s) for each sample"),
                Line("slack_term", "C Σξ", "The price of the samples that are in the street"),
                Line("svm_objective", "Objective", "½‖w‖² + C Σξ, which the SVM makes least"),
            ]
        )
        self.setLayout(column(self._readout))

    def present(self, state: State) -> None:
        self._readout.setVisible(shown := shows_street(state))
        if not shown:
            return
        objective = objective_of(state)
        allowed = objective.C or not objective.slack
        self._readout.present(
            street_width=number(state.scene_assessment.street_width),
            size_term=number(objective.size),
            total_slack=number(objective.slack),
            slack_term=number(objective.slack_cost) if objective.C else None,
            svm_objective=number(objective.total) if allowed else "no slack is allowed",
        )


class MarginPanel(Panel):
    """The numbers, under the slider for C if the margin is soft."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._price, self._price_row = PriceControl(context), QWidget()
        self._price_row.setLayout(row(label("C", "muted"), self._price))
        self.setLayout(column(self._price_row, MarginReadout(context), gap=4))

    def present(self, state: State) -> None:
        is_soft = state.scene.settings.C or (shows_street(state) and objective_of(state).C)
        self._price_row.setVisible(bool(is_soft))
        self._price.present(state.scene.settings)


class SupportList(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._text = named(label(wrap=True), "support_vectors", "Each support vector's α")
        self._title = label("", "strong")
        self.setLayout(column(self._title, self._text, gap=2))

    def present(self, state: State) -> None:
        run, feature = fitted_run(state), "φ(xᵢ)" if state.scene.curved_map else "xᵢ"
        self._title.setText(f"Support vectors: w = Σ αᵢyᵢ{feature}")
        self._text.setText(state.cache.of(_listed)(run) if run else "Press Play to find them.")


def _listed(run: Run) -> str:
    """Those on the street's edge with their α, then those inside it, which all have α = C."""
    alpha, inside = run.alpha, run.assess(run.weights).slack > 0
    if alpha is None:
        return ""
    edge, within = np.flatnonzero((alpha > 0) & ~inside), np.flatnonzero(inside)
    lines = []
    if len(edge):
        items = [f"α{subscript(i + 1)} = {number(alpha[i], 3)}" for i in edge[:_MOST_LISTED]]
        lines.append(f"On the edge: {_joined(items, len(edge))}")
    if len(within):
        items = [f"{i + 1}" for i in within[:_MOST_LISTED]]
        lines.append(
            f"With slack, so αᵢ = C: sample{'s' * (len(within) > 1)} " + _joined(items, len(within))
        )
    return "\n".join(
        [*lines, "Every other αᵢ is 0."] if len(edge) + len(within) < len(alpha) else lines
    )


def _joined(items: list[str], total: int) -> str:
    more = f" and {total - len(items):,} more" if total > len(items) else ""
    return f"{', '.join(item.replace(' ', chr(0xA0)) for item in items)}{more}."
