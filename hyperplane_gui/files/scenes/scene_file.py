"""Saving and loading a scene file."""

from pathlib import Path
from typing import Any

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.files.atomic import replacing_text
from hyperplane_gui.files.records import plain, read_record, require
from hyperplane_gui.files.scenes.checks import checks_for
from hyperplane_gui.files.scenes.conversion import record_of, slide_from, term_map_from
from hyperplane_gui.files.scenes.json_text import json_pieces, read_json
from hyperplane_gui.files.scenes.migrations import migrated
from hyperplane_gui.files.scenes.samples import PLACE, read_samples, stored_samples
from hyperplane_gui.files.scenes.schema import VERSION, FileRecord
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model.document import Slide

SUFFIX = ".hyperplane"


def is_scene(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save_scene(path: Path, slide: Slide, progress: Progress = no_progress) -> None:
    record = record_of(slide)
    value = plain(record)
    value["scene"]["samples"] = stored_samples(record.scene.samples, progress)
    if held := record.scene.held_out:
        value["scene"]["held_out"]["samples"] = stored_samples(held.samples, progress)
    with replacing_text(path) as file:
        file.writelines(json_pieces(value))
        file.write("\n")
        progress(1.0)


def load_scene(path: Path, progress: Progress = no_progress) -> Slide:
    try:
        value = read_json(path, lambda done: progress(done / 2))
        return read_slide(value, path.stem, lambda done: progress((1 + done) / 2))
    except OSError as error:
        raise InputError(f"Cannot open {path}: {str(error.strerror).lower()}.") from error
    except InputError as error:
        raise InputError(f"Cannot open {path}: {error}") from error


def read_slide(value: Any, title: str, progress: Progress) -> Slide:
    """The slide in a JSON value of any released version. `title` is used if it names none."""
    require(
        isinstance(value, dict) and "version" in value, "it", "is not a scene: it has no version"
    )
    version = read_record(int, value["version"], "version")
    newer = f"comes from a newer Hyperplane: its version is {version}, and this one reads {VERSION}"
    require(version <= VERSION, "it", newer)
    require(version >= 1, "version", "must be at least 1")
    scene = value.get("scene")
    require(isinstance(scene, dict) and "samples" in scene, PLACE, "is missing")
    samples = scene["samples"] = read_samples(scene["samples"], progress)
    text = scene.get("map")
    terms = term_map_from(None if text is None else read_record(str, text, "scene.map"), samples)
    features = len(terms.terms) if terms else samples.features
    if isinstance(held := scene.get("held_out"), dict) and "samples" in held:
        rows = read_samples(held["samples"], progress, "scene.held_out.samples")
        scene["held_out"] = held | {"samples": rows}  # A lesson's next step reads `held` again.
    checks = dict(checks_for(samples, features))
    if isinstance(settings := scene.get("settings"), dict) and settings.get("kernel"):
        # A kernel has a weight for each sample, and no slice to check the axes of.
        scene.setdefault("weights", [0] * (len(samples) + 1))
        checks[Weights] = checks_for(samples, len(samples))[Weights]
        if isinstance(display := value.get("display"), dict):
            value["display"] = display | {"slice_axes": [0, 1]}
    record = read_record(FileRecord, value, checks=checks)
    return slide_from(migrated(record), title)
