"""A still picture of samples, drawn with the layers of data space."""

from dataclasses import replace

from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.data_views import CUT, DATA_PANE
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.core.theme import Theme
from hyperplane_gui.ui.plots.classes import markers
from hyperplane_gui.ui.plots.data.samples import samples
from hyperplane_gui.ui.plots.data.views import axes_layer
from hyperplane_gui.ui.plots.engine.canvas import Drawing, RenderTarget
from hyperplane_gui.ui.plots.engine.view import paint
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.views import view_in

_MOST_SAMPLES = 1500


class Scatter(QWidget):
    """The first two features, each axis to its own scale."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._theme = theme
        self._state: State | None = None
        self.picture: tuple[Viewport, list[Drawing]] | None = None

    def present(self, scene: Scene | None) -> None:
        self._state = None
        if scene:
            few = Scene.of(scene.all_samples.thinned(_MOST_SAMPLES), scene.names, scene.all_weights)
            self._state = state_of(
                Slide(few, Display(data_view=CUT.key, data_axes=(0, 1), stretch=True))
            )
        self._draw()

    def _draw(self) -> None:
        size, target = (self.width(), self.height()), RenderTarget(self._theme)
        self.picture = None
        if self._state:
            dots = markers.samples if self._state.scene.multiclass else samples
            layers = axes_layer(DATA_PANE.view(self._state)), dots
            view = replace(view_in(DATA_PANE, self._state), layers=layers)
            self.picture = view.drawings(self._state, size, target)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture:
            with QPainter(self) as painter:
                paint(painter, *self.picture)
