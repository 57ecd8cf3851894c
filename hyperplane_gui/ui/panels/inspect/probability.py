"""From scores to probabilities: the curve, Platt's A and B, and how well they fit the labels."""

from dataclasses import replace
from functools import partial

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.calibration import fit_platt, log_loss
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.plots.charts.reliability import RELIABILITY_VIEW
from hyperplane_gui.ui.plots.charts.sigmoid import SIGMOID_VIEW
from hyperplane_gui.ui.plots.engine.pane import Pane
from hyperplane_gui.ui.widgets.basic import Panel, button, column, label, row
from hyperplane_gui.ui.widgets.fields import NumberField
from hyperplane_gui.ui.widgets.formula import Formula
from hyperplane_gui.ui.widgets.readout import Line, Readout

_SIGMOID = r"\sigma(s) = 1\,/\,(1 + e^{-s})"
_PLATT = r"\text{Platt: } P(\text{+1}) = \sigma({-A}s - B)"
_LECTURE_SHARE = 0.85
"""The plots grow less than the type does, so that the first is whole above a lesson's task."""
_QUICK = 5_000
"""More samples than this are worked on in the background."""


class ProbabilityPanel(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        sigmoid = Pane(context, lambda _: SIGMOID_VIEW, "sigmoid_pane", "Probability by score")
        self._fields = {
            name: NumberField(
                context, f"platt_{name}", f"Platt's {name}", partial(self._enter, name)
            )
            for name in "AB"
        }
        self._fit = button("Fit A and B", "fit_platt", self._start_fit)
        self._fit.setToolTip("Platt scaling: the A and B that suit the labels best")
        self._reset = button("Reset", "reset_platt", lambda: self._set(Platt(), "reset A and B"))
        self._reset.setToolTip("Back to σ(s): A = −1, B = 0")
        reliability = Pane(context, lambda _: RELIABILITY_VIEW, "reliability_pane", "Reliability")
        share = _LECTURE_SHARE if context.state.theme_choice.lecture else 1
        for pane in (sigmoid, reliability):
            pane.setFixedHeight(round(share * context.store.theme.sizes.small_plot))
        a, b = self._fields.values()
        self._counted = label("Training samples only.", "caption")
        self.setLayout(
            column(
                self._counted,
                Formula(context, _SIGMOID),
                sigmoid,
                Formula(context, _PLATT),
                row(label("A"), a, None, label("B"), b),
                row(self._fit, self._reset),
                _LogLosses(context),
                reliability,
                gap=4,
            )
        )

    def present(self, state: State) -> None:
        scene = state.scene
        for name, field in self._fields.items():
            field.present(getattr(scene.platt, name))
        self._counted.setVisible(bool(scene.held_out))
        self._fit.setEnabled(len(scene.problem) > 0)
        self._reset.setEnabled(scene.platt != Platt())

    def _set(self, platt: Platt, what: str) -> None:
        self.context.store.edit(replace(self.context.state.scene, platt=platt), what)

    def _enter(self, name: str, value: float) -> None:
        self._set(replace(self.context.state.scene.platt, **{name: value}), f"set {name}")

    def _start_fit(self) -> None:
        self.context.store.pause()
        assessment = self.context.state.scene_assessment

        def adopt(platt: Platt | None) -> None:
            scene = self.context.state.scene
            if (scene.problem, scene.weights) != (assessment.samples, assessment.weights):
                raise InputError("The scores changed while A and B were being fitted. Fit again.")
            self._set(platt or Platt(), "fit A and B")

        self.context.task("fit_platt", "Fitting A and B").start(
            partial(fit_platt, assessment.scores, assessment.samples.y),
            adopt,
            inline=len(assessment.samples) <= _QUICK,
        )


class _LogLosses(Panel):
    """The log losses over all the samples. With many samples they wait until a drag pauses."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._readout = Readout(
            [
                Line("plain_loss", "Log loss before: σ(s)", "Mean −ln P(y) with A = −1, B = 0"),
                Line("platt_loss", "Log loss after: A and B", "Mean −ln P(y) with this A and B"),
            ]
        )
        self.setLayout(column(self._readout))
        self._inputs: tuple[Assessment, Platt] | None = None
        self._job = Job(self)

    def present(self, state: State) -> None:
        inputs = (state.scene_assessment, state.scene.platt)
        if inputs == self._inputs:
            return
        assessment, platt = self._inputs = inputs

        def measure(progress: Progress) -> tuple[str, str]:
            return number(assessment.log_loss), number(
                log_loss(assessment.scores, assessment.samples.y, platt)
            )

        if len(assessment.samples) <= _QUICK:
            self._job.start(measure, self._show, inline=True)
        else:
            self._show(("…", "…"))
            self._job.start_debounced(measure, self._show)

    def _show(self, losses: tuple[str, str]) -> None:
        self._readout.present(plain_loss=losses[0], platt_loss=losses[1])
