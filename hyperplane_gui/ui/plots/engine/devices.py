"""What a wheel, a trackpad or a finger asks of a pane."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QSinglePointEvent, QWheelEvent

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.ui.core.theme import Sizes

_NOTCH = 120
_ZOOM_PER_NOTCH = 1 / 0.85
_PIXELS_PER_NOTCH = 40
_FINGER_REACH = 2


class Motion(NamedTuple):
    zoom: float
    """Above 1 magnifies."""
    pan: Floats
    """How many pixels the picture moves, right and down."""


def scrolled(event: QWheelEvent, pans: bool) -> Motion:
    """A wheel zooms, and pans when tilted. Two fingers pan, in a view that `pans`.

    With Ctrl they zoom, which is also how Windows reports a pinch.
    """
    angle, pixels = event.angleDelta(), event.pixelDelta()
    on_trackpad = event.phase() != Qt.ScrollPhase.NoScrollPhase or (
        event.deviceType() == QInputDevice.DeviceType.TouchPad and not pixels.isNull()
    )
    shift = np.array([angle.x(), angle.y()]) * _PIXELS_PER_NOTCH / _NOTCH
    if not pixels.isNull():
        shift = np.array([pixels.x(), pixels.y()], dtype=float)
    if pans and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        if on_trackpad:
            return Motion(1.0, shift)
        if abs(angle.x()) > abs(angle.y()):
            return Motion(1.0, shift * (1, 0))
    return Motion(_ZOOM_PER_NOTCH ** (angle.y() / _NOTCH), np.zeros(2))


def pinched(event: QNativeGestureEvent) -> Motion | None:
    """None for any other gesture."""
    if event.gestureType() != Qt.NativeGestureType.ZoomNativeGesture:
        return None
    return Motion(max(1 + event.value(), 0.1), np.zeros(2))


def sizes_for(event: QSinglePointEvent, sizes: Sizes) -> Sizes:
    """A finger hides what it aims at, so it takes hold from further off."""
    if event.deviceType() == QInputDevice.DeviceType.TouchScreen:
        return replace(sizes, grab=sizes.grab * _FINGER_REACH)
    return sizes
