"""Between the records of a scene file and the model's classes."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.records import require
from hyperplane_gui.files.scenes.schema import (
    VERSION,
    AnnotationRecord,
    BookmarkRecord,
    CameraRecord,
    CuboidRecord,
    DisplayRecord,
    FileRecord,
    GhostRecord,
    HeldOutRecord,
    NamesRecord,
    PlattRecord,
    RangeRecord,
    ScaleRecord,
    SceneRecord,
    SettingsRecord,
    SlideRecord,
    StandardizationRecord,
)
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.weights import unstacked, without_bias
from hyperplane_gui.maths.classifier.feature_map import FeatureMap, Identity, Standardization
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE, Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.cuboid import Cuboid
from hyperplane_gui.maths.terms.term_map import TermMap
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.annotation import Annotation
from hyperplane_gui.model.classifier import Classifier
from hyperplane_gui.model.dataset import Dataset, HeldOut, Names
from hyperplane_gui.model.datasets.opening import first_guess
from hyperplane_gui.model.document import Bookmark, Slide
from hyperplane_gui.model.held_out import table_rows
from hyperplane_gui.model.scene import Ghost, Scale, Scene
from hyperplane_gui.model.view.data_views import CLASS_CUT, CUT, EDGE_ON, cut_for
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.weight_views import GLOBE


def slide_from(record: FileRecord, title: str) -> Slide:
    """`title` is for a data set that names none."""
    mark = record.bookmark
    bookmark = Bookmark(mark.start, mark.update, mark.picks, mark.path or ()) if mark else None
    scene = _scene_from(record.scene, title)
    return Slide(scene, _display_from(record.display, scene), bookmark)


def record_of(slide: Slide) -> FileRecord:
    mark = slide.bookmark
    bookmark = (
        BookmarkRecord(mark.start, mark.update, mark.picks, mark.path or None) if mark else None
    )
    return FileRecord(VERSION, _scene_record(slide.scene), _display_record(slide.display), bookmark)


def with_page(slide: Slide, record: SlideRecord) -> Slide:
    return replace(
        slide,
        title=record.title,
        text=record.text,
        controls=tuple(dict.fromkeys(record.controls)),
        tool=record.tool,
        selected=None if record.select is None else record.select - 1,
    )


def page_record(slide: Slide) -> SlideRecord:
    select = None if slide.selected is None else slide.selected + 1
    return SlideRecord(slide.title, slide.text, slide.controls, slide.tool, select)


def settings_from(record: SettingsRecord) -> Settings:
    return Settings(**vars(record))


def term_map_from(text: str | None, samples: Samples) -> TermMap | None:
    try:
        return None if text is None else TermMap.parse(text, Names.plain(samples.features).features)
    except InputError as error:
        raise InputError(f"scene.map cannot be used. {error}") from error


def _scene_from(record: SceneRecord, title: str) -> Scene:
    dataset = Dataset.of(record.samples, _names_from(record, title))
    if record.held_out:
        dataset = replace(dataset, held_out=_held_out_from(record.held_out, dataset))
    units = record.standardization
    scaling = Standardization(units.mean, units.deviation) if units else Identity()
    terms = term_map_from(record.map, record.samples)
    feature_map: FeatureMap = terms.with_units(scaling) if terms else scaling
    with np.errstate(over="ignore"):
        problem = dataset.problem(feature_map, 0)
    complaint = f"must keep the samples within ±{MAX_MAGNITUDE:g}"
    require(not units or problem.largest_value <= MAX_MAGNITUDE, "scene.standardization", complaint)
    rows = len(dataset.names.classes) if isinstance(record.samples, ClassSamples) else 1
    weights = record.weights or first_guess(dataset.all_samples(feature_map))
    if not (record.weights or record.settings.bias):
        weights = without_bias(weights, problem.features)
    return Scene(
        dataset,
        Classifier(unstacked(weights, rows), feature_map, record.chosen_class - 1),
        settings_from(record.settings),
        Scale(record.scale.base, record.scale.beta) if record.scale else None,
        Platt(record.platt.A, record.platt.B),
        record.probe,
        tuple(Ghost(ghost.name, ghost.weights) for ghost in record.ghosts),
        tuple(map(_annotation_from, record.annotations)),
    )


def _scene_record(scene: Scene) -> SceneRecord:
    names, units = scene.names, scene.standardization
    return SceneRecord(
        scene.dataset.all_samples(Identity()),
        NamesRecord(names.features, names.label, names.positive, names.negative, names.title),
        scene.all_weights,
        SettingsRecord(**vars(scene.settings)),
        scene.term_map.text if scene.term_map else None,
        StandardizationRecord(units.mean, units.deviation) if units else None,
        ScaleRecord(scene.scale.base, scene.scale.beta) if scene.scale else None,
        PlattRecord(scene.platt.A, scene.platt.B),
        scene.probe,
        tuple(GhostRecord(ghost.name, ghost.weights) for ghost in scene.ghosts),
        held_out=_held_out_record(scene.dataset),
        chosen_class=scene.classifier.chosen + 1,
        annotations=tuple(map(_annotation_record, scene.annotations)),
    )


def _annotation_from(record: AnnotationRecord) -> Annotation:
    points = tuple(zip(record.x, record.y, strict=True))
    return Annotation(record.kind, record.axes, points, record.text, record.seen_from)


def _annotation_record(annotation: Annotation) -> AnnotationRecord:
    x, y = zip(*annotation.points, strict=True)
    return AnnotationRecord(
        annotation.kind, annotation.axes, x, y, annotation.text, annotation.seen_from
    )


def _held_out_from(record: HeldOutRecord, training: Dataset) -> HeldOut:
    rows = Dataset.of(record.samples, training.names)
    before = np.full(len(rows), len(training))
    if record.rows is not None:
        before = np.array(record.rows) - np.arange(len(rows))
    return HeldOut(rows.x, rows.labels, before, record.source)


def _held_out_record(dataset: Dataset) -> HeldOutRecord | None:
    if (held := dataset.held_out) is None:
        return None
    samples = Dataset(held.x, held.labels, dataset.names).all_samples(Identity())
    rows = table_rows(dataset)[1].tolist() if held.before[0] < len(dataset) else None
    return HeldOutRecord(samples, rows, held.source)


def _names_from(record: SceneRecord, title: str) -> Names:
    given = record.names
    names = Names.plain(record.samples.features, title if given.title is None else given.title)
    return replace(
        names,
        features=given.features or names.features,
        label=given.label,
        classes=(given.positive, given.negative),
    )


def _display_from(record: DisplayRecord, scene: Scene) -> Display:
    cut = cut_for(scene)
    turn, cuboid = record.globe_turn, record.box_range
    return Display(
        overlays=record.overlays,
        data_shading=record.data_shading,
        weight_shading=record.weight_shading,
        curve=record.curve,
        compared=record.compared,
        loss=record.loss,
        hidden_panes=record.hidden_panes,
        third_view=record.third_view,
        data_view=cut.key if record.data_axes else EDGE_ON.key if record.edge_on else None,
        box_camera=_camera_from(record.box_camera),
        box_range=Cuboid.between(cuboid.low, cuboid.high) if cuboid else None,
        surface_camera=_camera_from(record.surface_camera),
        surface_heights=record.surface_heights,
        weight_view=GLOBE.key if record.globe else None,
        data_axes=record.data_axes,
        slice_axes=record.slice_axes,
        globe_camera=Camera(*turn).with_zoom(record.globe_zoom) if turn else None,
        stretch=record.stretch,
        data_range=_box_from(record.data_range),
        weight_range=_box_from(record.weight_range),
        third_range=_box_from(record.third_range),
    )


def _display_record(display: Display) -> DisplayRecord:
    camera, cuboid = display.globe_camera, display.box_range
    is_cut = display.data_view in (CUT.key, CLASS_CUT.key)
    return DisplayRecord(
        overlays=display.overlays,
        data_shading=display.data_shading,
        weight_shading=display.weight_shading,
        curve=display.curve,
        compared=display.compared,
        loss=display.loss,
        hidden_panes=display.hidden_panes,
        third_view=display.third_view,
        data_axes=(display.data_axes or (0, 1)) if is_cut else None,
        slice_axes=display.slice_axes,
        edge_on=display.data_view == EDGE_ON.key,
        box_camera=_camera_record(display.box_camera),
        box_range=CuboidRecord(cuboid[::2], cuboid[1::2]) if cuboid else None,
        surface_camera=_camera_record(display.surface_camera),
        surface_heights=display.surface_heights,
        globe=display.weight_view == GLOBE.key,
        globe_turn=(camera.longitude, camera.latitude) if camera else None,
        globe_zoom=camera.zoom if camera else 1.0,
        stretch=display.stretch,
        data_range=_range_record(display.data_range),
        weight_range=_range_record(display.weight_range),
        third_range=_range_record(display.third_range),
    )


def _camera_from(record: CameraRecord | None) -> Camera | None:
    return Camera(record.longitude, record.latitude, record.zoom, record.pan) if record else None


def _camera_record(camera: Camera | None) -> CameraRecord | None:
    return (
        CameraRecord(camera.longitude, camera.latitude, camera.zoom, camera.pan) if camera else None
    )


def _box_from(record: RangeRecord | None) -> Box | None:
    return Box(record.left, record.right, record.bottom, record.top) if record else None


def _range_record(box: Box | None) -> RangeRecord | None:
    return RangeRecord(box.left, box.right, box.bottom, box.top) if box else None
