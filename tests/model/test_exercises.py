from fractions import Fraction

import pytest

from hyperplane_gui.errors import InputError
from hyperplane_gui.model.lessons.answers import is_right
from hyperplane_gui.model.lessons.exercises import practice_set, worked_solution, written


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


@pytest.mark.parametrize("seed", range(1, 41))
def test_answers_meet_their_definitions_in_exact_fractions(seed):
    for slide in practice_set(seed).slides:
        scene, exercise, answer = slide.scene, slide.task, slide.task.answer
        *w, b = map(Fraction, scene.weights.values)
        xs, ys = [list(map(Fraction, x)) for x in scene.problem.x], scene.problem.y.tolist()
        scores = [dot(w, x) + b for x in xs]
        assert all(value.denominator == 1 and abs(value) <= 12 for value in (*w, b, *xs[0]))
        match slide.title:
            case "Which side?":
                assert answer == (scores[0],)
            case "Distance" | "Margin":
                least = min(y * s for y, s in zip(ys, scores, strict=True))
                assert min(least, answer[0]) > 0
                assert answer[0] ** 2 * dot(w, w) == least**2
            case "Foot":
                assert dot(w, answer) + b == 0
                assert (xs[0][0] - answer[0]) * w[1] == (xs[0][1] - answer[1]) * w[0]
            case _:
                assert ys[0] * scores[0] < 0
                assert worked_solution(slide, exercise).scene.weights.values == answer
        assert is_right(written(*answer), answer)
        assert is_right(" ".join(f"{float(value):.2f}" for value in answer), answer)
        assert all(written(value) in " ".join(exercise.working) for value in answer)


def test_a_seed_gives_the_same_set_everywhere():
    answers = [written(*slide.task.answer) for slide in practice_set(1).slides]
    assert answers == [
        "−4",
        "3",
        "(2, 0)",
        "6/5",
        "(1, 3, −7/2)",
        "6",
        "12/5",
        "(−4/5, −8/5)",
        "13/10",
        "(1, −3, 0)",
    ]
    assert answers != [written(*slide.task.answer) for slide in practice_set(2).slides]


@pytest.mark.parametrize(
    "text", ["(1/3, -2)", "1/3,−2", " 2 / 6  -2 ", "[0.33, -2.0]", "0,333; -2", "0,33, -2"]
)
def test_ways_to_type_a_pair(text):
    assert is_right(text, (Fraction(1, 3), Fraction(-2)))


@pytest.mark.parametrize("text", ["0.3", "0.34", "33/100", "-1/3"])
def test_near_misses_are_wrong(text):
    assert not is_right(text, (Fraction(1, 3),))


@pytest.mark.parametrize("text", ["", "x", "1/0", "nan", "1e999", "1 2"])
def test_what_is_not_one_number_is_explained(text):
    with pytest.raises(InputError, match="Type one number"):
        is_right(text, (Fraction(1),))
