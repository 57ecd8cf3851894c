"""The key is checked from its own text, in exact fractions, by other methods than made it."""

import csv
import hashlib
import io
import re
from fractions import Fraction
from itertools import combinations, pairwise

import pytest

from hyperplane_gui.files.export.answer_key import answer_key
from hyperplane_gui.model.exercises.exact import written
from hyperplane_gui.model.exercises.marking import mark
from hyperplane_gui.model.exercises.practice import practice_set, worked_solution
from hyperplane_gui.model.exercises.sheets import Homework
from hyperplane_gui.model.view.fitting import state_of

TIES = ("positive", "mistake", "negative")


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def numbers(text):
    return [Fraction(found) for found in re.findall(r"(?<![\w/])[-+]?\d+(?:/\d+)?(?![\d:])", text)]


def samples(row):
    """Each as ((x₁, …, xₙ, 1), y)."""
    return [((*x, 1), y) for *x, y in map(numbers, row["given"].split(";"))]


def check_distance(row):
    *weights, x1, x2 = numbers(row["given"])
    (distance,) = numbers(row["answer"])
    assert distance > 0
    assert distance**2 * dot(weights[:2], weights[:2]) == dot(weights, (x1, x2, 1)) ** 2


def check_foot(row):
    w1, w2, b, x1, x2 = numbers(row["given"])
    u, v = numbers(row["answer"])
    assert w1 * u + w2 * v + b == 0
    assert (x1 - u) * w2 == (x2 - v) * w1


def check_trace(row):
    """In the dual form, which counts the updates on each sample."""
    data, tied = samples(row), sum(numbers(row["rule"]))
    counts, before = [0] * len(data), None
    while counts != before:
        before = counts.copy()
        for i, (x, y) in enumerate(data):
            s = sum(k * label * dot(z, x) for k, (z, label) in zip(counts, data, strict=True))
            counts[i] += y * (s or tied) <= 0
    weights = [dot(counts, [y * x[j] for x, y in data]) for j in range(3)]
    assert numbers(row["answer"]) == [*weights, sum(counts)]


def check_widest(row):
    """By the KKT conditions: (w, 0) is a positive sum of the support vectors' y(x, 1)."""
    data = samples(row)
    weights, _, margin = row["answer"].partition("margin = ")
    *w, b = numbers(weights)
    assert min(y * dot((*w, b), x) for x, y in data) == 1
    support = [[y * value for value in x] for x, y in data if y * dot((*w, b), x) == 1]
    assert len(support) == 3
    for i in range(3):
        assert det([*support[:i], (*w, 0), *support[i + 1 :]]) / det(support) > 0
    times, under, over = re.fullmatch(r"(?:(\d+)\*)?sqrt\((\d+)\)(?:/(\d+))?", margin).groups(1)
    assert Fraction(int(times), int(over)) ** 2 * int(under) * dot(w, w) == 1


def det(rows):
    (a, b, c), (d, e, f), (g, h, i) = rows
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)


def check_lift(row):
    data, weights = [(x, y) for (x, _), y in samples(row)], numbers(row["answer"])
    middles = [(x + z) / 2 for (x, y), (z, other) in pairwise(sorted(data)) if y != other]
    assert abs(weights[1]) == 1
    assert [dot(weights, (x, x * x, 1)) for x in middles] == [0, 0]
    assert all(y * dot(weights, (x, x * x, 1)) > 0 for x, y in data)


def check_multiclass(row):
    *rows, x = map(numbers, row["given"].split(";"))
    x, true = (*x, 1), "ABC".index(row["given"][-1])
    scores = [dot(weights, x) for weights in rows]
    assert all(one != other for one, other in combinations(scores, 2))
    moves = [(k == true) - (s == max(scores)) for k, s in enumerate(scores)]
    assert any(moves)
    expected = [rows[k][j] + moves[k] * x[j] for k in range(3) for j in range(3)]
    assert numbers(row["answer"]) == expected


CHECKS = (check_distance, check_foot, check_trace, check_widest, check_lift, check_multiclass)


@pytest.mark.parametrize("ties", TIES)
def test_every_answer_in_the_key(ties):
    seeds = range(TIES.index(ties), 300, len(TIES))
    sheets = [Homework(seed=seed, ties=ties).sheet(seed % 7 + 1) for seed in seeds]
    key = answer_key(sheets)
    assert key.isascii()
    rows = list(csv.DictReader(io.StringIO(key)))
    assert len(rows) == 6 * len(sheets)
    for row in rows:
        sheet, place = int(row["sheet"]) - 1, int(row["exercise"]) - 1
        CHECKS[place](row)
        assert max(map(abs, numbers(row["given"]))) <= 12
        assert mark(row["answer"], sheets[sheet][place]).right
        assert mark(row["decimal"], sheets[sheet][place]).right


def test_a_seed_gives_the_same_different_sheets_everywhere():
    sheets = [Homework(seed=1).sheet(number) for number in range(1, 61)]
    assert len({tuple(each.given for each in sheet) for sheet in sheets}) == len(sheets)
    assert Homework(sheets=7, seed=1).sheet(7) == sheets[6] != Homework(seed=2).sheet(7)
    numbered = "\n".join(f"{each.given} {each.stated}" for sheet in sheets for each in sheet)
    assert hashlib.sha256(numbered.encode()).hexdigest()[:16] == "0efc7afe4aa3513c"


def test_a_figure_has_no_line_that_is_to_be_found():
    for each in Homework().sheet(1)[1:]:
        figure = each.diagram
        assert (figure.boundary, figure.dashed, figure.segments) == (None, (), ())
        assert not any(point.support for point in figure.points)


@pytest.mark.parametrize("seed", range(1, 11))
def test_the_panes_agree_with_each_practice_answer(seed):
    for slide in (*practice_set(seed).slides[:-1], *practice_set(seed, long=True).slides[:-1]):
        exercise, answer = slide.task, slide.task.answer
        state = state_of(worked_solution(slide, exercise))
        scene = state.scene
        *w, b = map(Fraction, scene.weights.values)
        xs, ys = [list(map(Fraction, x)) for x in scene.problem.x], scene.problem.y.tolist()
        scores = [dot(w, x) + b for x in xs]
        least = min(y * s for y, s in zip(ys, scores, strict=True))
        match slide.title:
            case "Which side?":
                assert answer == (scores[0],)
            case "Distance" | "Margin":
                assert min(least, answer[0]) > 0
                assert answer[0] ** 2 * dot(w, w) == least**2
            case "Foot":
                assert dot(w, answer) + b == 0
            case "Widest margin":
                assert float(least / dot(w, w) ** 0.5) == pytest.approx(float(answer[3]))
            case "Perceptron trace":
                assert (*w, b, state.playhead.update) == answer
                assert least > 0
            case _:
                assert scene.all_weights.values == answer
        assert mark(exercise.stated, exercise).right


def test_a_set_number_gives_the_same_ten_as_in_the_first_release():
    assert [written(*slide.task.answer) for slide in practice_set(1).slides[:-1]] == [
        *("−4", "3", "(2, 0)", "6/5", "(1, 3, −7/2)"),
        *("6", "12/5", "(−4/5, −8/5)", "13/10", "(1, −3, 0)"),
    ]
