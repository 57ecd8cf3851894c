"""For a transparent background: tints that were mixed with white become see-through.

Over white they look just as they did, and over another colour they tint that.
"""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.ui.plots.engine.argb import rgb
from hyperplane_gui.ui.plots.engine.canvas import Drawing
from hyperplane_gui.ui.plots.engine.marks import Mark, Raster, Shapes

_BLEND_RATIO = 2
_PALE = 0.5
"""A fill with less white in it than this is meant to be solid."""


def without_white(drawing: Drawing, for_pdf: bool) -> Drawing:
    inside, above = (
        [_mark(one, for_pdf) for one in marks] for marks in (drawing.inside, drawing.above)
    )
    return Drawing(inside, above)


def _mark(mark: Mark, for_pdf: bool) -> Mark:
    match mark:
        case Shapes(fill=QColor() as fill) if rgb(fill).min() > _PALE:
            return replace(mark, fill=_colour(fill))
        case Shapes(fill=QBrush() as fill) if isinstance(blend := fill.gradient(), QLinearGradient):
            clear = QLinearGradient(blend.start(), blend.finalStop())
            clear.setStops([(at, _colour(colour)) for at, colour in blend.stops()])
            blended = replace(mark, fill=QBrush(clear))
            return _as_image(blended) if for_pdf else blended
        case Raster():
            return replace(mark, image=_image(mark.image))
    return mark


def _colour(colour: QColor) -> QColor:
    white = rgb(colour).min()
    red, green, blue = ((rgb(colour) - white) / (1 - white or 1.0)).tolist()
    return QColor.fromRgbF(red, green, blue, colour.alphaF() * (1 - white))


def _as_image(shapes: Shapes) -> Raster:
    """Qt writes a see-through gradient into a PDF as a solid one."""
    left, right, top, bottom = Box.around(shapes.outlines.reshape(-1, 2))
    rect = QRectF(left, top, right - left, bottom - top).toAlignedRect().adjusted(-1, -1, 1, 1)
    image = QImage(rect.size() * _BLEND_RATIO, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setWindow(rect)
        shapes.paint(painter)
    return Raster(image, rect.toRectF(), smooth=True)


def _image(image: QImage) -> QImage:
    """A picture with holes of its own, such as a cloud, is not a tint and stays as it is."""
    result = image.convertToFormat(QImage.Format.Format_RGBA8888_Premultiplied)
    rgba = np.frombuffer(result.bits(), np.uint8).reshape(-1, 4)
    if rgba[:, 3].min() == 255:
        rgba -= np.minimum.reduce([rgba[:, 0], rgba[:, 1], rgba[:, 2]])[:, None]
    return result
