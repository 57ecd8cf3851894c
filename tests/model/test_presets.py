import pytest

from hyperplane_gui.maths.learners.runs import begin, extend, start_weights
from tests.worked_examples import WORKED


def run_of(scene):
    return extend(begin(scene.problem, scene.settings, scene.weights))


@pytest.mark.parametrize("title", WORKED)
def test_a_preset_opens_at_its_start_and_ends(title):
    scene = WORKED[title]()
    assert scene.names.title == title
    assert scene.weights == start_weights(scene.settings, scene.weights)
    assert run_of(scene).outcome in ("converged", "cycle")


@pytest.mark.parametrize(
    ("title", "updates", "end"),
    [
        ("Perceptron on three points", 7, (1, 1, -3)),
        ("Three points, 0 predicts +1", 7, (1, 1, -3)),
        ("SVM on three points", 1, (0.5, 0.5, -2)),
        ("Perceptron with no bias", 3, (3, 0.2, 0)),
        ("Apples and oranges", 3, (-0.5, 2, 0.5, -0.5)),
        ("Four points, 0 predicts +1", 3, (-2, -3, 1)),
        ("Four points, 0 is a mistake", 14, (-1, -4, 4)),
        ("Four points, 0 predicts −1", 2, (0, -1, 2)),
        ("Learning AND", 18, (3, 2, -4)),
        ("AND with η = 0.1", 18, (0.3, 0.2, -0.4)),
        ("XOR: a cycle", 4, (0, 0, 0)),
        ("Two points on a ray", 11, (1, 1, -3)),
        ("10 against 11", 445, (2, -21)),
        ("A vertical widest margin", 1, (1, 0, -1)),
    ],
)
def test_a_worked_example_gives_its_known_answer(title, updates, end):
    run = run_of(WORKED[title]())
    assert (run.updates, run.weights.values) == (updates, pytest.approx(end))


def test_ten_against_twelve_takes_233_updates():
    assert run_of(WORKED["10 against 12"]()).updates == 233


def test_the_points_that_need_a_bias_go_round_without_one():
    assert run_of(WORKED["Why a bias is needed"]()).outcome == "cycle"
