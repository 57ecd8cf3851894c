"""The dual view's sum: the weights as the start plus so many of each sample."""

from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.run_captions import dual_sum
from hyperplane_gui.ui.commands.view import toggle_overlay
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import Panel, button, column, fold_title, label, named

_TITLE = "Dual view"
_RULE = "w = start + η Σ αᵢyᵢxᵢ, where αᵢ counts the updates on sample i."


class DualSum(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._heading = button(
            _TITLE, "dual_heading", lambda: toggle_overlay(context, "dual"), "fold"
        )
        self._rule = label(_RULE, "caption", wrap=True)
        self._sum = named(label(wrap=True), "dual_sum", "The weights as a sum of samples")
        self.setLayout(column(self._heading, self._rule, self._sum, gap=2))

    def present(self, state: State) -> None:
        # With a kernel there is no w to write as a sum, and the panes show each α.
        scene = state.scene
        counted = learner_of(scene.settings).can_pick and scene.has_one_w
        shown = counted and state.shows("dual")
        head = state.playhead if shown else None
        self._heading.setText(fold_title(_TITLE, shown))
        self._heading.setVisible(counted)
        self._rule.setVisible(shown)
        self._sum.setVisible(head is not None)
        self._sum.setText(state.cache.of(dual_sum)(head.run, head.update) if head else "")
