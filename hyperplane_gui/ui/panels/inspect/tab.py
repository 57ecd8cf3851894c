"""The Inspect tab. What the first screen does not show is imported and built when it is wanted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.inspect.readouts import BoundaryReadout, DataReadout, SampleReadout
from hyperplane_gui.ui.panels.inspect.weights import WeightsPanel
from hyperplane_gui.ui.plots.engine.pane import Pane
from hyperplane_gui.ui.widgets.basic import Fold, Panel, column, label, row
from hyperplane_gui.ui.widgets.commands import Commands


class InspectTab(Panel):
    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__(context)
        links = [
            commands.link("normalise", "‖w‖ = 1"),
            commands.link("normalise_margin", "functional margin 1"),
        ]
        weights = WeightsPanel(context)
        self._bars = _LazyWidget(partial(_bars, context))
        normalise = self._normalise = QWidget()
        normalise.setLayout(row(label("Normalise to", "caption"), None, *links, gap=2))
        self._classes = _LazyWidget(partial(_classes, context))
        self._readouts = QWidget()
        overall = column(BoundaryReadout(context), DataReadout(context), gap=3)
        in_focus = SampleReadout(context, with_foot=False)
        self._readouts.setLayout(column(overall, in_focus, gap=12))
        self._derivation = _LazyWidget(partial(_derivation, context))
        self._fold = Fold("Probability", "probability_fold", partial(_probability, context))
        self._fold.header.toggled.connect(lambda: self._reveal(self._fold))
        top = column(weights, normalise, self._bars, gap=3)
        self.setLayout(
            column(top, self._readouts, self._classes, self._derivation, self._fold, None, gap=12)
        )
        self._measuring = self._by_probability = False

    def refresh(self) -> None:
        """Choosing Measure brings the tab up, but not over a lesson's words."""
        chosen = self.context.state.tool == "measure" and not self._measuring
        if chosen and not self.context.in_lesson:
            self.context.open_tab("inspect")
        super().refresh()
        self._measuring = self.context.state.tool == "measure"

    def present(self, state: State) -> None:
        # A kernel has no w to project along.
        measuring = state.tool == "measure" and not state.scene.kernel_map
        if measuring and self._derivation.isHidden():
            self._reveal(self._derivation)
        # The derivation takes the place of all the readouts, to fit a small screen.
        several = state.scene.multiclass
        self._readouts.setHidden(measuring or several)
        self._classes.present(several)
        self._normalise.setVisible(state.scene.has_one_w)
        self._fold.setHidden(several)
        self._derivation.present(measuring)
        self._bars.present(state.scene.features > 2 and not state.scene.kernel_map)
        wanted = state.display.data_shading == "probability" or state.shows("probabilities")
        if wanted and not (self._by_probability or several):
            self._fold.header.setChecked(True)
            self._reveal(self._fold)
        self._by_probability = wanted

    def _reveal(self, part: QWidget) -> None:
        """Scroll to `part`, once the layout has made room for it."""

        def scroll() -> None:
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            viewport = self.parentWidget()
            if viewport and isinstance(area := viewport.parentWidget(), QScrollArea):
                area.ensureWidgetVisible(part, 0, 0)

        QTimer.singleShot(0, self, scroll)


class _LazyWidget(QWidget):
    """The place of a widget that is built when it is first shown."""

    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__(visible=False)
        self._build = build

    def present(self, shown: bool) -> None:
        if shown and self.layout() is None:
            self.setLayout(column(self._build()))
        self.setVisible(shown)


def _bars(context: AppContext) -> QWidget:
    from hyperplane_gui.ui.plots.charts.bars import BARS_VIEW

    pane: QWidget = Pane(context, lambda _: BARS_VIEW, "bars_pane", "All the weights")
    pane.setFixedHeight(round(context.store.theme.sizes.bars))
    return pane


def _classes(context: AppContext) -> QWidget:
    from hyperplane_gui.ui.panels.inspect.classes import ClassesPanel

    return ClassesPanel(context)


def _derivation(context: AppContext) -> QWidget:
    from hyperplane_gui.ui.panels.inspect.derivation import Derivation

    return Derivation(context)


def _probability(context: AppContext) -> QWidget:
    from hyperplane_gui.ui.panels.inspect.probability import ProbabilityPanel

    return ProbabilityPanel(context)
