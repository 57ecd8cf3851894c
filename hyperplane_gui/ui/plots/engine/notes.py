"""Text that explains a plot: a caption above it, and notes below it."""

from collections.abc import Sequence

from hyperplane_gui.model.view.specs import ViewSpec
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.view import Layer, layer


def draw_caption(canvas: Canvas, text: str) -> None:
    """A few words in the row above the plot, at the right."""
    corner = (canvas.viewport.rect.right(), canvas.sizes.row / 2 - 1)
    canvas.text(text, corner, canvas.colours.muted, (1, 0.5))


def draw_notes(canvas: Canvas, lines: Sequence[str]) -> None:
    """Sentences for the footer, where they follow the legend and cover nothing."""
    canvas.drawing.notes += lines


def notes_layer(spec: ViewSpec) -> Layer:
    return layer(lambda s: (spec.notes(s),))(draw_notes)
