"""The grid, the ticks and the names of the axes."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.view.ranges import round_up
from hyperplane_gui.ui.core.theme import Sizes, faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.marks import Segments, stroke, text_size
from hyperplane_gui.ui.plots.engine.viewport import Margins

_LONGEST_TICK = 6
"""Ticks with more characters than this are given as offsets from a round value."""


class TickUnits(NamedTuple):
    """The ticks of an axis show the value `offset` + `scale` · coordinate."""

    offset: float = 0.0
    scale: float = 1.0

    def ticks(self, low: float, high: float, most: float) -> tuple[Floats, Floats]:
        """Round values between the coordinates `low` and `high`, and their coordinates."""
        ends = self.offset + self.scale * low, self.offset + self.scale * high
        # Zoomed in far enough, rounding leaves both ends with one value.
        values = ticks(*ends, most) if ends[0] < ends[1] else np.zeros(0)
        return values, (values - self.offset) / self.scale


AS_DRAWN = (TickUnits(), TickUnits())


def plot_margins(sizes: Sizes, footer: float, right: float = 0.0) -> Margins:
    """Room for a row above the plot, and below it for the ticks and a `footer` of this height."""
    below = sizes.row + footer
    return Margins(*map(round, (sizes.tick_labels, sizes.row, right + sizes.gap, below)))


def ticks(low: float, high: float, most: float) -> Floats:
    """Round values between `low` and `high`, no more than about `most` of them."""
    step = round_up((high - low) / max(most, 1.5))
    return np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float) * step


def axes(
    canvas: Canvas, names: tuple[str, str], units: tuple[TickUnits, TickUnits] = AS_DRAWN
) -> None:
    """The grid, the lines through 0, ticks and names. An unnamed upright axis has no ticks."""
    viewport, sizes, muted = canvas.viewport, canvas.sizes, canvas.colours.muted
    (left, top, right, bottom), box = viewport.edges, viewport.box
    most = (viewport.extent / (1.15 * sizes.tick_labels)).tolist()
    across, u = units[0].ticks(box.left, box.right, most[0])
    up, v = units[1].ticks(box.bottom, box.top, most[1]) if names[1] else (np.zeros(1),) * 2
    columns, rows = viewport.columns(u).tolist(), viewport.rows(v).tolist()
    # On the middle of a pixel a thin line is sharp.
    ends = np.array(
        [(x // 1 + 0.5, top, x // 1 + 0.5, bottom) for x in columns]
        + [(left, y // 1 + 0.5, right, y // 1 + 0.5) for y in rows]
    ).reshape(-1, 2, 2)
    zero = np.concatenate([across, up]) == 0
    canvas.add(Segments(ends[~zero], stroke(faded(muted, 0.1), sizes.hairline)))
    canvas.add(Segments(ends[zero], stroke(faded(muted, 0.45), sizes.hairline)))

    labels, name = tick_labels(across, names[0])
    for text, x in zip(labels, columns, strict=True):
        if text_size(text, sizes.small_text)[0] / 2 < viewport.size[0] - x:
            canvas.text(text, (x, bottom + sizes.row / 2), muted, (0.5, 0.5))
    ink, max_width = canvas.colours.ink, 0.6 * (right - left)
    corner = (right, bottom + 1.5 * sizes.row)
    canvas.drawing.axis_name = canvas.text(name, corner, ink, (1, 0.5), max_width=max_width)
    if names[1]:
        labels, name = tick_labels(up, names[1])
        for text, y in zip(labels, rows, strict=True):
            canvas.text(text, (left - sizes.gap / 2, y), muted, (1, 0.5))
        canvas.text(name, (left, top - sizes.row / 2 - 1), ink, max_width=0.65 * (right - left))


@lru_cache(maxsize=256)
def _in_full(value: float) -> str:
    return number(value, 13)


def tick_labels(values: Floats, name: str) -> tuple[list[str], str]:
    labels = list(map(_in_full, values.tolist()))
    if len(values) < 2 or max(map(len, labels)) <= _LONGEST_TICK:
        return labels, name
    step = float(f"{values[1] - values[0]:.0e}")
    coarse = 10.0 ** math.ceil(math.log10(10 * step))
    offset = math.floor(values[0] / coarse + 0.5) * coarse if np.abs(values).min() > coarse else 0.0
    labels = short_labels([round((value - offset) / step) * step for value in values.tolist()])
    shift = f" {'−' if offset > 0 else '+'} {number(abs(offset), 13)}" if offset else ""
    return labels, name + shift


def short_labels(values: list[float]) -> list[str]:
    """All in plain notation or all in scientific, whichever is the narrower."""
    plain, scientific = list(map(number, values)), list(map(_scientific, values))
    return min(plain, scientific, key=lambda labels: max(map(len, labels)))


def _scientific(value: float) -> str:
    mantissa, exponent = f"{value:.3e}".split("e")
    return f"{number(float(mantissa))}e{number(int(exponent))}" if value else "0"
