"""The panel from another tab that a step shows under its text."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hyperplane_gui.model.document import SlideControl
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.compare.comparison import Comparison
from hyperplane_gui.ui.panels.inspect.classes import ClassesPanel
from hyperplane_gui.ui.panels.inspect.derivation import Derivation
from hyperplane_gui.ui.panels.inspect.probability import ProbabilityPanel
from hyperplane_gui.ui.panels.inspect.readouts import BoundaryReadout, SampleReadout
from hyperplane_gui.ui.panels.inspect.weights import WeightsPanel
from hyperplane_gui.ui.panels.train.descent import DescentPanel
from hyperplane_gui.ui.panels.train.kernel import KernelForm
from hyperplane_gui.ui.panels.train.margin import MarginPanel
from hyperplane_gui.ui.widgets.basic import column

_PANELS: dict[SlideControl, Callable[[AppContext], QWidget]] = {
    "weights": WeightsPanel,
    "boundary": BoundaryReadout,
    "sample": SampleReadout,
    "probability": ProbabilityPanel,
    "derivation": Derivation,
    "comparison": Comparison,
    "classes": ClassesPanel,
    "margin": MarginPanel,
    "kernel": KernelForm,
    "descent": DescentPanel,
}


class EmbeddedPanel(QWidget):
    """Shows one panel or none. Each is built when it is first wanted."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._built: dict[SlideControl, QWidget] = {}
        self._column = column()
        self.setLayout(self._column)

    def present(self, wanted: tuple[SlideControl, ...]) -> None:
        for name in wanted:
            if name not in self._built:
                self._built[name] = _renamed(_PANELS[name](self._context))
                self._column.addWidget(self._built[name])
        for name, panel in self._built.items():
            panel.setVisible(name in wanted)


def _renamed(panel: QWidget) -> QWidget:
    """Prefix the object names in `panel`, so that names such as `w1` stay unique in the window."""
    for part in panel.findChildren(QWidget):
        if (name := part.objectName()) and not name.startswith("qt_"):
            part.setObjectName(f"lesson_{name}")
    return panel
