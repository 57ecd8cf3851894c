"""Five losses against z = y·s, with the samples riding on the chosen one."""

from functools import partial

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.losses import LOSSES, PlottedLoss
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.weight_space.loss_maps import LOSS_MAPS
from hyperplane_gui.model import edits
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view.losses import (
    LOSSES_PLOT,
    TITLES,
    chosen_loss,
    drawn_rows,
    loss_values,
    riders,
)
from hyperplane_gui.model.view.ranges import DEFAULT_RANGE
from hyperplane_gui.model.view.update import update_on_show
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.arrows import draw_arrow
from hyperplane_gui.ui.plots.engine.axes import axes, plot_margins
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.footer import footer_height
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.notes import notes_layer
from hyperplane_gui.ui.plots.engine.sample_markers import focus_size, sample_dots, sample_size
from hyperplane_gui.ui.plots.engine.view import (
    Handle,
    Pointer,
    View,
    layer,
    viewport_showing,
    with_third_range,
)
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_BENDS = np.union1d(np.linspace(-5, 5, 81), [-1e-300])
"""Every curve is joined up at these z, so that its corners are sharp at any range."""
_NAMED_AT: dict[PlottedLoss, tuple[tuple[float, ...], tuple[float, float]]] = {
    "zero_one": ((0.9, 0.75, 0.6), (0.0, 1.0)),
    "perceptron": ((0.6, 0.5, 0.7, 0.25), (-0.8, 0.6)),
    "hinge": ((0.18, 0.3, 0.1, 0.72), (0.8, -0.6)),
    "log": ((-0.66, -0.75, -0.85, 0.9), (0.0, -1.0)),
    "squared": ((-0.8, -0.7, -0.6, -0.9), (-1.0, 0.0)),
}
"""Where each name may go, as shares of the way to the left (or right) edge, and on which side."""


def _curve(loss: PlottedLoss, box: Box) -> Floats:
    z = np.union1d(_BENDS.clip(box.left, box.right), np.linspace(box.left, box.right, 121))
    beyond = box.grown(5)
    return np.column_stack([z, loss_values(loss, z).clip(beyond.bottom, beyond.top)])


def _placed(canvas: Canvas, assessment: Assessment, loss: PlottedLoss, rows: Ints) -> Floats:
    """Where these samples sit, but never so far off the plot that their pixels would overflow."""
    far = canvas.viewport.box.grown(1e6)
    return riders(assessment, loss, rows).clip((far.left, far.bottom), (far.right, far.top))


@layer(lambda s: ())
def wrong_side(canvas: Canvas) -> None:
    canvas.area(np.array([[-1.0], [0.0], [0.0]]), faded(canvas.colours.shade, 0.1))


@layer(lambda s: (chosen_loss(s), s.hover.handle))
def curves(canvas: Canvas, chosen: PlottedLoss, hovered: str | None) -> None:
    box, sizes, colours = canvas.viewport.box, canvas.sizes, canvas.colours
    for loss in sorted(TITLES, key=lambda loss: loss == chosen):
        colour = colours.ink if loss in (chosen, hovered) else faded(colours.muted, 0.7)
        canvas.curves(
            _curve(loss, box)[None], colour, sizes.line if loss == chosen else sizes.hairline
        )
        shares, side = _NAMED_AT[loss]
        left, right = min(-box.left, box.top), min(box.right, 1 + np.sqrt(2 * abs(box.top)))
        z = np.array([-share * (left if share > 0 else right) for share in shares])
        ink = colours.ink if loss in (chosen, hovered) else colours.muted
        places = np.column_stack([z, loss_values(loss, z)])
        canvas.label(TITLES[loss], places, ink, side, sizes.small_marker, bold=loss == chosen)


@layer(lambda s: (s.assessment, chosen_loss(s), s.scene.names))
def samples(canvas: Canvas, assessment: Assessment, loss: PlottedLoss, names: Names) -> None:
    rows = drawn_rows(len(assessment.samples))
    size, points = sample_size(canvas.sizes, len(rows)), _placed(canvas, assessment, loss, rows)
    sample_dots(canvas, points, assessment.samples.y[rows], size, names=names)
    with canvas.legend_entry("mistake"):
        canvas.rings(points[assessment.wrong[rows]], 1.95 * size, canvas.colours.ink, 0.11 * size)


def _highlighted(
    state: State,
) -> tuple[Assessment, PlottedLoss, tuple[int, ...], tuple[int, float] | None] | None:
    """The last is the sample of the update on show, with its score before it."""
    update, before = update_on_show(state), None
    if update and update.step.sample is not None and update.step.score is not None:
        before = update.step.sample, update.step.score
    rows = state.highlighted
    return (state.assessment, chosen_loss(state), rows, before) if rows else None


@layer(_highlighted)
def highlights(
    canvas: Canvas,
    assessment: Assessment,
    loss: PlottedLoss,
    indices: tuple[int, ...],
    before: tuple[int, float] | None,
) -> None:
    sizes, colours, rows, y = canvas.sizes, canvas.colours, np.array(indices), assessment.samples.y
    points, count = _placed(canvas, assessment, loss, rows), len(drawn_rows(len(y)))
    size = focus_size(sizes, count)
    if before:
        z = np.clip([y[before[0]] * before[1]], -1e9, 1e9)
        (now,) = _placed(canvas, assessment, loss, np.array([before[0]]))
        draw_arrow(
            canvas, np.append(z, loss_values(loss, z)), now, colours.focus, sizes.thin, size / 2
        )
    sample_dots(canvas, points, y[rows], sample_size(sizes, count))
    canvas.brackets(points, size, colours.focus)
    text = f"sample {indices[0] + 1:,}: loss {number(riders(assessment, loss, rows)[0, 1], 3)}"
    canvas.label(text, points[0], colours.ink, (0.6, -0.8), size / 2 + sizes.small_marker)


def _choose(loss: PlottedLoss, store: Store) -> None:
    """Weight space shows its map, and a learner that takes any loss takes this one."""
    scene, head = store.state.scene, store.state.playhead
    learnt = loss != "zero_one" and learner_of(scene.settings).descends
    if learnt and loss != scene.settings.loss:
        changed = edits.set_weights(edits.set_settings(scene, loss=loss), scene.weights)
        store.edit(edits.set_weights(changed, head.run.start) if head else changed, "set the loss")
    shading = "mistakes" if loss == "zero_one" else LOSS_MAPS[loss]
    store.show(loss=None if learnt else loss, weight_shading=shading, third_range=None)


def _handle_at(state: State, pointer: Pointer) -> Handle:
    if not pointer.inside:
        return handles.background()
    rows = drawn_rows(len(state.scene.problem))
    if (index := pointer.nearest(riders(state.assessment, chosen_loss(state), rows))) is not None:
        return handles.sample_handle(state, int(rows[index]), "click to select it.", None)
    z = pointer.point[0] + pointer.viewport.per_pixel[0] * np.linspace(-8, 8, 33)
    near = np.vstack([np.column_stack([z, loss_values(loss, z)]) for loss in TITLES])
    if (index := pointer.nearest(near, slack=-pointer.sizes.gap / 2)) is None:
        return handles.background()
    loss = list(TITLES)[index // len(z)]
    formula = "1 for a mistake, else 0" if loss == "zero_one" else LOSSES[loss].formula
    hint = f"The {TITLES[loss]} loss: {formula}. Click to put the samples on it."
    return Handle(
        Hover(handle=loss, hint=hint), Cursor.PointingHandCursor, click=partial(_choose, loss)
    )


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    sizes, box = target.theme.sizes, state.display.third_range or DEFAULT_RANGE
    margins = plot_margins(sizes, footer_height(size, sizes))
    return viewport_showing(state, box, size, margins, equal=False)


LOSSES_VIEW = View(
    (
        wrong_side,
        layer(lambda s: (LOSSES_PLOT.axis_names(s),))(axes),
        curves,
        samples,
        highlights,
        notes_layer(LOSSES_PLOT),
    ),
    _viewport,
    _handle_at,
    with_range=with_third_range,
)
