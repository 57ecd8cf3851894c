"""The Inspect tab."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.ui.commands.table import Commands
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.panels.figures import BoundaryFigures, DataFigures, SampleFigures
from hyperplane_gui.ui.panels.weights import WeightsPanel
from hyperplane_gui.ui.widgets import button, column, label, row


def inspect_tab(desk: Desk, commands: Commands) -> QWidget:
    links = [
        button(text, f"{name}_link", commands.actions[name].trigger, "quiet")
        for name, text in (("normalise", "‖w‖ = 1"), ("normalise_margin", "functional margin 1"))
    ]
    weights = column(
        WeightsPanel(desk), row(label("Normalise to", "caption"), None, *links, gap=2), gap=3
    )
    page = QWidget()
    figures = column(BoundaryFigures(desk), DataFigures(desk), gap=3)
    page.setLayout(column(weights, figures, SampleFigures(desk), None, gap=12))
    return page
