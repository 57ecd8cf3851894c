"""Weight space with a point for each class, and the samples' lines for the chosen one."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classes.slices import ClassSlice
from hyperplane_gui.maths.classes.weights import rows_of
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.lines import chords
from hyperplane_gui.maths.weight_space.loss_maps import Measure, loss_map
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.classes import (
    ClassUpdate,
    chosen_slice,
    class_points,
    class_update,
    of_classes,
)
from hyperplane_gui.model.view.specs import Axes
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.core.theme import faded, mixed
from hyperplane_gui.ui.plots.classes.gestures import class_handle, drag_class, nearest_class
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.arrows import draw_arrow
from hyperplane_gui.ui.plots.engine.canvas import QUARTER_TURN, Canvas
from hyperplane_gui.ui.plots.engine.legend import Swatch
from hyperplane_gui.ui.plots.engine.marks import Segments, stroke
from hyperplane_gui.ui.plots.engine.sample_markers import CLASS_SYMBOLS
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.weights import constraint_style
from hyperplane_gui.ui.plots.weights.constraint_style import LineGroup
from hyperplane_gui.ui.plots.weights.heat_map import map_grid
from hyperplane_gui.ui.plots.weights.slice import sample_lines
from hyperplane_gui.ui.plots.weights.slice.points import marker_position
from hyperplane_gui.ui.plots.weights.slice.rail import rail_handle
from hyperplane_gui.ui.plots.weights.slice.shading import draw_map

_TRAIL = 40


def _shaded(state: State) -> tuple[ClassSlice, Measure, bool] | None:
    """The other maps are of one boundary, so the mistakes stand in for them."""
    wanted = state.display.weight_shading
    measure: Measure = "log_loss" if wanted == "log_loss" else "mistakes"
    return None if wanted == "none" else (chosen_slice(state), measure, bool(state.scene.held_out))


@layer(_shaded)
def shading(canvas: Canvas, found: ClassSlice, measure: Measure, holds_out: bool) -> None:
    """A measure of the whole classifier, with the chosen class at each point."""
    counted = measure == "mistakes"
    slice_, fixed = (found.binary, found.lost) if counted else found.log_loss
    if not (count := len(slice_.samples)):
        return
    canvas.drawing.is_draft = canvas.draft
    shape, affordable = map_grid(canvas, measure, count)
    slice_ = replace(slice_, samples=slice_.samples.thinned(affordable))
    values = loss_map(slice_, measure, canvas.viewport.box, shape, canvas.progress)
    values = values * (count / len(slice_.samples) if counted else 1.0) + fixed
    draw_map(canvas, measure, values, len(found.samples), holds_out)


@layer(lambda s: (chosen_slice(s), sample_lines.is_region_labelled(s)))
def region(canvas: Canvas, found: ClassSlice, labelled: bool) -> None:
    """Purple only if it holds solutions: with mistakes among the other classes it holds none."""
    visible, purple = found.binary.region.within(canvas.viewport.box), canvas.colours.solutions
    if not (len(visible) and len(found.rows)):
        return
    if found.lost:
        with canvas.legend_entry("all others right"):
            canvas.segments(visible.real_sides, purple, canvas.sizes.line, dashed=True)
    else:
        sample_lines.fill_region(canvas, visible)
        sample_lines.outline_region(canvas, visible, labelled)


def _draw(canvas: Canvas, found: ClassSlice, group: LineGroup) -> None:
    """`group.rows` are places in the slice."""
    ends, visible = chords(found.lines(group.rows), canvas.viewport.box)
    ends, labels = (
        canvas.viewport.pixels(ends),
        found.samples.labels[found.rows[group.rows[visible]]],
    )
    for k in np.unique(labels).tolist():
        mine, colour = ends[labels == k], faded(canvas.colours.classes[k], group.opacity)
        canvas.add(Segments(mine, stroke(colour, group.width)))
        if group.side_marker:
            bases, sides = sample_lines.side_marker_places(mine)
            constraint_style.draw_side_markers(canvas, bases, sides, group.side_marker, colour)


@layer(lambda s: (chosen_slice(s),))
def lines(canvas: Canvas, found: ClassSlice) -> None:
    grey = Swatch("line", None, canvas.colours.muted.rgba(), canvas.sizes.hairline)
    with canvas.legend_entry("a sample", grey, rank=0):
        for group in constraint_style.base_groups(canvas.sizes, found.binary, False):
            _draw(canvas, found, group)
    constraint_style.note_thinning(canvas, found.binary, "line")


def _few_mistakes(found: ClassSlice, assessment: ClassAssessment) -> Ints:
    few = assessment.mistakes - found.lost <= constraint_style.MOST_THICK
    return found.places(np.flatnonzero(assessment.wrong)) if few else np.zeros(0, dtype=np.intp)


@layer(lambda s: (chosen_slice(s), of_classes(s.assessment)))
def violated_lines(canvas: Canvas, found: ClassSlice, assessment: ClassAssessment) -> None:
    sizes, places = canvas.sizes, _few_mistakes(found, assessment)
    with constraint_style.mistakes_entry(canvas):
        _draw(canvas, found, LineGroup(places, 0.9, sizes.thin * 1.2, sizes.small_marker * 1.3))


@layer(lambda s: (chosen_slice(s), s.highlighted) if s.highlighted else None)
def highlighted_lines(canvas: Canvas, found: ClassSlice, rows: tuple[int, ...]) -> None:
    if len(places := found.places(np.array(rows))):
        canvas.lines(found.lines(places), *constraint_style.focus_glow(canvas))
        _draw(canvas, found, constraint_style.highlighted(canvas.sizes, tuple(places)))


def _trails(state: State) -> tuple[Playhead, Axes, int, ClassUpdate | None] | None:
    head, classes = state.playhead, len(state.scene.names.classes)
    if head is None or not head.update:
        return None
    return head, state.display.slice_axes, classes, class_update(state)


@layer(_trails)
def trails(
    canvas: Canvas, head: Playhead, axes: Axes, classes: int, update: ClassUpdate | None
) -> None:
    """Each class's latest moves, and the pull and the push of the update on show."""
    sizes, colours, path = canvas.sizes, canvas.colours, head.trail[1][-_TRAIL:]
    points = path.reshape(len(path), classes, -1)[..., list(axes)]
    blue = faded(colours.weights, 0.45)
    with canvas.legend_entry("trail (projected)"):
        moves = np.stack([points[:-1], points[1:]], axis=2).reshape(-1, 2, 2)
        canvas.segments(moves[(moves[:, 0] != moves[:, 1]).any(axis=1)], blue, sizes.thin)
    if update is None:
        return
    run, step = update
    for k, name in update.moves.items():
        tail, tip = (run.rows(weights)[k, list(axes)] for weights in (step.before, step.after))
        draw_arrow(canvas, tail, tip, colours.focus, sizes.line, short=0.6 * sizes.handle)
        if name and (tail != tip).any():
            beside = canvas.viewport.heading(tip - tail) @ QUARTER_TURN
            canvas.label(name, (tail + tip) / 2, colours.ink, beside, sizes.grab)


def _placed(viewport: Viewport, points: Floats, inset: float) -> Floats:
    return np.array([marker_position(viewport, point, inset).point for point in points])


def _points(state: State) -> tuple[Weights, Axes, tuple[str, ...], int, str | None]:
    scene, axes = state.scene, state.display.slice_axes
    return state.all_weights, axes, scene.names.titles, scene.classifier.chosen, state.hover.handle


@layer(_points)
def points(
    canvas: Canvas,
    weights: Weights,
    axes: Axes,
    names: tuple[str, ...],
    chosen: int,
    hovered: str | None,
) -> None:
    """Each class's marker on a disc with a blue rim, which is bolder for the chosen class."""
    sizes, colours, blue = canvas.sizes, canvas.colours, canvas.colours.weights
    true = rows_of(weights, len(names))[:, list(axes)]
    placed = _placed(canvas.viewport, true, sizes.row)
    canvas.keep_clear(canvas.viewport.pixels(placed), 1.5 * sizes.handle)
    for k in np.roll(np.arange(len(names)), -1 - chosen).tolist():
        point, colour = placed[k : k + 1], colours.classes[k]
        if k == chosen or hovered == f"class {k}":
            canvas.dots(point, 2.3 * sizes.handle, faded(blue, 0.22))
        rim = stroke(blue, sizes.line if k == chosen else sizes.hairline)
        canvas.dots(point, 1.45 * sizes.handle, mixed(colours.card, blue, 0.08), rim)
        canvas.dots(point, sizes.sample, colour, symbol=CLASS_SYMBOLS[k])
        text = f"w {names[k]}" + ("" if (placed[k] == true[k]).all() else ", out of view")
        canvas.label(text, point, colour, (0.7, -0.7), 1.1 * sizes.handle, bold=k == chosen)


def handle_at(state: State, start: Pointer) -> Handle:
    if not start.inside:
        return rail_handle(state, start) or handles.background()
    placed = _placed(start.viewport, class_points(state), start.sizes.row)
    if (k := nearest_class(state, start, placed)) is not None:
        return _point(state, start, k, placed[k])
    found = chosen_slice(state)
    mistakes = _few_mistakes(found, of_classes(state.assessment))
    places = np.union1d(constraint_style.drawn_rows(found.binary), mistakes)
    if (index := start.nearest_line(found.lines(places))) is not None:
        row = int(found.rows[places[index]])
        return handles.sample_handle(state, row, "click to select it.", None)
    return handles.background()


def _point(state: State, start: Pointer, k: int, position: Floats) -> Handle:
    def drag(store: Store, now: Pointer) -> None:
        moved = zip(
            state.display.slice_axes, handles.dragged_position(position, start, now), strict=True
        )
        weights = state.scene.classifier.class_weights[k].replaced(dict(moved))
        drag_class(store, state, k, weights, "move the weights")

    return replace(class_handle(state, k, "click to see its lines, or drag it."), drag=drag)
