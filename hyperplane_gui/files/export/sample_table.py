"""The samples as CSV, each with its score, distance and probability."""

import csv
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.files.atomic import replacing_text
from hyperplane_gui.files.literal_text import byte_order_mark, for_spreadsheet
from hyperplane_gui.maths.classes.assessment import ClassAssessment, softmax
from hyperplane_gui.model.held_out import table_rows, whole_table
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.text.held_out import held_out_name

_BLOCK_VALUES = 5_000
"""Few enough that writing a block holds the GIL for less than a frame."""


def save_samples(path: Path, scene: Scene, progress: Progress = no_progress) -> None:
    """Features are in their original units. The distance is empty where w = 0.

    Held-out samples are in their places among the others, and two more columns tell which they are.
    """
    names, split, whole = scene.names, scene.dataset, whole_table(scene.dataset)
    results = ("lead", "predicted") if scene.multiclass else ("score", "distance")
    header = [*names.features, names.label, *results, "probability"]
    header += ["set", "sample"] if split.held_out else []
    classes = np.array([for_spreadsheet(name) for name in names.classes], dtype=object)
    parts = [_results(part, classes) for part in (scene, scene.held_out) if part]
    measures = [np.concatenate(column) for column in zip(*parts, strict=True)]
    # Each row's place in `measures`, where the held-out samples follow the training samples.
    places = np.argsort(np.concatenate(table_rows(split)), kind="stable")
    step, training = _BLOCK_VALUES // len(header), len(split)
    with replacing_text(path) as file:
        file.write(byte_order_mark([*header, *classes]))
        writer = csv.writer(file)
        writer.writerow(map(for_spreadsheet, header))
        for first in range(0, len(whole), step):
            progress(first / len(whole))
            rows = slice(first, first + step)
            own = places[rows].tolist()
            columns = [
                *whole.x[rows].T.tolist(),
                classes[whole.labels[rows]].tolist(),
                *(measure[own].tolist() for measure in measures),
            ]
            if split.held_out:
                columns += [
                    ["training" if i < training else "held out" for i in own],
                    [i + 1 if i < training else held_out_name(i - training) for i in own],
                ]
            writer.writerows(zip(*columns, strict=True))


def _results(scene: Scene, classes: NDArray[Any]) -> list[NDArray[Any]]:
    """The three columns after the label. Of several classes, the probability is the winner's."""
    found = scene.assess()
    s = found.scores
    if isinstance(found, ClassAssessment):
        return [s, classes[found.predicted], softmax(found.class_scores).max(axis=0)]
    distances = np.abs(s) / found.norm if found.norm else np.full(len(s), "")
    return [s, distances, scene.platt.probability(s)]
