"""The samples in a scene file: plain rows where they are few, base64 blocks where they are many."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.records import read_record, require
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.samples import MAX_FEATURES, MAX_MAGNITUDE, Samples
from hyperplane_gui.model.datasets.limits import check_size

PLACE = "scene.samples"
_MOST_PLAIN_VALUES = 20_000
_BLOCK_VALUES = 100_000
"""Few enough that encoding or decoding a block holds the GIL for a few milliseconds."""


@dataclass(frozen=True)
class _Block:
    """Rows x₁, …, xₙ, y as little-endian doubles."""

    base64: str


@dataclass(frozen=True)
class _Stored:
    features: int | None = None
    rows: tuple[tuple[float, ...], ...] = ()
    blocks: tuple[_Block, ...] = ()


def stored_samples(samples: Samples, progress: Progress) -> dict[str, Any]:
    """The JSON value of `samples`. Blocks come as an iterator, encoded as they are written."""
    if samples.x.size > _MOST_PLAIN_VALUES:
        return {"features": samples.features, "blocks": _blocks(samples, progress)}
    rows = [[*x, y] for x, y in zip(samples.x.tolist(), samples.y.tolist(), strict=True)]
    return {"features": samples.features, "rows": rows}


def read_samples(value: object, progress: Progress) -> Samples:
    stored = read_record(_Stored, value, PLACE)
    features = _feature_count(stored)
    for i, row in enumerate(stored.rows):
        complaint = f"must have {features + 1} values, the features and the label, not {len(row)}"
        require(len(row) == features + 1, f"{PLACE}.rows[{i}]", complaint)

    sizes = [len(block.base64.rstrip("=")) * 3 // 4 for block in stored.blocks]
    count = len(stored.rows) + sum(sizes) // (8 * (features + 1))
    check_size(PLACE, count, features)

    x, y = np.empty((count, features)), np.empty(count, dtype=np.int8)
    done = 0
    for part in _parts(stored, features + 1):
        _check_values(part, done)
        x[done : done + len(part)], y[done : done + len(part)] = part[:, :-1], part[:, -1]
        done += len(part)
        progress(done / max(count, 1))
    return Samples(x, y)


def _blocks(samples: Samples, progress: Progress) -> Iterator[dict[str, str]]:
    step = _BLOCK_VALUES // samples.features
    for first in range(0, len(samples), step):
        progress(first / len(samples))
        rows = np.column_stack([samples.x[first : first + step], samples.y[first : first + step]])
        yield {"base64": base64.b64encode(rows.astype("<f8").tobytes()).decode()}


def _feature_count(stored: _Stored) -> int:
    features = stored.features
    if features is None:
        require(stored.rows, PLACE, "needs rows, or the number of features")
        features = len(stored.rows[0]) - 1
    complaint = f"must have 1 to {MAX_FEATURES:,} features, not {features:,}"
    require(1 <= features <= MAX_FEATURES, PLACE, complaint)
    return features


def _parts(stored: _Stored, width: int) -> Iterator[Floats]:
    """The plain rows and then each block, (k, width)."""
    yield np.array(stored.rows).reshape(-1, width)
    for i, block in enumerate(stored.blocks):
        try:
            data = base64.b64decode(block.base64, validate=True)
            rows = np.frombuffer(data, dtype="<f8").reshape(-1, width)
        except ValueError as error:
            raise InputError(f"{PLACE}.blocks[{i}] is not whole rows in base64.") from error
        yield rows


def _check_values(rows: Floats, first: int) -> None:
    usable = np.abs(rows) <= MAX_MAGNITUDE
    usable[:, -1] = np.abs(rows[:, -1]) == 1
    if usable.all():
        return
    row, column = np.argwhere(~usable)[0]
    complaint = f"feature {column + 1} must be a number within ±{MAX_MAGNITUDE:g}"
    if column == rows.shape[1] - 1:
        complaint = "the label must be 1 or -1"
    raise InputError(f"{PLACE}, sample {first + row + 1}: {complaint}, not {rows[row, column]:g}.")
