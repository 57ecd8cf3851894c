import numpy as np
import pytest

from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples

A = Samples.of([[3, 3], [4, 3], [1, 1]], [1, 1, -1])


def at(*values, samples=A):
    return Assessment(samples, Weights.from_vector(values), "positive")


def test_the_widest_margin():
    widest = at(0.5, 0.5, -2)
    assert (widest.mistakes, widest.functional_margin, widest.perceptron_loss) == (0, 1, 0)
    assert widest.geometric_margin == widest.unsigned_margin == pytest.approx(np.sqrt(2))
    assert widest.margin_setters.tolist() == [0, 2]


def test_the_losses_after_the_first_update():
    first = at(3, 3, 1)
    assert (first.wrong.tolist(), first.perceptron_loss) == ([False, False, True], 7)
    assert first.mistake_distance_sum == pytest.approx(1.6499, abs=5e-5)
    assert first.log_loss == pytest.approx(np.log1p(np.exp([-19, -22, 7])).mean())


def test_a_far_line_has_a_wide_unsigned_margin_and_a_negative_geometric_one():
    far = at(1, 1, -100)
    assert far.mistakes == 2
    assert far.unsigned_margin == pytest.approx(65.76, abs=5e-3)
    assert far.geometric_margin == pytest.approx(-94 / np.sqrt(2))


def test_with_no_w_distances_are_undefined():
    flat = at(0, 0, -2)
    assert (flat.mistakes, flat.perceptron_loss, len(flat.margin_setters)) == (2, 4, 0)
    assert flat.geometric_margin is flat.unsigned_margin is flat.mistake_distance_sum is None


def test_with_no_samples_margins_are_undefined():
    empty = at(1, 1, 0, samples=Samples.of(np.zeros((0, 2)), []))
    assert (empty.mistakes, empty.perceptron_loss) == (0, 0)
    assert empty.functional_margin is empty.unsigned_margin is empty.log_loss is None


@pytest.mark.parametrize("beta", [1e-200, 0.5, 7, 1e200])
@pytest.mark.parametrize("seed", range(5))
def test_scale_leaves_distances_alone_and_its_sign_swaps_the_classes(seed, beta):
    rng = np.random.default_rng(seed)
    samples = Samples.of(rng.normal(size=(20, 3)), rng.choice([-1, 1], 20))
    values = rng.normal(size=4)
    plain, scaled, flipped = (at(*(k * values), samples=samples) for k in (1, beta, -beta))
    assert scaled.functional_margin / beta == pytest.approx(plain.functional_margin)
    assert scaled.geometric_margin == pytest.approx(plain.geometric_margin)
    assert scaled.mistake_distance_sum == pytest.approx(plain.mistake_distance_sum)
    assert flipped.unsigned_margin == pytest.approx(plain.unsigned_margin)
    assert (flipped.wrong == ~plain.wrong).all()
    assert np.isfinite(scaled.log_loss)


@pytest.mark.parametrize("ties", ["positive", "mistake", "negative"])
def test_figures_read_from_the_mistakes_are_those_of_all_the_samples(ties):
    rng = np.random.default_rng(5)
    for _ in range(200):
        x, y = rng.integers(-2, 3, (4, 2)), rng.choice([-1, 1], 4)
        w, b = rng.choice([-2, -1, 1, 2], 2), rng.integers(-2, 3)
        found, signed = Assessment(Samples.of(x, y), Weights.of(w, b), ties), y * (x @ w + b)
        assert found.functional_margin == signed.min()
        assert found.perceptron_loss == -signed[signed < 0].sum()
