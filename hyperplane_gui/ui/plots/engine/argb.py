"""Colours as arrays, for the pictures that `Canvas.image` takes."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats


def argb(rgb: Floats, opacity: Floats) -> NDArray[np.uint32]:
    """Colours (…, 3) and opacities (…), all from 0 to 1, premultiplied and packed in 32 bits."""
    alpha = 255 * opacity[..., None]
    channels = np.rint(np.concatenate([rgb * alpha, alpha], axis=-1)).astype(np.uint32)
    packed: NDArray[np.uint32] = (channels << np.array([16, 8, 0, 24], np.uint32)).sum(
        -1, np.uint32
    )
    return packed


def rgb(colour: QColor) -> Floats:
    return np.array([colour.redF(), colour.greenF(), colour.blueF()])
