"""Text that explains a plot: a caption above it, and notes in its corner."""

import textwrap
from collections.abc import Sequence

from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.marks import text_size


def draw_caption(canvas: Canvas, text: str) -> None:
    """A few words in the row above the plot, at the right."""
    corner = (canvas.viewport.rect.right(), canvas.sizes.row / 2 - 1)
    canvas.text(text, corner, canvas.colours.muted, (1, 0.5))


def draw_notes(canvas: Canvas, lines: Sequence[str]) -> None:
    """Sentences in the plot's top left corner."""
    sizes, rect = canvas.sizes, canvas.viewport.rect
    backing, max_width = faded(canvas.colours.card, 0.85), rect.width() - 2 * sizes.gap
    y = rect.top() + sizes.gap / 2
    for note in lines:
        for line in _wrapped(note, sizes.small_text, max_width):
            corner = (rect.left() + sizes.gap, y)
            y = canvas.text(line, corner, canvas.colours.ink, (0, 0), backing=backing).bottom()


def _wrapped(text: str, size: float, max_width: float) -> list[str]:
    width = text_size(text, size)[0]
    return (
        textwrap.wrap(text, max(8, int(0.95 * len(text) * max_width / width)))
        if width > max_width
        else [text]
    )
