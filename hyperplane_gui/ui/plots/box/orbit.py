"""Moving the camera of a 3-D view: drag, wheel, and the links that glide to set views."""

from collections.abc import Callable
from dataclasses import replace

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

_HINT = "Drag to turn the box. The wheel zooms."
_RADIANS_A_PIXEL = 0.008


def turned(camera: Camera, angles: Floats) -> Camera:
    """The box turned so that its near side moves right and up by these `angles` (2,)."""
    level = Camera(camera.longitude, 0.0).orbited(angles * (1, 0))
    return replace(camera.orbited(angles * (0, 1)), longitude=level.longitude)


def orbit_handle(orbit: Orbit, state: State, start: Pointer) -> Handle:
    camera = orbit.camera(state.display)

    def drag(store: Store, now: Pointer) -> None:
        angles = (now.pixel - start.pixel) * (_RADIANS_A_PIXEL, -_RADIANS_A_PIXEL)
        store.set(display=orbit.with_camera(store.state.display, turned(camera, angles)))

    return replace(handles.background(Hover(hint=_HINT)), drag=drag)


def zoomer(orbit: Orbit) -> Callable[[Store, Pointer, float], None]:
    def zoom(store: Store, pointer: Pointer, factor: float) -> None:
        display = store.state.display
        camera = orbit.camera(display)
        zoomed = camera.with_zoom(min(camera.zoom * factor, MOST_ZOOM))
        store.set(display=orbit.with_camera(display, zoomed))

    return zoom


def _links(orbit: Orbit, viewport: Viewport, sizes: Sizes) -> dict[str, QRectF]:
    """Where each stance's name stands, in the row above the plot."""
    places, right = {}, viewport.rect.right()
    for name in reversed(list(orbit.stances)):
        width = text_size(name, sizes.small_text)[0] + 1.5 * sizes.gap
        right -= width
        places[name] = QRectF(right, 0, width, sizes.row)
    return places


def link_handle(orbit: Orbit, pointer: Pointer) -> Handle | None:
    for name, rect in _links(orbit, pointer.viewport, pointer.sizes).items():
        if rect.contains(QPointF(*pointer.pixel)):
            return _link(orbit, name)
    return None


def _link(orbit: Orbit, name: str) -> Handle:
    return Handle(
        Hover(handle=name, hint=f"Click to glide to the {name} view."),
        Cursor.PointingHandCursor,
        click=lambda store: store.stance_requested.emit(orbit, name),
    )


def links_layer(orbit: Orbit) -> Layer:
    @layer(lambda s: (s.hover.handle if s.hover.handle in orbit.stances else None,))
    def stances(canvas: Canvas, hovered: str | None) -> None:
        if canvas.target.live:
            for name, rect in _links(orbit, canvas.viewport, canvas.sizes).items():
                colour = canvas.colours.ink if name == hovered else canvas.colours.muted
                canvas.text(name, (rect.center().x(), rect.center().y()), colour, (0.5, 0.5))

    return stances


def ridden(place: Callable[[Floats], Floats], x: Floats, goal: Floats, size: Floats) -> Floats:
    """The point near `x` (n,) that appears nearest to `goal` (2,), by damped Gauss–Newton steps.

    `place` says where points (k, n) appear, and `size` (n,) is the extent of each coordinate.
    """
    probes = np.vstack([np.zeros_like(x), np.diag(1e-5 * size)])
    for _ in range(12):
        seen = place(x + probes)
        slopes = (seen[1:] - seen[0]) / 1e-5
        if not np.isfinite(slopes).all():
            break
        step = np.linalg.solve(slopes @ slopes.T + 0.05 * np.eye(len(x)), slopes @ (goal - seen[0]))
        tries = x + np.outer((0.0, 0.25, 1.0), np.clip(step, -0.05, 0.05) * size)
        misses = np.nan_to_num(np.hypot(*(place(tries) - goal).T), nan=np.inf)
        x = tries[misses.argmin()]
    return x
