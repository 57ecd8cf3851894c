import itertools
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.svm import SVC

from hyperplane_gui.errors import Cancelled, InputError
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability import rational, search
from hyperplane_gui.maths.separability.decision import decide

A = Samples.of([[3, 3], [4, 3], [1, 1]], [1, 1, -1])


def cloud(count, features, noise, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(count, features))
    s = x.sum(axis=1) / np.sqrt(features) + 0.3 + noise * rng.normal(size=count)
    return Samples.of(x, np.where(s > 0, 1, -1))


def by_linear_program(samples, bias=True):
    z = np.c_[samples.x, np.full(len(samples), bias)] * samples.y[:, None]
    return linprog(np.zeros(z.shape[1]), -z, -np.ones(len(z)), bounds=(None, None)).status == 0


def in_hull(point, points):
    system = np.vstack([points.T, np.ones(len(points))])
    return linprog(np.zeros(len(points)), A_eq=system, b_eq=np.append(point, 1)).status == 0


def test_li_hangs_example_comes_out_clean():
    verdict = decide(A)
    assert verdict.widest.values == (0.5, 0.5, -2)
    assert verdict.max_margin == pytest.approx(np.sqrt(2), rel=1e-15)
    assert verdict.support.tolist() == [0, 2]
    assert verdict.mistake_bound == 117
    assert verdict.meeting is None


def test_a_vertical_widest_line_rests_on_all_four_samples():
    verdict = decide(Samples.of([[0, 0], [0, 1], [2, 0], [2, 1]], [-1, -1, 1, 1]))
    assert verdict.widest.values == (1, 0, -1)
    assert verdict.support.tolist() == [0, 1, 2, 3]


def test_novikoffs_bound_with_one_feature():
    assert decide(Samples.of([[10], [12]], [1, -1])).mistake_bound == 17690


def test_no_bias():
    verdict = decide(Samples.of([[1, 1], [2, 2]], [-1, 1]), bias=False)
    assert (verdict.separable, verdict.meeting) == (False, None)
    verdict = decide(Samples.of([[2, 0], [0, -2], [3, 4]], [1, -1, 1]), bias=False)
    assert verdict.widest.values == (0.5, 0.5, 0)
    assert verdict.mistake_bound == 25 * 0.5
    assert not decide(Samples.of([[0, 0]], [1]), bias=False).separable


def test_no_samples_and_one_class_are_separable_with_no_widest_margin():
    for samples in Samples.of(np.zeros((0, 2)), []), Samples.of([[1, 2], [3, 4]], [1, 1]):
        verdict = decide(samples)
        assert verdict.separable
        assert verdict.widest is verdict.max_margin is None


@pytest.mark.parametrize(("count", "expected"), list(enumerate([2, 4, 8, 14, 22, 32, 44], 1)))
def test_covers_count_of_separable_labellings(count, expected):
    x = np.random.default_rng(count).normal(size=(count, 2))
    labellings = itertools.product([-1, 1], repeat=count)
    assert sum(decide(Samples.of(x, y)).separable for y in labellings) == expected


def test_fourteen_boolean_functions_are_separable():
    x = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert (
        sum(decide(Samples.of(x, y)).separable for y in itertools.product([-1, 1], repeat=4)) == 14
    )


@pytest.mark.parametrize("padding", [0, 10])
@pytest.mark.parametrize(
    ("x", "separable"),
    [
        ([[0.1, 0.1], [0.2, 0.2], [0.3, 0.3]], False),
        ([[0.1, 0.7], [0.2, 0.8], [0.3, 0.9]], False),
        ([[0.1, 0.7], [0.2, 0.800000000001], [0.3, 0.9]], True),
        ([[0.1, 0.7], [0.2, 0.8000000000000002], [0.3, 0.9]], True),
        ([[1, 2], [1, 2], [3, 5]], False),
        ([[1e-9, 7e-9], [2e-9, 8e-9], [3e-9, 9e-9]], False),
        ([[1e-9, 7e9], [2e-9, 8e9], [3e-9, 9e9]], False),
        ([[1000000000.1, 0.7], [1000000000.2, 0.8], [1000000000.3, 0.9]], False),
        ([[1000000000.1, 0.7], [1000000000.2, 0.8000001], [1000000000.3, 0.9]], True),
        ([[0, 0], [1e-200, 1e-200], [1e30, 0]], True),
    ],
)
def test_close_calls_follow_the_typed_decimals(x, separable, padding):
    x = np.pad(x, [(0, 0), (0, padding)], constant_values=0.7)
    verdict = decide(Samples.of(x, [1, -1, 1]))
    assert verdict.separable == separable
    if not separable:
        assert verdict.meeting == pytest.approx(x[1], rel=1e-12)


def test_a_gap_too_small_for_floats_is_refused():
    with pytest.raises(InputError, match="too small"):
        decide(Samples.of([[0], [1e-320]], [1, -1]))


@pytest.mark.parametrize("seed", range(40))
def test_one_feature_against_fractions(seed):
    rng = np.random.default_rng(seed)
    tenths = np.sort(rng.integers(-9, 9, size=6))
    verdict = decide(Samples.of(tenths[:, None] / 10, [-1, -1, -1, 1, 1, 1]))
    low, high = Fraction(int(tenths[2]), 10), Fraction(int(tenths[3]), 10)
    assert verdict.separable == (low < high)
    if low < high:
        assert verdict.widest.values == (
            float(2 / (high - low)),
            float((low + high) / (low - high)),
        )


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("features", [2, 3, 5, 12])
def test_small_grids_against_a_linear_program(features, bias):
    rng = np.random.default_rng(features)
    for _ in range(40):
        count = rng.integers(2, 3 * features)
        grid = Samples.of(rng.integers(-1, 2, (count, features)), rng.choice([-1, 1], count))
        verdict = decide(Samples.of(grid.x / 10, grid.y), bias)
        assert verdict.separable == by_linear_program(grid, bias)
        if verdict.meeting is not None:
            assert all(in_hull(10 * verdict.meeting, grid.x[grid.y == y]) for y in (-1, 1))


@pytest.mark.parametrize("features", [2, 6, 40])
def test_the_widest_margin_is_scikit_learns(features):
    samples = cloud(150, features, noise=0)
    peer = SVC(kernel="linear", C=1e9, tol=1e-8).fit(samples.x, samples.y)
    verdict = decide(samples)
    assert verdict.max_margin == pytest.approx(1 / np.linalg.norm(peer.coef_), rel=1e-3)
    assert verdict.support.tolist() == sorted(peer.support_)


@pytest.mark.parametrize("seed", range(4))
def test_floats_and_fractions_agree_on_features_in_uneven_units(seed, monkeypatch):
    samples = cloud(60, 10, noise=0, seed=seed)
    samples = Samples.of((samples.x + 3) * np.logspace(-seed, seed, 10), samples.y)
    quick = decide(samples)
    monkeypatch.setattr(search, "FEW_FEATURES", 10)
    exact = decide(samples)
    assert quick.max_margin == pytest.approx(exact.max_margin, rel=1e-7)
    assert quick.mistake_bound == pytest.approx(exact.mistake_bound, rel=1e-6)
    assert quick.widest.values == pytest.approx(exact.widest.values, rel=1e-5)


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_the_margin_follows_the_units(scale, shift):
    samples = cloud(20_000, 2, noise=0)
    moved = decide(Samples.of(samples.x * scale + shift, samples.y))
    assert moved.max_margin == pytest.approx(scale * decide(samples).max_margin, abs=2e-7 * scale)


def test_one_sample_among_many_on_the_margin_settles_it():
    x = np.random.default_rng(0).integers(0, 10, size=(20_000, 2))
    y = np.where(x.sum(axis=1) > 9, 1, -1)
    assert decide(Samples.of(x, y)).widest.values == (2, 2, -19)
    assert not decide(Samples.of([*x, [4.1, 4.9]], [*y, 1])).separable
    assert decide(Samples.of([*x, [4.1, 4.900000000000001]], [*y, 1])).separable


def test_wide_tables_with_dependent_columns_need_no_fractions(monkeypatch):
    monkeypatch.setattr(rational, "EFFORT", 0)
    noisy = cloud(600, 30, noise=2)
    one_hot = np.eye(5)[np.random.default_rng(0).integers(5, size=600)]
    x = np.c_[noisy.x * np.logspace(-9, 9, 30), one_hot, one_hot[:, 0] / 2, np.full(600, 0.3)]
    assert not decide(Samples.of(x, noisy.y)).separable


@pytest.mark.parametrize("shift", [0, 1e6])
def test_many_noisy_features_need_no_fractions(shift, monkeypatch):
    monkeypatch.setattr(rational, "EFFORT", 0)
    noisy = cloud(2000, 200, noise=1)
    assert not decide(Samples.of(noisy.x + shift, noisy.y)).separable


def test_what_cannot_be_settled_is_refused_not_guessed(monkeypatch):
    monkeypatch.setattr(rational, "EFFORT", 0)
    x = np.pad([[0.1, 0.7], [0.2, 0.8000000000000002], [0.3, 0.9]], [(0, 0), (0, 10)])
    with pytest.raises(InputError, match="too close to touching"):
        decide(Samples.of(x, [1, -1, 1]))


@pytest.mark.parametrize("features", [2, 20])
def test_progress_is_a_fraction_and_can_cancel(features):
    samples, seen = cloud(100, features, noise=0), []
    decide(samples, progress=seen.append)
    assert 0 <= min(seen) <= max(seen) <= 1

    def cancel(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        decide(samples, progress=cancel)


def test_the_solvers_load_without_scipy_or_clarabel():
    script = (
        "import sys;"
        "from hyperplane_gui.maths.classifier import calibration;"
        "from hyperplane_gui.maths.geometry import hulls;"
        "from hyperplane_gui.maths.solvers import logistic, svm;"
        "sys.exit('scipy' in sys.modules or 'clarabel' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
