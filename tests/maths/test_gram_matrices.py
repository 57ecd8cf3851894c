import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from hyperplane_gui.maths.classifier.gram_matrices import GramMatrices
from hyperplane_gui.maths.classifier.kernel import KernelSamples, Polynomial, Rbf, kernel_values
from hyperplane_gui.maths.classifier.samples import Samples


def plain(x, gamma):
    return np.exp(-gamma * ((x[:, None] - x) ** 2).sum(axis=2))


@pytest.mark.parametrize("seed", range(5))
def test_every_matrix_is_right_and_no_part_that_is_held_ever_changes(seed):
    rng, grams = np.random.default_rng(seed), GramMatrices(kernel_values)
    seen, held = [rng.normal(size=(9, 2))], []
    for _ in range(80):
        x, gamma = seen[rng.integers(-min(len(seen), 3), 0)], rng.choice([0.5, 0.5, 0.5, 2.0])
        if rng.random() < 0.7:
            seen.append(x := x.copy())
            x[rng.integers(3, size=rng.integers(3))] += rng.normal(size=2)
        assert_allclose(grams.of(Rbf(gamma), x), plain(x, gamma), rtol=1e-12)
        if rng.random() < 0.3:
            held.append((grams.of(Rbf(gamma), x)[1:].T, plain(x, gamma)[1:].T))
    for part, expected in held:
        assert_allclose(part, expected, rtol=1e-12)
        assert not part.flags.writeable


def test_a_drag_reuses_the_memory_of_a_matrix_that_nobody_holds():
    grams, x = GramMatrices(kernel_values), np.arange(8.0).reshape(4, 2)
    address = grams.of(Rbf(), x).ctypes.data
    assert grams.of(Rbf(), x + np.outer([0, 1, 0, 0], [1, 1])).ctypes.data == address
    assert grams.known(Rbf(), x) is None


def test_products_follow_the_weights_whatever_is_done_to_the_last_answer():
    x, w = np.array([[1.0, 2], [0, 1], [3, -1]]), np.array([1.0, -2, 0])
    samples, gram = KernelSamples(Samples.of(x, [1, -1, 1]), Polynomial()), (x @ x.T + 1) ** 2
    for change in (0, 0, 0, 1, 0):
        w[2] += change
        assert_array_equal(found := samples.products(w), gram @ w)
        assert samples.norm(w) == pytest.approx(np.sqrt(w @ gram @ w))
        found += 1
