"""The quick ways to a loss map, against every sample's loss in every cell."""

from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.weight_space import sweep
from hyperplane_gui.maths.weight_space.loss_maps import loss_map
from hyperplane_gui.maths.weight_space.slices import Slice

_B = -0.37
_PLAIN = {
    "mistakes": lambda z: (z <= 0).sum(axis=-1),
    "perceptron_loss": lambda z: np.maximum(-z, 0).sum(axis=-1),
    "hinge_loss": lambda z: np.maximum(1 - z, 0).mean(axis=-1),
    "log_loss": lambda z: np.logaddexp(0, -z).mean(axis=-1),
}


def _both(x, y, measure, box, shape):
    slice_ = Slice(Samples.of(x, y), (0, 1), Weights.of([0, 0], _B), "mistake")
    u, v = box.cell_centres(shape)
    z = y * (u[:, None] * x[:, 0] + v[:, None, None] * x[:, 1] + _B)
    return loss_map(slice_, measure, box, shape), _PLAIN[measure](z)


def _noisy(count):
    """With level, upright and flat lines among them."""
    rng = np.random.default_rng(count)
    x = rng.normal(size=(count, 2)) * (rng.random((count, 2)) > 0.1)
    return x, rng.choice([-1, 1], count)


@pytest.mark.parametrize("measure", ["mistakes", "perceptron_loss", "hinge_loss"])
@pytest.mark.parametrize("most_uncompiled", [np.inf, 0])
def test_either_sweep_is_the_definition(measure, most_uncompiled, monkeypatch):
    monkeypatch.setattr(sweep, "_LOOP", replace(sweep._LOOP))  # not yet loaded
    monkeypatch.setattr(sweep, "_MOST_UNCOMPILED", most_uncompiled)
    monkeypatch.setattr(sweep, "_COMPILED_BLOCK", 10_000)
    found, plain = _both(*_noisy(2_500), measure, Box(-3, 2, -1, 4), (17, 23))
    np.testing.assert_allclose(found, plain, rtol=1e-11)


@pytest.mark.parametrize("count", [1, 2, 7, 1_001])
@pytest.mark.parametrize("size", [1e-3, 3, 100, 400, 1e7])
def test_the_log_loss_is_the_definition_at_any_zoom(count, size):
    box = Box(-size, 0.7 * size, -0.4 * size, size)
    found, plain = _both(*_noisy(count), "log_loss", box, (19, 26))
    np.testing.assert_allclose(found, plain, rtol=1e-10, atol=1e-300)


def test_a_tiny_log_loss_keeps_its_digits():
    x = np.random.default_rng(0).uniform(1, 2, (200, 2))
    found, plain = _both(x, np.ones(200), "log_loss", Box(20, 40, 20, 40), (9, 9))
    assert plain.max() < 1e-17
    np.testing.assert_allclose(found, plain, rtol=1e-10)
