"""The JSON text of a scene file, written and read without stalling the window or filling memory."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.records import require
from hyperplane_gui.maths.classifier.samples import MAX_ROWS

_MAX_BYTES = 600_000_000
"""A little more than the largest samples take as blocks."""
_MAX_PLAIN_BYTES = 200_000_000
_MAX_PLAIN_VALUES = 10_000_000
"""The parser makes a Python object of each value outside the blocks, at up to 100 bytes each."""
_MAX_LISTS = MAX_ROWS + 10_000
"""Each plain row is a list. The rest of a scene has far fewer than 10,000."""
_BLOCK_START = re.compile(rb'"base64"\s*:\s*"')


def json_pieces(value: object, indent: str = "") -> Iterator[str]:
    """Indented JSON, piece by piece, that keeps each list of numbers on one line."""
    if isinstance(value, dict):
        brackets, items = "{}", ((f'"{key}": ', item) for key, item in value.items())
    elif isinstance(value, Iterator) or (
        isinstance(value, list) and any(isinstance(item, list | dict) for item in value)
    ):
        brackets, items = "[]", (("", item) for item in value)
    else:
        yield json.dumps(value, ensure_ascii=False, allow_nan=False)
        return
    yield brackets[0]
    for i, (key, item) in enumerate(items):
        yield f"{',' if i else ''}\n{indent}  {key}"
        yield from json_pieces(item, indent + "  ")
    yield f"\n{indent}{brackets[1]}"


def read_json(path: Path, progress: Progress) -> Any:
    """The file's JSON value. Each block's base64 text is a `memoryview` of the file's bytes.

    The JSON parser holds the GIL from start to end and copies each string, so it never sees them.
    """
    require(path.stat().st_size <= _MAX_BYTES, "it", "is larger than any scene")
    plain, blocks = _split(path.read_bytes(), progress)
    too_many = f"has more than {MAX_ROWS:,} rows, which is the limit"
    require(plain.count(b"[") <= _MAX_LISTS, "it", too_many)
    too_many = f"has more than {_MAX_PLAIN_VALUES:,} values in plain rows. Write them as blocks"
    require(plain.count(b",") + plain.count(b"{") <= _MAX_PLAIN_VALUES, "it", too_many)

    def with_block(value: dict[str, Any]) -> dict[str, Any]:
        key = value.get("base64")
        return value | {"base64": blocks[key]} if isinstance(key, str) and key in blocks else value

    try:
        return json.loads(plain, object_hook=with_block)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"it is damaged or is not a scene ({place}: {error.msg}).") from error
    except (ValueError, RecursionError) as error:
        raise InputError("it is damaged or is not a scene (it is not readable JSON).") from error


def _split(content: bytes, progress: Progress) -> tuple[bytes, dict[str, memoryview]]:
    """The text with a key in place of each block's base64, and the base64 by those keys."""
    whole, done, searched = memoryview(content), 0, 0
    pieces: list[bytes | memoryview] = []
    blocks: dict[str, memoryview] = {}
    while found := _BLOCK_START.search(content, searched):
        start = found.end()
        searched = end = max(content.find(b'"', start), start)
        # A block with JSON escapes in it is left to the parser.
        if content.find(b"\\", start, end) < 0:
            require(len(blocks) < MAX_ROWS, "it", f"has more than {MAX_ROWS:,} blocks")
            key = f"block {len(blocks)}"
            blocks[key] = whole[start:end]
            pieces += [whole[done:start], key.encode()]
            done = end
            progress(done / len(content))
    pieces.append(whole[done:])
    too_long = f"has more than {_MAX_PLAIN_BYTES // 10**6} MB of plain rows. Write them as blocks"
    require(sum(map(len, pieces)) <= _MAX_PLAIN_BYTES, "it", too_long)
    return b"".join(pieces), blocks
