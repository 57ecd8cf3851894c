"""A table of someone's own steps: the weights after each update or each visit."""

import re
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats

if TYPE_CHECKING:
    from hyperplane_gui.files.tables import Column, Table

_WEIGHT = re.compile(r"(?:w|weight|theta|θ)([1-9]\d*)?")
_BIAS = re.compile(r"b|bias|intercept|(?:w|theta|θ)0")
_BESIDE = re.compile(r"update|step|iteration|iter|visit|pass|epoch|sample|score|mistakes|[tkin#]|")
"""Columns that say where a step is, and hold no weight."""
_HEADER_BYTES = 20_000


def is_steps_header(text: str) -> bool:
    """Whether the first line of `text` names weights, and nothing that could be a class."""
    names = [_plain(name) for name in re.split(r"[,;\t]", text.partition("\n")[0])]
    rest = [name for name in names if not _BESIDE.fullmatch(name)]
    weights = [name for name in rest if _WEIGHT.fullmatch(name) or _BIAS.fullmatch(name)]
    is_ours = names[:4] == ["update", "pass", "sample", "score"]
    return is_ours or (weights == rest and len(rest) > 1 and any(map(_BIAS.fullmatch, rest)))


def is_steps_file(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return is_steps_header(file.readline(_HEADER_BYTES).decode("utf-8-sig", "replace"))
    except OSError:  # Reading it as a table will say why.
        return False


def step_values(table: "Table") -> Floats:
    """A row for each step. Columns named w1, w2, … and b are found wherever they stand."""
    columns = _named_weights(table) or _other_numbers(table)
    if not columns:
        raise InputError(f"{table.title} has no columns of weights. Name them w1, w2, … and b.")
    values = np.column_stack([one.cells for one in columns])
    if _has_numbered_header(values):
        return values[1:, 1:] if np.isnan(values[0, 0]) else values[1:]
    if len(missing := np.argwhere(np.isnan(values))):
        row, column = missing[0]
        raise InputError(
            f"Line {table.lines[row]:,} of {table.title} has no number for {columns[column].name}."
        )
    return values


def _has_numbered_header(values: Floats) -> bool:
    """pandas heads bare columns 0, 1, 2, …, after an empty cell if it writes its index too."""
    has_index = bool(np.isnan(values[0, 0]))
    names = values[0, int(has_index) :].tolist()
    is_numbered = len(values) > 1 and names == list(range(len(names)))
    # Without that cell they could be a start, unless a start of zero follows.
    return is_numbered and (has_index or not values[1].any())


def _named_weights(table: "Table") -> list["Column"]:
    numbered = {
        int(found[1] or 1): column
        for column in table.columns
        if (found := _WEIGHT.fullmatch(_plain(column.name)))
    }
    biases = [column for column in table.columns if _BIAS.fullmatch(_plain(column.name))]
    # Beside a b, w0 is the first weight. Alone, it is the bias.
    biases.sort(key=lambda column: not _plain(column.name).endswith("0"))
    weights = [numbered[index] for index in sorted(numbered)]
    return [*biases[:-1], *weights, *biases[-1:]] if weights or len(biases) > 1 else []


def _other_numbers(table: "Table") -> list["Column"]:
    has_header = any(column.is_named for column in table.columns)
    return [
        column
        for column in table.columns
        if column.numbers
        and not (has_header and (not column.is_named or _BESIDE.fullmatch(_plain(column.name))))
    ]


def _plain(name: str) -> str:
    return re.sub(r"[\s_\[\]\"']", "", normalize("NFKC", name)).casefold()
