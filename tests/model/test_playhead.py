from dataclasses import replace
from itertools import pairwise

import pytest

from hyperplane_gui.maths.learners.runs import begin, extend, pick
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.playhead import UNITS, Playhead
from hyperplane_gui.model.text.training_bar import caption_of, ghost_name, pace_of, progress_of
from hyperplane_gui.model.view.fitting import state_of
from tests.worked_examples import WORKED

A = WORKED["Perceptron on three points"]()
XOR = WORKED["XOR: a cycle"]()
SLOW = WORKED["10 against 11"]()


def run_of(scene, updates=None, **settings):
    begun = begin(scene.problem, replace(scene.settings, **settings), scene.weights)
    return extend(begun, updates)


def walk(run, unit):
    """Every place from the start to the verdict, computing the run only as it is needed."""
    heads = [Playhead(run)]
    while not heads[-1].at_verdict:
        head = heads[-1]
        while (ahead := head.forward(unit)) is None:
            head = head.with_run(extend(head.run, head.run.updates + 1))
        heads.append(ahead)
    return heads


def place(head):
    return head.update, head.visit, head.at_verdict


def state_at(head, **changes):
    scene = replace(A.with_weights(head.weights), settings=head.run.settings)
    return replace(state_of(Slide(scene)), playhead=head, **changes)


def test_by_update_it_shows_each_update_and_then_the_verdict():
    heads = walk(run_of(A), "update")
    assert [head.sample for head in heads] == [None, 0, 2, 2, 2, 0, 2, 2, None]
    assert [head.pass_number for head in heads[:-1]] == [0, 1, 1, 2, 3, 4, 4, 5]
    assert [head.finished for head in heads] == [False] * 7 + [True] * 2
    assert heads[-1].forward("update") == heads[-1]


def test_by_sample_it_visits_the_right_ones_too():
    heads = walk(run_of(A), "sample")[1:-1]
    assert [head.sample for head in heads] == [0, 1, 2] * 6
    assert [head.step.number for head in heads if head.step] == [1, 2, 3, 4, 5, 6, 7]


def test_by_pass_it_rests_at_the_end_of_each():
    heads = walk(run_of(A), "pass")[1:-1]
    assert [head.update for head in heads] == [2, 3, 4, 6, 7, 7]
    assert all(head.ends_pass for head in heads)
    assert Playhead(run_of(A), 5).forward("pass").update == 6


@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize("scene", [A, XOR, SLOW], ids=["converged", "cycle", "limit"])
@pytest.mark.parametrize(
    "settings",
    [{}, {"order": "restart"}, {"order": "shuffle"}, {"learner": "pocket"}, {"learner": "batch"}],
    ids=str,
)
def test_the_places_are_the_same_forwards_backwards_and_however_far_it_is_computed(
    scene, settings, unit
):
    whole = run_of(scene, max_passes=12, **settings)
    heads = walk(whole, unit)
    lazily = walk(run_of(scene, 0, max_passes=12, **settings), unit)
    assert [place(head) for head in lazily] == [place(head) for head in heads]
    assert heads[-1].weights == whole.weights
    for earlier, later in pairwise(heads[:-1]):
        assert later.back(unit) == earlier
    assert heads[0].back(unit) == heads[0]
    assert heads[0].forward(unit, 10**6).at_verdict


def test_a_pick_in_the_middle_of_a_pass_does_not_end_it():
    assert not Playhead(pick(run_of(A, 0), 0, 0), 1).ends_pass


def test_the_trail_holds_only_the_latest_updates():
    run = run_of(SLOW)
    updates, path = Playhead(run, 400).trail
    assert (updates[0], updates[-1]) == (200, 400)
    assert tuple(path[-1]) == run.at(400).values


def test_the_strip_words_each_kind_of_step():
    run = run_of(A)
    right = state_at(Playhead.at_visit(run, 2), unit="sample")
    assert caption_of(right).headline == "Sample 2 is +1 and scores 22: right."
    assert pace_of(right) == "2 samples/s"
    first_pass = state_at(Playhead(run).forward("pass"), unit="pass", speed=0.5)
    assert caption_of(first_pass).headline == "Pass 1 makes 2 updates."
    assert (progress_of(first_pass), pace_of(first_pass)) == (
        "update 2 · pass 1 · η = 1",
        "½ pass/s",
    )
    assert pace_of(state_at(Playhead(run_of(A, learner="batch")), unit="sample")) == "2 updates/s"


def test_a_ghost_is_named_for_what_it_is():
    heads = [Playhead(run_of(A), 3), Playhead.at_end(run_of(A))]
    heads += [Playhead.at_end(run_of(A, max_passes=1))]
    heads += [Playhead.at_end(run_of(A, learner="svm", C=0.1))]
    assert [ghost_name(state_at(head)) for head in heads] == [
        "update 3",
        "Perceptron",
        "Perceptron (unfinished)",
        "Linear SVM, C = 0.1",
    ]
