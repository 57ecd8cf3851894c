import numpy as np
import pytest
from scipy.optimize import nnls

from hyperplane_gui import train
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.model.datasets.presets import PRESETS


def chain(run):
    found, updates = decide(run.samples, run.settings.bias).novikoff, np.arange(run.updates + 1)
    return found, found.chain(updates.astype(float), run.path(updates), run.rate)


def test_li_hangs_example():
    run = train([[3, 3], [4, 3], [1, 1]], [1, 1, -1], start="zero", ties="mistake")
    found, (floor, along, length, ceiling) = chain(run)
    size = np.linalg.norm([0.5, 0.5, -2])
    assert found.direction.vector * size == pytest.approx([0.5, 0.5, -2])
    assert (found.bound, found.furthest) == (117, 1)
    assert along * size == pytest.approx(range(8))
    assert floor == pytest.approx(along)
    assert length**2 == pytest.approx([0, 19, 8, 3, 4, 19, 12, 11])
    assert ceiling**2 == pytest.approx(26 * np.arange(8))


def test_the_hard_example_takes_half_of_its_bound():
    samples = PRESETS["Novikoff's bound"]().problem
    run = train(samples.x, samples.y, start="zero", ties="mistake", bias=False)
    assert (run.updates, chain(run)[0].bound) == (11, 21.25)


@pytest.mark.parametrize("seed", range(48))
def test_the_inequalities_hold_after_every_update(seed):
    rng, bias = np.random.default_rng(seed), bool(seed % 2)
    features = rng.choice([1, 2, 3, 10])
    x = (3 * rng.normal(size=(25, features))).round(1)
    scores = x @ rng.normal(size=features) + bias * rng.normal()
    x, y = x[np.abs(scores) > 0.2], np.sign(scores[np.abs(scores) > 0.2])
    y, x = np.append(y, -y[:1]), np.vstack([x, -x[:1]])
    if not decide(Samples.of(x, y), bias).separable:
        y[-1] *= -1
    run = train(
        x,
        y,
        learner=str(rng.choice(["perceptron", "pocket"])),
        start="zero",
        bias=bias,
        rate=rng.choice([1, 0.1, 7]),
        ties=str(rng.choice(["positive", "mistake", "negative"])),
        order=str(rng.choice(["cyclic", "restart", "shuffle"])),
        max_passes=100_000,
    )
    found, terms = chain(run)
    assert (np.diff(terms, axis=0) >= -1e-7 * terms[3]).all()
    assert run.outcome == "converged"
    assert run.updates <= found.bound

    z = y[:, None] * np.column_stack([x, np.full(len(x), float(bias))])
    assert found.radius == pytest.approx(np.linalg.norm(z, axis=1).max())
    assert found.gamma == pytest.approx((z @ found.direction.vector).min())
    # No direction does better: γu is itself a mean of the z.
    hull, nearest = np.vstack([z.T, np.ones(len(z))]), found.gamma * found.direction.vector
    assert nnls(hull, np.append(nearest, 1.0))[1] < 1e-6
