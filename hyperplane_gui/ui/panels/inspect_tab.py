"""The Inspect tab. What the first screen does not show is imported and built when it is wanted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from hyperplane_gui.model.state import State
from hyperplane_gui.ui.commands.table import Commands
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.panels.figures import BoundaryFigures, DataFigures, SampleFigures
from hyperplane_gui.ui.panels.weights import WeightsPanel
from hyperplane_gui.ui.plots.pane import Pane
from hyperplane_gui.ui.widgets import Fold, Panel, button, column, label, row


def inspect_tab(desk: Desk, commands: Commands) -> QWidget:
    return _InspectTab(desk, commands)


class _InspectTab(Panel):
    def __init__(self, desk: Desk, commands: Commands) -> None:
        super().__init__(desk)
        links = [
            button(text, f"{name}_link", commands.actions[name].trigger, "quiet")
            for name, text in (
                ("normalise", "‖w‖ = 1"),
                ("normalise_margin", "functional margin 1"),
            )
        ]
        weights = WeightsPanel(desk)
        self._bars = _Later(partial(_bars, desk))
        normalise = row(label("Normalise to", "caption"), None, *links, gap=2)
        self._figures = QWidget()
        overall = column(BoundaryFigures(desk), DataFigures(desk), gap=3)
        self._figures.setLayout(column(overall, SampleFigures(desk), gap=12))
        self._derivation = _Later(partial(_derivation, desk))
        self._fold = Fold("Probability", "probability_fold", partial(_probability, desk))
        self._fold.header.toggled.connect(lambda: self._reveal(self._fold))
        top = column(weights, normalise, self._bars, gap=3)
        self.setLayout(column(top, self._figures, self._derivation, self._fold, None, gap=12))
        self._measuring = self._by_probability = False

    def refresh(self) -> None:
        """Choosing Measure brings the tab up, but not over a lesson's words."""
        chosen = self.desk.state.tool == "measure" and not self._measuring
        if chosen and self.desk.aside is None:
            self.desk.tab_wanted.emit("Inspect")
        super().refresh()
        self._measuring = self.desk.state.tool == "measure"

    def present(self, state: State) -> None:
        measuring = state.tool == "measure"
        if measuring and self._derivation.isHidden():
            self._reveal(self._derivation)
        # The derivation takes the place of all the figures, to fit a small screen.
        self._figures.setHidden(measuring)
        self._derivation.present(measuring)
        self._bars.present(state.scene.features > 2)
        wanted = state.display.data_shading == "probability" or state.shows("probabilities")
        if wanted and not self._by_probability:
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


class _Later(QWidget):
    """The place of a widget that is built when it is first shown."""

    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__(visible=False)
        self._build = build

    def present(self, shown: bool) -> None:
        if shown and self.layout() is None:
            self.setLayout(column(self._build()))
        self.setVisible(shown)


def _bars(desk: Desk) -> QWidget:
    from hyperplane_gui.ui.plots.bars import BARS_VIEW

    pane: QWidget = Pane(desk, lambda _: BARS_VIEW, "bars_pane", "All the weights")
    pane.setFixedHeight(round(desk.store.theme.sizes.bars))
    return pane


def _derivation(desk: Desk) -> QWidget:
    from hyperplane_gui.ui.panels.derivation import Derivation

    return Derivation(desk)


def _probability(desk: Desk) -> QWidget:
    from hyperplane_gui.ui.panels.probability import ProbabilityPanel

    return ProbabilityPanel(desk)
