"""Times each kind of export: `python -m tests.benchmarks.export`."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

from hyperplane_gui.model.document import Document
from hyperplane_gui.model.examples import RECIPES, first_scene, generate
from hyperplane_gui.model.export import Options
from hyperplane_gui.model.framing import state_of
from hyperplane_gui.ui.export.headless import render

CASES = {
    "PNG": Options(),
    "PNG, scale 3": Options(scale=3),
    "PNG, scale 10": Options(scale=10),
    "SVG": Options(format="svg"),
    "PDF": Options(format="pdf"),
    "GIF": Options(format="gif"),
}


def measure(scene, options, folder):
    path, start = Path(folder, f"out{options.suffix}"), time.perf_counter()
    render(state_of(Document(scene)), options, path)
    return f"{time.perf_counter() - start:.2f} s, {path.stat().st_size / 1000:,.0f} kB"


def main():
    scenes = first_scene(), generate(replace(RECIPES["Overlap"], count=100_000))
    print("| export | the first scene | 100,000 overlapping samples |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for scene in scenes:
            measure(scene, Options(), folder)  # The first loads the solvers.
        for name, options in CASES.items():
            print(f"| {name} | {' | '.join(measure(one, options, folder) for one in scenes)} |")


if __name__ == "__main__":
    main()
