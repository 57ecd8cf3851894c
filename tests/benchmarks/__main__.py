"""Time Hyperplane beside its peers: `python -m tests.benchmarks`. See docs/performance.md."""

import argparse
import json
import multiprocessing
import os
import platform
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.benchmarks.rows import HEADER, measure

PARTS = (
    "frames",
    "scaled",
    "overlays",
    "box",
    "learners",
    "descent",
    "classes",
    "margins",
    "launch",
    "features",
    "growth",
    "holds",
    "loss_maps",
    "kernels",
    "maps",
    "views",
)
SIZES = (30, 1_000, 10_000, 100_000, 1_000_000)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join((*PARTS, "soak")))
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES, help="samples, for frames")
    parser.add_argument("--json", type=Path, help="also write the rows to this file")
    parser.add_argument("--release", type=Path, help="compare frames with this checkout")
    arguments = parser.parse_args()
    usual = [
        (size, noisy) for size in arguments.sizes if size <= 100_000 for noisy in (False, True)
    ]
    cases = {
        "frames": [(size, noisy) for size in arguments.sizes for noisy in (False, True)],
        "maps": [(100,), (10_000,)],
        "scaled": usual,
        "release": [(*case, arguments.release) for case in usual],
        "overlays": [(size, noisy) for size in (30, 1_000) for noisy in (False, True)],
        "holds": [(30,), (5_000,), (100_000,)],
        "loss_maps": [(100_000,)],
        "margins": [(50,), (2_000,)],
        "views": [(1_000,), (100_000,)],
        "box": [(100,), (100_000,)],
    }
    parts = [*arguments.parts, *["release"] * bool(arguments.release)] or PARTS
    rows = []
    print(HEADER)
    with tempfile.TemporaryDirectory() as homes:
        # One BLAS thread, as the command has, for the peers too.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        # An installed app has its bytecode, as the peers do.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for part in parts:
            for case in cases.get(part, [()]):
                # A process and a home a case, so that each has its own memory and preferences.
                home = tempfile.mkdtemp(dir=homes)
                os.environ.update(XDG_CONFIG_HOME=home, XDG_STATE_HOME=home)
                with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                    measured = process.submit(measure, part, *case).result()
                print(*measured, sep="\n", flush=True)
                rows += measured
    if arguments.json:
        report = {"machine": platform.platform(), "rows": [row.as_dict() for row in rows]}
        arguments.json.write_text(json.dumps(report, indent=1))


if __name__ == "__main__":
    main()
