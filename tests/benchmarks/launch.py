"""From the start of the process to the first painted frame, and the window at rest."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

from tests.benchmarks.rows import Row, side_by_side

_WATCH = """
import os, resource, sys, time

def watch():
    import pyqtgraph as pg
    from PySide6.QtCore import QEvent, QObject, QTimer

    # The command holds back what is written to sys.stdout until it ends.
    def painted():
        print(time.time(), file=sys.__stdout__, flush=True)
        if "idle" not in os.environ:
            os._exit(0)
        QTimer.singleShot(3000, lambda: rest(time.process_time()))

    def rest(before):
        def end():
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
            print(100 * (time.process_time() - before) / 5, peak, file=sys.__stdout__, flush=True)
            os._exit(0)
        QTimer.singleShot(5000, end)

    class Watch(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint and not seen:
                seen.append(QTimer.singleShot(0, painted))
            return False

    def build_watched(view, *arguments, **options):
        build(view, *arguments, **options)
        view.viewport().installEventFilter(Watch(view))
    seen, build, pg.GraphicsView.__init__ = [], pg.GraphicsView.__init__, build_watched
"""
"""It imports nothing before the program would, since the order of imports changes their cost."""
_OURS = """
class Finder:
    def find_spec(self, name, *_):
        if "pyqtgraph" in sys.modules and name.startswith("hyperplane_gui"):
            sys.meta_path = sys.meta_path[1:]
            watch()
sys.meta_path.insert(0, Finder())
from hyperplane_gui.cli import main; main([])
"""
_BARE = """
import pyqtgraph as pg; watch()
app = pg.mkQApp(); view = pg.PlotWidget(); view.resize(1440, 900); view.show(); app.exec()
"""


def _run(program, before=""):
    start = time.time()
    command = [sys.executable, "-c", before + _WATCH + program]
    painted, *rest = map(float, subprocess.check_output(command, text=True, timeout=60).split())
    return 1000 * (painted - start), *rest


_TIMED = """
import time, numpy
start = time.perf_counter()
{}([[0, 1], [1, 0]], [1, -1])
print(1000 * (time.perf_counter() - start))
"""
_FIRST_CALLS = (
    "from hyperplane_gui import train; train",
    "from sklearn.linear_model import Perceptron; Perceptron().fit",
)


def _first_call(call):
    return float(subprocess.check_output([sys.executable, "-c", _TIMED.format(call)], timeout=60))


def _command(*words):
    return partial(subprocess.run, [sys.executable, *words], check=True, stdout=subprocess.DEVNULL)


def _without_window():
    ours, peer = np.median([list(map(_first_call, _FIRST_CALLS)) for _ in range(3)], axis=0)
    yield Row("first call of train", "2 samples", float(ours), peer=float(peer), least_ratio=2)
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "and.csv")
        table.write_text("0,0,0\n0,1,0\n1,0,0\n1,1,1\n", "utf-8")
        train = _command("-m", "hyperplane_gui", "train", table)
        ours, peer = side_by_side(train, _command("-c", "import numpy"), repeats=5)
    yield Row("hyperplane train; import numpy", "4 samples", ours, peer=peer)


def rows():
    yield from _without_window()
    ours, bare = np.median([(_run(_OURS)[0], _run(_BARE)[0]) for _ in range(8)][1:], axis=0)
    yield Row(
        "launch to first frame", "first scene", float(ours), peer=float(bare), least_ratio=0.67
    )
    _, processor, memory = _run(_OURS, "import os; os.environ['idle'] = '1'")
    yield Row("idle processor", "first scene", processor, limit=0.1, unit="%")
    yield Row("idle memory", "first scene", memory, limit=300, unit="MB")
