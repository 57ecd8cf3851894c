"""What a figure can show."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hyperplane_gui.errors import InputError
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.data_views import DATA_PANE
from hyperplane_gui.model.view.export_options import Subject
from hyperplane_gui.model.view.fitting import PANES, shown_panes, third_subjects
from hyperplane_gui.model.view.lift import FEATURE_BOX
from hyperplane_gui.model.view.specs import PaneSpec, ViewSpec
from hyperplane_gui.model.view.third_pane import THIRD_PANE
from hyperplane_gui.model.view.weight_views import WEIGHT_PANE
from hyperplane_gui.ui.plots.charts.bars import BARS_VIEW
from hyperplane_gui.ui.plots.charts.reliability import RELIABILITY_VIEW
from hyperplane_gui.ui.plots.charts.sigmoid import SIGMOID_VIEW
from hyperplane_gui.ui.plots.charts.timeline import TIMELINE_VIEW
from hyperplane_gui.ui.plots.engine.view import View
from hyperplane_gui.ui.plots.views import view_in


class Subplot(NamedTuple):
    title: str
    view: Callable[[State], View]
    caption: Callable[[State], str] = lambda state: ""


_PANES: dict[Subject, tuple[PaneSpec[ViewSpec], ...]] = {
    "both": (DATA_PANE, WEIGHT_PANE),
    "data": (DATA_PANE,),
    "weight": (WEIGHT_PANE,),
}
_CHARTS: dict[Subject, Subplot] = {
    "timeline": Subplot("Timeline", lambda _: TIMELINE_VIEW),
    "sigmoid": Subplot("Probability", lambda _: SIGMOID_VIEW),
    "reliability": Subplot("Reliability", lambda _: RELIABILITY_VIEW),
    "bars": Subplot("Weights", lambda _: BARS_VIEW),
}
_OF_TWO_CLASSES = ("sigmoid", "reliability")


def subplots(subject: Subject, state: State) -> list[Subplot]:
    """The plots of a figure. A subject of the third pane must already be in that pane."""
    if subject in _CHARTS:
        if reason := _why_not(subject, state):
            raise InputError(reason)
        return [_CHARTS[subject]]
    shown = tuple(pane for pane in PANES if pane.key in shown_panes(state.display))
    panes = shown if subject == "panes" else _PANES.get(subject, (THIRD_PANE,))
    return [_pane(pane, state) for pane in panes]


def _why_not(chart: Subject, state: State) -> str | None:
    if chart in _OF_TWO_CLASSES and state.scene.multiclass:
        return f"The {chart} plot is for two classes, and this scene has more."
    if chart == "bars" and state.scene.kernel_map:
        return "A kernel has no weights to draw as bars. Weight space shows each α."
    return None


def subject_titles(state: State) -> dict[Subject, str]:
    """The subjects that a picture of this state can have."""
    third = bool(state.display.third_view)
    titles: dict[Subject, str] = {"panes": "The panes on show"} if third else {}
    titles["both"] = "Data and weight space" if third else "Both panes"
    titles |= {"data": DATA_PANE.title, "weight": WEIGHT_PANE.title}
    titles |= {view.subject: view.title for view in third_subjects(state.scene).values()}
    titles |= {"lift": "The lift into feature space"} if FEATURE_BOX.applies(state.scene) else {}
    titles |= {key: chart.title for key, chart in _CHARTS.items() if not _why_not(key, state)}
    titles["window"] = "Whole window"
    return titles


def _pane(pane: PaneSpec[ViewSpec], state: State) -> Subplot:
    return Subplot(pane.title_in(state), partial(view_in, pane), lambda s: pane.view(s).caption(s))
