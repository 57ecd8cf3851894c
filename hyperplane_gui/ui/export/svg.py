"""A picture as SVG that looks right without our font.

Text is drawn as outlines, over the same words in an invisible `<text>` to find and to copy.
"""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PySide6.QtCore import QBuffer, QRect
from PySide6.QtGui import QFont, QPainter, QPainterPath
from PySide6.QtSvg import QSvgGenerator

from hyperplane_gui.model.view.export_options import Size
from hyperplane_gui.ui.core.style import font
from hyperplane_gui.ui.export.bitmap import DOTS_PER_INCH
from hyperplane_gui.ui.export.picture import Picture

_SVG = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_COMMANDS = {
    QPainterPath.ElementType.MoveToElement: "M",
    QPainterPath.ElementType.LineToElement: "L",
    QPainterPath.ElementType.CurveToElement: "C",
    QPainterPath.ElementType.CurveToDataElement: " ",
}

ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", _XLINK)


def svg(picture: Picture, pixels: Size) -> bytes:
    root = ElementTree.fromstring(NOT_XML.sub("\ufffd", _generated(picture)))
    root.attrib.update(width=str(pixels[0]), height=str(pixels[1]))
    for parent in list(root.iter()):
        parent[:] = [child for child in parent if not _is_unused(child)]
        if parent.tag == f"{{{_SVG}}}g":
            # Each text names its own font. A group names the desktop's font, which is private.
            parent.attrib = {k: v for k, v in parent.items() if not k.startswith("font-")}
        for text in parent.findall(f"{{{_SVG}}}text"):
            parent.insert(list(parent).index(text), _outline(text))
            text.set("fill-opacity", "0")
    ElementTree.indent(root, "")
    document: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return document


def _generated(picture: Picture) -> str:
    buffer = QBuffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The default has no clipping.
    generator.setOutputDevice(buffer)
    generator.setResolution(DOTS_PER_INCH)
    generator.setViewBox(QRect(0, 0, *picture.size))
    with QPainter(generator) as painter:
        picture.paint(painter, picture.size)
    return bytes(buffer.data().data()).decode(errors="replace")


def _is_unused(element: Element) -> bool:
    """Qt writes a title of its own, and a group for each change of pen even if it is not used."""
    name = element.tag.removeprefix(f"{{{_SVG}}}")
    return name in ("title", "desc") or (name == "g" and all(map(_is_unused, element)))


def _outline(text: Element) -> Element:
    size = float(text.attrib["font-size"].removesuffix("px"))
    bold = int(text.attrib["font-weight"]) > QFont.Weight.Normal
    path = QPainterPath()
    path.addText(
        float(text.attrib["x"]), float(text.attrib["y"]), font(size, bold), text.text or ""
    )
    points = (path.elementAt(i) for i in range(path.elementCount()))
    steps = "".join(
        f"{_COMMANDS[one.type]}{round(one.x, 2):g} {round(one.y, 2):g}" for one in points
    )
    paint = {key: text.attrib[key] for key in ("fill", "fill-opacity", "stroke")}
    return Element(f"{{{_SVG}}}path", paint | {"fill-rule": "nonzero", "d": steps})
