"""The tools that make and erase annotations, and a view that has them."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.model.annotation import Annotation, Point
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view.annotated import (
    annotations_in,
    axes_of,
    keeping_in_view,
    viewpoint_of,
)
from hyperplane_gui.model.view.specs import PaneSpec, ViewSpec
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.plots.annotations.drawing import annotations, label_reach
from hyperplane_gui.ui.plots.engine.handles import Cursor, round_point
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, View, layer

_Make = Callable[..., Annotation]
"""Makes an annotation of some kind and points, in the coordinates of the pane."""
_PEN_STEP = 2
"""A stroke gains a point when the pointer has gone this many pixels."""


def needs_annotating(state: State) -> bool:
    return bool(state.scene.annotations) or state.tool in _TOOLS


@cache
def annotating(pane: PaneSpec[ViewSpec], view: View) -> View:
    drawn = layer(lambda state: (annotations_in(pane, state),))(annotations)
    return replace(view, layers=(*view.layers, drawn), handle_at=partial(_handle_at, pane, view))


def replaced(scene: Scene, old: Annotation | None, new: Annotation | None) -> Scene:
    rest = tuple(one for one in scene.annotations if one is not old)
    return replace(scene, annotations=(*rest, new) if new else rest)


def _handle_at(pane: PaneSpec[ViewSpec], view: View, state: State, pointer: Pointer) -> Handle:
    under = [one for one in annotations_in(pane, state) if _touches(one, pointer)]
    if (tool := _TOOLS.get(state.tool)) and pointer.inside:
        make = partial(Annotation, axes=axes_of(pane, state), seen_from=viewpoint_of(pane, state))
        handle = tool(state, make, pointer, under)
        handle = _widening(pane, view, handle, pointer)
        return replace(handle, right_click=partial(_erase_one, under[-1]) if under else None)
    own = view.handle_at(state, pointer)
    if state.tool == "erase" and annotations_in(pane, state) and pointer.inside:
        # A stroke that begins on an annotation leaves the samples alone.
        return _eraser(pane, pointer, own if pane.shows_samples and not under else Handle())
    return own


def _widening(pane: PaneSpec[ViewSpec], view: View, handle: Handle, start: Pointer) -> Handle:
    """A pane shows more than its range along one axis. What is drawn there joins the range."""

    def include(store: Store, pointer: Pointer) -> None:
        display = store.state.display
        box = keeping_in_view(pane, display, pointer.point)
        if view.with_range and box and pointer.inside and box.holds(start.viewport.box.centre):
            store.set(display=view.with_range(display, box))

    def press(store: Store) -> None:
        include(store, start)
        if handle.press:
            handle.press(store)

    def drag(store: Store, now: Pointer) -> None:
        include(store, now)
        if handle.drag:
            handle.drag(store, now)

    return replace(handle, press=press, drag=handle.drag and drag)


def _point(pointer: Pointer, offset: Floats | float = 0.0) -> Point:
    x, y = round_point(pointer.point + offset, pointer.viewport.per_pixel / 4).tolist()
    return x, y


def _pen(state: State, make: _Make, start: Pointer, under: list[Annotation]) -> Handle:
    points, last = [_point(start)], start.pixel

    def draw_to(store: Store, now: Pointer) -> None:
        nonlocal last
        if np.hypot(*(now.pixel - last)) >= _PEN_STEP:
            last = now.pixel
            points.append(_point(now))
        store.drag(replaced(state.scene, None, make("pen", points=tuple(points))), "draw")

    hover = Hover(hint="Drag to draw. Right-click a stroke to erase it.")
    return Handle(hover, Cursor.CrossCursor, partial(draw_to, now=start), draw_to)


def _arrow(state: State, make: _Make, start: Pointer, under: list[Annotation]) -> Handle:
    def point_at(store: Store, now: Pointer) -> None:
        arrow = make("arrow", points=(_point(start), _point(now)))
        store.drag(replaced(state.scene, None, arrow), "draw an arrow")

    hover = Hover(hint="Drag from the tail to the tip. Right-click an arrow to erase it.")
    return Handle(hover, Cursor.CrossCursor, drag=point_at)


def _label(state: State, make: _Make, start: Pointer, under: list[Annotation]) -> Handle:
    old = next((one for one in reversed(under) if one.kind == "label"), None)
    label = old or make("label", points=(_point(start),))

    def type_it(store: Store) -> None:
        store.label_requested.emit(label)

    def move(store: Store, now: Pointer) -> None:
        moved = replace(label, points=(_point(now, label.points[0] - start.point),))
        store.drag(replaced(state.scene, old, moved), "move a label")

    if old:
        hint = "Click to change this label, drag to move it, or right-click to erase it."
        return Handle(Hover(hint=hint), Cursor.OpenHandCursor, drag=move, click=type_it)
    return Handle(Hover(hint="Click to write a label here."), Cursor.IBeamCursor, click=type_it)


_TOOLS = {"pen": _pen, "arrow": _arrow, "label": _label}


def _erase_one(annotation: Annotation, store: Store) -> None:
    store.edit(replaced(store.state.scene, annotation, None), "erase an annotation")


def _eraser(pane: PaneSpec[ViewSpec], start: Pointer, of_samples: Handle) -> Handle:
    last = start

    def erase_to(store: Store, now: Pointer) -> None:
        nonlocal last
        if of_samples.drag:
            of_samples.drag(store, now)
        steps = 2 + int(np.hypot(*(now.pixel - last.pixel)) / now.sizes.grab)
        path = [now._replace(pixel=pixel) for pixel in np.linspace(last.pixel, now.pixel, steps)]
        last, scene = now, store.state.scene
        for one in annotations_in(pane, store.state):
            if any(_touches(one, pointer) for pointer in path):
                scene = replaced(scene, one, None)
        store.drag(scene, "erase")

    hover = of_samples.hover if of_samples.drag else Hover(hint="Rub an annotation to erase it.")
    return Handle(hover, Cursor.CrossCursor, partial(erase_to, now=start), erase_to)


def _touches(annotation: Annotation, pointer: Pointer) -> bool:
    ends = pointer.viewport.pixels(np.array(annotation.points)) - pointer.pixel
    if annotation.kind == "label":
        return bool((np.abs(ends) <= label_reach(annotation.text, pointer.sizes.formula)).all())
    steps = np.diff(ends, axis=0, append=ends[-1:])
    along = np.clip(-(ends * steps).sum(axis=1) / np.maximum((steps**2).sum(axis=1), 1e-9), 0, 1)
    return bool(np.hypot(*(ends + along[:, None] * steps).T).min() <= pointer.sizes.grab)
