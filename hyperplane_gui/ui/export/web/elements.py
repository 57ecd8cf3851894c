"""Each mark as one short SVG element. Equal marks give equal text, so frames can share them."""

import base64
import hashlib
import html
import io
import re
from functools import lru_cache
from typing import assert_never

import numpy as np
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QFont, QImage, QLinearGradient, QPen

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.ui.export.picture import Picture
from hyperplane_gui.ui.export.svg import NOT_XML, svg
from hyperplane_gui.ui.plots.engine.marks import (
    Curves,
    Dots,
    Mark,
    Raster,
    Segments,
    Shapes,
    Symbol,
    Text,
    Typeset,
    stroke,
)

_MOST_EXACT_BYTES = 8_000
"""An image that takes more than this as PNG is compressed with some loss, if that halves it."""


def escaped(text: str) -> str:
    """`text` as it is written in HTML or SVG, between tags or in an attribute."""
    return html.escape(NOT_XML.sub("\ufffd", text))


def data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def id_of(definition: str) -> str:
    """Figures on one page have the same id only for the same thing."""
    return "h" + hashlib.sha256(definition.encode()).hexdigest()[:10]


def place(rect: QRectF) -> str:
    numbers = (rect.x(), rect.y(), rect.width(), rect.height())
    return 'x="{:g}" y="{:g}" width="{:g}" height="{:g}"'.format(*(round(n, 2) for n in numbers))


def element(mark: Mark) -> str:
    match mark:
        case Segments():
            return _paths(mark.ends, f'fill="none"{_pen(mark.pen)}')
        case Curves():
            return _paths(mark.points, f'fill="none"{_pen(mark.pen)}')
        case Shapes():
            return _shapes(mark)
        case Dots():
            return _dots(mark)
        case Text():
            return _text(mark)
        case Raster():
            return _raster(mark)
        case Typeset():
            return f'<image {place(mark.rect)} href="{data_url("image/svg+xml", mark.svg)}"/>'
    assert_never(mark)


def _numbers(points: Floats) -> str:
    return " ".join(map("{:g}".format, (points.round(1) + 0.0).ravel().tolist()))


def _paths(lines: Floats, style: str, end: str = "") -> str:
    """A path to each line, so that see-through ones add up where they cross, as they do in Qt."""
    # Steps from point to point are shorter to write than the points, and compress better.
    steps = np.diff(lines.round(1), axis=1, prepend=0.0)
    paths = "".join(f'<path d="m{_numbers(line)}{end}"/>' for line in steps)
    return f"<g {style}>{paths}</g>"


def _colour(role: str, colour: QColor | None) -> str:
    if colour is None:
        return f'{role}="none"'
    opacity = f' {role}-opacity="{colour.alphaF():.3g}"' if colour.alpha() < 255 else ""
    return f'{role}="{colour.name()}"{opacity}'


def _pen(pen: QPen | None) -> str:
    if pen is None:
        return ""
    width = pen.widthF() or 1
    dashes = " ".join(f"{length * width:g}" for length in pen.dashPattern())
    cap = {"RoundCap": "round", "SquareCap": "square"}.get(pen.capStyle().name)
    join = {"RoundJoin": "round", "BevelJoin": "bevel"}.get(pen.joinStyle().name)
    optional = {"dasharray": dashes, "linecap": cap, "linejoin": join}
    return f' {_colour("stroke", pen.color())} stroke-width="{width:g}"' + "".join(
        f' stroke-{name}="{value}"' for name, value in optional.items() if value
    )


def _shapes(mark: Shapes) -> str:
    fill, definition = mark.fill, ""
    if isinstance(fill, QBrush) and isinstance(blend := fill.gradient(), QLinearGradient):
        definition = _gradient(blend)
        style = f'fill="url(#{id_of(definition)})"'
    else:
        style = _colour("fill", fill.color() if isinstance(fill, QBrush) else fill)
    style += f' fill-rule="evenodd"{_pen(mark.pen)}'
    paths = _paths(mark.outlines, style + ' shape-rendering="crispEdges"' * (not mark.smooth), "Z")
    if definition:
        return f'<g><linearGradient id="{id_of(definition)}" {definition}{paths}</g>'
    return paths


def _gradient(blend: QLinearGradient) -> str:
    """All of its element that comes after the id."""
    start, end = blend.start(), blend.finalStop()
    stops = "".join(
        f'<stop offset="{at:.4g}" stop-color="{one.name()}" stop-opacity="{one.alphaF():.3g}"/>'
        for at, one in blend.stops()
    )
    return (
        f'gradientUnits="userSpaceOnUse" x1="{start.x():g}" y1="{start.y():g}" '
        f'x2="{end.x():g}" y2="{end.y():g}">{stops}</linearGradient>'
    )


def _dots(mark: Dots) -> str:
    """The symbol is written once, as the marker of an unseen line through the centres."""
    rim = (mark.pen.color().rgba(), mark.pen.widthF(), mark.pen.isSolid()) if mark.pen else None
    symbol = _symbol(mark.symbol, mark.size, mark.fill.rgba() if mark.fill else None, rim)
    name = id_of(symbol)
    return (
        f'<g><marker id="{name}" markerUnits="userSpaceOnUse" overflow="visible">{symbol}</marker>'
        f'<polyline fill="none" marker-start="url(#{name})" marker-mid="url(#{name})" '
        f'points="{_numbers(mark.centres)} 0 0"/></g>'
    )


@lru_cache(maxsize=1024)
def _symbol(
    symbol: Symbol, size: float, fill: int | None, rim: tuple[int, float, bool] | None
) -> str:
    pen = stroke(QColor.fromRgba(rim[0]), rim[1], dashed=not rim[2]) if rim else None
    dot = Dots(np.zeros((1, 2)), symbol, size, None if fill is None else QColor.fromRgba(fill), pen)
    document = svg(Picture((1, 1), None, (dot,)), (1, 1)).decode()
    return "".join(re.findall("<g.*</g>", document.replace("\n", "")))


def _text(mark: Text) -> str:
    """It is given the width that it has in our font, so that it fits in the reader's."""
    weight = ' font-weight="600"' * (mark.font.weight() > QFont.Weight.Normal)
    text = (
        f'<text x="{mark.baseline.x():.1f}" y="{mark.baseline.y():g}" '
        f'font-size="{mark.font.pixelSize()}"{weight} {_colour("fill", mark.colour)} '
        f'textLength="{mark.rect.width():.1f}" lengthAdjust="spacingAndGlyphs">'
        f"{escaped(mark.text)}</text>"
    )
    if not mark.backing:
        return text
    behind = place(mark.rect.adjusted(-3, 0, 3, 0))
    return f'<g><rect {behind} rx="3" {_colour("fill", mark.backing)}/>{text}</g>'


def _raster(mark: Raster) -> str:
    rgba = mark.image.convertToFormat(QImage.Format.Format_RGBA8888)
    url = _image_url(bytes(rgba.constBits()), (rgba.width(), rgba.height()))
    # Cells stay square, but an image that is finer than the page has to be smoothed.
    cells = not mark.smooth and rgba.width() < mark.rect.width()
    style = ' style="image-rendering:pixelated"' * cells
    return f'<image {place(mark.rect)} preserveAspectRatio="none"{style} href="{url}"/>'


@lru_cache(maxsize=4)
def _image_url(rgba: bytes, size: tuple[int, int]) -> str:
    image = Image.frombytes("RGBA", size, rgba)
    image.save(exact := io.BytesIO(), "PNG", compress_level=3)
    if exact.tell() <= _MOST_EXACT_BYTES:
        return data_url("image/png", exact.getvalue())
    image.save(lossy := io.BytesIO(), "WEBP", quality=85, alpha_quality=70, method=1)
    if lossy.tell() < exact.tell() / 2:
        return data_url("image/webp", lossy.getvalue())
    return data_url("image/png", exact.getvalue())
