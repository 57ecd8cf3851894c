"""From the start of the process to the first painted frame, and the window at rest."""

import subprocess
import sys
import time

import numpy as np

from tests.benchmarks.rows import Row

_WATCH = """
import os, resource, sys, time
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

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

import pyqtgraph as pg
class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and not seen:
            seen.append(QTimer.singleShot(0, painted))
        return False
build = pg.GraphicsView.__init__
def build_watched(view, *arguments, **options):
    build(view, *arguments, **options)
    view.viewport().installEventFilter(Watch(view))
seen, pg.GraphicsView.__init__ = [], build_watched
"""
_OURS = "from hyperplane_gui.cli import main; main([])"
_BARE = "app = pg.mkQApp(); view = pg.PlotWidget(); view.resize(1440, 900); view.show(); app.exec()"


def _run(program, before=""):
    start = time.time()
    command = [sys.executable, "-c", before + _WATCH + program]
    painted, *rest = map(float, subprocess.check_output(command, text=True, timeout=60).split())
    return 1000 * (painted - start), *rest


def rows():
    ours, bare = np.median([(_run(_OURS)[0], _run(_BARE)[0]) for _ in range(8)][1:], axis=0)
    yield Row(
        "launch to first frame", "first scene", float(ours), peer=float(bare), least_ratio=0.5
    )
    _, processor, memory = _run(_OURS, "import os; os.environ['idle'] = '1'")
    yield Row("idle processor", "first scene", processor, limit=0.1, unit="%")
    yield Row("idle memory", "first scene", memory, limit=300, unit="MB")
