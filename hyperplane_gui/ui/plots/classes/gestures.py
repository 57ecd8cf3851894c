"""What the mouse does among several classes in data space."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.notation import rounded
from hyperplane_gui.model import edits
from hyperplane_gui.model.classes import choose_class
from hyperplane_gui.model.state import HeldArrow, Hover, State
from hyperplane_gui.model.view.classes import class_rows, exact_fields
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.plots.classes.arrows import Arrows
from hyperplane_gui.ui.plots.data.gestures import TOOLS, sample_at, sample_handle_at
from hyperplane_gui.ui.plots.data.held_out import held_out_handle
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer
from hyperplane_gui.ui.plots.engine.viewport import Viewport


def handle_at(state: State, pointer: Pointer) -> Handle:
    if not pointer.inside:
        return handles.background()
    if state.tool in TOOLS:
        return sample_handle_at(state, pointer)
    sample = sample_at(state, pointer)
    if sample and (state.tool == "pick" or sample.hover.sample == state.selected):
        return sample
    border, crowded = _border(state, pointer), handles.boundary_comes_first(state)
    found = _tip(state, pointer) or (border if crowded else None) or sample or border
    return found or held_out_handle(state, pointer) or handles.background()


def class_handle(state: State, k: int, hint: str) -> Handle:
    """A class's point or arrow. Taking hold of it chooses that class."""
    hover = Hover(handle=f"class {k}", hint=f"{state.scene.names.titles[k]}: {hint}")
    return Handle(hover, Cursor.OpenHandCursor, lambda store: store.choose_class(k))


def drag_class(store: Store, state: State, k: int, weights: Weights, label: str) -> None:
    store.drag(edits.set_weights(choose_class(state.scene, k), weights), label)


def nudge(store: Store, state: State, viewport: Viewport, step: Floats) -> None:
    """Move the tip of the chosen class's arrow."""
    layout, scene = Arrows.of(state), state.scene
    if layout is None or (frame := layout.frame(viewport, store.theme.sizes)) is None:
        return
    (tail, scale), old, plane = frame, scene.weights, layout.plane
    shift = step * handles.nudge_length(viewport.box) / scale @ plane.basis
    weights = Weights.of(old.w + shift, old.b - float(shift @ plane.lift(tail)))
    store.edit(edits.set_weights(scene, weights), "nudge the weights", merge_id="weights")


def nearest_class(state: State, pointer: Pointer, points: Floats) -> int | None:
    """Of classes at one place, the chosen one is on top."""
    order = np.roll(np.arange(len(points)), -1 - state.scene.classifier.chosen)
    found = pointer.nearest(points[order], slack=pointer.sizes.gap / 4)
    return None if found is None else int(order[found])


def _tip(state: State, start: Pointer) -> Handle | None:
    """It sets w, and b keeps the class's score at the tail as it was."""
    layout, plane = Arrows.of(state), state.plane
    if layout is None or (frame := layout.frame(start.viewport, start.sizes)) is None:
        return None
    (tail, scale), vectors = frame, layout.vectors(state.scene.all_weights)
    if (k := nearest_class(state, start, tail + scale * vectors)) is None:
        return None
    old = state.scene.classifier.class_weights[k]
    handle, resolution = class_handle(state, k, "drag to set its w."), start.viewport.per_pixel

    def press(store: Store) -> None:
        store.choose_class(k)
        store.set(hover=handle.hover._replace(held_arrow=HeldArrow(tuple(tail.tolist()), scale)))

    def drag(store: Store, now: Pointer) -> None:
        moved = vectors[k] + (now.point - start.point) / scale
        w = old.w - vectors[k] @ plane.basis
        w += handles.round_point(moved, resolution / scale) @ plane.basis
        shift = rounded(float((old.w - w) @ plane.lift(tail)), resolution[0] * (old.norm or 1) / 10)
        drag_class(store, state, k, Weights.of(w, old.b + shift), "set w")

    return replace(handle, press=press, drag=drag)


def _border(state: State, start: Pointer) -> Handle | None:
    """The border between the two best classes at the pointer. It sets the b of one of them."""
    fields = exact_fields(state)
    if fields is None or not state.scene.settings.bias:
        return None
    with np.errstate(all="ignore"):
        lines = state.plane.tangents(class_rows(state).T, start.point, start.viewport.per_pixel)
    if not np.isfinite(lines).all():
        return None
    k, other = np.argsort(-(start.point @ lines[:2] + lines[2]), kind="stable")[:2].tolist()
    lead = lines[:, k] - lines[:, other]
    if start.nearest_line(lead[:, None]) is None:
        return None
    k, other = (other, k) if other == state.scene.classifier.chosen else (k, other)
    old, step = state.class_weights[k], float(np.hypot(*(lead[:2] * start.viewport.per_pixel)))

    def drag(store: Store, now: Pointer) -> None:
        points = np.array([start.point, now.point])
        before, after = (fields[k].at(points) - fields[other].at(points)).tolist()
        if np.isfinite(after):
            weights = Weights.of(old.w, rounded(old.b + before - after, step))
            drag_class(store, state, k, weights, "slide a border")

    hint = f"Drag to slide the border: the b of {state.scene.names.titles[k]} changes."
    return Handle(Hover(handle="boundary", hint=hint), Cursor.SizeAllCursor, drag=drag)
