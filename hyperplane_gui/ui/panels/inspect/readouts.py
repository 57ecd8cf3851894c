"""The live numbers: of the boundary, of the data, and of the sample in focus."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from hyperplane_gui.maths import notation
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import project, score
from hyperplane_gui.maths.notation import number, vector
from hyperplane_gui.maths.separability.decision import Separability
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.held_out import mistakes_among, sample_name
from hyperplane_gui.model.text.training_bar import lift_offer
from hyperplane_gui.model.view.proof import proof_on_show
from hyperplane_gui.model.view.street import shows_street
from hyperplane_gui.ui.commands.feature_map import lift
from hyperplane_gui.ui.commands.view import toggle_overlay
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import LiveLabel, Panel, button, column, label, named, row
from hyperplane_gui.ui.widgets.readout import Line, Readout


class BoundaryReadout(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._readout = Readout(
            [
                Line("mistakes", "Mistakes"),
                Line(
                    "held_out_mistakes", "Held-out mistakes", "On samples that training never sees"
                ),
                Line("functional_margin", "Functional margin", "min y·s: it grows with the scale"),
                Line(
                    "geometric_margin", "Geometric margin", "min y·s/‖w‖: negative with a mistake"
                ),
                Line("unsigned_margin", "Unsigned margin", "min |s|/‖w‖: it ignores the labels"),
                Line("street", "Street width 2/‖w‖", "The SVM's margin: from s = −1 to s = +1"),
                Line("distance_sum", "Σ distance of mistakes", "−Σ y·s/‖w‖ over the mistakes"),
                Line("perceptron_loss", "Perceptron loss", "−Σ y·s over the mistakes"),
            ]
        )
        self.setLayout(column(label("This boundary", "strong"), self._readout, gap=4))

    def present(self, state: State) -> None:
        assessment, shading = state.scene_assessment, state.display.weight_shading
        losses = state.shows("mistake_distances") or shading == "perceptron_loss"
        street = shows_street(state)
        band = state.shows("margin") and not street
        self._readout.present(
            **mistake_counts(state),
            functional_margin=number(assessment.functional_margin),
            geometric_margin=number(assessment.geometric_margin),
            unsigned_margin=number(assessment.unsigned_margin) if band else None,
            street=number(assessment.street_width) if street else None,
            distance_sum=number(assessment.mistake_distance_sum),
            perceptron_loss=number(assessment.perceptron_loss) if losses else None,
        )


def mistake_counts(state: State) -> dict[str, str | None]:
    own = state.scene_assessment.mistakes, len(state.scene.problem)
    if (held := state.held_out) is None:
        return {"mistakes": "{:,} of {:,}".format(*own), "held_out_mistakes": None}
    tested = mistakes_among(held.scene_assessment.mistakes, len(held.scene.problem))
    return {"mistakes": mistakes_among(*own), "held_out_mistakes": tested}


def separability_words(verdict: Separability, scene: Scene) -> str:
    through = "" if scene.settings.bias else " through 0"
    return ("separable" if verdict.separable else "not separable") + through


class LiftLink(QWidget):
    """Offers a feature map that helps with samples that are not separable."""

    def __init__(self, context: AppContext, name: str) -> None:
        super().__init__()
        self._context = context
        self._link = button("", name, partial(lift, context), "quiet")
        self._link.setAccessibleName("Lift the samples")
        self.setLayout(row(self._link))

    def present(self, state: State) -> None:
        offer = "" if self._context.in_lesson else lift_offer(state)
        self.setVisible(bool(offer))
        self._link.setText(offer)


class DataReadout(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._readout = Readout(
            [
                Line("separable", "The data are", "Decided exactly, not by training"),
                Line("widest_margin", "Widest margin", "The best geometric margin of any boundary"),
                Line(
                    "mistake_bound",
                    "Novikoff's bound",
                    "From a zero start, the perceptron makes at most this many updates",
                ),
                Line("meeting", "Hulls meet at", "A point that is in both classes' convex hulls"),
            ]
        )
        self._hulls = button("", "hulls_link", lambda: toggle_overlay(context, "hulls"), "quiet")
        self._lift = LiftLink(context, "lift_link")
        self.setLayout(column(self._readout, row(self._lift, None, self._hulls), gap=0))

    def present(self, state: State) -> None:
        verdict, scene = state.results.separability, state.scene
        self._lift.present(state)
        self._readout.retitle(separable="In feature space" if scene.curved_map else "The data are")
        if verdict is None:
            self._readout.present(
                separable="being checked…", widest_margin="…", mistake_bound=None, meeting=None
            )
            self._hulls.hide()
            return
        words = separability_words(verdict, scene)
        if not scene.problem.has_both_classes and scene.settings.bias:
            words = "all of one class" if len(scene.problem) else "empty"
        self._readout.present(
            separable=words,
            widest_margin=_widest(verdict, scene) if verdict.separable else None,
            mistake_bound=number(verdict.mistake_bound) if proof_on_show(state) else None,
            meeting=None
            if verdict.meeting is None
            else vector(scene.units.inverse(verdict.meeting), 3, most=2),
        )
        self._hulls.setVisible(verdict.meeting is not None)
        self._hulls.setText("Hide the hulls" if state.shows("hulls") else "Show the hulls")


def _widest(verdict: Separability, scene: Scene) -> str:
    """A kernel's widest margin is not looked for below a limit."""
    both = scene.problem.has_both_classes
    lost = scene.kernel_map and both and verdict.max_margin is None
    return "not found" if lost else number(verdict.max_margin)


class SampleReadout(Panel):
    def __init__(self, context: AppContext, with_foot: bool = True) -> None:
        """`with_foot` adds the foot of the perpendicular, and its α."""
        super().__init__(context)
        self._with_foot = with_foot
        self._title = named(LiveLabel("strong"), "sample_title", "The sample in focus")
        self._readout = Readout(
            [
                Line("score", "Score w·x + b"),
                Line("alpha", "Projection α = s / w·w"),
                Line("weight", "Dual weight αᵢ", "How much this sample adds to every score"),
                Line("foot", "Foot x − αw"),
                Line("distance", "Distance |score| / ‖w‖"),
                Line("probability", "P(+1)"),
            ]
        )
        self.setLayout(column(self._title, self._readout, gap=4))

    def present(self, state: State) -> None:
        state = state.in_focus
        x, scene = state.measured, state.scene
        self._title.setText(measured_title(state))
        values: dict[str, str | None]
        if x is None:
            values = dict.fromkeys(("score", "alpha", "foot", "distance", "probability"), "–")
        else:
            s, projection = score(x, scene.weights), project(x, scene.weights)
            values = {
                "score": number(s),
                "alpha": number(projection.alpha if projection else None),
                "foot": vector(scene.units.inverse(projection.foot), 3, most=_shown_values(x))
                if projection
                else notation.UNDEFINED,
                "distance": number(projection.distance if projection else None),
                "probability": number(float(scene.platt.probability(np.array(s)))),
            }
        point = "φ(x)" if scene.curved_map else "x"
        self._readout.retitle(score=f"Score w·{point} + b", foot=f"Foot {point} − αw")
        values["weight"] = None
        if scene.kernel_map:
            index, norm = state.measured_sample, state.scene_assessment.norm
            values["weight"] = (
                "–" if index is None or state.is_held_out else number(scene.alpha[index])
            )
            if x is not None:
                values["distance"] = number(abs(s) / norm if norm else None)
        if not self._with_foot or scene.kernel_map or self.context.hides("projection"):
            values |= {"alpha": None, "foot": None}
        if self.context.hides("probability"):
            values["probability"] = None
        self._readout.present(**values)


def _shown_values(point: Floats) -> int:
    """A point of the 3-D box is written in full, and a longer one is cut short."""
    return 3 if len(point) == 3 else 2


def measured_title(state: State) -> str:
    x, index = state.measured, state.measured_sample
    if x is None:
        return "Point at a sample"
    if index is None:
        return f"Probe: {vector(state.scene.units.inverse(x), most=2)}"
    x = state.scene.dataset.x[index]
    y = notation.label(state.scene.problem.y[index])
    return f"{sample_name(state, index)}: {vector(x, most=_shown_values(x))}, y = {y}"
