"""The tools that make and remove samples, and the measuring probe."""

from collections.abc import Callable

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.notation import label
from hyperplane_gui.model import edits
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.plots.engine.handles import Cursor, round_point
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer

_SPRAY_COUNT = 3
"""How many samples Spray makes at a time."""


def _x_at(state: State, pointer: Pointer, point: Floats) -> Floats:
    return state.plane.lift(round_point(point, pointer.viewport.per_pixel))


def _class(state: State, pointer: Pointer) -> int:
    brush = 1 if state.scene.multiclass else state.brush
    return -brush if pointer.shift else brush


def _hint(state: State, of_two: str, of_several: str) -> str:
    scene = state.scene
    if not scene.multiclass:
        return f"{of_two.format(label(state.brush))} With Shift, the other class."
    name = scene.names.titles[scene.classifier.chosen]
    return f"{of_several} of {name}. With Shift, the next class. Number keys choose one."


def add(state: State, start: Pointer) -> Handle:
    def put_at(store: Store, now: Pointer) -> None:
        x = _x_at(state, now, now.point)[None]
        store.drag(edits.add_samples(state.scene, x, _class(state, start)), "add a sample")

    hint = _hint(state, "Click to add a {} sample.", "Click to add a sample")
    return Handle(Hover(hint=hint), Cursor.CrossCursor, lambda store: put_at(store, start), put_at)


def spray(state: State, start: Pointer) -> Handle:
    last = start

    def spray_at(store: Store, now: Pointer) -> None:
        nonlocal last
        if now is not start and np.hypot(*(now.pixel - last.pixel)) < now.sizes.grab:
            return
        last, scene = now, store.state.scene
        scatter = np.random.default_rng(len(scene.problem)).normal(size=(_SPRAY_COUNT, 2))
        points = now.viewport.points(now.pixel + now.sizes.handle * scatter)
        x = np.array([_x_at(state, now, point) for point in points])
        store.drag(edits.add_samples(scene, x, _class(state, start)), "spray samples")

    hint = _hint(state, "Drag to spray {} samples.", "Drag to spray samples")
    return Handle(
        Hover(hint=hint), Cursor.CrossCursor, lambda store: spray_at(store, start), spray_at
    )


def erase(
    state: State, start: Pointer, positions: Callable[[State], Floats] = lambda s: s.positions
) -> Handle:
    last = start

    def erase_to(store: Store, now: Pointer) -> None:
        """Remove what is near the path since the last event, so that a quick stroke misses none."""
        nonlocal last
        scene, stroke = store.state.scene, now.pixel - last.pixel
        offsets = now.viewport.pixels(positions(store.state)) - last.pixel
        along = np.clip(offsets @ stroke / max(float(stroke @ stroke), 1.0), 0, 1)
        near = np.hypot(*(offsets - np.outer(along, stroke)).T) <= now.sizes.handle
        last = now
        store.drag(edits.remove_samples(scene, np.flatnonzero(near)), "erase samples")

    under = start.nearest(positions(state))
    hover = Hover(under, hint="Click or drag over samples to erase them.")
    return Handle(hover, Cursor.CrossCursor, lambda store: erase_to(store, start), erase_to)


def probe(state: State, start: Pointer) -> Handle:
    def put_at(store: Store, now: Pointer) -> None:
        store.set(selected=None)
        x = _x_at(state, now, now.point)
        store.drag(edits.set_probe(state.scene, x), "move the probe")

    hint = "Point at a sample, or click anywhere, to measure its distance to the boundary."
    return Handle(Hover(hint=hint), Cursor.CrossCursor, lambda store: put_at(store, start), put_at)
