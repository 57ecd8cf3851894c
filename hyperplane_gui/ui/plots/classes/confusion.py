"""The confusion table: a row for each true class, and a column for each predicted one."""

import numpy as np

from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view.classes import of_classes
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.core.theme import Sizes, mixed
from hyperplane_gui.ui.plots.classes.markers import in_cell
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.marks import Dots, Shapes, stroke, text_size
from hyperplane_gui.ui.plots.engine.sample_markers import CLASS_SYMBOLS
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, View, layer
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport

_CELL = np.array([[0.03, 0.05], [0.97, 0.05], [0.97, 0.95], [0.03, 0.95]]) * (1, -1)


def table_height(sizes: Sizes, classes: int) -> int:
    return round((classes + 1) * sizes.row) + 1


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    """The cell of true class i and predicted class j reaches right and down from (j, −i)."""
    names, sizes = state.scene.names.classes, target.theme.sizes
    classes, widest = len(names), max(text_size(name, sizes.small_text)[0] for name in names)
    # The cells come first, and the corner has its longer heading only if they leave room.
    wanted = max(widest + sizes.row + sizes.gap, (6 if classes <= 4 else 2) * sizes.row)
    left = max(min(wanted, size[0] - 1.1 * classes * sizes.row, size[0] / 2), 2 * sizes.row)
    margins = Margins(round(left), round(target.theme.sizes.row), 1, 1)
    return Viewport(Box(0.0, classes, -classes, 0.0), size, margins)


@layer(lambda s: (s.scene.names.classes,))
def headings(canvas: Canvas, names: tuple[str, ...]) -> None:
    sizes, colours, left = canvas.sizes, canvas.colours, canvas.viewport.rect.left()
    corner = "true ↓  predicted →" if left >= 6 * sizes.row else "true ↓"
    canvas.text(corner, (0, sizes.row / 2), colours.muted, max_width=left)
    for k, name in enumerate(names):
        x, y = canvas.viewport.pixels(np.array([k + 0.5, -k - 0.5])).tolist()
        places = np.array([[x, sizes.row / 2], [sizes.gap, y]])
        canvas.add(Dots(places, CLASS_SYMBOLS[k], 0.9 * sizes.sample, colours.classes[k]), True)
        canvas.text(name, (sizes.row, y), colours.ink, max_width=left - sizes.row - 2)


@layer(lambda s: (of_classes(s.scene_assessment), s.hover.cell))
def cells(canvas: Canvas, found: ClassAssessment, hovered: tuple[int, int] | None) -> None:
    """A cell takes the colour of the predicted class, as its samples' region does."""
    table, colours, viewport = found.confusion, canvas.colours, canvas.viewport
    width, (left, top, _, _) = viewport.extent / len(table), viewport.edges
    for true, predicted in np.argwhere(table).tolist():
        amount = int(table[true, predicted])
        share = 0.1 + 0.25 * amount / int(found.samples.sizes[true])
        fill = mixed(colours.card, colours.classes[predicted], share)
        canvas.add(
            Shapes(viewport.pixels(np.add(_CELL, (predicted, -true)))[None], fill, smooth=False)
        )
        text = f"{amount:,}"
        if text_size(text, canvas.sizes.small_text)[0] > width[0] and amount >= 1000:
            text = f"{amount / 1000:.0f}k"
        middle = left + (predicted + 0.5) * width[0], top + (true + 0.5) * width[1]
        canvas.text(text, middle, colours.ink, (0.5, 0.5), bold=true != predicted)
    if hovered:
        outline = viewport.pixels(np.add(_CELL, (hovered[1], -hovered[0])))[None]
        canvas.add(Shapes(outline, None, stroke(colours.focus, canvas.sizes.line)), above=True)


@layer(lambda s: (len(s.scene.names.classes),))
def grid(canvas: Canvas, classes: int) -> None:
    corners = np.argwhere(np.ones((classes, classes)))[:, None] * (1, -1) + _CELL
    pale = mixed(canvas.colours.card, canvas.colours.muted, 0.06)
    canvas.add(Shapes(canvas.viewport.pixels(corners), pale, smooth=False))


def _handle_at(state: State, pointer: Pointer) -> Handle:
    if not pointer.inside:
        return Handle()
    last = len(state.scene.names.classes) - 1
    predicted, true = (min(int(abs(value)), last) for value in pointer.point)
    return cell_handle(state, true, predicted, "Click")


def cell_handle(state: State, true: int, predicted: int, verb: str) -> Handle:
    names, found = state.scene.names.titles, of_classes(state.scene_assessment)
    rows = in_cell(found, (true, predicted))

    def select_next(store: Store) -> None:
        after = -1 if state.selected is None else state.selected
        store.set(selected=int(rows[np.searchsorted(rows, after, "right") % len(rows)]))

    hint = f"{count(len(rows), 'sample')} of {names[true]}, predicted as {names[predicted]}."
    if not len(rows):
        return Handle(Hover(hint=hint, cell=(true, predicted)))
    hover = Hover(hint=f"{hint} {verb} to select one after another.", cell=(true, predicted))
    return Handle(hover, Cursor.PointingHandCursor, click=select_next)


_TABLE = View((grid, headings, cells), _viewport, _handle_at)
_BLANK = View((grid,), _viewport, lambda state, pointer: Handle())


def confusion_view(state: State) -> View:
    """The pane can be drawn once more before a scene of two classes hides it."""
    return _TABLE if state.scene.multiclass else _BLANK
