"""What a figure can show."""

from hyperplane_gui.model.view.export_options import Subject
from hyperplane_gui.ui.plots.charts.bars import BARS_VIEW
from hyperplane_gui.ui.plots.charts.reliability import RELIABILITY_VIEW
from hyperplane_gui.ui.plots.charts.sigmoid import SIGMOID_VIEW
from hyperplane_gui.ui.plots.charts.timeline import TIMELINE_VIEW
from hyperplane_gui.ui.plots.engine.view import View
from hyperplane_gui.ui.plots.spaces import DATA_SPACE, WEIGHT_SPACE, Space


def _only(view: View) -> tuple[Space]:
    return (Space("", view.title, lambda _: "", lambda _: view, lambda _: ""),)


SUBJECTS: dict[Subject, tuple[Space, ...]] = {
    "both": (DATA_SPACE, WEIGHT_SPACE),
    "data": (DATA_SPACE,),
    "weight": (WEIGHT_SPACE,),
    "timeline": _only(TIMELINE_VIEW),
    "sigmoid": _only(SIGMOID_VIEW),
    "reliability": _only(RELIABILITY_VIEW),
    "bars": _only(BARS_VIEW),
}
