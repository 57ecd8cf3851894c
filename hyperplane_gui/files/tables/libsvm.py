"""LIBSVM's sparse text: a label, then index:value for each feature that is not zero."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables.blocks import TextBlock
from hyperplane_gui.files.tables.cells import CellReader
from hyperplane_gui.files.tables.grid import Grid
from hyperplane_gui.files.tables.separators import has_cells
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.samples import MAX_FEATURES
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.limits import check_size

_ROW = re.compile(r"\s*[^\s,;:]+(?:\s+(?:\d+|qid):[^\s,;|:]+)+\s*(?:#.*)?")
_PAIR = re.compile(r"(\d{1,30}):(.+)")


def is_libsvm(sample: Sequence[str]) -> bool:
    rows = [line for line in sample if len(line.split()) > 1]
    return bool(rows) and 2 * sum(bool(_ROW.fullmatch(line)) for line in rows) >= len(rows)


def read_libsvm(blocks: Iterable[TextBlock]) -> Grid:
    label_reader, value_reader = CellReader(), CellReader()
    parts: list[tuple[list[int], list[float], Floats]] = []
    count = last = 0
    first = 1  # scikit-learn writes indices from 0.
    for block in blocks:
        lines, labels, rows = [], [], []
        for number, line in block.numbered():
            if has_cells(line) and (tokens := line.partition("#")[0].split()):
                features = _features(number, tokens[1:], value_reader)
                lines.append(number)
                labels.append(np.nan if features is None else label_reader[tokens[0]])
                rows.append(features or {})
        indices = {index for row in rows for index in row}
        first, last = min({first, *indices}), max({last, *indices})
        count += len(rows)
        check_size("The table", count, last + 1 - first)
        parts.append((lines, labels, _dense(rows, last + 1)))

    names = Names.plain(last + 1 - first)
    grid = Grid(
        [names.label, *names.features], [label_reader, *[value_reader] * (last + 1 - first)]
    )
    grid.label = 0
    while parts:
        lines, labels, x = parts.pop(0)
        x = np.pad(x, ((0, 0), (0, last + 1 - x.shape[1])))
        grid.add(np.column_stack([labels, x[:, first:]]), np.array(lines, dtype=np.int64))
    return grid


def _features(line: int, tokens: Sequence[str], reader: CellReader) -> dict[int, float] | None:
    """The values by index, or None for a row that is not made of pairs."""
    features = {}
    for token in tokens:
        if pair := _PAIR.fullmatch(token):
            features[int(pair[1])] = reader[pair[2]]
        elif not token.startswith("qid:"):
            return None
    if (index := max(features, default=0)) > MAX_FEATURES:
        raise InputError(
            f"Row {line:,} has the feature index {index:,}. The limit is {MAX_FEATURES:,} features."
        )
    return features


def _dense(rows: Sequence[dict[int, float]], width: int) -> Floats:
    x = np.zeros((len(rows), width))
    for i, row in enumerate(rows):
        x[i, list(row)] = list(row.values())
    return x
