import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import hyperplane_gui
from hyperplane_gui import InputError, show, train

X, Y = [(3, 3), (4, 3), (1, 1)], ["yes", "yes", "no"]
PACKAGE = Path(hyperplane_gui.__file__).parent


def python(code, folder=PACKAGE.parent, **environment):
    command = [sys.executable, "-B", "-c", code]
    return subprocess.check_output(command, cwd=folder, env=os.environ | environment, text=True)


@pytest.fixture
def no_window(monkeypatch):
    """Makes `show` return without opening one."""
    app = SimpleNamespace(open_window=lambda slide, **_: None)
    monkeypatch.setitem(sys.modules, "hyperplane_gui.ui.launch", app)


def test_train_warns_that_logistic_regression_has_no_price_of_slack():
    with pytest.warns(UserWarning, match="logistic does not use C"):
        train(X, Y, learner="logistic", C=0.1)


def test_train_returns_a_run():
    run = train(X, Y, start="zero")
    assert (run.w.tolist(), run.b, run.updates, run.outcome) == ([1, 1], -3, 7, "converged")
    assert "updates=7" in repr(run)


def test_the_default_start_is_seeded():
    assert train(X, Y).start == train(X, Y, seed=0).start != train(X, Y, seed=1).start


def test_without_a_bias_b_may_be_left_out():
    starts = [train(X, Y, start=start, bias=False).start for start in ([1, 2], np.array([1, 2, 0]))]
    assert starts[0].values == starts[1].values == (1, 2, 0)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"start": "screen"}, "'zero', 'random'"),
        ({"start": [1, 2]}, "2 instead of 3"),
        ({"start": [1], "bias": False}, "1 instead of 2"),
        ({"start": []}, "0 instead of 3"),
        ({"rate": -1}, "η"),
    ],
)
def test_bad_settings_are_value_errors(settings, cause):
    with pytest.raises(ValueError, match=cause):
        train(X, Y, **settings)


def test_a_small_job_imports_nothing_heavy():
    code = """
import sys, hyperplane_gui
print("numpy" in sys.modules)
hyperplane_gui.train([0, 1, 2], [1, 0, 1], learner="pocket", order="shuffle")
import hyperplane_gui.model.text.run_captions, hyperplane_gui.model.datasets.presets
print({"PySide6", "numba", "scipy", "pandas", "sklearn"} & set(sys.modules))
"""
    assert python(code).split() == ["False", "set()"]


def test_a_big_job_runs_where_no_cache_can_be_written(tmp_path):
    copy = tmp_path / PACKAGE.name
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__", "assets"))
    # A file in a folder's place stops even an administrator.
    blocked = copy / "maths" / "training" / "__pycache__"
    blocked.touch()
    code = """
import sys, hyperplane_gui
run = hyperplane_gui.train(range(60_000), [0, 1] * 30_000, max_passes=2)
print(run.outcome, "numba" in sys.modules)
"""
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    assert python(code, tmp_path, **homes).split() == ["limit", "True"]


@pytest.mark.usefixtures("no_window")
def test_show_opens_the_arrays_and_the_weights():
    scene = show(X, Y, np.array([[1, 2]]), np.array([-4])).scene
    assert (scene.weights.values, scene.problem.y.tolist()) == ((1, 2, -4), [1, 1, -1])
    assert show(X, Y, [1, 2]).scene.weights.b == 0
    assert show(X, Y).scene.weights.norm > 0


@pytest.mark.usefixtures("no_window")
@pytest.mark.parametrize(
    ("w", "b", "cause"),
    [
        ([1], 0, "1 value for 2 features"),
        ([1, np.nan], 0, "finite"),
        ([1, 2], [1, 2], "one number"),
        (None, 1, "without w"),
    ],
)
def test_show_refuses_bad_weights(w, b, cause):
    with pytest.raises(InputError, match=cause):
        show(X, Y, w, b)
