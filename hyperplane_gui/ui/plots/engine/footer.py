"""The legend and the notes, laid out under a plot once every layer has drawn.

The footer's height depends only on the pane's size, so the plot never moves when its contents
change. What does not fit is set in smaller type on more lines.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hyperplane_gui.ui.core.theme import Sizes, Theme
from hyperplane_gui.ui.plots.engine.canvas import Drawing, RenderTarget
from hyperplane_gui.ui.plots.engine.legend import LegendEntry, Swatch
from hyperplane_gui.ui.plots.engine.marks import Mark, Text, text_size
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_TYPE_SCALES = (1.0, 11 / 12, 10 / 12, 9 / 12)
"""Fonts come in whole pixels, and small text has 12."""
_LEAST_ENTRIES = 2
_NO_SWATCH = Swatch("line")
"""It draws nothing, but keeps an item with the legend."""
_LINE_HEIGHT = 1.2
"""The least distance between lines, as a multiple of the type's size."""
_NARROW, _LOW = 18, 13
"""A pane's width and height, in rows of text."""


class _Room(NamedTuple):
    """The footer's edges, and where the name of the axis starts in its first row."""

    top: float
    right: float
    bottom: float
    name_left: float


class _Item(NamedTuple):
    """A legend entry, or without a swatch, a note."""

    text: str
    swatch: Swatch | None = None


class _Placed(NamedTuple):
    item: _Item
    x: float
    y: float


def footer_height(size: tuple[int, int], sizes: Sizes) -> float:
    """Two rows, or three in a narrow pane that has the height to spare."""
    narrow, low = size[0] < _NARROW * sizes.row, size[1] < _LOW * sizes.row
    return (3 if narrow and not low else 2) * sizes.row


def footer(drawings: Sequence[Drawing], viewport: Viewport, target: RenderTarget) -> Drawing:
    entries: dict[str, LegendEntry] = {}
    for drawing in reversed(drawings) if target.legend else ():
        for entry in drawing.legend:
            entries.setdefault(entry.text, entry)
    items = [_Item(one.text, one.swatch) for one in sorted(entries.values(), key=lambda e: e.rank)]
    items += [_Item(note) for drawing in drawings for note in drawing.notes if target.notes]
    sizes, (width, height) = target.theme.sizes, viewport.size
    room = _Room(viewport.edges[3], width - sizes.gap, height, width)
    if name := next((one.axis_name for one in drawings if one.axis_name), None):
        room = room._replace(top=name.center().y() - sizes.row / 2, name_left=name.left())
    return _laid_out(tuple(items), room, target.theme)


@lru_cache(maxsize=32)
def _laid_out(items: tuple[_Item, ...], room: _Room, theme: Theme) -> Drawing:
    """The cache keeps the marks identical between frames, so that they stay in the backdrop."""
    sizes, colours = theme.sizes, theme.colours
    attempts = [(items, scale) for scale in _TYPE_SCALES]
    attempts += [(fewer, _TYPE_SCALES[-1]) for fewer in _shortened(items)]
    for shown, scale in attempts:
        most = int((room.bottom - room.top) / (_LINE_HEIGHT * scale * sizes.small_text))
        fewest = max(1, min(most, round((room.bottom - room.top) / sizes.row)))
        flows = (_flowed(shown, room, theme, scale, n) for n in range(fewest, max(most, 1) + 1))
        if (placed := next((flow for flow in flows if flow is not None), None)) is None:
            continue
        marks: list[Mark] = []
        for (text, swatch), x, y in placed:
            if swatch:
                marks += swatch.marks(np.array([x + sizes.handle / 2, y]), sizes)
                x += sizes.handle + sizes.gap / 2
            colour, size = colours.muted if swatch else colours.ink, scale * sizes.small_text
            marks.append(Text.at(text, (x, y), (0.0, 0.5), size, False, colour, None))
        return Drawing(above=marks)
    return Drawing()


def _shortened(items: tuple[_Item, ...]) -> Iterator[tuple[_Item, ...]]:
    """Ever fewer items. A note may say that the picture is not true, so the legend goes first."""
    entries = sum(item.swatch is not None for item in items)
    notes = items[entries:]
    for kept in reversed(range(min(_LEAST_ENTRIES, entries), entries)):
        yield *items[:kept], _Item(f"+{entries - kept} more", _NO_SWATCH), *notes
    for kept in reversed(range(1, len(notes) + 1)):
        yield *notes[:kept], *[_Item(f"+{len(notes) - kept} more")] * (kept < len(notes))


def _flowed(
    items: Sequence[_Item], room: _Room, theme: Theme, scale: float, lines: int
) -> list[_Placed] | None:
    """The items set like words in a paragraph, or None if they do not fit on these `lines`."""
    sizes, height = theme.sizes, room.bottom - room.top
    size = scale * sizes.small_text
    pitch = height / lines
    ends = [
        min(room.right, room.name_left - sizes.gap)
        if line * pitch < 0.8 * sizes.row
        else room.right
        for line in range(lines)
    ]
    placed: list[_Placed] = []
    line, x, waiting = 0, sizes.gap, list(items)
    while waiting:
        if line == lines:
            return None
        item = waiting.pop(0)
        y, free = room.top + (line + 0.5) * pitch, ends[line] - x
        width = text_size(item.text, size)[0] + (sizes.handle + sizes.gap / 2 if item.swatch else 0)
        # The first line is the legend's, if there is one and the notes have another.
        allowed = bool(item.swatch) or line > 0 or lines == 1 or not items[0].swatch
        if allowed and width <= free:
            placed.append(_Placed(item, x, y))
            x += width + 1.4 * sizes.gap * scale
            continue
        # A note is broken between words only if it has a line to itself, or room is short.
        if allowed and not item.swatch and (x == sizes.gap or scale == _TYPE_SCALES[-1]):
            head, rest = _broken(item.text, size, free)
            if head:
                placed.append(_Placed(_Item(head), x, y))
            item = _Item(rest)
        waiting.insert(0, item)
        line, x = line + 1, sizes.gap
    return placed


def _broken(text: str, size: float, width: float) -> tuple[str, str]:
    """As many words of `text` as fit in `width`, and the rest."""
    words, count = text.split(" "), 0
    while count < len(words) and text_size(" ".join(words[: count + 1]), size)[0] <= width:
        count += 1
    return " ".join(words[:count]), " ".join(words[count:])
