"""Lays out a figure: plots under their titles, then the equation and the caption."""

import math

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.equations import all_terms
from hyperplane_gui.model.text.training_bar import caption_of, progress_of
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.core.theme import Theme, theme_for
from hyperplane_gui.ui.export.bare import bare_state, bare_view
from hyperplane_gui.ui.export.picture import Picture, Plot
from hyperplane_gui.ui.export.subjects import Subplot, subplots
from hyperplane_gui.ui.export.translucent import without_white
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.marks import text_size
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport

_CAPTION_ROWS = 3
_TYPICAL_TERM = " + 0.0012345 x₁₀"
_LEAST_TERMS = 3
_PRINT_RATIO = 3.0
"""Heat maps in SVG and PDF have about 300 dots an inch, where the pixels below allow."""
_MOST_MAP_PIXELS = 12_000_000
_MOST_EMBEDDED_PIXELS = 2_500_000
"""Qt holds the GIL while it compresses a map into SVG or PDF."""


def figure(state: State, options: Options, progress: Progress) -> Picture:
    theme = theme_of(state, options)
    target, sizes = target_for(theme, options), theme.sizes
    page = Canvas(state, Viewport(Box(0, 1, 0, 1), options.size, Margins(0, 0, 0, 0)), target)
    gap, line = round(sizes.gap), round(sizes.row + sizes.gap / 2)
    room = QRect(0, 0, *options.size).adjusted(gap, gap, -gap, -gap)

    def take_rows(rows: int) -> QRect:
        room.setHeight(room.height() - rows * line - gap)
        return QRect(room.left() + gap, room.bottom() + gap, room.width() - 2 * gap, line)

    if options.shows_run:
        rows = _caption_rows(state)
        _caption(page, state, take_rows(rows), rows)
    if options.equation:
        rows = _equation_rows(state, room, line, sizes.small_text)
        _equation(page, state, take_rows(rows), rows)

    plots = []
    shown = state if options.boundary else bare_state(state)
    if options.subject == "feature" and not shown.display.third_view:
        raise InputError(
            "This view of feature space is drawn from the boundary, and cannot leave it out."
        )
    parts, above = subplots(options.subject, shown), line if options.titles else 0
    for subplot, cell in zip(parts, _cells(room, len(parts), gap), strict=True):
        if options.titles:
            row = QRect(cell.x() + gap, cell.y(), cell.width() - 2 * gap, line)
            _title(page, subplot, shown, row)
        view = subplot.view(shown) if options.boundary else bare_view(subplot.view(shown))
        size = (cell.width(), cell.height() - above)
        viewport, drawings = view.drawings(shown, size, target, progress)
        if options.background == "transparent":
            drawings = [without_white(one, options.format == "pdf") for one in drawings]
        plots.append(Plot(cell.topLeft() + QPoint(0, above), viewport, drawings))
    background = None if options.background == "transparent" else theme.colours.card
    return Picture(
        options.size, background, (*plots, Plot(QPoint(), page.viewport, [page.drawing]))
    )


def theme_of(state: State, options: Options) -> Theme:
    return theme_for(state.theme_choice._replace(dark=options.background == "dark", zoom=1.0))


def target_for(theme: Theme, options: Options) -> RenderTarget:
    ratio, most = options.scale, _MOST_MAP_PIXELS
    if options.vector and not options.animated:
        ratio, most = _PRINT_RATIO * ratio, _MOST_EMBEDDED_PIXELS
    affordable = math.sqrt(most / math.prod(options.size))
    return RenderTarget(theme, min(ratio, affordable), legend=options.legend, notes=options.titles)


def _cells(room: QRect, count: int, gap: int) -> list[QRect]:
    """Equal shares of `room`: side by side, or one above another if it is tall."""
    x, y, width, height = room.x(), room.y(), room.width(), room.height()
    if width >= height:
        width = (width + gap) // count - gap
        return [QRect(x + i * (width + gap), y, width, height) for i in range(count)]
    height = (height + gap) // count - gap
    return [QRect(x, y + i * (height + gap), width, height) for i in range(count)]


def _title(page: Canvas, subplot: Subplot, state: State, row: QRect) -> None:
    colours, sizes = page.colours, page.sizes
    rest = _write(page, subplot.title, row, colours.ink, sizes.heading, bold=True)
    _write(page, subplot.caption(state), rest, colours.muted, sizes.small_text)


def _equation_rows(state: State, room: QRect, line: int, size: float) -> int:
    """How many rows the equation gets. The weights play no part, so no frame differs in that."""
    per_row = max(_LEAST_TERMS, room.width() // text_size(_TYPICAL_TERM, size, True)[0])
    rows = 1 if state.scene.kernel_map else math.ceil((state.scene.features + 1) / per_row)
    if rows > 1 and rows * line > room.height() / 2:
        raise InputError(
            f"The equation of {state.scene.features:,} features does not fit. "
            "Make the picture larger, or leave the equation out."
        )
    return rows


def _equation(page: Canvas, state: State, row: QRect, rows: int) -> None:
    """The whole equation, in type as small as it takes: cut short, it would be another one."""
    *terms, end = all_terms(state)
    step = math.ceil(len(terms) / rows)
    lines = [" ".join(terms[first : first + step]) for first in range(0, len(terms), step)]
    lines[-1] += f" {end}"
    size = page.sizes.formula
    while size > 1 and max(text_size(text, size, True)[0] for text in lines) > row.width():
        size -= 1
    for number, text in enumerate(lines):
        place = (row.x() + row.width() / 2, row.y() + (number + 0.5) * row.height())
        page.text(text, place, page.colours.weights, (0.5, 0.5), size, bold=True)


def _caption_rows(state: State) -> int:
    """Every frame has a row for a score of 0 that the run passes over, and for held-out samples."""
    head = state.playhead
    has_tie = bool(head and head.run.first_passed_tie(0, head.run.visits))
    return _CAPTION_ROWS + has_tie + bool(state.held_out)


def _caption(page: Canvas, state: State, row: QRect, rows: int) -> None:
    """The training bar's text, in rows of a fixed height so that nothing jumps between frames."""
    colours, sizes, caption = page.colours, page.sizes, caption_of(state)
    rest = _write(page, caption.headline, row, colours.ink, sizes.heading, bold=True)
    progress = progress_of(state)
    if text_size(progress, sizes.small_text, False)[0] <= rest.width():
        _write(page, progress, rest, colours.muted, sizes.small_text, along=1.0)
    for number, text in enumerate((*caption.lines, caption.aside)[: rows - 1], 1):
        _write(page, text, row.translated(0, number * row.height()), colours.ink, sizes.heading)


def _write(
    page: Canvas,
    text: str,
    row: QRect,
    colour: QColor,
    size: float,
    bold: bool = False,
    along: float = 0.0,
) -> QRect:
    """Text `along` the row, made smaller and then cut short to fit. Returns the room left."""
    if not text or row.width() <= 0:
        return row
    fitting = math.floor(size * row.width() / text_size(text, size, bold)[0])
    size = max(min(size, fitting), page.sizes.small_text * 0.85)
    place = (row.x() + along * row.width(), row.y() + row.height() / 2)
    written = page.text(text, place, colour, (along, 0.5), size, bold, max_width=row.width())
    used = round(written.width() + 1.5 * page.sizes.gap)
    return row.adjusted(0, 0, -used, 0) if along else row.adjusted(used, 0, 0, 0)
