"""What a printed page is made of: text with typeset maths, tables and vector figures.

Lengths are in pixels at 96 to the inch. No block uses a widget, so a worker may lay them out.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple, Protocol

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPen,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtSvg import QSvgRenderer

from hyperplane_gui.model.text.inline_maths import unbroken
from hyperplane_gui.ui.core.style import font
from hyperplane_gui.ui.core.typesetting import MATHS_SCALE, svg_of, typeset_parts

INK, GREY, RULE = "#000000", "#555555", "#aaaaaa"
_LEADING = 0.12
"""The space above and below a line, as a share of the size of its type."""
_HOLE = "\N{NO-BREAK SPACE}"


class Strip(NamedTuple):
    """A part of a page that is never split. It is painted with its top left corner at (0, 0)."""

    height: float
    paint: Callable[[QPainter], object] | None = None


class Block(Protocol):
    def strips(self, width: float) -> list[Strip]: ...


def paint_strips(painter: QPainter, strips: Sequence[Strip], left: float, top: float) -> None:
    for height, paint in strips:
        if paint:
            painter.save()
            painter.translate(left, top)
            paint(painter)
            painter.restore()
        top += height


class Maths(NamedTuple):
    """LaTeX inside a `Text`."""

    latex: str


def prose(text: str) -> list[str | Maths]:
    """Text with `$…$` maths, as the parts of a `Text`."""
    return [
        Maths(part.text) if part.is_maths else unbroken(part.text) for part in typeset_parts(text)
    ]


class Text:
    """A paragraph of plain text and `Maths`. It may run over to the next page."""

    def __init__(
        self, *parts: str | Maths, size: float = 13, bold: bool = False, colour: str = INK
    ) -> None:
        self._parts, self._size, self._colour = parts, size, colour
        self._font = font(size, bold)

    def width_within(self, most: float) -> float:
        """The width that holds it on one line, or else the `most`."""
        metrics = QFontMetricsF(self._font)
        widths = (
            self._typeset(part, most)[1].width()
            if isinstance(part, Maths)
            else metrics.horizontalAdvance(part)
            for part in self._parts
        )
        return min(sum(widths) + metrics.averageCharWidth(), most)

    def strips(self, width: float) -> list[Strip]:
        text, formulas = "", {}
        for part in self._parts:
            if isinstance(part, Maths):
                # Qt counts in UTF-16.
                formulas[len(text.encode("utf-16-le")) // 2] = self._typeset(part, width)
            text += _HOLE if isinstance(part, Maths) else part.replace("\n", "\N{LINE SEPARATOR}")
        layout, option = QTextLayout(text, self._font), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats([self._hole(at, box.width()) for at, (_, box) in formulas.items()])
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
        layout.endLayout()
        return [self._line(layout, index, formulas) for index in range(layout.lineCount())]

    def _typeset(self, maths: Maths, width: float) -> tuple[QSvgRenderer, QRectF]:
        """Its picture, and its box from the start of its baseline, shrunk to fit the `width`."""
        svg = svg_of(maths.latex, MATHS_SCALE * self._size, self._colour)
        picture = QSvgRenderer(QByteArray(svg))
        box = picture.viewBoxF()
        scale = width / max(box.width(), width)
        return picture, QRectF(QPointF(0, scale * box.top()), box.size() * scale)

    def _hole(self, at: int, width: float) -> QTextLayout.FormatRange:
        style = QTextCharFormat()
        style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
        style.setFontLetterSpacing(width - QFontMetricsF(self._font).horizontalAdvance(_HOLE))
        hole = QTextLayout.FormatRange()
        hole.start, hole.length, hole.format = at, 1, style
        return hole

    def _line(
        self, layout: QTextLayout, index: int, formulas: dict[int, tuple[QSvgRenderer, QRectF]]
    ) -> Strip:
        line, leading = layout.lineAt(index), _LEADING * self._size
        held = {
            at: formula
            for at, formula in formulas.items()
            if 0 <= at - line.textStart() < line.textLength()
        }
        above = leading + max([line.ascent(), *(-box.top() for _, box in held.values())])
        below = leading + max([line.descent(), *(box.bottom() for _, box in held.values())])

        def paint(painter: QPainter) -> None:
            painter.setPen(QColor(self._colour))
            # A line does not keep its layout alive, so it is fetched again.
            layout.lineAt(index).draw(painter, QPointF(0, above - line.ascent()))
            for at, (picture, box) in held.items():
                left = min(line.cursorToX(edge)[0] for edge in (at, at + 1))  # type: ignore[index]
                picture.render(painter, box.translated(left, above))

        return Strip(above + below, paint)


@dataclass(frozen=True)
class Space:
    height: float

    def strips(self, width: float) -> list[Strip]:
        return [Strip(self.height)]


@dataclass(frozen=True)
class Drawn:
    """A figure, shrunk if it is too wide. `paint` draws on a rectangle of this size."""

    width: float
    height: float
    paint: Callable[[QPainter], object]

    def strips(self, width: float) -> list[Strip]:
        scale = min(1.0, width / self.width)

        def paint(painter: QPainter) -> None:
            painter.scale(scale, scale)
            self.paint(painter)

        return [Strip(scale * self.height, paint)]


@dataclass(frozen=True)
class Table:
    """Ruled columns. The first row is the heading."""

    rows: Sequence[Sequence[str]]
    row_height: float = 18
    size: float = 12
    shares: Sequence[float] = ()
    """The columns' widths are in these proportions, or else equal."""

    def strips(self, width: float) -> list[Strip]:
        return [Strip(self.row_height * len(self.rows), partial(self._paint, width))]

    def _paint(self, width: float, painter: QPainter) -> None:
        shares, height = self.shares or [1] * len(self.rows[0]), self.row_height
        edges = [width * part / sum(shares) for part in (0, *accumulate(shares))]
        painter.setPen(QPen(QColor(RULE), 0.6))
        for down in range(len(self.rows) + 1):
            painter.drawLine(QPointF(0, down * height), QPointF(width, down * height))
        for left in edges:
            painter.drawLine(QPointF(left, 0), QPointF(left, len(self.rows) * height))
        painter.setPen(QColor(INK))
        for down, cells in enumerate(self.rows):
            painter.setFont(font(self.size, bold=down == 0))
            for cell, (left, right) in zip(cells, pairwise(edges), strict=False):
                box = QRectF(left, down * height, right - left, height)
                text = painter.fontMetrics().elidedText(
                    cell, Qt.TextElideMode.ElideRight, int(box.width())
                )
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


@dataclass(frozen=True)
class Columns:
    """Columns of blocks, side by side, that stay together on one page."""

    columns: Sequence[Sequence[Block]]
    shares: Sequence[float] = (1,)
    """The columns' widths are in these proportions."""
    gap: float = 20

    def strips(self, width: float) -> list[Strip]:
        unit = (width - self.gap * (len(self.columns) - 1)) / sum(self.shares)
        laid = [
            [strip for block in blocks for strip in block.strips(share * unit)]
            for blocks, share in zip(self.columns, self.shares, strict=True)
        ]
        lefts = [0.0, *accumulate(share * unit + self.gap for share in self.shares[:-1])]

        def paint(painter: QPainter) -> None:
            for strips, left in zip(laid, lefts, strict=True):
                paint_strips(painter, strips, left, 0)

        return [Strip(max(sum(strip.height for strip in strips) for strips in laid), paint)]
