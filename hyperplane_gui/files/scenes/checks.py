"""Checks that the parts of a scene file agree with its samples and stay within the limits."""

import math
from collections.abc import Sized
from dataclasses import dataclass
from operator import lt

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.records import Checks, require
from hyperplane_gui.files.scenes.conversion import settings_from
from hyperplane_gui.files.scenes.schema import (
    AnnotationRecord,
    BookmarkRecord,
    CameraRecord,
    CuboidRecord,
    DisplayRecord,
    HeldOutRecord,
    NamesRecord,
    RangeRecord,
    SceneRecord,
    SettingsRecord,
    SlideRecord,
    StandardizationRecord,
)
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE, Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.learners.runs import check
from hyperplane_gui.maths.training.settings import MAX_WEIGHT
from hyperplane_gui.model.annotation import LONGEST_LABEL
from hyperplane_gui.model.datasets.limits import check_size
from hyperplane_gui.model.document import LONGEST_TEXT, LONGEST_TITLE
from hyperplane_gui.model.view.box import MOST_ZOOM
from hyperplane_gui.model.view.fitting import PANES
from hyperplane_gui.model.view.ranges import viewable
from hyperplane_gui.model.view.third_pane import THIRD_PANE

_WIDEST_VIEW = 1e300
"""Beyond this a view's width could overflow."""


def checks_for(samples: Samples, features: int) -> Checks:
    """The checks with which `read_record` refuses a part that does not fit `samples`.

    The weights see `features` values of each, which a feature map may have made.
    """
    checker = _Checker(samples, features)
    return {
        SceneRecord: checker.scene,
        HeldOutRecord: checker.held_out,
        NamesRecord: checker.names,
        Weights: checker.weights,
        StandardizationRecord: checker.standardization,
        DisplayRecord: checker.display,
        BookmarkRecord: checker.bookmark,
        SettingsRecord: checker.settings,
        RangeRecord: _check_box,
        CameraRecord: _check_camera,
        CuboidRecord: _check_cuboid,
        AnnotationRecord: _check_annotation,
    }


def check_page(page: SlideRecord, samples: Samples) -> None:
    _check_length(page.title, LONGEST_TITLE, "title")
    _check_length(page.text, LONGEST_TEXT, "text")
    known = page.select is None or 1 <= page.select <= len(samples)
    require(known, "select", f"must be a sample from 1 to {len(samples)}")


def check_point(values: tuple[float, ...], samples: Samples, place: str) -> None:
    """Refuse a point that does not lie in the space of `samples`."""
    _Checker(samples, samples.features).point(values, place)


@dataclass(frozen=True)
class _Checker:
    samples: Samples
    features: int

    @property
    def rows(self) -> int:
        """How many rows of weights a classifier has."""
        return len(_classes(self.samples)) or 1

    def scene(self, scene: SceneRecord, place: str) -> None:
        known = 1 <= scene.chosen_class <= self.rows
        require(known, f"{place}.chosen_class", f"must be from 1 to {self.rows}")
        if scene.ghosts or scene.scale:
            require(self.rows == 1, place, "can have ghosts and a scale only for two classes")
        if scene.probe is not None:
            self.point(scene.probe, f"{place}.probe")

    def held_out(self, held: HeldOutRecord, place: str) -> None:
        features, total = self.samples.features, len(self.samples) + len(held.samples)
        fits = held.samples.features == features and len(held.samples)
        require(fits, f"{place}.samples", f"must be one or more rows of {features} features")
        same = _classes(held.samples) == _classes(self.samples)
        require(same, f"{place}.samples", "must have the classes of the training samples")
        check_size("scene", total, features)
        if (rows := held.rows) is not None:
            whole = len(rows) == len(held.samples) and set(map(type, rows)) == {int}
            rising = whole and all(map(lt, [-1, *rows], [*rows, total]))
            complaint = f"must be a whole number for each sample, rising from 0 to {total - 1}"
            require(rising, f"{place}.rows", complaint)

    def names(self, names: NamesRecord, place: str) -> None:
        if names.features is not None:
            _check_count(names.features, self.samples.features, f"{place}.features")

    def weights(self, weights: Weights, place: str) -> None:
        wanted, found = self.rows * (self.features + 1), len(weights.values)
        order = "w and then b for each class" if self.rows > 1 else "w and then b"
        require(found == wanted, place, f"must have {wanted} values, {order}, not {found}")
        _check_size(weights.values, MAX_WEIGHT, place)

    def settings(self, settings: SettingsRecord, place: str) -> None:
        try:
            check(settings_from(settings), self.rows * (self.features + 1) - 1)
        except InputError as error:
            raise InputError(f"{place} cannot be used. {error}") from error

    def standardization(self, units: StandardizationRecord, place: str) -> None:
        self.point(units.mean, f"{place}.mean")
        self.point(units.deviation, f"{place}.deviation")
        require(min(units.deviation) > 0, f"{place}.deviation", "must be above 0")

    def display(self, display: DisplayRecord, place: str) -> None:
        keys = [view.key for view in THIRD_PANE.views]
        known = display.third_view in (None, *keys)
        require(known, f"{place}.third_view", f"must be null or one of {', '.join(keys)}")
        shown = len(PANES) - len(display.hidden_panes) - (display.third_view is None)
        require(shown, f"{place}.hidden_panes", "must leave a pane on show")
        low, high = display.surface_heights or (-1.0, 1.0)
        is_drawable = low < 0 < high and viewable(Box(low, high, low, high))
        require(is_drawable, f"{place}.surface_heights", "must be a score below 0 and one above")
        if display.data_axes is not None:
            _check_axes(display.data_axes, self.samples.features - 1, f"{place}.data_axes")
        _check_axes(display.slice_axes, self.features, f"{place}.slice_axes")

    def bookmark(self, bookmark: BookmarkRecord, place: str) -> None:
        require(bookmark.update >= 0, f"{place}.update", "must not be negative")
        last = len(self.samples) - 1
        known = all(0 <= pick <= last for pick in bookmark.picks)
        require(known, f"{place}.picks", f"must be samples from 0 to {last}")

    def point(self, values: tuple[float, ...], place: str) -> None:
        _check_count(values, self.features, place)
        _check_size(values, MAX_MAGNITUDE, place)


def _classes(samples: Samples) -> tuple[str, ...]:
    return samples.classes if isinstance(samples, ClassSamples) else ()


def _check_count(values: Sized, features: int, place: str) -> None:
    complaint = f"must have one value a feature: {features}, not {len(values)}"
    require(len(values) == features, place, complaint)


def _check_size(values: tuple[float, ...], limit: float, place: str) -> None:
    require(max(map(abs, values)) <= limit, place, f"must stay within ±{limit:g}")


def _check_length(text: str, longest: int, place: str) -> None:
    require(len(text) <= longest, place, f"must have at most {longest:,} characters")


def _check_annotation(annotation: AnnotationRecord, place: str) -> None:
    points = len(annotation.x)
    require(points and points == len(annotation.y), place, "must have points, with a y for each x")
    wanted = {"arrow": 2, "label": 1}.get(annotation.kind, points)
    require(points == wanted, f"{place}.x", f"must be {wanted} long, not {points}")
    _check_size((*annotation.x, *annotation.y), _WIDEST_VIEW, place)
    _check_length(annotation.text, LONGEST_LABEL, f"{place}.text")
    if annotation.seen_from:
        _check_camera(CameraRecord(*annotation.seen_from), f"{place}.seen_from")


def _check_axes(axes: tuple[int, int], last: int, place: str) -> None:
    require(0 <= min(axes) < max(axes) <= last, place, f"must be two different axes, 0 to {last}")


def _check_camera(camera: CameraRecord, place: str) -> None:
    require(abs(camera.latitude) <= math.pi / 2, f"{place}.latitude", "must be within ±π/2")
    require(max(map(abs, camera.pan)) <= 1, f"{place}.pan", "must be within ±1")
    require(1 <= camera.zoom <= MOST_ZOOM, f"{place}.zoom", f"must be from 1 to {MOST_ZOOM:g}")


def _check_cuboid(cuboid: CuboidRecord, place: str) -> None:
    sides = [Box(low, high, low, high) for low, high in zip(cuboid.low, cuboid.high, strict=True)]
    _check_size((*cuboid.low, *cuboid.high), _WIDEST_VIEW, place)
    require(
        all(map(viewable, sides)), place, "must have high above low, by a width that can be drawn"
    )


def _check_box(box: RangeRecord, place: str) -> None:
    ordered = box.left <= box.right and box.bottom <= box.top
    require(ordered, place, "must have left ≤ right and bottom ≤ top")
    _check_size((box.left, box.right, box.bottom, box.top), _WIDEST_VIEW, place)
