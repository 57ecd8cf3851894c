import pytest

from hyperplane_gui.maths.learners.runs import begin, extend, start_weights
from hyperplane_gui.model.datasets.presets import PRESETS


def run_of(scene):
    return extend(begin(scene.problem, scene.settings, scene.weights))


@pytest.mark.parametrize("title", PRESETS)
def test_a_preset_opens_at_its_start_and_ends(title):
    scene = PRESETS[title]()
    assert scene.names.title == title
    assert scene.weights == start_weights(scene.settings, scene.weights)
    assert run_of(scene).outcome in ("converged", "cycle")


@pytest.mark.parametrize(
    ("words", "updates", "end"),
    [
        ("examples 2.1", 7, (1, 1, -3)),
        ("example 7.1", 1, (0.5, 0.5, -2)),
        ("ch. 4: no bias", 3, (3, 0.2, 0)),
        ("apples", 3, (-0.5, 2, 0.5, -0.5)),
        ("always a mistake", 14, (-1, -4, 4)),
        ("η = 0.1", 18, (0.3, 0.2, -0.4)),
        ("XOR", 4, (0, 0, 0)),
        ("with a bias", 11, (1, 1, -3)),
        ("10 against 11", 445, (2, -21)),
        ("vertical", 1, (1, 0, -1)),
    ],
)
def test_a_preset_gives_its_book_answer(words, updates, end):
    (title,) = (title for title in PRESETS if words in title)
    run = run_of(PRESETS[title]())
    assert (run.updates, run.weights.values) == (updates, pytest.approx(end))
