"""Every colour and size of the window and its pictures."""

from dataclasses import dataclass, fields, replace
from functools import cache

from PySide6.QtGui import QColor

from hyperplane_gui.model.state import ThemeChoice

FONT = "Inter"
_LECTURE_SCALE = 1.5
_LECTURE_MARKERS = 0.85
"""Markers grow less than type does, or a cloud of samples would hide itself."""


@dataclass(frozen=True, eq=False)
class Colours:
    window: QColor
    card: QColor
    border: QColor
    ink: QColor
    muted: QColor
    on_accent: QColor
    positive: QColor
    negative: QColor
    weights: QColor
    solutions: QColor
    focus: QColor
    shade: QColor
    """The darkest end of a map of weight space."""
    logistic: QColor
    svm: QColor
    pocket: QColor
    averaged: QColor
    batch: QColor
    gd: QColor
    sgd: QColor
    least_squares: QColor
    lda: QColor
    """With the eight above it, a learner's colour in Compare."""
    classes: tuple[QColor, ...]
    """By a class's index. The first two are `positive` and `negative`."""

    def named(self, name: str) -> QColor:
        """The colour of this field, for code that cannot import Qt and so holds only its name."""
        colour: QColor = getattr(self, name)
        return colour

    def of_class(self, y: int) -> QColor:
        return self.positive if y > 0 else self.negative


@dataclass(frozen=True)
class Sizes:
    """In pixels."""

    small_text: float = 12
    text: float = 13
    heading: float = 15
    formula: float = 16
    equation: float = 19
    title: float = 21

    hairline: float = 1
    thin: float = 1.5
    line: float = 2.4
    glow: float = 8
    sample: float = 11
    handle: float = 14
    small_marker: float = 5
    arrowhead: float = 11
    normal: float = 78
    grab: float = 10
    """How near the pointer must be to the middle of a handle or a line."""

    gap: float = 8
    radius: float = 6
    row: float = 20
    tick_labels: float = 46
    rail: float = 46
    colour_bar: float = 110
    field: float = 78
    slider: float = 120
    small_plot: float = 190
    bars: float = 96
    side_panel: float = 308
    training_bar: float = 142

    def scaled(self, factor: float) -> "Sizes":
        return replace(self, **{f.name: getattr(self, f.name) * factor for f in fields(self)})


@dataclass(frozen=True, eq=False)
class Theme:
    colours: Colours
    sizes: Sizes


def _colours(further_classes: str, **names: str) -> Colours:
    classes = names["positive"], names["negative"], *further_classes.split()
    roles = {role: QColor(name) for role, name in names.items()}
    return Colours(**roles, classes=tuple(map(QColor, classes)))


_LIGHT = _colours(
    "#46506a #cf3a96 #7a9400 #0f9bb3 #94592b #86102f #1d5c23 #8d8d8d",
    window="#f1f3f6",
    card="#ffffff",
    border="#d9dde4",
    ink="#1b1f27",
    muted="#5f6b7e",
    on_accent="#ffffff",
    positive="#05876a",
    negative="#d2432d",
    weights="#1c64e3",
    solutions="#7d3fd1",
    focus="#e59400",
    shade="#8794ab",
    logistic="#c72c8c",
    svm="#0b8299",
    pocket="#6b8400",
    averaged="#94592b",
    batch="#767676",
    gd="#86102f",
    sgd="#1d5c23",
    least_squares="#c96a06",
    lda="#4b2a86",
)
_DARK = _colours(
    "#cdd5e6 #ff85cf #b5d334 #4fd8ee #c9966b #f0477a #56b04c #8f939b",
    window="#111419",
    card="#1b1f27",
    border="#363d4a",
    ink="#e9ecf2",
    muted="#9ba6b8",
    on_accent="#0c1322",
    positive="#2fc7a0",
    negative="#ff7a63",
    weights="#62a0ff",
    solutions="#b78cff",
    focus="#ffbb33",
    shade="#66738c",
    logistic="#ff7ac8",
    svm="#45cfe6",
    pocket="#b5d334",
    averaged="#c9966b",
    batch="#8f939b",
    gd="#f0477a",
    sgd="#56b04c",
    least_squares="#f2dc7a",
    lda="#cdb8ff",
)


@cache
def theme_for(theme_choice: ThemeChoice) -> Theme:
    scale = _LECTURE_SCALE * theme_choice.zoom if theme_choice.lecture else 1
    sizes = Sizes().scaled(scale)
    if theme_choice.lecture:
        sizes = replace(sizes, sample=_LECTURE_MARKERS * sizes.sample)
    return Theme(_DARK if theme_choice.dark else _LIGHT, sizes)


def faded(colour: QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mixed(base: QColor, tint: QColor, share: float) -> QColor:
    """An opaque colour `share` of the way from `base` to `tint`."""
    return QColor.fromRgbF(
        base.redF() + share * (tint.redF() - base.redF()),
        base.greenF() + share * (tint.greenF() - base.greenF()),
        base.blueF() + share * (tint.blueF() - base.blueF()),
    )
