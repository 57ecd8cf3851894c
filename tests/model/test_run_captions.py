from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.learners.runs import begin, extend, pick
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.model.text.run_captions import dual_sum, update_caption, verdict, visit_caption
from tests.scenes import run_of

A = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]
XOR = [(0, 0), (0, 1), (1, 0), (1, 1)], [-1, 1, 1, -1]
NOISY = [0, 1, 2, 3, 4], [-1, -1, 1, -1, 1]


def book(data, **settings):
    return run_of(*data, **{"start": "zero", "ties": "mistake", **settings})


def text(caption):
    return " ".join([caption.headline, *caption.lines])


def said(run):
    return text(verdict(run, decide(run.samples, run.settings.bias)))


def test_an_update_shows_its_arithmetic():
    caption = update_caption(run_of([(-0.6, 2.9)], [1], start=(1.4, 0.5, -1), rate=0.25), 1)
    assert caption.headline == "Sample 1 (+1) was a mistake: score −0.39 → 2.0525."
    assert caption.lines == (
        "w ← (1.4, 0.5) + 0.25 · (+1) · (−0.6, 2.9) = (1.25, 1.225)",
        "b ← −1 + 0.25 · (+1) = −0.75",
    )


def test_a_tie_names_its_rule():
    assert "score 0 (on the line) → 19" in update_caption(book(A), 1).headline
    assert "0, which predicts +1: right" in visit_caption(book(A, ties="positive"), 1).headline


def test_a_visit_says_why_nothing_changes():
    run = book(A)
    assert visit_caption(run, 2).headline == "Sample 2 is +1 and scores 22: right."
    assert visit_caption(run, 3) == update_caption(run, 2)
    assert "Another one was picked" in text(visit_caption(pick(run, 0, 2), 1))


def test_only_a_long_sum_has_its_result_on_a_line_of_its_own():
    caption = update_caption(book(A), 1)
    assert caption.wrapped_lines(80) == caption.lines
    assert caption.wrapped_lines(20) == (
        "w ← (0, 0) + 1 · (+1) · (3, 3)",
        "     = (3, 3)",
        "b ← 0 + 1 · (+1) = 1",
    )
    assert caption._replace(aside="A tie.").wrapped_lines(20)[1:] == (
        "     = (3, 3)     b ← 0 + 1 · (+1) = 1",
        "A tie.",
    )
    start = update_caption(book(A), 0)
    assert start.wrapped_lines(5) == start.lines


def test_novikoff_only_where_it_holds():
    assert "Novikoff's bound allows up to 117 updates" in said(book(A))
    assert "Novikoff" not in said(book(A, start=(1, 1, 1)))
    assert "Novikoff" not in said(book(A, learner="batch"))


def test_a_sample_on_the_line_is_named():
    four = [(2, 2), (1, -2), (-2, 2), (-1, 1)], [-1, 1, -1, 1]
    assert "Sample 4 sits on the line" in said(book(four, ties="positive"))
    assert "on the line" not in said(book(four))


def test_unfinished_weights_are_no_solution():
    slow = book(([10, 11], [-1, 1]), max_passes=100)
    assert "pass limit" in said(slow)
    assert "The data are separable" in said(slow)
    assert "no solution" in said(slow)
    assert "does not tell" in text(verdict(slow, None))
    assert "history full" in said(replace(slow, visited=20))
    assert "not separable" in said(book(XOR, order="shuffle", max_passes=9))
    assert said(book(XOR)).startswith("A cycle: update 4 brings back the weights of the start.")
    assert "Not finished" in said(extend(begin(slow.samples, slow.settings, slow.start), 3))


def test_the_other_learners():
    assert "best weights make 1 mistake in 5" in said(book(NOISY, learner="pocket"))
    assert "grow without end" in said(book(A, learner="logistic"))
    assert "least log loss" in said(book(NOISY, learner="logistic"))
    assert "widest margin is 1.414" in said(book(A, learner="svm"))
    assert "C = 1: the data are not separable" in said(book(NOISY, learner="svm"))
    assert "soft margin with C = 0.01" in said(book(A, learner="svm", C=0.01))


def test_no_samples_and_one_class():
    assert "no samples" in said(book((np.zeros((0, 2)), [])))
    assert "Every sample is −1" in said(book(([1, 2], [-1, -1])))


def test_dual_sum():
    assert dual_sum(book(A), 7) == "w = (0, 0) + 2·(+1)·(3, 3) + 5·(−1)·(1, 1) = (1, 1)"
    assert dual_sum(book(A), 0) == "w = (0, 0)"
    assert dual_sum(book(A, learner="svm"), 1) == ""
    assert "… (6 more)" in dual_sum(book((np.eye(10), [1, -1] * 5)), 10)
