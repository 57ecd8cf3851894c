"""The choices that make a figure, shared by the Export dialog and `hyperplane render`."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from hyperplane_gui.errors import InputError

ThirdSubject = Literal["feature", "surface", "losses", "proof"]
Plots = Literal["both", "data", "weight", "timeline", "sigmoid", "reliability", "bars"]
PaneFlag = Literal[Plots, ThirdSubject, "lift", "window"]
"""What `--pane` takes. With no window to picture, its "window" is the subject "panes"."""
Subject = Literal[PaneFlag, "panes"]
"""The subject "panes" is the main panes on show, and "window" has the controls too."""
Format = Literal["png", "svg", "pdf", "gif", "frames", "html"]
Background = Literal["light", "dark", "transparent"]
Size = tuple[int, int]

SMALLEST = (200, 150)
LONGEST_SIDE = 20_000
FRAME_COUNTS = range(2, 1000)

_FORMATS: dict[str, Format] = {f".{kind}": kind for kind in get_args(Format) if kind != "frames"}
_MOST_PIXELS = 100_000_000
_MOST_FRAME_PIXELS = 16_000_000
_LEAST_SCALE = 0.1


def format_of(path: Path) -> Format:
    """The format that a file's name asks for."""
    if (kind := _FORMATS.get(path.suffix.lower())) is None:
        raise InputError(
            f"Cannot write {path}: the name must end in .png, .svg, .pdf, .gif or .html."
        )
    return kind


@dataclass(frozen=True)
class Options:
    subject: Subject = "both"
    format: Format = "png"
    size: Size = (1400, 700)
    """The size of the layout, in pixels."""
    scale: float = 1.0
    """Magnifies the finished layout, with its lines and text."""
    background: Background = "light"
    titles: bool = True
    """Whether the plots have their titles above and their notes below."""
    legend: bool = True
    boundary: bool = True
    """Whether the panes show the classifier, with its tints, arrow, mistakes and trail."""
    equation: bool = False
    frames: int = 60
    """A run with more steps than this is thinned."""

    @property
    def animated(self) -> bool:
        return self.format in ("gif", "frames", "html")

    @property
    def shows_run(self) -> bool:
        return self.animated and self.subject != "lift"

    @property
    def needs_boundary(self) -> bool:
        """Whether the picture would mean nothing without the classifier."""
        return self.animated or self.subject not in ("both", "panes", "data", "weight", "feature")

    @property
    def vector(self) -> bool:
        return self.format in ("svg", "pdf", "html")

    @property
    def may_be_transparent(self) -> bool:
        return self.format not in ("gif", "html")

    @property
    def suffix(self) -> str:
        return ".png" if self.format == "frames" else f".{self.format}"

    @property
    def pixels(self) -> Size:
        return round(self.size[0] * self.scale), round(self.size[1] * self.scale)

    def check(self) -> None:
        """Refuse what cannot be made, before any work is done."""
        if not _LEAST_SCALE <= self.scale <= LONGEST_SIDE:
            raise InputError(
                f"The scale must be from {_LEAST_SCALE} to {LONGEST_SIDE:,}, not {self.scale:g}."
            )
        if self.size[0] < SMALLEST[0] or self.size[1] < SMALLEST[1]:
            raise InputError("The size must be at least {} × {}.".format(*SMALLEST))
        most = _MOST_FRAME_PIXELS if self.animated else _MOST_PIXELS
        largest = max(self.size, self.pixels)
        if max(largest) > LONGEST_SIDE or math.prod(largest) > most:
            raise InputError(
                f"{largest[0]:,} × {largest[1]:,} is too large. The most is "
                f"{most // 10**6} million pixels, and {LONGEST_SIDE:,} along a side."
            )
        if self.frames not in FRAME_COUNTS:
            raise InputError(
                f"The number of frames must be from {FRAME_COUNTS[0]} to {FRAME_COUNTS[-1]}."
            )
        if self.background == "transparent" and not self.may_be_transparent:
            kind = "GIF" if self.format == "gif" else "web page"
            raise InputError(f"A {kind} cannot be partly transparent, but PNG frames can.")
        if self.needs_boundary and not self.boundary:
            raise InputError("The boundary can be left out only of a still picture of the panes.")
        if self.subject == "lift" and self.format not in ("gif", "frames"):
            raise InputError("The lift is an animation, so it is written as a GIF or as frames.")
        if self.animated and self.subject == "window":
            raise InputError("A run is exported as panes or plots, not as the whole window.")


PLAYER = Options(format="html", size=(1000, 560), frames=120)
"""The defaults of a run in a web page. With its controls it fits a laptop's browser."""
