"""What a lecturer draws or writes on a pane."""

from dataclasses import dataclass
from typing import Literal

AnnotationKind = Literal["pen", "arrow", "label"]
Point = tuple[float, float]

LONGEST_LABEL = 200


@dataclass(frozen=True)
class Annotation:
    kind: AnnotationKind
    axes: str
    """Names the coordinates of its points. It is on show in the pane that has those."""
    points: tuple[Point, ...]
    """A stroke of the pen, an arrow's tail and tip, or the middle of a label."""
    text: str = ""
    """A label's, with `$…$` maths."""
    seen_from: Point | None = None
    """In a 3-D view, the camera's longitude and latitude. It is true only from there."""
