"""What a figure can show."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.data_views import DATA_PANE
from hyperplane_gui.model.view.export_options import Subject
from hyperplane_gui.model.view.specs import PaneSpec, ViewSpec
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


def _pane(pane: PaneSpec[ViewSpec]) -> Subplot:
    return Subplot(pane.title, partial(view_in, pane), lambda s: pane.view(s).caption(s))


SUBJECTS: dict[Subject, tuple[Subplot, ...]] = {
    "both": (_pane(DATA_PANE), _pane(WEIGHT_PANE)),
    "data": (_pane(DATA_PANE),),
    "weight": (_pane(WEIGHT_PANE),),
    "timeline": (Subplot("Timeline", lambda _: TIMELINE_VIEW),),
    "sigmoid": (Subplot("Probability", lambda _: SIGMOID_VIEW),),
    "reliability": (Subplot("Reliability", lambda _: RELIABILITY_VIEW),),
    "bars": (Subplot("Weights", lambda _: BARS_VIEW),),
}
