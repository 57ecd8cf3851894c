"""Weka's ARFF, dense or sparse.

scipy's reader is no use here: it refuses string attributes and sparse rows, and keeps no lines.
"""

import re
from collections.abc import Iterable, Sequence

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables.blocks import TextBlock
from hyperplane_gui.files.tables.cells import CellReader, clean_text
from hyperplane_gui.files.tables.grid import Grid, Row, check_shape
from hyperplane_gui.files.tables.separators import has_cells

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.I)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[^\s,{{}}%]+")
_WEIGHT = re.compile(r",\s*\{[\d.]+\}$")


def is_arff(sample: Sequence[str]) -> bool:
    return any(_ATTRIBUTE.match(line.lstrip()) for line in sample)


def read_arff(blocks: Iterable[TextBlock]) -> Grid:
    names: list[str] = []
    omitted: list[str] = []
    grid = None
    for block in blocks:
        rows: list[Row] = []
        for number, line in block.numbered():
            line = line.strip()
            if grid is not None and has_cells(line):
                check_shape(len(rows), len(names))
                rows.append(Row(number, _texts(_WEIGHT.sub("", line), omitted)))
            elif attribute := _ATTRIBUTE.match(line):
                names.append(clean_text(attribute[1]))
                # A sparse row leaves out zeros, and a nominal attribute's first value.
                nominal = _tokens(attribute[2]) if attribute[2].startswith("{") else []
                omitted.append(nominal[0] if nominal else "0")
            elif line.lower().startswith("@data"):
                grid = Grid(names, [CellReader() for _ in names])
        if grid is not None:
            grid.add_rows(rows)
    if grid is None or not names:
        raise InputError("This ARFF file lacks its @attribute lines or its @data line.")
    return grid


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if not token.startswith("%")]


def _texts(line: str, omitted: Sequence[str]) -> list[str]:
    """One text for each attribute. All are empty where the row does not fit the attributes."""
    tokens = _tokens(line)
    unreadable = [""] * len(omitted)
    if not line.startswith("{"):
        return tokens if len(tokens) == len(omitted) else unreadable
    texts = list(omitted)
    try:
        for index, text in zip(tokens[::2], tokens[1::2], strict=True):
            texts[int(index)] = text
    except (ValueError, IndexError):
        return unreadable
    return texts
