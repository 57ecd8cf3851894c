"""A picture as pixels."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from hyperplane_gui.errors import Progress
from hyperplane_gui.model.view.export_options import Options, Size
from hyperplane_gui.ui.export.picture import Picture

DOTS_PER_INCH = 96
"""At scale 1, as in CSS."""

_BAND_PIXELS = 1_500_000
"""Qt holds the GIL while it paints, so a large picture is painted a band at a time."""


def bitmap(picture: Picture, pixels: Size, progress: Progress) -> Image.Image:
    """In RGB, or in RGBA if it has no background."""
    width, height = pixels
    result = Image.new("RGB" if picture.background else "RGBA", pixels, None)
    band = QImage(
        width, min(height, _BAND_PIXELS // width), QImage.Format.Format_ARGB32_Premultiplied
    )
    for top in range(0, height, band.height()):
        progress(top / height)
        band.fill(Qt.GlobalColor.transparent)
        with QPainter(band) as painter:
            painter.translate(0, -top)
            picture.paint(painter, pixels)
        rgba = band.convertToFormat(QImage.Format.Format_RGBA8888)
        result.paste(Image.frombytes("RGBA", (width, band.height()), rgba.constBits()), (0, top))
    return result


def write_png(image: Image.Image, options: Options, path: Path) -> None:
    """The scale goes into the resolution, so that a document places it at its unscaled size."""
    image.save(path, "PNG", dpi=(DOTS_PER_INCH * options.scale,) * 2)


def qt_image(image: Image.Image) -> QImage:
    layout = QImage.Format.Format_RGB888 if image.mode == "RGB" else QImage.Format.Format_RGBA8888
    return QImage(image.tobytes(), *image.size, image.width * len(image.mode), layout).copy()
