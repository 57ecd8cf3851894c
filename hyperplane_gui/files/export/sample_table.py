"""The samples as CSV, each with its score, distance and probability."""

import csv
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.files.atomic import replacing_text
from hyperplane_gui.files.literal_text import byte_order_mark, for_spreadsheet
from hyperplane_gui.maths.arrays import Ints
from hyperplane_gui.maths.classes.assessment import ClassAssessment, softmax
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.model.dataset import Dataset
from hyperplane_gui.model.held_out import table_rows, whole_table
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.text.held_out import held_out_name

_BLOCK_VALUES = 5_000
"""Few enough that writing a block holds the GIL for less than a frame."""


def save_samples(path: Path, scene: Scene, progress: Progress = no_progress) -> None:
    """Features are in their original units. The distance is empty where w = 0.

    Held-out samples are in their places among the others, and two more columns tell which they are.
    """
    split, scene = scene.dataset, replace(scene, dataset=whole_table(scene.dataset))
    names, found = scene.names, scene.assess()
    results = ("lead", "predicted") if scene.multiclass else ("score", "distance")
    header = [*names.features, names.label, *results, "probability"]
    header += ["set", "sample"] if split.held_out else []
    numbers = _sample_numbers(split)
    classes = [for_spreadsheet(name) for name in names.classes]
    step = _BLOCK_VALUES // len(header)
    with replacing_text(path) as file:
        file.write(byte_order_mark([*header, *classes]))
        writer = csv.writer(file)
        writer.writerow(map(for_spreadsheet, header))
        for first in range(0, len(found.samples), step):
            progress(first / len(found.samples))
            rows = slice(first, first + step)
            columns = [
                *scene.dataset.x[rows].T.tolist(),
                [classes[k] for k in scene.dataset.labels[rows].tolist()],
                *_results(scene, found, rows, classes),
            ]
            if split.held_out:
                own = numbers[rows].tolist()
                columns.append(["training" if n >= 0 else "held out" for n in own])
                columns.append([n + 1 if n >= 0 else held_out_name(~n) for n in own])
            writer.writerows(zip(*columns, strict=True))


def _results(scene: Scene, found: Assessment, rows: slice, classes: list[str]) -> list[list[Any]]:
    """Of several classes, the probability is that of the predicted one."""
    s, norm = found.scores[rows], found.norm
    if isinstance(found, ClassAssessment):
        predicted = [classes[k] for k in found.predicted[rows].tolist()]
        return [s.tolist(), predicted, softmax(found.class_scores[:, rows]).max(axis=0).tolist()]
    distances = (np.abs(s) / norm).tolist() if norm else [""] * len(s)
    return [s.tolist(), distances, scene.platt.probability(s).tolist()]


def _sample_numbers(dataset: Dataset) -> Ints:
    """For each row of the whole table, i for training sample i and ~i for held-out sample i."""
    training, held = table_rows(dataset)
    numbers = np.empty(len(training) + len(held), dtype=np.intp)
    numbers[training], numbers[held] = np.arange(len(training)), ~np.arange(len(held))
    return numbers
