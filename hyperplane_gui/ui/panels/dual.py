"""The dual view's sum: the weights as the start plus so many of each sample."""

from functools import lru_cache

from hyperplane_gui.maths.training.settings import BY_SAMPLE
from hyperplane_gui.model.narration import dual_sum
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.panels.overlay_heading import OverlayHeading
from hyperplane_gui.ui.widgets import Panel, column, label, named

_RULE = "w = start + η Σ αᵢyᵢxᵢ, where αᵢ counts the updates on sample i."

_written_out = lru_cache(maxsize=1)(dual_sum)


class DualSum(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._heading = OverlayHeading(desk, "Dual view", "dual")
        self._rule = label(_RULE, "caption", wrap=True)
        self._sum = named(label(wrap=True), "dual_sum", "The weights as a sum of samples")
        self.setLayout(column(self._heading, self._rule, self._sum, gap=2))

    def present(self, state: State) -> None:
        counted = state.scene.settings.learner in BY_SAMPLE
        shown = counted and state.shows("dual")
        head = state.playhead if shown else None
        self._heading.setVisible(counted)
        self._rule.setVisible(shown)
        self._sum.setVisible(head is not None)
        self._sum.setText(_written_out(head.run, head.update) if head else "")
