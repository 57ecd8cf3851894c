"""Brings a scene file of an earlier version up to the present one."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from hyperplane_gui.files.scenes.schema import VERSION, FileRecord
from hyperplane_gui.maths.classifier.feature_map import Standardization
from hyperplane_gui.maths.classifier.samples import Samples

_BLOCK_VALUES = 100_000
"""Converting in blocks keeps the intermediate arrays small."""


def migrated(record: FileRecord) -> FileRecord:
    for version in range(record.version, VERSION):
        record = replace(_MIGRATIONS[version](record), version=version + 1)
    return record


def _samples_as_given(record: FileRecord) -> FileRecord:
    """Version 1 held standardised samples as (x − mean)/deviation. Version 2 holds x."""
    scene, units = record.scene, record.scene.standardization
    if units is None or scene.map is not None:
        return record
    z, inverse = scene.samples.x, Standardization(units.mean, units.deviation).inverse
    x, step = np.empty_like(z), _BLOCK_VALUES // scene.samples.features
    for first in range(0, len(z), step):
        x[first : first + step] = inverse(z[first : first + step])
    return replace(record, scene=replace(scene, samples=Samples(x, scene.samples.y)))


def _without_box(record: FileRecord) -> FileRecord:
    """Version 1 had no 3-D box, so a range saved for three features is that of a flat view."""
    is_edge_on = record.scene.samples.features == 3 and record.display.data_range is not None
    return replace(record, display=replace(record.display, edge_on=is_edge_on))


_MIGRATIONS: dict[int, Callable[[FileRecord], FileRecord]] = {
    1: lambda record: _without_box(_samples_as_given(record))
}
"""Each takes a file of that version to the next."""
