"""Handles that mean the same in every view."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights, project
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.preimage import nearest_input
from hyperplane_gui.maths.notation import rounded
from hyperplane_gui.model import edits
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view.ranges import round_up
from hyperplane_gui.model.view.specs import ReferenceClassifier
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer

Cursor = Qt.CursorShape

_BOUNDARY_FIRST_FROM = 200


def round_point(point: Floats, per_pixel: Floats) -> Floats:
    """`point` with no more decimals than a pixel needs."""
    return np.array([rounded(value, step) for value, step in zip(point, per_pixel, strict=True)])


def dragged_position(position: Floats, start: Pointer, now: Pointer) -> Floats:
    """`position` moved as far as the pointer has moved, so that a handle does not jump."""
    return round_point(position + (now.point - start.point), now.viewport.per_pixel)


def riding_sample(
    state: State, index: int, pixels: Callable[[Floats], Floats], start: Pointer
) -> Callable[[Store, Pointer], None]:
    """The drag of a sample in a picture of feature space, where it must stay on the map's surface.

    `pixels` takes points (k, n) of feature space to the picture.
    """
    scene, some = state.scene, state.scene.inputs.thinned(200).x
    step = np.where(np.ptp(some, axis=0) > 0, np.ptp(some, axis=0), 1.0) / 400
    origin = pixels(scene.problem.x[index][None])[0]

    def drag(store: Store, now: Pointer) -> None:
        x, target = store.state.scene.dataset.x[index], origin + now.pixel - start.pixel
        x = nearest_input(lambda points: pixels(scene.feature_map(points)), x, step, target)
        store.drag_sample(index, round_point(x, step / 4))

    return drag


def nudge_length(box: Box) -> Floats:
    """How far an arrow key moves something along each axis: a round amount, a few pixels long."""
    return np.array([round_up(size / 150) for size in box.size])


def nudged(point: Floats, shift: Floats) -> Floats:
    """The sum as it is by hand: 0.1 + 0.2 is 0.3."""
    return round_point(point + shift, 1e-13 * (np.abs(point) + np.abs(shift)))


def nudge_sample(store: Store, index: int, step: Floats) -> None:
    scene, plane, box = store.state.scene, store.state.plane, store.state.display.data_range
    if box:
        x = scene.drawn.x[index]
        moved = plane.moved(x, nudged(plane.locate(x), step * nudge_length(box)))
        store.edit(
            edits.move_sample(scene, index, moved),
            f"nudge sample {index + 1}",
            merge_id=f"sample_{index}",
        )


def drag_weights(store: Store, state: State, weights: Weights, label: str) -> None:
    store.drag(edits.set_weights(state.scene, weights), label)


def boundary_comes_first(state: State) -> bool:
    """Whether a sample is so often under the pointer that the boundary could not be held."""
    return len(state.scene.problem) >= _BOUNDARY_FIRST_FROM


def slide_handle(
    state: State, score_at: Callable[[Pointer], tuple[float, float]], hint: str
) -> Handle:
    """A boundary of any shape, which sets b.

    `score_at` gives the score where the boundary is dragged to, and its change over a pixel.
    """
    if not state.scene.settings.bias:
        return Handle(Hover(hint="With no bias there is no b to slide. Change w instead."))
    weights = state.scene.weights

    def drag(store: Store, now: Pointer) -> None:
        score, step = score_at(now)
        if np.isfinite(score + step):
            slid = Weights.of(weights.w, rounded(weights.b - score, step))
            drag_weights(store, state, slid, "slide the boundary")

    return Handle(Hover(handle="boundary", hint=hint), Cursor.SizeAllCursor, drag=drag)


def background(hover: Hover | None = None) -> Handle:
    return Handle(hover or Hover(), click=lambda store: store.set(selected=None))


def sample_handle(
    state: State, index: int, hint: str, drag: Callable[[Store, Pointer], None] | None
) -> Handle:
    """A sample's point or line: hovering highlights it, a press selects, a right click flips."""

    def flip(store: Store) -> None:
        store.edit(edits.flip_sample(state.scene, index), "flip the class")

    if state.tool == "pick":
        wrong = state.scene_assessment.wrong[index]
        hint = "Click to update on this mistake." if wrong else "This sample is right: no update."
        return Handle(
            Hover(index, hint=hint),
            Cursor.PointingHandCursor if wrong else Cursor.ForbiddenCursor,
            click=lambda store: store.pick_requested.emit(index),
            right_click=flip,
        )
    relabel = "gives it the next class" if state.scene.multiclass else "flips its class"
    hover = Hover(index, hint=f"Sample {index + 1}: {hint} Right-click {relabel}.")
    select = partial(_select, index)
    if drag:
        return Handle(hover, Cursor.OpenHandCursor, select, drag, right_click=flip)
    return Handle(hover, Cursor.PointingHandCursor, click=select, right_click=flip)


def _select(index: int, store: Store) -> None:
    store.set(selected=index)


def constraint_handle(
    state: State, index: int, weights_at: Callable[[Pointer], Weights | None], shape: str = "line"
) -> Handle:
    """A sample in weight space. Once selected, it can be dragged through other weights."""
    if state.scene.curved_map:
        return sample_handle(state, index, "click to select it.", None)
    if index != state.selected:
        hint = f"click to select it; then its {shape} can be dragged."
        return sample_handle(state, index, hint, None)

    def drag(store: Store, now: Pointer) -> None:
        # The line passes through the pointer when the sample is on that classifier's boundary.
        weights = weights_at(now)
        if weights and (dropped := project(state.scene.problem.x[index], weights)):
            step = 1e-4 * float(np.abs(dropped.foot).max())
            x = round_point(dropped.foot, np.full(len(dropped.foot), step))
            store.drag_sample(index, x)

    return sample_handle(state, index, f"drag its {shape} to move it in data space.", drag)


def reference_handle(state: State, other: ReferenceClassifier) -> Handle:
    """Another classifier: hovering previews it in both panes, and a click adopts it."""
    what = {"solution": "One of the solutions", "corner": f"Corner {other.name}"}
    touching = " and ".join(str(index + 1) for index in other.touches)
    hint = what.get(other.kind, other.name) + (f" touches samples {touching}" if touching else "")

    def adopt(store: Store) -> None:
        store.edit(edits.set_weights(state.scene, other.weights), "adopt a boundary")

    hover = Hover(weights=other.weights, hint=f"{hint}. Click to adopt it.")
    return Handle(hover, Cursor.PointingHandCursor, click=adopt)


def scrub(store: Store, now: Pointer) -> None:
    """The drag of the playhead, in a plot that has the updates along its horizontal axis."""
    store.update_requested.emit(round(now.point[0]))


def trail_handle(update: int) -> Handle:
    hint = f"Click to go back to update {update:,}." if update else "Click to go to the start."
    return Handle(
        Hover(hint=hint),
        Cursor.PointingHandCursor,
        click=lambda store: store.update_requested.emit(update),
    )


def previewing(state: State, weights: Weights | None) -> Handle:
    """The background of weight space. With the solutions on show, it previews each boundary."""
    if weights is None or not state.shows("solutions"):
        return background()
    return background(Hover(weights=weights, hint="Data space shows the boundary of this point."))
