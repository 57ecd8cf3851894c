"""JSON: a list of objects, an object on each line (JSON Lines), or a list of rows."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any, TextIO

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables.cells import Cell, CellReader, clean_text
from hyperplane_gui.files.tables.grid import Grid, Row, check_shape

_BETWEEN_RECORDS = re.compile(r"(?:[\s,\[\]]|(?://|#).*\n|```\w*)*+")
"""Besides a list's punctuation, this allows comment lines and the fence of a pasted code block."""
_START = re.compile(rf'{_BETWEEN_RECORDS.pattern}\{{\s*["}}]')
_BLOCK_CHARACTERS = 1 << 17
_BLOCK_RECORDS = 500
_MAX_RECORD_CHARACTERS = 1 << 25
_EXPECTED = 'JSON needs one object for each sample, such as {"x1": 3, "x2": 4, "y": 1}.'


def is_json(start: str) -> bool:
    return bool(_START.match(start))


def read_json(stream: TextIO, before_each: Callable[[], None]) -> Grid:
    """A row's number is that of its record. A key that a record lacks is a missing value."""
    grid = Grid([], [])
    keys: dict[str, None] = {}
    records = _unwrapped(_values(stream, before_each))
    while block := [dict(_flattened(record)) for record in islice(records, _BLOCK_RECORDS)]:
        keys |= dict.fromkeys(chain.from_iterable(block))
        check_shape(0, len(keys))
        grid.names = list(map(clean_text, keys))
        grid.readers += [CellReader(None, ".") for _ in range(len(keys) - len(grid.readers))]
        numbered = enumerate(block, grid.rows + 1)
        grid.add_rows([Row(i, [record.get(key, "") for key in keys]) for i, record in numbered])
    return grid


def json_rows(stream: TextIO) -> Iterator[Row] | None:
    """The rows of a JSON list of lists, or of single values. None if the text is no such list."""
    try:
        items = json.loads(stream.read(_MAX_RECORD_CHARACTERS), parse_int=float)
    except json.JSONDecodeError:
        return None
    return (Row(i, [cell for _, cell in _flattened({"": item})]) for i, item in enumerate(items, 1))


def _values(stream: TextIO, before_each: Callable[[], None]) -> Iterator[dict[str, Any]]:
    """Decode one object at a time, so that the size limits can stop a long file early."""
    decoder = json.JSONDecoder(parse_int=float)
    text, lines = "", 1
    while more := stream.read(max(_BLOCK_CHARACTERS, len(text))):
        before_each()
        text, end = text + more, 0
        try:
            while (gap := _BETWEEN_RECORDS.match(text, end)) and (end := gap.end()) < len(text):
                value, end = decoder.raw_decode(text, end)
                if not isinstance(value, dict):
                    raise InputError(_EXPECTED)
                yield value
        except json.JSONDecodeError as error:
            # Usually the block has only ended within a record, and the next one completes it.
            cause = f"The JSON is damaged on line {lines + error.lineno - 1:,}: {error.msg}."
        text, lines = text[end:], lines + text.count("\n", 0, end)
        if len(text) > _MAX_RECORD_CHARACTERS:
            raise InputError("A JSON object is damaged, or is over 32 MB long.")
    if text:
        raise InputError(cause)


def _unwrapped(values: Iterator[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """A lone object must hold the list of records, as {"data": […]} does."""
    first = list(islice(values, 2))
    if len(first) != 1:
        return chain(first, values)
    lists = [value for value in first[0].values() if value and isinstance(value, list)]
    if len(lists) != 1 or not all(isinstance(record, dict) for record in lists[0]):
        raise InputError(_EXPECTED)
    return iter(lists[0])


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Cell]]:
    """The cells by name. The items of a list x are named x1, x2…, and those of an object x.key."""
    for key, value in record.items():
        if isinstance(value, float | str):
            yield prefix + key, value
        elif isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif isinstance(value, list):
            yield from _flattened({str(i): item for i, item in enumerate(value, 1)}, prefix + key)
        else:
            yield prefix + key, json.dumps(value)
