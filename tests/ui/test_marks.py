"""Each kind of mark puts its colour where it says, and nowhere else."""

from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hyperplane_gui.ui.plots.engine.marks import (
    Curves,
    Dots,
    Mark,
    Raster,
    Segments,
    Shapes,
    Text,
    Typeset,
    stroke,
)
from hyperplane_gui.ui.plots.engine.stamps import Stamps

RED = QColor("#ff0000")
RED_SVG = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">
<rect width="1" height="1" fill="red"/></svg>"""
LEVEL = np.array([[[20.0, 30.0], [60.0, 30.0]]])
MIDDLE = np.array([[40.0, 30.0]])


def filled(width, height, colour):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(colour)
    return image


def stamped(dots, stamps):
    return replace(dots, stamp=(stamps, stamps.add(dots.centres, dots.size)))


MARKS = {
    "segments": (lambda: Segments(LEVEL, stroke(RED, 4)), (20, 28, 60, 32)),
    "curves": (lambda: Curves(LEVEL, stroke(RED, 4)), (20, 28, 60, 32)),
    "shapes": (
        lambda: Shapes(np.array([[[20, 10], [60, 10], [60, 50], [20, 30]]]), RED),
        (20, 10, 60, 50),
    ),
    "circle": (lambda: Dots(MIDDLE, "circle", 20, RED), (30, 20, 50, 40)),
    "ring": (lambda: Dots(MIDDLE, "circle", 20, None, stroke(RED, 2)), (29, 19, 51, 41)),
    "square": (lambda: Dots(MIDDLE, "square", 20, RED), (31, 21, 49, 39)),
    "stamped": (lambda: stamped(Dots(MIDDLE, "circle", 20, RED), Stamps(1.0)), (30, 20, 50, 40)),
    "text": (lambda: Text.at("HH", (40, 30), (0.5, 0.5), 30, True, RED, None), (20, 19, 60, 41)),
    "typeset": (lambda: Typeset(RED_SVG, QRectF(20, 10, 40, 30)), (20, 10, 60, 40)),
    "raster": (lambda: Raster(filled(2, 2, RED), QRectF(20, 10, 40, 30)), (20, 10, 60, 40)),
}


@pytest.mark.parametrize("name", MARKS)
def test_a_mark_covers_its_place(qapp, name):
    make, bounds = MARKS[name]
    image = filled(80, 60, QColor("white"))
    with QPainter(image) as painter:
        make().paint(painter)
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(60, 80)
    rows, columns = np.nonzero(pixels == RED.rgb())
    found = (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
    assert found == pytest.approx(bounds, abs=2)
    assert (image.pixelColor(40, 30) == RED) == (name not in ("ring", "text"))


def test_every_kind_of_mark_is_tried(qapp):
    assert {type(make()) for make, _ in MARKS.values()} == set(get_args(Mark))


def pixels_of(mark, ratio):
    image = filled(round(80 * ratio), round(60 * ratio), QColor("white"))
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        mark.paint(painter)
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


@pytest.mark.parametrize("ratio", [1.0, 1.5, 2.0])
@pytest.mark.parametrize("symbol", ["circle", "square", "star"])
def test_stamped_dots_are_the_plain_dots_to_within_an_eighth_of_a_pixel(qapp, symbol, ratio):
    places = np.array([[-2, 10], [20, 15], [45, 40], [70, 20]])
    centres = places + np.random.default_rng(1).random(places.shape)
    plain = Dots(centres, symbol, 12, RED, stroke(RED, 1.5))
    quick = stamped(plain, Stamps(ratio))
    # An eighth across and an eighth down cover at most a quarter of a pixel.
    assert np.abs(pixels_of(plain, ratio) - pixels_of(quick, ratio)).max() <= 255 / 4


def test_dots_that_share_their_stamps_are_as_they_would_be_alone(qapp):
    rng, stamps = np.random.default_rng(2), Stamps(1.5)
    marks = [Dots(rng.uniform(0, 60, (size, 2)), "circle", size, RED) for size in (7, 12, 9)]
    for mark, shared in [(mark, stamped(mark, stamps)) for mark in marks]:
        assert (pixels_of(shared, 1.5) == pixels_of(stamped(mark, Stamps(1.5)), 1.5)).all()


@pytest.mark.parametrize("ratio", [1.0, 2.0])
@pytest.mark.parametrize("text", ["−1.25", "x₁ <b>&amp; y", "  two  spaces", "", "גובה 3"])
def test_text_that_keeps_its_layout_is_the_plain_text(qapp, text, ratio):
    plain, kept = (
        pixels_of(Text.at(text, (5.3, 30.4), (0, 0.5), 12, False, RED, None, keep), ratio)
        for keep in (False, True)
    )
    assert (plain == kept).all()


@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.parametrize("side", [2, 3])
def test_a_raster_that_is_kept_enlarged_is_the_plain_raster(qapp, side, ratio):
    image = QImage(23, 17, QImage.Format.Format_ARGB32_Premultiplied)
    for (y, x), rgba in np.ndenumerate(np.random.default_rng(side).integers(2**32, size=(17, 23))):
        image.setPixelColor(x, y, QColor.fromRgba(int(rgba)))
    rect = QRectF(5, 3, 23 * side, 17 * side)
    plain, kept = pixels_of(Raster(image, rect), ratio), Raster(image, rect, ratio=ratio)
    for _ in range(2):
        assert (pixels_of(kept, ratio) == plain).all()
