"""The samples as CSV, each with its score, distance and probability."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.files.atomic import replacing_text
from hyperplane_gui.files.literal_text import for_spreadsheet
from hyperplane_gui.maths.arrays import Ints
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
    names, norm, scores = scene.names, scene.assess().norm, scene.assess().scores
    header = [*names.features, names.label, "score", "distance", "probability"]
    header += ["set", "sample"] if split.held_out else []
    numbers = _sample_numbers(split)
    classes = {1: for_spreadsheet(names.positive), -1: for_spreadsheet(names.negative)}
    step = _BLOCK_VALUES // len(header)
    with replacing_text(path) as file:
        if not "".join([*header, *classes.values()]).isascii():
            # Without a byte order mark, Excel decodes the file in the local code page.
            file.write("\ufeff")
        writer = csv.writer(file)
        writer.writerow(map(for_spreadsheet, header))
        for first in range(0, len(scores), step):
            progress(first / len(scores))
            rows = slice(first, first + step)
            s = scores[rows]
            columns = [
                *scene.dataset.x[rows].T.tolist(),
                [classes[y] for y in scene.problem.y[rows].tolist()],
                s.tolist(),
                (np.abs(s) / norm).tolist() if norm else [""] * len(s),
                scene.platt.probability(s).tolist(),
            ]
            if split.held_out:
                own = numbers[rows].tolist()
                columns.append(["training" if n >= 0 else "held out" for n in own])
                columns.append([n + 1 if n >= 0 else held_out_name(~n) for n in own])
            writer.writerows(zip(*columns, strict=True))


def _sample_numbers(dataset: Dataset) -> Ints:
    """For each row of the whole table, i for training sample i and ~i for held-out sample i."""
    training, held = table_rows(dataset)
    numbers = np.empty(len(training) + len(held), dtype=np.intp)
    numbers[training], numbers[held] = np.arange(len(training)), ~np.arange(len(held))
    return numbers
