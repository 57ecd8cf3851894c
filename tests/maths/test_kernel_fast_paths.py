"""The quick ways of the kernel learners, against the plain definitions."""

import numpy as np
import pytest

from hyperplane_gui.maths.classifier import rbf_loop
from hyperplane_gui.maths.classifier.kernel import KernelSamples, Polynomial, Rbf
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.runs import extend
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.maths.solvers import dual
from hyperplane_gui.maths.solvers.kernel_svm import fit_kernel_svm
from tests.maths.test_kernels import noisy, train


def assert_optimal(samples, fit, bias=True):
    """The conditions of Karush, Kuhn and Tucker, with every score summed anew."""
    x, y, alpha, C = samples.points.x, samples.y, fit.alpha, fit.C or np.inf
    signed_scores = (samples.kernel(x, x) @ (alpha * y) + fit.weights.b) * y
    assert np.array_equal(alpha * y, fit.weights.w)
    assert alpha.max() <= C
    assert signed_scores[alpha < C].min(initial=1) > 1 - 2e-7
    assert signed_scores[alpha > 0].max() < 1 + 2e-7
    assert (alpha @ y if bias else fit.weights.b) == pytest.approx(0, abs=1e-9 * alpha.max())


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(
    ("m", "kernel", "C"),
    [
        (12, Rbf(), 10),  # interpreted
        (300, Rbf(), 1_000),  # nearly singular
        (300, Polynomial(2), 10),  # singular
        (300, Rbf(), 1e-3),  # nearly all at a bound
        (600, Rbf(10), 1),  # hundreds on the edge
        (600, Rbf(300), 1),  # SMO alone
        (1_200, Rbf(), 1),  # no whole Gram matrix
        (1_200, Polynomial(3), 1),
        (1_500, Rbf(3_000), 5),  # too many on the edge to factorise
    ],
)
def test_the_svm_is_optimal(m, kernel, C, bias):
    samples = KernelSamples(Samples.of(*noisy(m, m)), kernel)
    assert_optimal(samples, fit_kernel_svm(samples, C, bias), bias)


@pytest.mark.parametrize("seed", range(4))
def test_the_active_set_method_alone_solves_repeated_samples(monkeypatch, seed):
    monkeypatch.setattr(dual.Dual, "approach", lambda *_: False)
    x, y = noisy(seed, 120)
    samples = KernelSamples(Samples.of(np.rint(x), y), (Rbf(), Polynomial())[seed % 2])
    assert_optimal(samples, fit_kernel_svm(samples, 3.0, seed < 2), seed < 2)


def test_a_narrow_hard_margin_through_noise_is_found():
    samples = KernelSamples(Samples.of(*noisy(0, 500)), Rbf(20))
    fit = fit_kernel_svm(samples)
    assert fit.C is None
    assert_optimal(samples, fit)


def test_an_svm_that_finds_no_hard_margin_does_not_call_the_data_inseparable():
    run = train(*noisy(0, 1_200), learner="svm", kernel="rbf", gamma=1.0)
    assert decide(run.samples).separable
    caption = learner_of(run.settings).verdict(run, None)
    assert caption.headline == "A soft margin with C = 1: no hard margin was found."
    assert "separable" not in " ".join(caption.lines)


@pytest.mark.parametrize("n", [1, 2, 8])
def test_the_compiled_rbf_kernel_has_the_bits_of_the_plain_one(monkeypatch, n):
    a, b = noisy(0, 37, n)[0] * 9, noisy(1, 101, n)[0]
    rbf_loop.load()
    compiled = Rbf(0.7)(a, b)
    monkeypatch.setattr(rbf_loop, "exponents", lambda *_: None)
    assert np.array_equal(compiled, Rbf(0.7)(a, b))


@pytest.mark.parametrize("ties", ["positive", "negative", "mistake"])
@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_the_perceptrons_kept_scores_give_the_updates_of_scores_summed_anew(kernel, ties):
    x, y = noisy(2, 150)
    # Whole numbers make the polynomial's scores exact, and many of them 0.
    run = train(np.rint(x) if kernel == "poly" else x, y, kernel=kernel, ties=ties, max_passes=30)
    a, b, updated = np.zeros(len(y)), 0, []
    for i in np.tile(np.arange(len(y)), 30):
        score = run.samples.x[i] @ a + b
        if (np.sign(score) or {"positive": 1, "negative": -1, "mistake": 0}[ties]) != y[i]:
            a[i], b = a[i] + y[i], b + y[i]
            updated.append(i)
    assert run.log.entries(0, run.updates).tolist() == updated
    in_parts = run.begin(run.samples, run.settings, run.start)
    while in_parts.outcome is None:
        in_parts = extend(in_parts, in_parts.updates + 97)
    assert in_parts.weights == run.weights
