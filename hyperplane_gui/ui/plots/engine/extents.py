"""Where on the picture a mark lies."""

from collections.abc import Iterator

from hyperplane_gui.ui.plots.engine.marks import Curves, Dots, Mark, Segments, Shapes

Edges = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""


def reaches(mark: Mark, edges: Edges) -> bool:
    """Whether the box round any one part of `mark` meets the box with these `edges`."""
    left, top, right, bottom = edges
    for x0, y0, x1, y1 in _boxes(mark):
        if x0 <= right and x1 >= left and y0 <= bottom and y1 >= top:
            return True
    return False


def _boxes(mark: Mark) -> Iterator[Edges]:
    """One at a time, since the first part of a mark usually settles the matter."""
    match mark:
        case Segments(ends=parts) | Curves(points=parts) | Shapes(outlines=parts):
            for part in parts:
                xs, ys = part.T.tolist()
                yield min(xs), min(ys), max(xs), max(ys)
        case Dots(centres=centres, size=size):
            for centre in centres:
                x, y = centre.tolist()
                yield x - size / 2, y - size / 2, x + size / 2, y + size / 2
        case _:
            rect = mark.rect
            yield rect.left(), rect.top(), rect.right(), rect.bottom()
