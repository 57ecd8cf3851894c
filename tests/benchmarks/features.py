"""Every other feature, at a large size and ten times that: from Python, command line and window."""

import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args
from unittest.mock import patch

import numpy as np

from hyperplane_gui.files.tables import read_table
from hyperplane_gui.maths.weight_space.loss_maps import Measure
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.export import actions
from tests.benchmarks import stage
from tests.benchmarks.rows import Row, described, milliseconds, side_by_side

_COUNTS = (100_000, 1_000_000)
_PICTURED_COUNTS = (10_000, 100_000)
_WIDE_COUNTS = (1_000, 10_000)
_WIDTH = 1_000
_PICTURES = ("png", "svg", "pdf", "gif")
_PASSES, _FRAMES = 10, 20


def rows():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tables = {count: _table(folder, count) for count in {*_COUNTS, *_PICTURED_COUNTS}}
        for count in _COUNTS:
            yield from _without_window(tables[count], described(count, True))
        for count in _PICTURED_COUNTS:
            yield from _rendered(tables[count], described(count, True))

        # With an empty cache, the window's figures include the first-ever compile.
        os.environ["NUMBA_CACHE_DIR"] = str(folder / "numba")
        hand = stage.open_hand(stage.scene(30, True))
        with patch.object(prompts, "ask_to_save", return_value="discard"):
            for count in _COUNTS:
                yield from _in_window(hand, described(count, True), _data_work(hand, tables[count]))
            for count in _PICTURED_COUNTS:
                yield from _in_window(hand, described(count, True), _run_work(hand, tables[count]))
        for count in _WIDE_COUNTS:
            yield from _edge_on(hand, count)
        hand.window.file_menu.abandon()


def _table(folder, count):
    path = folder / f"{count}.csv"
    np.savetxt(path, np.column_stack(stage.data(count, True)), "%.6g", ",")
    return path


def _command(name, *words):
    """The time of a whole command, with Python's own start."""
    line = [sys.executable, "main.py", name, *map(str, words)]
    return milliseconds(partial(subprocess.run, line, check=True, stdout=subprocess.DEVNULL))


def _without_window(table, data):
    loadtxt = partial(np.loadtxt, table, delimiter=",")
    ours, peer = side_by_side(partial(read_table, table), loadtxt, repeats=3)
    yield Row("read_table", data, ours, peer=peer, least_ratio=0.5)
    scene = table.with_suffix(".hyperplane")
    train = partial(_command, "train", table, "--max-passes", 1)
    yield Row("hyperplane inspect", data, _command("inspect", table))
    yield Row("hyperplane inspect --weights", data, _command("inspect", table, "--weights=1,1,-1"))
    yield Row("hyperplane train --save, 1 pass", data, train("--save", scene))
    yield Row("hyperplane train --steps, 1 pass", data, train("--steps", table.with_stem("steps")))


def _rendered(table, data):
    for kind in _PICTURES:
        flags = ["--max-passes", _PASSES, "--frames", _FRAMES] if kind == "gif" else []
        elapsed = _command("render", table, "-o", table.with_suffix(f".{kind}"), *flags)
        yield Row(f"hyperplane render {kind}", data, elapsed)


def _data_work(hand, table):
    """What is done with a data set: pairs of a name and the act that starts it."""
    scene, show = table.with_suffix(".hyperplane"), hand.store.show
    yield "import, separability", partial(hand.window.file_menu.opening.open, table)
    yield "save", partial(_writing, scene, hand.do, "save_as")
    yield "open", partial(hand.window.file_menu.opening.open, scene)
    yield "sample CSV", partial(_writing, table.with_stem("samples"), hand.do, "export_samples")
    for measure in reversed(get_args(Measure)):
        yield f"{measure} map", partial(show, weight_shading=measure)
    yield "probability map", partial(show, data_shading="probability")
    yield "Platt", lambda: hand.find("fit_platt").click()
    yield "Compare", partial(show, overlays=frozenset({"compare"}))


def _run_work(hand, table):
    """What is done with a run, in each pass of which a quarter of the samples update."""
    hand.window.file_menu.opening.open(table)
    hand.settle()
    settings = replace(hand.scene.settings, max_passes=_PASSES)
    hand.store.edit(replace(hand.scene, settings=settings), "limit the passes")
    yield "train to the end", partial(hand.do, "to_end")
    yield "step table", partial(_writing, table.with_stem("steps"), hand.do, "save_steps_csv")
    for kind in _PICTURES:
        path, options = table.with_suffix(f".{kind}"), Options(format=kind, frames=_FRAMES)
        yield f"export {kind}", partial(_writing, path, actions.save, hand.context, options)


def _writing(path, act, *arguments):
    """Act, and answer the file dialog with `path`."""
    with patch.object(prompts, "file_to_write", return_value=path):
        act(*arguments)


def _in_window(hand, data, work):
    refusals = []
    hand.context.notice_posted.connect(lambda notice: notice.error and refusals.append(notice.text))
    for name, act in work:
        yield from _watched(f"window: {name}", data, act, hand.settle)
        assert not refusals, refusals


def _edge_on(hand, count):
    """Until the panes are drawn. Separability takes far longer at this width, and is cancelled."""
    scene, data = stage.scene(count, True, _WIDTH), f"{count:,} × {_WIDTH:,}"
    act = partial(hand.store.edit, scene, "load an example")
    yield from _watched("window: edge-on view", data, act, hand.window.repaint)
    for job in hand.window.findChildren(Job):
        job.cancel()
    hand.settle()
    views = hand.data, hand.weight
    times = stage.drag(hand.data, hand.pixel(hand.data, (0, 0)), views, count=30)
    yield Row.of("window: drag, edge-on", data, times, limit=stage.LONGEST_HOLD)


def _watched(work, data, act, wait):
    taken, held = stage.watched(act, wait)
    yield Row(work, data, taken)
    yield Row("  GUI thread held", data, held, limit=stage.LONGEST_HOLD)
