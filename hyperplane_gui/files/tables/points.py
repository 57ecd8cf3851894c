"""Samples as an exercise prints them: a point in brackets, (3, 4), and its class beside it."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile

from hyperplane_gui.files.tables.blocks import TextBlock
from hyperplane_gui.files.tables.cells import CellReader, is_number
from hyperplane_gui.files.tables.grid import Grid, Row
from hyperplane_gui.files.tables.separators import has_cells
from hyperplane_gui.model.dataset import Names

_NUMBER = r"\s*[+−–-]?(?:\d++\.?\d*|\.\d+)(?:[eE][+-]?\d+|/\d+)?\s*"
_POINT = re.compile(rf"[(\[]({_NUMBER}(?:,{_NUMBER})+)[)\]]")
_WORD = re.compile(r'[^\s()\[\],;:|"]+')


def is_points(sample: Sequence[str]) -> bool:
    """Whether every row holds a point. Otherwise (3,4) is an accountant's −3.4."""
    rows = list(dropwhile(_is_heading, sample))
    return bool(rows) and all(map(_texts, rows))


def read_points(sample: Sequence[str], blocks: Iterable[TextBlock]) -> Grid:
    """A header is passed over, since it has one name for all of a point's numbers."""
    width = len(_texts(sample[-1]))
    names = Names.plain(width - 1)
    grid = Grid([*names.features, names.label], [CellReader() for _ in range(width)])
    grid.label = width - 1
    for block in blocks:
        rows = [
            Row(number, texts if len(texts := _texts(line)) == width else [""] * width)
            for number, line in block.numbered()
            if has_cells(line) and not _is_heading(line)
        ]
        grid.add_rows(rows)
    return grid


def _is_heading(line: str) -> bool:
    return not any(map(is_number, _WORD.findall(line)))


def _texts(line: str) -> list[str]:
    """The point's numbers and then its class. Empty if the line holds anything else."""
    points, words = _POINT.findall(line), _WORD.findall(_POINT.sub(" ", line))
    return [*points[0].split(","), *words] if len(points) == len(words) == 1 else []
