"""The Gram matrix, with each sample's α as a bar above its column.

Column j spans j to j + 1, and row i spans −i down to −i − 1. The bars stand above 0.
A row times the bars, signed by their classes, is that sample's score less b.
"""

from functools import cache
from itertools import pairwise
from typing import cast

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.kernel import KernelSamples
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.gram import GRAM, MOST_CELLS, MOST_NUMBERED, gram_order
from hyperplane_gui.ui.core.theme import Colours, faded, mixed
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.axes import plot_margins
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.colour_bar import Stops, draw_colour_bar, stops_of
from hyperplane_gui.ui.plots.engine.footer import footer_height
from hyperplane_gui.ui.plots.engine.marks import Anchor, Segments, Shapes, stroke, text_size
from hyperplane_gui.ui.plots.engine.notes import draw_notes
from hyperplane_gui.ui.plots.engine.sample_markers import SYMBOLS
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, View, layer, viewport_showing
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_BARS = 0.36
"""The height of the part above the matrix, as a share of the matrix's."""
_DARKEST = 0.72
_SHADES = 64
_MIDDLE: Anchor = (0.5, 0.5)


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    count, sizes = max(len(state.scene.problem), 1), target.theme.sizes
    margins = plot_margins(sizes, footer_height(size, sizes))
    if count <= MOST_NUMBERED:  # room for the scores
        margins = margins._replace(right=round(sizes.tick_labels + sizes.gap))
    box = Box(0, count, -count, _BARS * count)
    return viewport_showing(state, box, size, margins, equal=False)


def _resting(canvas: Canvas, samples: Samples) -> Samples:
    """A matrix of only some of the samples, and its order, stay until a dragged sample rests."""
    return canvas.draft_samples(samples) if len(samples) > MOST_CELLS else samples


def _order(canvas: Canvas, samples: Samples) -> Ints:
    return canvas.cache.of(gram_order)(_resting(canvas, samples))


def _cell(canvas: Canvas) -> Floats:
    """Its width and height in pixels."""
    return 1 / canvas.viewport.per_pixel


def _pixel(canvas: Canvas, across: float, up: float) -> tuple[float, float]:
    x, y = canvas.viewport.pixels(np.array([across, up])).tolist()
    return x, y


def _is_numbered(canvas: Canvas, count: int) -> bool:
    return count <= MOST_NUMBERED and _cell(canvas).min() >= 1.15 * canvas.sizes.small_text


def _fitted_texts(canvas: Canvas, values: Floats, width: float) -> list[str]:
    """`values` with as many digits as fit in `width`. Empty if even two do not."""
    for digits in (4, 3, 2):
        # Beside the others, the far tail of an RBF is 0.
        least = np.abs(values).max(initial=0.0) * 0.5 * 10.0**-digits
        texts = [
            "≈0" if 0 < abs(value) < min(least, 0.01) else number(value, digits)
            for value in values.tolist()
        ]
        if text_size(max(texts, key=len), canvas.sizes.small_text)[0] <= width:
            return texts
    return []


def _rectangles(canvas: Canvas, boxes: Floats, colour: QColor, above: bool = False) -> None:
    """`boxes` (k, 4) are in pixels: left, top, right and bottom."""
    if len(boxes):
        corners = boxes[:, [[0, 1], [2, 1], [2, 3], [0, 3]]]
        canvas.add(Shapes(corners, colour, smooth=False), above)


@cache
def _shades(colours: Colours) -> NDArray[np.uint32]:
    strengths = (0.03 + np.linspace(0, _DARKEST, _SHADES + 1)).tolist()
    return np.array([mixed(colours.card, colours.ink, one).rgba() for one in strengths], np.uint32)


@cache
def _stops(colours: Colours) -> Stops:
    return stops_of(lambda share: QColor.fromRgba(int(_shades(colours)[round(share * _SHADES)])))


def _shaded(
    samples: KernelSamples, colours: Colours
) -> tuple[Floats, float, float, NDArray[np.uint32]]:
    """The values on show, the two ends of their scale, and their colours."""
    count = len(samples)
    side = min(count, MOST_CELLS)
    rows = gram_order(samples)[((np.arange(side) + 0.5) * count / side).astype(np.intp)]
    values = samples.block(rows)
    low, high = min(float(values.min()), 0.0), float(values.max()) or 1.0
    steps = ((values - low) / (high - low) * _SHADES + 0.5).astype(np.intp)
    return values, low, high, _shades(colours).take(steps)


def _samples(state: State) -> tuple[KernelSamples] | None:
    samples = state.scene.problem
    return (samples,) if isinstance(samples, KernelSamples) and len(samples) else None


@layer(_samples)
def matrix(canvas: Canvas, samples: KernelSamples) -> None:
    colours, count = canvas.colours, len(samples)
    shown = cast(KernelSamples, _resting(canvas, samples))
    values, low, high, picture = canvas.cache.of(_shaded)(shown, colours)
    area = QRectF(QPointF(*_pixel(canvas, 0, 0)), QPointF(*_pixel(canvas, count, -count)))
    canvas.image(picture, area)
    draw_colour_bar(canvas, "K", (number(low, 3), number(high, 3)), _stops(colours))
    if _is_numbered(canvas, count):
        for k, text in enumerate(_fitted_texts(canvas, values.ravel(), _cell(canvas)[0] - 3)):
            row, column = divmod(k, count)
            ink = colours.card if values[row, column] - low > 0.62 * (high - low) else colours.ink
            canvas.text(text, _pixel(canvas, column + 0.5, -row - 0.5), ink, _MIDDLE)


@layer(_samples)
def sample_names(canvas: Canvas, samples: Samples) -> None:
    """Each row's and column's sample, or for many samples a strip in their classes' colours."""
    colours, sizes, rect = canvas.colours, canvas.sizes, canvas.viewport.rect
    left, below, count = rect.left() - sizes.gap, rect.bottom() + sizes.row / 2, len(samples)
    place = (rect.right(), below + sizes.row)
    canvas.drawing.axis_name = canvas.text("samples", place, colours.muted, (1, 0.5))
    if _is_numbered(canvas, count):
        for i, y in enumerate(samples.y.tolist()):
            name, (across, down) = str(i + 1), _pixel(canvas, i + 0.5, -i - 0.5)
            canvas.text(name, (left, down), colours.of_class(y), (1, 0.5))
            canvas.text(name, (across, below), colours.of_class(y), _MIDDLE)
        return
    y = samples.y[_order(canvas, samples)]
    edges = [0, *(np.flatnonzero(np.diff(y)) + 1).tolist(), count]
    for first, last in pairwise(edges):
        (x0, y0), (x1, y1) = _pixel(canvas, first, -first), _pixel(canvas, last, -last)
        near, far = sizes.thin, sizes.thin + sizes.small_marker
        strips = [(rect.left() - far, y0, rect.left() - near, y1)]
        strips.append((x0, rect.bottom() + near, x1, rect.bottom() + far))
        _rectangles(canvas, np.array(strips), colours.of_class(y[first]), above=True)


def _alpha(state: State) -> tuple[Samples, tuple[float, ...]] | None:
    samples = state.scene.problem
    return (samples, tuple(state.scene.alpha.tolist())) if len(samples) else None


@layer(_alpha)
def bars(canvas: Canvas, samples: Samples, values: tuple[float, ...]) -> None:
    colours, sizes, rect = canvas.colours, canvas.sizes, canvas.viewport.rect
    order = _order(canvas, samples)
    alpha, y, width = np.array(values)[order], samples.y[order], float(_cell(canvas)[0])
    base, top = _pixel(canvas, 0, 0)[1] - sizes.gap, rect.top() + sizes.row
    largest, numbered = float(np.abs(alpha).max()), _is_numbered(canvas, len(alpha))
    tips = base - np.abs(alpha) / (largest or 1.0) * (base - top)
    middles = rect.left() + (np.arange(len(alpha)) + 0.5) * width
    half = min(max(0.36 * width, 0.5), sizes.row)
    ends = np.column_stack([middles, tips, middles, np.full(len(alpha), base)]).reshape(-1, 2, 2)
    _rectangles(canvas, np.array([[rect.left(), base, rect.right(), base + 1]]), colours.border)
    for label in SYMBOLS:
        pen = stroke(colours.of_class(label), 2 * half)
        canvas.add(Segments(ends[alpha * y * label > 0], pen))
    left = rect.left() - sizes.gap
    canvas.text("α", (left, (base + top) / 2), colours.ink, (1, 0.5), sizes.text, bold=True)
    if texts := _fitted_texts(canvas, alpha, width - 3) if numbered else []:
        for text, x, tip in zip(texts, middles.tolist(), tips.tolist(), strict=True):
            canvas.text(text, (x, tip - 1), colours.ink, (0.5, 1))
    else:
        canvas.text("0", (left, base), colours.muted, (1, 0.5))
        if largest:
            canvas.text(number(largest, 3), (left, top), colours.muted, (1, 0.5))


@layer(lambda s: (s.scene_assessment,) if len(s.scene.problem) else None)
def scores(canvas: Canvas, assessment: Assessment) -> None:
    """What each row adds up to. A mistake's is in bold."""
    colours, sizes = canvas.colours, canvas.sizes
    if not _is_numbered(canvas, len(assessment.samples)):
        return
    right = canvas.viewport.size[0] - sizes.gap / 2
    canvas.text("score", (right, _pixel(canvas, 0, 0)[1] - sizes.gap), colours.muted, (1, 0.5))
    for i, text in enumerate(_fitted_texts(canvas, assessment.scores, sizes.tick_labels)):
        wrong = bool(assessment.wrong[i])
        place, ink = (right, _pixel(canvas, 0, -i - 0.5)[1]), colours.ink
        canvas.text(text, place, ink if wrong else colours.muted, (1, 0.5), bold=wrong)


@layer(lambda s: (s.scene.problem, s.highlighted))
def highlights(canvas: Canvas, samples: Samples, highlighted: tuple[int, ...]) -> None:
    """The row that gives a sample its score, and its own α."""
    rect, order = canvas.viewport.rect, _order(canvas, samples)
    spare = np.maximum(canvas.sizes.thin - _cell(canvas), 0.0) / 2
    colour = faded(canvas.colours.focus, 0.3 if len(samples) <= MOST_NUMBERED else 0.6)
    for place in (int((order == index).argmax()) for index in highlighted):
        x0, y0 = _pixel(canvas, place, -place) - spare
        x1, y1 = _pixel(canvas, place + 1, -place - 1) + spare
        row, bar = (
            (rect.left(), y0, rect.right(), y1),
            (x0, rect.top(), x1, _pixel(canvas, 0, 0)[1]),
        )
        _rectangles(canvas, np.array([row, bar]), colour)


def _handle_at(state: State, pointer: Pointer) -> Handle:
    """The matrix stands for the sample of the row, and a bar for its own."""
    samples, (across, up) = state.scene.problem, pointer.point
    if not (pointer.inside and len(samples)):
        return handles.background()
    places = np.clip([-up, across], 0, len(samples) - 1).astype(np.intp)
    row, column = state.cache.of(gram_order)(samples)[places].tolist()
    if up > 0:
        hint = f"α = {number(state.scene.alpha[column])}."
        return handles.sample_handle(state, column, hint, None)
    hint = f"K with sample {column + 1} is {number(samples.rows(np.array([row]))[0, column])}."
    return handles.sample_handle(state, row, hint, None)


@layer(lambda s: (GRAM.notes(s),))
def notes(canvas: Canvas, lines: tuple[str, ...]) -> None:
    """They quote b, so they are a layer that a bare figure leaves out."""
    draw_notes(canvas, lines)


GRAM_VIEW = View((matrix, highlights, sample_names, bars, scores, notes), _viewport, _handle_at)
