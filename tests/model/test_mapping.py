"""Scenes with a map of terms: worked examples, edits, files, and the offer to lift."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

import hyperplane_gui
from hyperplane_gui.errors import InputError
from hyperplane_gui.files.export.snippets import equation_latex, equation_text, numpy_snippet
from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import LEARNERS
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.maths.terms.search import find_lift
from hyperplane_gui.model import columns, edits
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.examples import EXAMPLES, RECIPES, Recipe, generate
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.mapping import with_terms
from hyperplane_gui.model.standardize import standardized, unstandardized
from hyperplane_gui.model.text.equations import boundary_equation, original_equation
from hyperplane_gui.model.view.fitting import state_of

XOR = [(-1, -1), (-1, 1), (1, -1), (1, 1)], [-1, 1, 1, -1]
BOWL = "x1, x2, x1^2 + x2^2"


def rings(terms=BOWL):
    return with_terms(generate(RECIPES["Rings"]), terms)


def test_the_widest_margin_of_lifted_xor():
    run = hyperplane_gui.train(*XOR, map="x1, x2, x1*x2", learner="svm")
    assert [*run.w, run.b] == pytest.approx([0, 0, -1, 0], abs=1e-9)


def test_the_perceptron_on_lifted_xor_makes_one_update_a_sample():
    run = hyperplane_gui.train(*XOR, map="x1, x2, x1*x2", start="zero", ties="mistake")
    assert (run.outcome, run.updates, [*run.w, run.b]) == ("converged", 4, [0, 0, -4, 0])


def test_seven_points_under_a_map_of_two_terms():
    x = [(1, 0), (0, 1), (0, -1), (-1, 0), (0, 2), (0, -2), (-2, 0)]
    terms = "x₂² − 2x₁ − 1, x₁² − 2x₂ + 1"
    run = hyperplane_gui.train(x, [-1, -1, -1, 1, 1, 1, 1], map=terms, learner="svm")
    assert [*run.w, run.b] == pytest.approx([2, 0, -1], abs=1e-9)


def test_penalised_logistic_regression_of_degree_6_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, (118, 2))
    y = np.where((x**2).sum(axis=1) + rng.normal(0, 0.2, 118) < 0.6, 1, -1)
    run = hyperplane_gui.train(x, y, map="poly6", learner="logistic", l2=1 / 118)
    features = PolynomialFeatures(6, include_bias=False).fit_transform(x)
    peer = LogisticRegression(C=1, tol=1e-12, max_iter=1000).fit(features, y)
    assert [*run.w, run.b] == pytest.approx([*peer.coef_[0], *peer.intercept_], abs=1e-5)


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_sees_the_terms_as_if_they_were_columns(learner):
    scene = rings()
    x, y = scene.dataset.x, scene.problem.y
    by_hand = np.column_stack([x, (x**2).sum(axis=1)]).round(4)
    mapped = hyperplane_gui.train(x, y, map=BOWL, learner=learner, max_passes=50)
    plain = hyperplane_gui.train(by_hand, y, learner=learner, max_passes=50)
    assert mapped.weights == plain.weights


def test_added_terms_leave_every_score_and_removed_ones_leave_a_boundary():
    plain = edits.pin(generate(RECIPES["Rings"]), "line", Weights.of([1, 2], 3))
    for scene in (plain, standardized(plain)):
        lifted = with_terms(scene, "poly3")
        assert lifted.assess().scores == pytest.approx(scene.assess().scores)
        assert [ghost.name for ghost in lifted.ghosts] == ["line"]
        assert with_terms(lifted, "poly3") is lifted
    circle = Weights.of([0, 0, -1], 4)
    back = with_terms(
        edits.pin(with_terms(plain, BOWL).with_weights(circle), "circle", circle), None
    )
    assert back.curved_map is None
    assert back.weights.norm
    assert [ghost.name for ghost in back.ghosts] == ["line"]


def test_standardising_follows_the_map_and_changes_no_score_and_no_verdict():
    scene = rings().with_weights(Weights.of([0.5, 0, -1], 4))
    scaled = standardized(scene)
    assert scaled.problem.x.mean(axis=0) == pytest.approx(np.zeros(3), abs=1e-12)
    assert scaled.problem.x.std(axis=0) == pytest.approx(np.ones(3))
    assert scaled.assess().scores == pytest.approx(scene.assess().scores)
    assert scaled.drawn.x is scene.dataset.x
    assert unstandardized(scaled).classifier == scene.classifier
    state = state_of(Slide(scaled))
    assert "z₃" in boundary_equation(state)
    assert original_equation(state) == "0.5 x₁ − (x₁² + x₂²) + 4 = 0"
    # Only rounding in the standardised values could part these: the middle one is on the chord.
    touching = Samples.of([(0.1,), (0.2,), (0.3,)], [1, -1, 1])
    line = with_terms(opening_scene(touching, Names.plain(1)), "x1, abs(x1) + 7")
    assert not decide(standardized(line).problem).separable


@pytest.mark.parametrize("prepare", [lambda scene: scene, standardized])
def test_edits_are_in_the_values_as_given_and_the_terms_follow(prepare):
    scene = prepare(rings())
    scene = edits.add_samples(edits.move_sample(scene, 0, np.array([3, 4.0])), np.ones((1, 2)), 1)
    assert scene.dataset.x[[0, -1]].tolist() == [[3, 4], [1, 1]]
    assert scene.problem.as_given.x[[0, -1]].tolist() == [[3, 4, 25], [1, 1, 2]]
    moved = edits.move_sample(scene, 5, np.array([0.1, 0.2]))
    assert (moved.problem.x == moved.feature_map.mapped_samples(moved.inputs).x).all()
    with pytest.raises(InputError, match="Turn it off"):
        columns.add_column(scene)


def test_an_edit_to_where_a_term_is_undefined_is_refused_only_while_it_is_in_use():
    scene = rings("x1, log(x2 + 9)")
    with pytest.raises(InputError, match=r"log\(x₂ \+ 9\) is undefined at sample 3"):
        edits.move_sample(scene, 2, np.array([0, -10.0]))
    with pytest.raises(InputError, match="undefined at sample 61"):
        edits.add_samples(scene, np.array([[0, -10.0]]), 1)
    assert (
        edits.move_sample(with_terms(scene, None), 2, np.array([0, -10.0])).dataset.x[2, 1] == -10
    )


@pytest.mark.parametrize("prepare", [lambda scene: scene, standardized])
def test_the_snippet_predicts_from_the_values_as_given(prepare):
    scene = prepare(rings("x1, sin(x2), x1^2 + x2^2").with_weights(Weights.of([1, 2, -1], 3)))
    program = {}
    exec(numpy_snippet(scene), program)
    x = np.random.default_rng(0).normal(0, 2, (200, 2))
    wanted = np.sign(x[:, 0] + 2 * np.sin(x[:, 1]) - (x**2).sum(axis=1) + 3)
    assert (program["predict"](x) == wanted).all()
    assert equation_text(scene) == "x₁ + 2 sin(x₂) − (x₁² + x₂²) + 3 = 0"
    assert equation_latex(scene) == r"x_{1} + 2\,\sin(x_{2}) - (x_{1}^{2} + x_{2}^{2}) + 3 = 0"


def test_copied_equations_use_the_columns_names():
    scene = opening_scene(Samples.of(*XOR), Names(("age", "pay")))
    scene = with_terms(scene, "age^2, age*pay").with_weights(Weights.of([2, -1], 0))
    assert equation_text(scene) == "2 age² − age·pay = 0"


def test_a_scene_file_keeps_the_map_and_refuses_a_bad_one(tmp_path):
    path, scene = tmp_path / "rings.hyperplane", standardized(rings("poly2, sin(x1)"))
    save_scene(path, Slide(scene))
    loaded = load_scene(path).scene
    assert loaded.classifier == scene.classifier
    assert (loaded.problem.x == scene.problem.x).all()
    saved = json.loads(path.read_text("utf-8"))
    assert saved["scene"]["map"] == "poly2, sin(x1)"
    for terms, words in [
        ("poly2, open(x1)", "scene.map cannot be used.*unknown name “open”"),
        ("poly2", "must have 6 values"),
        ("poly2, log(x1)", "undefined at sample"),
        (7, "scene.map"),
    ]:
        path.write_text(json.dumps(saved | {"scene": saved["scene"] | {"map": terms}}))
        with pytest.raises(InputError, match=words):
            load_scene(path)


@pytest.mark.parametrize(
    ("scene", "terms", "separates"),
    [
        (EXAMPLES["XOR"](), "x1, x2, x1*x2", True),
        (generate(RECIPES["Rings"]), BOWL, True),
        (generate(Recipe("Rings", count=200, gap=0, noise=0.3)), BOWL, False),
        (generate(Recipe("Rings", count=5000)), BOWL, False),
        (opening_scene(Samples.of([[1], [2], [3]], [1, -1, 1]), Names.plain(1)), "x1, x1^2", True),
        (generate(replace(RECIPES["Overlap"], count=300)), None, False),
        (opening_scene(Samples.of([[1], [1], [3]], [1, -1, 1]), Names.plain(1)), None, False),
    ],
)
def test_the_offered_map_is_the_smallest_that_helps(scene, terms, separates):
    found = find_lift(scene.problem, bias=True)
    assert (found.preset and found.preset.text, found.separates) == (terms, separates)
