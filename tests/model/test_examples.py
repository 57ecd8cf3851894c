import numpy as np
import pytest
from sklearn.datasets import load_iris

from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.model.datasets.examples import EXAMPLES, RECIPES, Recipe, first_scene, generate


@pytest.mark.parametrize("shape", RECIPES)
def test_each_shape_is_separable_or_not_as_its_name_says(shape):
    separable = shape in ("Two clouds", "Narrow gap", "Far from the origin")
    assert decide(generate(RECIPES[shape]).problem).separable == separable


def test_a_recipe_gives_its_count_and_gap_and_always_the_same_samples():
    recipe = Recipe("Narrow gap", count=2001, gap=0.6)
    samples = generate(recipe).problem
    assert len(samples) == 2001
    assert decide(samples).max_margin == pytest.approx(0.3, rel=0.01)
    assert (generate(recipe).problem.x == samples.x).all()


def test_the_first_scene_is_separable_and_has_mistakes_to_mend():
    scene = first_scene()
    assert decide(scene.problem).separable
    assert 2 <= scene.assess().mistakes <= 5


def test_the_interval_needs_a_square():
    samples = EXAMPLES["An interval, on one feature"]().problem
    assert not decide(samples).separable
    assert decide(Samples(samples.x**2, samples.y)).separable


def test_iris_is_scikit_learns():
    samples = EXAMPLES["Iris: setosa and versicolor"]().problem
    assert np.array_equal(samples.x, load_iris().data[:100])
    assert decide(samples).max_margin == pytest.approx(0.81755577)
