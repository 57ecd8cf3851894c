"""Scene files: a whole document as versioned JSON. The format is described in docs/scenes.md."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.files.atomic import replacing_text
from hyperplane_gui.files.records import plain, read_record, require
from hyperplane_gui.files.scenes.checks import checks_for
from hyperplane_gui.files.scenes.samples import PLACE, read_samples, stored_samples
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.document import Document
from hyperplane_gui.model.scene import Names

SUFFIX = ".hyperplane"
VERSION = 1
_MAX_BYTES = 600_000_000
"""A little more than the largest samples take."""
_BLOCK_LINE = re.compile(rb' *"base64": "([A-Za-z0-9+/=]*+)"\r?\n')


def is_scene(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save_scene(path: Path, document: Document, progress: Progress = no_progress) -> None:
    value = {"version": VERSION, **plain(document)}
    value["scene"]["samples"] = stored_samples(document.scene.samples, progress)
    with replacing_text(path) as file:
        file.writelines(_layout(value))
        file.write("\n")
        progress(1.0)


def load_scene(path: Path, progress: Progress = no_progress) -> Document:
    try:
        value = _read_json(path, lambda done: progress(done / 2))
        return read_document(value, path.stem, lambda done: progress((1 + done) / 2))
    except OSError as error:
        raise InputError(f"Cannot open {path}: {str(error.strerror).lower()}.") from error
    except InputError as error:
        raise InputError(f"Cannot open {path}: {error}") from error


def _layout(value: object, indent: str = "") -> Iterator[str]:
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
        yield f"{',' * (i > 0)}\n{indent}  {key}"
        yield from _layout(item, indent + "  ")
    yield f"\n{indent}{brackets[1]}"


def _read_json(path: Path, progress: Progress) -> Any:
    """The JSON parser holds the GIL from start to end, so the blocks are carried around it."""
    size = path.stat().st_size
    require(size <= _MAX_BYTES, "it", "is larger than any scene")
    lines, blocks = [], {}
    with path.open("rb", buffering=1 << 22) as file:
        for number, line in enumerate(file):
            if block := _BLOCK_LINE.fullmatch(line):
                blocks[f"line {number}"] = block[1].decode()
                line = b'"base64": "line %d"\n' % number
                progress(file.tell() / size)
            lines.append(line)

    def with_block(value: dict[str, Any]) -> dict[str, Any]:
        key = str(value.get("base64"))
        return value | {"base64": blocks[key]} if key in blocks else value

    try:
        return json.loads(b"".join(lines), object_hook=with_block)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"it is damaged or is not a scene ({place}: {error.msg}).") from error
    except (ValueError, RecursionError) as error:
        raise InputError("it is damaged or is not a scene (it is not readable JSON).") from error


def read_document(value: Any, title: str, progress: Progress) -> Document:
    require(
        isinstance(value, dict) and "version" in value, "it", "is not a scene: it has no version"
    )
    version = read_record(int, value.pop("version"), "version")
    newer = f"comes from a newer Hyperplane: its version is {version}, and this one reads {VERSION}"
    require(version <= VERSION, "it", newer)
    require(version >= 1, "version", "must be at least 1")

    scene = value.get("scene")
    require(isinstance(scene, dict) and "samples" in scene, PLACE, "is missing")
    samples = scene["samples"] = read_samples(scene["samples"], progress)
    names = Names.plain(samples.features, title)
    if isinstance(given := scene.setdefault("names", {}), dict):
        scene["names"] = plain(names) | given
    if "weights" not in scene:
        settings = read_record(Settings, scene.get("settings", {}), "scene.settings")
        guess = opening_scene(samples, names).weights
        scene["weights"] = guess if settings.bias else Weights.of(guess.w, 0.0)
    return read_record(Document, value, checks=checks_for(samples))
