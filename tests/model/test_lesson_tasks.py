from dataclasses import replace

import pytest

from hyperplane_gui.errors import no_progress
from hyperplane_gui.files.lessons.lesson_file import built_in, built_in_titles
from hyperplane_gui.maths.classifier.calibration import fit_platt
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model import edits
from hyperplane_gui.model.analyses import with_results
from hyperplane_gui.model.lessons.grading import grade, solve
from hyperplane_gui.model.view.fitting import state_of

LESSONS = [built_in(key) for key in built_in_titles()]
STEPS = {step.title: step for lesson in LESSONS for step in lesson.slides}


def status(step, scene):
    return grade(step.task, step.scene, replace(state_of(step), scene=scene))


def solved(title):
    return solve(STEPS[title].task.show, STEPS[title].scene)


def results(title):
    return with_results(state_of(STEPS[title]), no_progress).results.separability


@pytest.mark.parametrize("b", [-1, 0, 1])
def test_no_task_is_met_without_a_boundary(b):
    # With several classes, one class's w of 0 still leaves boundaries.
    for step in [step for step in STEPS.values() if not step.scene.multiclass]:
        flat = edits.set_weights(step.scene, Weights.of([0] * step.scene.features, b))
        assert not status(step, flat).met, step.title


def test_no_task_is_met_by_changing_the_samples_or_the_settings():
    for step in STEPS.values():
        assert status(step, edits.flip_sample(step.scene, 0)).invalid
        assert status(step, edits.remove_samples(step.scene, [0])).invalid
        assert status(step, edits.set_settings(step.scene, max_passes=7)).invalid


def test_a_held_line_may_be_scaled_but_not_moved():
    step = STEPS["One line, two classifiers"]
    assert status(step, edits.set_beta(step.scene, -0.37)).met
    moved = edits.set_weights(step.scene, Weights.of([1, 1], 0))
    assert status(step, moved).detail == "The line has moved"


def test_the_numbers_that_lessons_quote_from_solvers_and_runs():
    assert results("Let it run").mistake_bound == pytest.approx(117)
    scene, head = solved("Let it run")
    assert (head.update, scene.weights.values) == (7, (1, 1, -3))

    _, head = solved("The perceptron never settles")
    assert (head.update, head.run.outcome, head.weights) == (4, "cycle", Weights.zero(2))

    scene, head = solved("Keep the best in your pocket")
    assert (head.run.passes, head.run.assess(head.run.at(head.update)).mistakes) == (5, 4)
    assert scene.problem.x[scene.assess().wrong].tolist() == [[2, 2]]

    title = "The perceptron takes any line"
    assert round(solved(title).scene.assess().geometric_margin, 2) == 0.32
    assert round(results(title).max_margin, 2) == 1.77

    run = solved("Logistic regression wants more").playhead.run
    assert [run.assess(run.at(k)).mistakes > 0 for k in range(4)] == [True, True, False, False]

    scene = STEPS["Even odds can leave the line"].scene
    fitted = fit_platt(scene.assess().scores, scene.problem.y)
    assert pytest.approx((fitted.A, fitted.B), abs=1e-4) == (scene.platt.A, scene.platt.B)
