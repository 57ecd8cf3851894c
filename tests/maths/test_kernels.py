import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.kernel import MAX_SAMPLES, KernelSamples, Polynomial, Rbf
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners.runs import begin, extend, pick
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.maths.solvers.kernel_svm import solve_dual
from hyperplane_gui.maths.training.settings import Settings, kernel_of
from hyperplane_gui.model.text.run_captions import update_caption

XOR = [(-1, -1), (-1, 1), (1, -1), (1, 1)], [-1, 1, 1, -1]
LI_HANG = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]
SEVEN = [(1, 0), (0, 1), (0, -1), (-1, 0), (0, 2), (0, -2), (-2, 0)], [-1, -1, -1, 1, 1, 1, 1]
ANYWHERE = np.random.default_rng(0).normal(size=(20, 2))


def train(x, y, warm=None, **options):
    settings = Settings(**{"start": "zero", "ties": "mistake", **options})
    samples = KernelSamples(Samples.of(x, y), kernel_of(settings))
    return extend(begin(samples, settings, warm or Weights.zero(len(samples))))


def scores(run, x):
    return run.samples.kernel(x, run.samples.points.x) @ run.weights.w + run.b


def noisy(seed, m=80, n=2):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(m, n))
    return x, np.where((x**2).sum(axis=1) + rng.normal(size=m) > n, 1, -1)


def test_xor_as_haykin_solves_it():
    run = train(*XOR, learner="svm", kernel="poly")
    assert run.alpha == pytest.approx([1 / 8] * 4, abs=1e-12)
    assert run.b == 0
    assert scores(run, ANYWHERE) == pytest.approx(-ANYWHERE.prod(axis=1))
    assert run.assess(run.weights).geometric_margin == pytest.approx(2**0.5)
    assert run.objective == pytest.approx(1 / 4)


def test_without_b_the_perceptron_updates_once_on_each_sample_of_xor():
    run = train(*XOR, kernel="poly", bias=False)
    assert (run.outcome, run.alpha.tolist()) == ("converged", [1, 1, 1, 1])


def test_seven_points_whose_alpha_is_not_unique():
    x1, x2 = ANYWHERE.T
    wanted = (8 * x1**2 - 16 * x1 + 6 * x2**2 - 15) / 9
    assert scores(train(*SEVEN, learner="svm", kernel="poly"), ANYWHERE) == pytest.approx(wanted)


@pytest.mark.parametrize("rate", [1, 0.1])
def test_li_hangs_dual_perceptron(rate):
    run = train(*LI_HANG, kernel="poly", degree=1, coef0=0, rate=rate)
    assert run.samples.x.tolist() == [[18, 21, 6], [21, 25, 7], [6, 7, 2]]
    assert [step.sample + 1 for step in run.steps()] == [1, 3, 3, 3, 1, 3, 3]
    assert run.alpha.tolist() == [2, 0, 5]
    assert run.weights.values == pytest.approx(rate * np.array([2, 0, -5, -3]))


def test_an_update_is_told_with_its_arithmetic():
    run = train(*LI_HANG, kernel="poly", degree=1, coef0=0)
    assert update_caption(run, 5).lines == (
        "old score = 1·(+1)·18 + 3·(−1)·6 − 2 = −2",
        "α₁ ← 1 + 1 = 2     b ← −2 + 1 · (+1) = −1",
    )
    assert pick(run, 0, 1).counts(1).tolist() == [0, 1, 0]


@pytest.mark.parametrize("order", ["cyclic", "restart", "shuffle"])
def test_the_kernel_perceptron_is_the_perceptron_on_the_kernels_features(order):
    x, y = noisy(1, 30)
    a, b = x.T
    features = np.column_stack([a * a, 2**0.5 * a * b, b * b])
    run = train(x, y, kernel="poly", coef0=0, order=order, max_passes=20)
    settings = Settings(start="zero", ties="mistake", order=order, max_passes=20)
    plain = extend(begin(Samples.of(features, y), settings, Weights.zero(3)))
    assert run.alpha.tolist() == plain.counts(plain.updates).tolist()
    assert scores(run, x) == pytest.approx(features @ plain.w + plain.b)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_the_svm_agrees_with_scikit_learn_from_any_start(kernel, seed):
    rng = np.random.default_rng(seed)
    x, y = noisy(seed, n=(1, 2, 3, 12)[seed % 4])
    options = {"kernel": kernel, "C": 10 ** rng.uniform(-2, 1.5), "gamma": rng.uniform(0.1, 1)}
    options |= {"degree": int(rng.integers(2, 4)), "coef0": float(rng.integers(3))}
    wanted = SVC(tol=1e-9, **options).fit(x, y).decision_function(x + 0.1)
    for warm in (None, Weights.from_vector(rng.normal(size=len(y) + 1))):
        run = train(x, y, warm, learner="svm", **options)
        assert scores(run, x + 0.1) == pytest.approx(wanted, abs=2e-3)
        assert run.alpha @ y == pytest.approx(0, abs=1e-9)
        assert run.alpha.max() <= options["C"]


def test_without_a_bias_the_svm_is_the_linear_one_on_the_kernels_features():
    x, y = noisy(3)
    run = train(x, y, learner="svm", kernel="poly", degree=1, bias=False, C=2.0)
    features = Samples.of(np.column_stack([x, np.ones(len(x))]), y)
    plain = extend(begin(features, Settings("svm", bias=False, C=2.0), Weights.zero(3)))
    assert scores(run, x) == pytest.approx(features.x @ plain.w, abs=1e-5)


def test_with_no_hard_margin_the_svm_takes_a_soft_one():
    assert train(*noisy(0), learner="svm", kernel="poly").C == 1


@pytest.mark.parametrize("n", [1, 2, 20])
def test_the_gram_matrix_is_scikit_learns_also_after_a_sample_moves(n):
    x, y = noisy(0, 300, n)
    for _ in range(2):
        points = Samples.of(x, y)
        assert np.allclose(KernelSamples(points, Rbf(0.3)).x, rbf_kernel(x, gamma=0.3))
        wanted = polynomial_kernel(x, degree=3, gamma=0.5, coef0=2)
        assert np.allclose(KernelSamples(points, Polynomial(3, 0.5, 2)).x, wanted)
        x[7] += 1


@pytest.mark.parametrize("kernel", [Rbf(2.0), Polynomial(4, 0.5, 1.5), Polynomial(3, 1.0, 0.0)])
def test_a_grid_by_its_axes_equals_the_sum_at_each_point(kernel):
    a, u, v = ANYWHERE[::-1, 0], np.linspace(-2, 2, 7), np.linspace(-1, 3, 5)
    points = np.stack(np.meshgrid(u, v), axis=-1).reshape(-1, 2)
    assert kernel.on_grid(ANYWHERE, a, u, v).ravel() == pytest.approx(kernel(points, ANYWHERE) @ a)


@pytest.mark.parametrize("seed", range(6))
def test_a_polynomial_kernel_separates_what_its_monomials_do(seed):
    x, y = noisy(seed, 12)
    verdict = decide(KernelSamples(Samples.of(x, y), Polynomial()))
    monomials = PolynomialFeatures(2, include_bias=False).fit_transform(x)
    assert verdict.separable == decide(Samples.of(monomials, y)).separable


def test_separability_is_not_left_to_rounding():
    # No parabola has the signs + − + −, though the rounded Gram matrix has full rank.
    alternating = Samples.of([[0.1], [0.2], [0.3], [0.7]], [1, -1, 1, -1])
    assert not decide(KernelSamples(alternating, Polynomial())).separable
    assert decide(KernelSamples(alternating, Rbf(1e-9))).separable
    assert not decide(KernelSamples(Samples.of([[0.0], [-0.0]], [1, -1]), Rbf())).separable
    assert decide(KernelSamples(Samples.of(*XOR), Polynomial())).max_margin == pytest.approx(2**0.5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": "random"}, "starts at zero"),
        ({"warm": Weights.of([1, 0, 0, 0], 0)}, "starts at zero"),
        ({"learner": "logistic"}, "no kernel form"),
        ({"gamma": 0}, "γ must be"),
        ({"degree": 11}, "at most 10"),
        ({"coef0": -1}, "coef0 must be"),
        ({"gamma": 1e90}, "overflows"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        train(*XOR, kernel="poly", **options)


def test_scores_are_the_same_before_a_large_gram_matrix_is_made():
    x, y = noisy(0, 1_100)
    samples, a = KernelSamples(Samples.of(x, y), Rbf(0.7)), y * (x[:, 0] > 1.0)
    gram = rbf_kernel(x, gamma=0.7)
    assert samples.products(a) == pytest.approx(gram @ a)
    assert np.allclose(samples.rows(np.array([3, 9])), gram[[3, 9]])
    assert samples.norm(a) == pytest.approx((a @ gram @ a) ** 0.5)


def test_too_many_samples_are_refused():
    with pytest.raises(InputError, match="at most 5,000 samples, not 5,001"):
        train(*noisy(0, MAX_SAMPLES + 1), kernel="rbf")


def test_overlapping_classes_are_soon_found_to_have_no_hard_margin():
    rounds = []
    samples = KernelSamples(Samples.of(*noisy(0, m=1_500)), Rbf())
    assert solve_dual(samples, np.inf, True, None, rounds.append) is None
    assert len(rounds) < 30


def test_many_samples_with_a_narrow_gap_keep_their_hard_margin():
    x = noisy(0, m=800)[0]
    y = np.where((x**2).sum(axis=1) > 1.4, 1, -1)
    run = train(x, y, learner="svm", kernel="rbf", gamma=1.0)
    assert run.C is None
    assert (scores(run, x) * y).min() == pytest.approx(1, abs=1e-5)


def test_a_tiny_kernel_value_still_decides_a_score():
    # After two updates b is 0, and the last score is e⁻⁴⁴¹ − e⁻⁴⁰⁰: negative, and so right.
    assert train([[0], [1], [21]], [1, -1, -1], kernel="rbf").updates == 2


def test_the_svm_gives_no_answer_where_rounding_hides_the_samples_differences():
    x, y = 1e9 + np.array([[0, 0], [1, 1], [-2, 0], [1, -1]]) / 1000, [1, 1, -1, -1]
    with pytest.raises(InputError, match="Standardise the features"):
        train(x, y, kernel="poly", learner="svm")


@pytest.mark.parametrize("seed", range(20))
def test_no_hard_margin_is_made_of_rounding_errors(seed):
    x = 1e9 + np.random.default_rng(seed).normal(size=(2, 6)).round(3) / 1000
    samples = KernelSamples(Samples.of(x, [-1, 1]), Polynomial())
    assert solve_dual(samples, np.inf, True, None, lambda fraction: None) is None
