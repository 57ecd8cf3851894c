"""Keeps pyqtgraph's view box in step with a pane, for scripts that add items or set the range."""

import math
from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QObject

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.ui.plots.engine.crash_guards import deferring_errors
from hyperplane_gui.ui.plots.engine.viewport import Viewport


class ViewBoxLink(QObject):
    """It also hides pyqtgraph's own axes and buttons, since the pane's layers draw everything."""

    def __init__(
        self,
        widget: pg.PlotWidget,
        viewport: Callable[[], Viewport],
        show_range: Callable[[Box], None],
    ) -> None:
        super().__init__(widget)
        self._widget, self._viewport, self._show_range = widget, viewport, show_range
        self._synced: Viewport | None = None
        self._view_box = widget.getViewBox()
        self._view_box.disableAutoRange()
        self._view_box.sigRangeChanged.connect(self._adopt_range)
        widget.plotItem.hideButtons()
        widget.plotItem.showAxes(False)
        for axis in widget.plotItem.axes.values():
            axis["item"].unlinkFromView()
        # Without a listener, a scene that has not been painted stops asking to be.
        widget.scene().changed.connect(self._repaint_items)

    @property
    def has_items(self) -> bool:
        return bool(self._view_box.childGroup.childItems())

    @deferring_errors
    def sync(self) -> None:
        """Make the view box agree with the viewport, so that added items line up."""
        if self._widget.isVisible() and (viewport := self._viewport()) != self._synced:
            self._synced = viewport
            self._widget.plotItem.layout.setContentsMargins(*viewport.margins)
            self._widget.plotItem.layout.activate()
            self._view_box.setRange(xRange=viewport.box[:2], yRange=viewport.box[2:], padding=0)

    @deferring_errors
    def _adopt_range(self, _: object, ranges: list[list[float]], changed: list[bool]) -> None:
        """Show a range that a script has set through pyqtgraph."""
        box = Box(*ranges[0], *ranges[1])
        if self._synced and box == self._synced.box:
            return
        viewport = self._viewport()
        if np.abs(np.subtract(box, viewport.box)).max() <= viewport.resolution / 100:
            return
        if math.isclose(*viewport.per_pixel) and not all(changed):
            # The axes have one scale, so the axis that was not set follows the one that was.
            box = Box.at(box.centre, viewport.box.size * (box.size / viewport.box.size)[changed])
        self._synced = None
        self._show_range(box)
        self.sync()

    def _repaint_items(self) -> None:
        if self.has_items:
            self._widget.viewport().update()
