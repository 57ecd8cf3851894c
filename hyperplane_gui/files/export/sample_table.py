"""The samples as CSV, each with its score, distance and probability."""

import csv
from pathlib import Path

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.files.atomic import replacing_text
from hyperplane_gui.files.literal_text import for_spreadsheet
from hyperplane_gui.model.scene import Scene

_BLOCK_VALUES = 5_000
"""Few enough that writing a block holds the GIL for less than a frame."""


def save_samples(path: Path, scene: Scene, progress: Progress = no_progress) -> None:
    """Features are in their original units. The distance is empty where w = 0."""
    names, norm, scores = scene.names, scene.weights.norm, scene.assess().scores
    header = [*names.features, names.label, "score", "distance", "probability"]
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
            writer.writerows(zip(*columns, strict=True))
