"""A curve that is painted in steps looks like the joined one."""

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from hyperplane_gui.maths.geometry.cuboid import segments_of
from hyperplane_gui.ui.plots.engine.marks import Curves, stroke
from hyperplane_gui.ui.plots.engine.wide_curves import SteppedCurves, SteppedSegments

ACROSS = np.linspace(10, 190, 70)
WAVE = np.column_stack([ACROSS, 50 + 30 * np.sin(ACROSS / 20)])[None]


def ink(mark, ratio):
    image = QImage(200 * ratio, 100 * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        mark.paint(painter)
    return 1 - np.frombuffer(image.constBits(), np.uint8)[1::4] / 255


@pytest.mark.parametrize(("width", "ratio"), [(1.5, 1), (2.5, 1), (2.5, 2), (5, 1)])
def test_steps_leave_no_seams_and_no_more_ink(qapp, width, ratio):
    pen = stroke(QColor("black"), width)
    joined = ink(Curves(WAVE, pen), ratio)
    for mark in (SteppedCurves(WAVE, pen), SteppedSegments(segments_of(WAVE), pen)):
        stepped = ink(mark, ratio)
        assert np.abs(stepped - joined).max() < 0.2
        assert stepped.sum() == pytest.approx(joined.sum(), rel=0.03)
