"""What a figure can show."""

from hyperplane_gui.model.export import Subject
from hyperplane_gui.ui.plots.bars import BARS_VIEW
from hyperplane_gui.ui.plots.reliability import RELIABILITY_VIEW
from hyperplane_gui.ui.plots.sigmoid import SIGMOID_VIEW
from hyperplane_gui.ui.plots.spaces import DATA_SPACE, WEIGHT_SPACE, Space
from hyperplane_gui.ui.plots.timeline import TIMELINE_VIEW
from hyperplane_gui.ui.plots.view import View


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
