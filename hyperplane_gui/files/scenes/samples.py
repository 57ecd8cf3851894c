"""The samples in a scene file: plain rows where they are few, base64 blocks where they are many."""

import base64
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.records import read_record, require
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.samples import MAX_CLASSES, ClassSamples
from hyperplane_gui.maths.classifier.samples import MAX_FEATURES, MAX_MAGNITUDE, Samples
from hyperplane_gui.model.datasets.limits import check_size

PLACE = "scene.samples"
_MOST_PLAIN_VALUES = 20_000
_BLOCK_VALUES = 100_000
"""Few enough that encoding or decoding a block holds the GIL for a few milliseconds."""


@dataclass(frozen=True)
class _Stored:
    """The lists can be long, so they are checked here and not value by value."""

    features: int | None = None
    classes: tuple[str, ...] | None = None
    """The names of three or more classes. A row's label is then its class's number, from 1."""
    rows: list[Any] = field(default_factory=list)
    blocks: list[Any] = field(default_factory=list)
    """Each is {"base64": …}, holding rows x₁, …, xₙ, y as little-endian doubles."""


def stored_samples(samples: Samples, progress: Progress) -> dict[str, Any]:
    """The JSON value of `samples`. Blocks come as an iterator, encoded as they are written."""
    head: dict[str, Any] = {"features": samples.features}
    if isinstance(samples, ClassSamples):
        head["classes"] = list(samples.classes)
        samples = Samples(samples.x, samples.labels + np.int8(1))
    if samples.x.size > _MOST_PLAIN_VALUES:
        return head | {"blocks": _blocks(samples, progress)}
    rows = [[*x, y] for x, y in zip(samples.x.tolist(), samples.y.tolist(), strict=True)]
    return head | {"rows": rows}


def read_samples(value: object, progress: Progress, place: str = PLACE) -> Samples:
    stored = read_record(_Stored, value, place)
    features = _feature_count(stored, place)
    if (classes := stored.classes) is not None:
        fits = 3 <= len(set(classes)) == len(classes) <= MAX_CLASSES and all(classes)
        require(fits, f"{place}.classes", f"must be 3 to {MAX_CLASSES} different names")
    blocks = [_base64_of(block, i, place) for i, block in enumerate(stored.blocks)]
    size = sum((len(block) - bytes(block[-2:]).count(b"=")) * 3 // 4 for block in blocks)
    count = len(stored.rows) + size // (8 * (features + 1))
    check_size(place, count, features)
    x, y = np.empty((count, features)), np.empty(count, dtype=np.int8)
    done = 0
    for part in _parts(stored.rows, blocks, features + 1, place):
        _check_values(part, done, place, len(classes or ()))
        x[done : done + len(part)], y[done : done + len(part)] = part[:, :-1], part[:, -1]
        done += len(part)
        progress(done / max(count, 1))
    return ClassSamples.labelled(x, y - 1, classes) if classes else Samples(x, y)


def _blocks(samples: Samples, progress: Progress) -> Iterator[dict[str, str]]:
    step = _BLOCK_VALUES // samples.features
    for first in range(0, len(samples), step):
        progress(first / len(samples))
        rows = np.column_stack([samples.x[first : first + step], samples.y[first : first + step]])
        yield {"base64": base64.b64encode(rows.astype("<f8").tobytes()).decode()}


def _feature_count(stored: _Stored, place: str) -> int:
    features = stored.features
    if features is None:
        require(stored.rows, place, "needs rows, or the number of features")
        features = len(_checked_row(stored.rows[0], 0, place)) - 1
    complaint = f"must have 1 to {MAX_FEATURES:,} features, not {features:,}"
    require(1 <= features <= MAX_FEATURES, place, complaint)
    return features


def _checked_row(row: object, index: int, place: str) -> tuple[float, ...]:
    return read_record(tuple[float, ...], row, f"{place}.rows[{index}]")


def _base64_of(block: object, index: int, place: str) -> bytes | memoryview:
    match block:
        case {"base64": str() | memoryview() as text, **rest} if not rest:
            return text.encode(errors="replace") if isinstance(text, str) else text
    raise InputError(f"{place}.blocks[{index}] must have the one key base64, with text.")


def _parts(
    rows: list[Any], blocks: list[bytes | memoryview], width: int, place: str
) -> Iterator[Floats]:
    """The plain rows and then the blocks, some at a time, (k, width)."""
    step = _BLOCK_VALUES // width
    for first in range(0, len(rows), step):
        yield _plain_rows(rows[first : first + step], first, width, place)
    # Three rows are a whole number of base64's groups of four characters.
    length = 32 * width * (step // 3)
    for i, block in enumerate(blocks):
        for first in range(0, len(block), length):
            try:
                data = base64.b64decode(block[first : first + length], validate=True)
                yield np.frombuffer(data, dtype="<f8").reshape(-1, width)
            except ValueError as error:
                raise InputError(f"{place}.blocks[{i}] is not whole rows in base64.") from error


def _plain_rows(rows: list[Any], first: int, width: int, place: str) -> Floats:
    with suppress(TypeError, ValueError, OverflowError):
        if set(map(type, chain.from_iterable(rows))) <= {int, float}:
            return np.array(rows, dtype=np.float64).reshape(len(rows), width)
    # Some row is wrong. Reading them one by one finds it, and says what is wrong with it.
    index, row = next(
        (i, row) for i, row in enumerate(rows, first) if len(_checked_row(row, i, place)) != width
    )
    complaint = f"must have {width} values, the features and the label, not {len(row)}"
    raise InputError(f"{place}.rows[{index}] {complaint}.")


def _check_values(rows: Floats, first: int, place: str, classes: int) -> None:
    usable = np.abs(rows) <= MAX_MAGNITUDE
    usable[:, -1] = np.isin(rows[:, -1], range(1, classes + 1) if classes else (1, -1))
    if usable.all():
        return
    row, column = np.argwhere(~usable)[0]
    complaint = f"feature {column + 1} must be a number within ±{MAX_MAGNITUDE:g}"
    if column == rows.shape[1] - 1:
        complaint = "the label must be " + (f"from 1 to {classes}" if classes else "1 or -1")
    raise InputError(f"{place}, sample {first + row + 1}: {complaint}, not {rows[row, column]:g}.")
