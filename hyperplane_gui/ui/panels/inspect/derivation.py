"""A point's distance to the boundary, derived step by step with the numbers on screen."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights, project, score
from hyperplane_gui.maths.notation import UNDEFINED, number, vector
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.inspect.readouts import measured_title
from hyperplane_gui.ui.widgets.basic import LiveLabel, Panel, column, label, named, row
from hyperplane_gui.ui.widgets.formula import Formula

_STEPS = {
    "score": ("The score", r"s = w \cdot x + b"),
    "condition": ("The foot x − αw lies on the boundary", r"w \cdot (x - \alpha w) + b = 0"),
    "alpha": ("So s − α w·w = 0", r"\alpha = s \,/\, (w \cdot w)"),
    "foot": ("The foot", r"x^p = x - \alpha w"),
    "distance": ("The length of d = αw", r"\|d\| = |\alpha| \, \|w\| = |s| \,/\, \|w\|"),
}
_MOST_TERMS = 2


class _Working(NamedTuple):
    """A formula with the numbers put in, and what it comes to."""

    working: str = ""
    result: str = ""


class Derivation(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._title = named(
            LiveLabel("strong", shrink=True), "derivation_title", "The point measured"
        )
        self._steps = {
            name: _DerivationRow(context, name, f"{place}. {words}", latex)
            for place, (name, (words, latex)) in enumerate(_STEPS.items(), 1)
        }
        self.setLayout(column(self._title, *self._steps.values(), gap=5))

    def present(self, state: State) -> None:
        state = state.in_focus
        x = state.measured
        unasked = "Point at a sample, or click in data space"
        self._title.setText(unasked if x is None else measured_title(state))
        workings = {} if x is None else _workings(x, state.scene.weights)
        for name, step in self._steps.items():
            step.present(workings.get(name, _Working()))


class _DerivationRow(QWidget):
    """Typesetting is too slow for a drag, so the numbers go under the formula as plain text."""

    def __init__(self, context: AppContext, name: str, words: str, latex: str) -> None:
        super().__init__()
        self._working = named(LiveLabel(shrink=True), f"{name}_working", f"{words}: the numbers")
        self._result = named(label(role="strong"), f"{name}_result", f"{words}: the result")
        if name == "foot":  # three vectors are too long for one line
            numbers = column(self._working, row(None, self._result), gap=0)
        else:
            numbers = row(self._working, self._result)
            numbers.setStretchFactor(self._working, 1)
        self.setLayout(column(label(words, "caption"), Formula(context, latex), numbers, gap=2))

    def present(self, found: _Working) -> None:
        self._working.setText(found.working)
        self._result.setText(found.result and f"= {found.result}")


def derivation_lines(state: State) -> list[str]:
    """What the panel says, as text with `$…$` maths."""
    x = state.measured
    workings = {} if x is None else _workings(x, state.scene.weights)
    lines = []
    for place, (name, (words, latex)) in enumerate(_STEPS.items(), 1):
        numbers = " = ".join(filter(None, workings.get(name, ())))
        lines.append(f"{place}. {words}: ${latex}$" + f", here {numbers}" * bool(numbers))
    return lines


def _workings(x: Floats, weights: Weights) -> dict[str, _Working]:
    s, projection = score(x, weights), project(x, weights)
    first = zip(weights.w[:_MOST_TERMS], x, strict=False)
    terms = [f"{number(w)}·{_factor(value)}" for w, value in first]
    if len(x) > _MOST_TERMS:
        terms.append("…")
    terms.append(number(weights.b))
    scored = {"score": _Working(_added(*terms), number(s))}
    if projection is None:
        nothing = dict.fromkeys(("alpha", "foot", "distance"), _Working(UNDEFINED))
        return scored | {"condition": _Working("With w = 0 there is no boundary.")} | nothing
    square = number(weights.norm * weights.norm)
    point, w, foot = (vector(v, 3, _MOST_TERMS) for v in (x, weights.w, projection.foot))
    return scored | {
        "condition": _Working(f"{number(s)} − α·{square}", "0"),
        "alpha": _Working(f"{number(s)} / {square}", number(projection.alpha)),
        "foot": _Working(_added(point, f"{number(-projection.alpha, 3)}·{w}"), foot),
        "distance": _Working(
            f"{number(abs(s))} / {number(weights.norm)}", number(projection.distance)
        ),
    }


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _added(*terms: str) -> str:
    return " + ".join(terms).replace("+ −", "− ")
