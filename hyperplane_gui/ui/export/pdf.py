"""A picture as one page of PDF, with its fonts embedded."""

import re

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF, QUuid
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from hyperplane_gui.model.view.export_options import Size
from hyperplane_gui.ui.export.bitmap import DOTS_PER_INCH
from hyperplane_gui.ui.export.picture import Picture

_POINTS_PER_INCH = 72
_DATES = re.compile(rb"/(?:Creation|Mod)Date \([^)]*\)")
_NO_METADATA = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"/>'


def pdf(picture: Picture, pixels: Size) -> bytes:
    """It has no date and no random id, so the same picture gives the same bytes."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Hyperplane")
    writer.setDocumentId(QUuid())
    writer.setDocumentXmpMetadata(_NO_METADATA)
    # Qt makes a page of whole points, so the picture is fitted to one.
    width, height = (round(side * _POINTS_PER_INCH / DOTS_PER_INCH) for side in pixels)
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(width, height), QPageSize.Unit.Point, "", exact))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(_POINTS_PER_INCH)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        picture.paint(painter, (width, height))
    # Spaces of the same length keep the file's table of offsets true.
    return _DATES.sub(lambda date: b" " * len(date[0]), bytes(buffer.data().data()))
