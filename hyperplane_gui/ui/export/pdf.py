"""PDF, with its fonts embedded."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF, QUuid
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from hyperplane_gui.model.view.export_options import Size
from hyperplane_gui.ui.export.bitmap import DOTS_PER_INCH
from hyperplane_gui.ui.export.picture import Picture

T = TypeVar("T")

_POINTS_PER_INCH = 72
_DATES = re.compile(rb"/(?:Creation|Mod)Date \([^)]*\)")
_NO_METADATA = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"/>'


def pdf(picture: Picture, pixels: Size) -> bytes:
    """The picture as one page."""

    def paint(painter: QPainter, page: Picture) -> None:
        page.paint(painter, _points(pixels))

    return pdf_of([picture], paint, pixels)


def _points(pixels: Size) -> Size:
    """Qt makes a page of whole points, so a picture is fitted to one."""
    width, height = (round(side * _POINTS_PER_INCH / DOTS_PER_INCH) for side in pixels)
    return width, height


def pdf_of(
    pages: Iterable[T], paint: Callable[[QPainter, T], None], pixels: Size, title: str = ""
) -> bytes:
    """`paint` draws each page, in points.

    The file has no date and no random id, so the same pages give the same bytes.
    """
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Hyperplane")
    writer.setDocumentId(QUuid())
    writer.setDocumentXmpMetadata(_NO_METADATA)
    writer.setTitle(title)
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(*_points(pixels)), QPageSize.Unit.Point, "", exact))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(_POINTS_PER_INCH)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for index, page in enumerate(pages):
            if index:
                writer.newPage()
            painter.save()
            paint(painter, page)
            painter.restore()
    # Spaces of the same length keep the file's table of offsets true.
    return _DATES.sub(lambda date: b" " * len(date[0]), bytes(buffer.data().data()))
