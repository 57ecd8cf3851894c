"""The picture that the Export dialog's choices would make."""

from dataclasses import replace
from functools import partial
from itertools import islice

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QBrush, QImage, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from hyperplane_gui.errors import Progress
from hyperplane_gui.model.state import ThemeChoice
from hyperplane_gui.model.view.animation import animation_for
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.core.theme import theme_for
from hyperplane_gui.ui.export.bitmap import DOTS_PER_INCH, qt_image
from hyperplane_gui.ui.export.capture import snapshot_of
from hyperplane_gui.ui.export.snapshot import Snapshot
from hyperplane_gui.ui.export.web.player import player_animation
from hyperplane_gui.ui.export.writing import frame, still
from hyperplane_gui.ui.widgets.basic import named

_CM_PER_INCH = 2.54


class Preview(QWidget):
    described = Signal(str)
    """The picture has been drawn, and this says what the file would hold."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        named(self, "export_preview", "Preview")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._context = context
        self._shown: tuple[Snapshot, Options] | None = None
        self.image = QImage()
        self.job = Job(self)

    def present(self, options: Options | None) -> None:
        """None, for choices that make no picture, clears it."""
        self._shown = (snapshot_of(self._context, options), options) if options else None
        self._redraw()

    def _redraw(self) -> None:
        if self._shown is None:
            self.job.cancel()
            self._set(QImage())
            return
        snapshot, options = self._shown
        fitted = self._fitted(QSize(*options.size))
        scale = self.devicePixelRatioF() * fitted.width() / options.size[0]
        self.job.start(partial(_draw, snapshot, options, scale), self._arrive)

    def _arrive(self, result: tuple[QImage, str]) -> None:
        self._set(result[0])
        self.described.emit(result[1])

    def _set(self, image: QImage) -> None:
        self.image = image
        self.update()

    def _fitted(self, size: QSize) -> QRectF:
        border = self._context.store.theme.sizes.row
        room = (QSizeF(self.size()) - QSizeF(border, border)).expandedTo(QSizeF(border, border))
        place = QRectF()
        place.setSize(QSizeF(size).scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
        place.moveCenter(QRectF(self.rect()).center())
        return place

    def sizeHint(self) -> QSize:
        side = self._context.store.theme.sizes.side_panel
        return QSizeF(2.2 * side, 1.4 * side).toSize().boundedTo(self._context.window.size() * 0.58)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # No new snapshot: taking one of the whole window sends this event again.
        self._redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, sizes = self._context.store.theme.colours, self._context.store.theme.sizes
        with QPainter(self) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours.window)
            painter.drawRoundedRect(self.rect(), sizes.radius, sizes.radius)
            if not self.image.isNull():
                place = self._fitted(self.image.size()).toRect()
                painter.fillRect(place.adjusted(-1, -1, 1, 1), colours.border)
                painter.fillRect(place, _chequers(sizes.gap))
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(place, self.image)


def _chequers(side: float) -> QBrush:
    """The usual sign of transparency. They are light, as the ink of such a picture is dark."""
    colours = theme_for(ThemeChoice()).colours
    tile = QImage(2, 2, QImage.Format.Format_RGB32)
    tile.fill(colours.card)
    for corner in (0, 1):
        tile.setPixelColor(corner, corner, colours.window)
    brush = QBrush(tile)
    brush.setTransform(QTransform.fromScale(side, side))
    return brush


def _draw(
    snapshot: Snapshot, options: Options, scale: float, progress: Progress
) -> tuple[QImage, str]:
    width, height = options.pixels
    words = f"{width:,} × {height:,} pixels"
    if options.animated:
        frames_of = player_animation if options.format == "html" else animation_for
        animation = frames_of(snapshot.state, options, progress)
        middle = next(islice(animation, len(animation) // 2, None))
        image = frame(middle, replace(options, scale=scale), progress)
        return qt_image(image), f"{animation.summary}, {words}"
    if options.vector:
        cm = _CM_PER_INCH / DOTS_PER_INCH
        words = f"{width * cm:.1f} × {height * cm:.1f} cm, sharp at any size"
    return qt_image(still(snapshot, replace(options, format="png", scale=scale), progress)), words
