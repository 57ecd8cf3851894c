"""Takes a snapshot of the window. This is the only part of an export that needs the GUI thread."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPicture, QRegion
from PySide6.QtWidgets import QAbstractItemView, QWidget

from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.model.state import Hover
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.export.picture import Part
from hyperplane_gui.ui.export.snapshot import PlacedView, Snapshot
from hyperplane_gui.ui.panels.notices import Notices
from hyperplane_gui.ui.plots.engine.marks import Raster
from hyperplane_gui.ui.plots.engine.pane import Pane

_WITHOUT_CHILDREN = QWidget.RenderFlag(0)
_IMAGE_RATIO = 3


class _Recorded(NamedTuple):
    """A widget's own calls to its painter, which stay text and lines in any format."""

    calls: QPicture
    corner: QPoint

    def paint(self, painter: QPainter) -> None:
        painter.translate(self.corner)
        # Qt magnifies a replay by the ratio of the two resolutions.
        device = painter.device()
        painter.scale(
            self.calls.logicalDpiX() / device.logicalDpiX(),
            self.calls.logicalDpiY() / device.logicalDpiY(),
        )
        painter.drawPicture(0, 0, self.calls)


def snapshot_of(context: AppContext, options: Options) -> Snapshot:
    """The state without hover or glide, with the ranges that the panes really show."""
    state, window = context.state, context.window
    display = state.display
    for pane in window.findChildren(Pane):
        if pane.isVisible() and (with_range := pane.view.with_range):
            display = with_range(display, pane.current_viewport.box)
    state = replace(
        state, hover=Hover(), glide=None, lift=1.0, playing=False, dragged=None, cache=Cache()
    )
    if options.subject == "window":
        return Snapshot(state, tuple(_parts(window, window.rect(), window.rect())))
    return Snapshot(replace(state, display=display))


def _parts(widget: QWidget, place: QRect, room: QRect) -> Iterator[Part | PlacedView]:
    """`widget`, which lies at `place` and is cut off outside `room`, and then its children."""
    seen = place.intersected(room)
    if not widget.isVisible() or seen.isEmpty() or isinstance(widget, Notices):
        return
    if isinstance(widget, Pane) and seen == place:
        yield PlacedView(widget.view, place)
        return
    # A recording is not clipped, so what scrolls out of sight has to be an image.
    if seen != place or isinstance(widget.parent(), QAbstractItemView):
        yield _image(widget, place, seen)
    else:
        calls = QPicture()
        with QPainter(calls) as painter:
            widget.render(painter, QPoint(), QRegion(), _WITHOUT_CHILDREN)
        yield _Recorded(calls, place.topLeft())
    for child in widget.children():
        if isinstance(child, QWidget) and not child.isWindow():
            yield from _parts(child, child.geometry().translated(place.topLeft()), seen)


def _image(widget: QWidget, place: QRect, seen: QRect) -> Raster:
    image = QImage(seen.size() * _IMAGE_RATIO, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(_IMAGE_RATIO)
    image.fill(Qt.GlobalColor.transparent)
    part = QRegion(seen.translated(-place.topLeft()))
    # A pane's own `render` is that of a QGraphicsView, which takes other arguments.
    QWidget.render(widget, image, QPoint(), part, _WITHOUT_CHILDREN)
    return Raster(image, seen.toRectF(), smooth=True)
