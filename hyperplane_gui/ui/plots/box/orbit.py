"""Moving the camera of a 3-D view: drag, wheel, and the links that glide to set views."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view.box import MOST_ZOOM
from hyperplane_gui.model.view.specs import Orbit
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.core.theme import Sizes
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.marks import text_size
from hyperplane_gui.ui.plots.engine.view import Handle, Layer, Pointer, layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_HINT = "Drag to turn the box, or with Shift to move it. The wheel zooms."
_RADIANS_A_PIXEL = np.array([0.008, -0.008])


def turned(camera: Camera, angles: Floats) -> Camera:
    """The box turned so that its near side moves right and up by these `angles` (2,)."""
    level = Camera(camera.longitude, 0.0).orbited(angles)
    return Camera(level.longitude, camera.orbited(angles).latitude, camera.zoom, camera.pan)


def orbit_handle(orbit: Orbit, state: State, start: Pointer) -> Handle:
    camera = orbit.camera(state.display)

    def drag(store: Store, now: Pointer) -> None:
        if start.shift:
            moved = camera.panned(start.point - now.point + camera.pan)
        else:
            moved = turned(camera, (now.pixel - start.pixel) * _RADIANS_A_PIXEL)
        store.set(display=orbit.with_camera(store.state.display, moved))

    return replace(handles.background(Hover(hint=_HINT)), drag=drag)


def zoomer(orbit: Orbit) -> Callable[[Store, Pointer, float], None]:
    def zoom(store: Store, pointer: Pointer, factor: float) -> None:
        display = store.state.display
        camera = orbit.camera(display)
        zoomed = camera.with_zoom(min(camera.zoom * factor, MOST_ZOOM))
        if factor > 1:  # What is under the pointer stays there.
            middle = pointer.point + (camera.pan - pointer.point) * (camera.zoom / zoomed.zoom)
        else:  # The box is back in the middle by the time that all of it shows.
            middle = np.multiply(camera.pan, (1 - 1 / zoomed.zoom) / (1 - 1 / camera.zoom or 1))
        store.set(display=orbit.with_camera(display, zoomed.panned(middle)))

    return zoom


class Link(NamedTuple):
    """A word in the row above the plot that can be clicked."""

    text: str
    hint: str
    click: Callable[[Store], None]


def stance_links(orbit: Orbit) -> list[Link]:
    def link(name: str) -> Link:
        hint = f"Click to glide to the {name} view."
        return Link(name, hint, lambda store: store.stance_requested.emit(orbit, name))

    return [link(name) for name in orbit.stances]


def _places(texts: Sequence[str], viewport: Viewport, sizes: Sizes) -> list[QRectF]:
    """In a narrow pane the words close up, and then the first are left out."""
    widths = np.array([text_size(text, sizes.small_text)[0] for text in texts])
    spare = (viewport.rect.width() - widths.sum()) / len(texts)
    widths += min(max(spare, 0.6 * sizes.gap), 1.5 * sizes.gap)
    lefts = viewport.rect.right() - widths[::-1].cumsum()[::-1]
    return [QRectF(left, 0, width, sizes.row) for left, width in zip(lefts, widths, strict=True)]


def link_handle(links: Sequence[Link], pointer: Pointer) -> Handle | None:
    places = _places([link.text for link in links], pointer.viewport, pointer.sizes)
    for (text, hint, click), rect in zip(links, places, strict=True):
        if rect.left() >= 0 and rect.contains(QPointF(*pointer.pixel)):
            return Handle(Hover(handle=text, hint=hint), Cursor.PointingHandCursor, click=click)
    return None


def links_layer(links_of: Callable[[State], Sequence[Link]]) -> Layer:
    @layer(lambda s: (tuple(link.text for link in links_of(s)), s.hover.handle))
    def links(canvas: Canvas, texts: tuple[str, ...], hovered: str | None) -> None:
        for text, rect in zip(texts, _places(texts, canvas.viewport, canvas.sizes), strict=True):
            if canvas.target.live and rect.left() >= 0:
                colour = canvas.colours.ink if text == hovered else canvas.colours.muted
                canvas.text(text, (rect.center().x(), rect.center().y()), colour, (0.5, 0.5))

    return links
