"""Lays `blocks` out on the pages of one vector PDF."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtGui import QPainter

from hyperplane_gui.model.view.export_options import Size
from hyperplane_gui.ui.export.bitmap import DOTS_PER_INCH
from hyperplane_gui.ui.export.blocks import GREY, Block, Strip, Text, paint_strips
from hyperplane_gui.ui.export.pdf import pdf_of

A4: Size = (794, 1123)
LETTER: Size = (816, 1056)
MARGIN = 56


class Section(NamedTuple):
    """It starts on a new page, and takes as many as it needs."""

    blocks: Sequence[Block]
    footer: str = ""
    """Under each of its pages. With more than one, their numbers follow it."""


def paged_pdf(sections: Iterable[Section], page: Size = A4, title: str = "") -> bytes:
    """Each section is painted as it is taken, so a generator can report progress and cancel."""
    width, height = (side - 2 * MARGIN for side in page)

    def pages() -> Iterable[list[Strip]]:
        for section in sections:
            strips = [strip for block in section.blocks for strip in block.strips(width)]
            filled = _paginated(strips, height)
            for number, body in enumerate(filled, 1):
                place = f"page {number} of {len(filled)}" if len(filled) > 1 else ""
                footer = " · ".join(filter(None, (section.footer, place)))
                rest = Strip(height + MARGIN / 4 - sum(strip.height for strip in body))
                yield [*body, rest, *Text(footer, size=10, colour=GREY).strips(width)]

    def paint(painter: QPainter, strips: list[Strip]) -> None:
        scale = painter.device().logicalDpiX() / DOTS_PER_INCH
        painter.scale(scale, scale)
        paint_strips(painter, strips, MARGIN, MARGIN)

    return pdf_of(pages(), paint, page, title)


def _paginated(strips: Iterable[Strip], height: float) -> list[list[Strip]]:
    """No page starts with blank space, and a strip that is taller than a page is shrunk."""
    pages: list[list[Strip]] = [[]]
    left = height
    for strip in strips:
        if strip.height > left and strip.paint and pages[-1]:
            pages.append([])
            left = height
        pages[-1].append(_shrunk(strip, height) if strip.height > height else strip)
        left -= strip.height
    return pages


def _shrunk(strip: Strip, height: float) -> Strip:
    def paint(painter: QPainter) -> None:
        painter.scale(height / strip.height, height / strip.height)
        paint_strips(painter, [strip], 0, 0)

    return Strip(height, paint)
