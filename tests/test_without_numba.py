"""An Intel Mac has no numba for a new Python."""

import json
import subprocess
import sys

import numpy as np

from tests.command_line import RESOURCES

SCRIPT = """
import json, sys
sys.modules["numba"] = None
from hyperplane_gui.maths import engine
engine._MOST_INTERPRETED_TERMS = 0
from tests.test_without_numba import every_loop
print(json.dumps(every_loop()))
"""


def every_loop():
    from hyperplane_gui import train

    rng = np.random.default_rng(0)
    x = rng.normal(size=(40, 2))
    two, three = np.sign(x.sum(axis=1) + rng.normal(size=40)), rng.integers(3, size=40)
    runs = [
        *(
            train(x, y, learner=learner, max_passes=5)
            for y in (two, three)
            for learner in ("perceptron", "sgd")
        ),
        train(x, two, learner="svm", kernel="rbf", C=1.0),
    ]
    return np.concatenate([run.decision_function(x).ravel() for run in runs]).tolist()


def test_jobs_that_would_be_compiled_give_the_same_answers_without_numba():
    without = json.loads(
        subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=RESOURCES.parent)
    )
    np.testing.assert_allclose(without, every_loop(), atol=1e-7)
