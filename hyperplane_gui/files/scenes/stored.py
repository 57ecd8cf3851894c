"""Slides to and from the JSON value of a scene file."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.records import plain, read_record, require
from hyperplane_gui.files.scenes.checks import check_page, checks_for
from hyperplane_gui.files.scenes.conversion import (
    page_record,
    record_of,
    slide_from,
    term_map_from,
    with_page,
)
from hyperplane_gui.files.scenes.migrations import migrated
from hyperplane_gui.files.scenes.samples import PLACE, read_samples, stored_samples
from hyperplane_gui.files.scenes.schema import VERSION, FileRecord, SlideRecord, SlidesRecord
from hyperplane_gui.maths.classifier.feature_map import Identity
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.document import Document, Slide


def stored_document(document: Document, progress: Progress) -> dict[str, Any]:
    if document.is_plain_scene:
        return _stored(document.slides[0], progress)
    return {"version": VERSION, "slides": _stored_slides(document.slides, progress)}


def _stored(slide: Slide, progress: Progress, samples_of: int | None = None) -> dict[str, Any]:
    """`samples_of` is the number of an earlier slide that has the same samples."""
    record = record_of(slide)
    value: dict[str, Any] = plain(record)
    value["scene"]["samples"] = samples_of or stored_samples(record.scene.samples, progress)
    if held := record.scene.held_out:
        value["scene"]["held_out"]["samples"] = stored_samples(held.samples, progress)
    return value


def _stored_slides(slides: Sequence[Slide], progress: Progress) -> Iterator[dict[str, Any]]:
    """Samples that several slides share are written once."""
    for index, slide in enumerate(slides):
        progress(index / len(slides))
        same = (n for n, one in enumerate(slides[:index], 1) if _same_samples(one, slide))
        value = plain(page_record(slide)) | _stored(slide, progress, next(same, None))
        del value["version"]
        yield value


def _same_samples(one: Slide, other: Slide) -> bool:
    a, b = one.scene.dataset, other.scene.dataset
    same = a.names.classes == b.names.classes and np.array_equal(a.labels, b.labels)
    return same and (a.x is b.x or np.array_equal(a.x, b.x))


def read_slides(value: Any, title: str, progress: Progress) -> list[Slide]:
    if not (isinstance(value, dict) and "slides" in value):
        return [read_slide(value, title, progress)]
    _check_version(value)
    stored = read_record(SlidesRecord, value).slides
    require(stored, "slides", "must have at least one slide")
    slides: list[Slide] = []
    for one in stored:
        progress(len(slides) / len(stored))
        try:
            require(isinstance(one, dict), "it", "must be a set of keys and values")
            shown = {key: one.pop(key) for key in ("scene", "display", "bookmark") if key in one}
            scene = shown.get("scene")
            if isinstance(scene, dict) and type(number := scene.get("samples")) is int:
                require(1 <= number <= len(slides), PLACE, "must name an earlier slide")
                scene["samples"] = slides[number - 1].scene.dataset.all_samples(Identity())
            slide = read_slide(shown | {"version": VERSION}, title, progress)
            page = read_record(SlideRecord, one)
            check_page(page, slide.scene.inputs)
        except InputError as error:
            raise InputError(f"in slide {len(slides) + 1}, {error}") from error
        slides.append(with_page(slide, page))
    return slides


def _check_version(value: Any) -> None:
    require(
        isinstance(value, dict) and "version" in value, "it", "is not a scene: it has no version"
    )
    version = read_record(int, value["version"], "version")
    newer = f"comes from a newer Hyperplane: its version is {version}, and this one reads {VERSION}"
    require(version <= VERSION, "it", newer)
    require(version >= 1, "version", "must be at least 1")


def read_slide(value: Any, title: str, progress: Progress) -> Slide:
    """The slide in a JSON value of any released version. `title` is used if it names none."""
    _check_version(value)
    scene = value.get("scene")
    require(isinstance(scene, dict) and "samples" in scene, PLACE, "is missing")
    if not isinstance(samples := scene["samples"], Samples):
        samples = scene["samples"] = read_samples(samples, progress)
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
