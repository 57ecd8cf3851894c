from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.files.export.snippets import equation_latex, equation_text, numpy_snippet
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import standardized
from tests.scenes import with_data

# The first sample scores 0 by hand and 5.6e-17 in floating point.
TIED = Scene.of(
    Samples.of([[1, 1], [2, 3], [0, 0]], [1, 1, -1]), Names.plain(2), Weights((0.1, 0.2, -0.3))
)


def executed(scene):
    variables = {}
    exec(numpy_snippet(scene), variables)
    return variables


def test_equations():
    scene = TIED.with_weights(Weights((-1.5, 7e-9, -3.0)))
    assert equation_text(scene) == "−1.5 x₁ + 7e−9 x₂ − 3 = 0"
    assert equation_latex(scene) == r"-1.5\,x_{1} + 7 \times 10^{-9}\,x_{2} - 3 = 0"


def test_equations_are_in_the_original_units():
    assert equation_text(standardized(TIED)) == "0.1 x₁ + 0.2 x₂ − 0.3 = 0"


def test_names_stay_literal():
    names = Names(("x<y a&b 50%_x", '"""\n\\end{x}--'), classes=("it's {yes}", "−1"))
    scene = with_data(TIED, names=names)
    assert equation_text(scene) == '0.1 x<y a&b 50%_x + 0.2 """ \\end{x}-- − 0.3 = 0'
    assert r"\text{x\textless{}y a\&b 50\%\_x}" in equation_latex(scene)
    assert r" \textbackslash{}end\{x\}-{}-}" in equation_latex(scene)
    assert executed(scene)["features"] == list(names.features)
    assert executed(scene)["classes"][1] == names.positive


@pytest.mark.parametrize(("ties", "tied"), [("positive", 1), ("negative", -1), ("mistake", 0)])
def test_the_snippet_follows_the_tie_rule(ties, tied):
    predict = executed(replace(TIED, settings=Settings(ties=ties)))["predict"]
    assert predict(TIED.problem.x).tolist() == [tied, 1, -1]


def test_the_snippet_standardises_and_keeps_every_digit():
    rng = np.random.default_rng(0)
    x, y = rng.normal([40, 5e4, 0], [10, 2e4, 1], (500, 3)), rng.choice([-1, 1], 500)
    scene = standardized(Scene.of(Samples.of(x, y), Names.plain(3), Weights.zero(3)))
    scene = scene.with_weights(Weights.from_vector(rng.normal(size=4)))
    program = executed(scene)
    assert np.array_equal(program["w"], scene.weights.w)
    assert np.array_equal(program["predict"](x) != y, scene.assess().wrong)


def test_a_large_bias_gets_the_digits_that_it_needs():
    days = Samples.of([[20240101], [20240105], [20240109], [20240113]], [-1, -1, 1, 1])
    scene = Scene.of(days, Names(("day",)), Weights((0.5, -10120053.5)))
    for each in scene, standardized(scene):
        assert equation_text(each) == "0.5 day − 10120054 = 0"
        assert equation_latex(each) == r"0.5\,\text{day} - 10120054 = 0"


def test_the_snippet_keeps_a_tie_that_standardising_rounds():
    samples = Samples.of([[1000.1], [1000.3], [1000.8]], [-1, 1, 1])
    scene = Scene.of(samples, Names.plain(1), Weights((1.0, -1000.3)), Settings(ties="mistake"))
    assert executed(standardized(scene))["predict"](samples.x).tolist() == [-1, 0, 1]
