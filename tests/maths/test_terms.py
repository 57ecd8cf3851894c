"""Terms: how they are read, refused, written and evaluated."""

import math
import re

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.preimage import nearest_input
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.maths.terms.presets import presets
from hyperplane_gui.maths.terms.term import FUNCTIONS, Term, variable
from hyperplane_gui.maths.terms.term_map import TermMap
from hyperplane_gui.maths.terms.writing import LATEX, NUMPY, PRINTED, TYPED, written


def parsed(text, names=("age", "salary")):
    return TermMap.parse(text, names)


@pytest.mark.parametrize(
    ("text", "printed", "value"),
    [
        ("x1*x2", "x₁x₂", 6),
        ("x₁x₂", "x₁x₂", 6),
        ("x1 × x2 ÷ 4", "x₁x₂/4", 1.5),
        ("x₁² + x₂²", "x₁² + x₂²", 13),
        ("x2**2 − 2x1 - 1", "x₂² − 2x₁ − 1", 4),
        ("-x1^2", "−x₁²", -4),
        ("(-x1)^2", "(−x₁)²", 4),
        ("x1^x2^2", "x₁^(x₂²)", 512),
        ("x1^-1", "x₁^(−1)", 0.5),
        ("x₁⁻¹", "x₁^(−1)", 0.5),
        ("x1 - (x2 - 1)", "x₁ − (x₂ − 1)", 0),
        ("x1/x2/2", "x₁/x₂/2", 1 / 3),
        ("1/2x1", "1/2·x₁", 1),
        ("2(x1 + 1)(x2 - 1)", "2·(x₁ + 1)·(x₂ − 1)", 12),
        ("abs(x1 - x2) sqrt(8x_1)", "abs(x₁ − x₂)·sqrt(8x₁)", 4),
        ("exp(ln(X2))", "exp(log(x₂))", 3),
        ("sin(pi/x1) + cos(π x1)", "sin(π/x₁) + cos(π·x₁)", 2),
        ("salary / age", "x₂/x₁", 1.5),
        ("1.5e-1x1", "0.15x₁", 0.3),
    ],
)
def test_a_term_is_read_as_a_textbook_would(text, printed, value):
    terms = parsed(text)
    assert terms.names == (printed,)
    assert terms(np.array([2.0, 3.0])) == pytest.approx([value])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x1, x3", "“x3” uses x3, but the features are x1 and x2"),
        ("x0", "“x0” uses x0"),
        ("x1, tan(x2)", "“tan(x2)” has the unknown name “tan”"),
        ("x1 +", "“x1 +” stops short"),
        ("(x1", "never closed"),
        ("x1)", "“)” out of place"),
        ("x1 2", "“2” out of place"),
        ("sin x1", "needs brackets after sin"),
        ("x1 % 2", "has a “%”"),
        ("x1.real", "has a “.”"),
        ("print(x1)", "unknown name “print”"),
        ("x1, 1", "“1” uses no feature"),
        ("1e999 x1", "too large"),
        ("poly2, x1*x2", "x₁x₂ is in the map twice"),
        ("poly7", "not one of poly2 to poly6"),
        (" , ", "at least one term"),
        ("(" * 11 + "x1" + ")" * 11, "nested more than 10 deep"),
        ("-" * 50 + "x1", "nested more than 10 deep"),
        ("x1+" * 100_000 + "x1", "longer than 200 characters"),
        ("x1," * 100_000, "at most 100 typed terms"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_term_is_refused_by_name(text, words):
    with pytest.raises(InputError, match=re.escape(words)) as refusal:
        parsed(text)
    assert len(str(refusal.value)) < 200


def test_a_polynomial_with_too_many_terms_is_refused_before_it_is_made():
    with pytest.raises(InputError, match="poly6 of 1,000 features has 1,418,299,634,202,450 terms"):
        parsed("poly6", [""] * 1000)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x1, log(x2)", "log(x₂) is undefined at sample 2, (3, 0)"),
        ("x1/x2", "x₁/x₂ is undefined at sample 2"),
        ("sqrt(2 - x1)", "sqrt(2 − x₁) is undefined at sample 2"),
        ("exp(400x1)", "exp(400x₁) is beyond ±1e30 at sample 1"),
    ],
)
def test_a_term_that_is_undefined_at_a_sample_names_both(text, words):
    with pytest.raises(InputError, match=re.escape(words)):
        parsed(text).mapped_samples(Samples.of([(1, 2), (3, 0)], [1, -1]))


@pytest.mark.parametrize(("inputs", "degree"), [(1, 6), (2, 2), (2, 6), (3, 4), (5, 3)])
def test_polynomials_are_in_scikit_learns_order(inputs, degree):
    x = np.random.default_rng(degree).normal(size=(3000, inputs))
    wanted = PolynomialFeatures(degree, include_bias=False).fit_transform(x)
    found = parsed(f"poly{degree}", [""] * inputs).mapped_samples(Samples.of(x, np.ones(len(x))))
    np.testing.assert_allclose(found.x, wanted, rtol=1e-13)


@pytest.mark.parametrize("inputs", [1, 2, 3, 40])
def test_each_preset_is_spelt_and_counted_as_its_map_is(inputs):
    assert presets(inputs)
    for preset in presets(inputs):
        terms = parsed(preset.text, [""] * inputs)
        assert (terms.text, len(terms.terms)) == (preset.text, preset.terms)


def random_term(rng, depth):
    if not depth:
        number = Term("number", value=float(rng.choice([0.5, 2, 3, 1e-7, math.pi])))
        return variable(int(rng.integers(2))) if rng.random() < 0.6 else number
    kind = str(rng.choice([*"+-*/^+-*/^", "negate", *FUNCTIONS]))
    parts = 2 if len(kind) == 1 else 1
    return Term(kind, tuple(random_term(rng, int(rng.integers(depth))) for _ in range(parts)))


def test_a_written_term_reads_back_as_itself_and_numpy_agrees_on_its_values():
    rng = np.random.default_rng(0)
    x = rng.uniform(0.2, 2, (5, 2))
    for term in [term for _ in range(600) if (term := random_term(rng, 4)).inputs]:
        for style in (TYPED, PRINTED):
            assert parsed(written(term, style)).terms == (term,), written(term, style)
        values = parsed(written(term, TYPED))(x)[:, 0]
        if np.isfinite(values).all():
            with np.errstate(all="ignore"):
                wanted = eval(written(term, NUMPY), {"np": np, "X": x})
            np.testing.assert_allclose(values, wanted, rtol=1e-7, atol=1e-12)


def test_latex():
    (term,) = parsed("2x1^2 sqrt(x2) - abs(x1)/log(x2)").terms
    wanted = r"2 x_{1}^{2} \cdot \sqrt{x_{2}} - \lvert x_{1} \rvert/\log(x_{2})"
    assert written(term, LATEX) == wanted


def test_the_grid_has_the_scores_of_its_points_and_a_gap_where_a_term_is_undefined():
    terms, weights = parsed("poly3, log(x1), sin(x2)"), Weights.from_vector(np.arange(12) - 5.0)
    u, v = np.linspace(-1, 2, 7), np.linspace(-3, 3, 5)
    grid = terms.grid_scores(u, v, weights)
    np.testing.assert_allclose(grid, terms.scores(np.stack(np.meshgrid(u, v), axis=-1), weights))
    assert (np.isnan(grid) == (u <= 0)).all()


def test_samples_on_one_circle_are_not_told_apart_by_rounding():
    x = np.array([(1.3, 0.0), (0.5, 1.2)])
    assert len(set((x**2).sum(axis=1))) == 2, "in floats the two differ"
    assert not decide(parsed("x1^2 + x2^2").mapped_samples(Samples.of(x, [1, -1]))).separable


def test_a_point_dragged_over_a_crest_does_not_leap_to_another_wave():
    def pixels(x):
        return np.column_stack([np.zeros(len(x)), 100 * np.sin(x[:, 0]) + 10 * x[:, 0]])

    for start in np.linspace(1.4, 1.66, 40):
        found = nearest_input(pixels, np.array([start]), np.array([0.01]), np.array([0.0, 160.0]))
        assert found == pytest.approx([np.arccos(-0.1)], abs=0.1)


def test_a_dragged_point_with_no_place_in_the_picture_stays():
    def nowhere(x):
        return np.full((len(x), 2), np.nan)

    assert nearest_input(nowhere, np.array([2.0]), np.array([0.01]), np.zeros(2)) == [2.0]


def test_a_dragged_point_goes_to_the_nearest_place_on_the_parabola():
    terms, target = parsed("x, x^2", ["x"]), np.array([200.0, 100.0])
    found = nearest_input(lambda x: 100 * terms(x), np.array([-0.2]), np.array([0.01]), target)
    line = np.linspace(-3, 3, 60_001)
    nearest = line[np.hypot(100 * line - 200, 100 * line**2 - 100).argmin()]
    assert found == pytest.approx([nearest], abs=0.02)
