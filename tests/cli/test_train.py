import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hyperplane_gui import train
from hyperplane_gui.files.export.step_table import step_text
from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model.document import Bookmark

BOOK = "--start zero --ties mistake"


def result(facts):
    return facts["outcome"], facts["updates"], facts["w"], facts["b"]


def test_the_homework_comes_out(hyperplane):
    facts = hyperplane.json(f"train homework.csv {BOOK}")
    assert result(facts) == ("converged", 7, [1, 1], -3)
    assert (facts["passes"], facts["mistakes"], facts["positive"]) == (6, 0, "1")
    assert "Novikoff's bound allows up to 117" in hyperplane.text(f"train homework.csv {BOOK}")


def test_a_decimal_rate_gives_the_hand_calculation(hyperplane):
    facts = hyperplane.json(f"train and.csv {BOOK} --rate 0.1")
    assert result(facts) == ("converged", 18, [0.3, 0.2], -0.4)


def test_a_limit_is_a_result_and_is_explained(hyperplane):
    assert hyperplane.json("train age-salary.csv --max-passes 5")["outcome"] == "limit"
    text = hyperplane.text("train age-salary.csv --max-passes 5")
    assert "The data are separable" in text
    assert "Try --standardize" in text
    assert hyperplane.json("train age-salary.csv --standardize")["outcome"] == "converged"


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("", {}),
        ("--order shuffle --seed 4 --rate 0.3", {"order": "shuffle", "seed": 4, "rate": 0.3}),
        ("--no-bias --start -1,0.5,2", {"bias": False, "start": [-1, 0.5, 2]}),
        ("--learner pocket --ties negative", {"learner": "pocket", "ties": "negative"}),
        ("--learner batch", {"learner": "batch"}),
        ("--learner logistic", {"learner": "logistic"}),
        ("--learner svm --C 2", {"learner": "svm", "C": 2}),
    ],
)
def test_python_gives_the_same_trace(hyperplane, flags, settings):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(30, 3)).round(2), rng.choice([-1, 1], 30)
    np.savetxt("data.csv", np.column_stack([x, y]), "%g", ",")
    facts = hyperplane.json(f"train data.csv --max-passes 20 --steps steps.csv {flags}")
    run = train(x, y, max_passes=20, **settings)
    assert Path("steps.csv").read_text() == step_text(run, "csv")
    assert result(facts) == (run.outcome, run.updates, run.w.tolist(), run.b)


def test_a_saved_result_trains_again_by_its_own_settings(hyperplane):
    first = hyperplane.json(f"train homework.csv {BOOK} --save out.hyperplane")
    saved = load_scene(Path("out.hyperplane"))
    assert saved.scene.weights == Weights((1.0, 1.0, -3.0))
    assert saved.bookmark == Bookmark(Weights.zero(2), 7)
    assert hyperplane.json("train out.hyperplane") == first
    assert hyperplane.json("train out.hyperplane --rate 2 --save out.hyperplane")["b"] == -6


def test_a_run_from_the_screen_goes_back_to_its_bookmarked_start_and_picks(hyperplane):
    path = Path("homework.hyperplane")
    slide = load_scene(path)
    scene = replace(slide.scene, settings=replace(slide.scene.settings, start="screen"))
    save_scene(path, replace(slide, scene=scene))
    assert result(hyperplane.json(f"train {path}")) == ("converged", 7, [1, 1], -3)

    picked = Bookmark(Weights.zero(2), 5, (0, 2, 2, 2, 1, 2, 2, 2, 0, 2, 2))
    save_scene(path, replace(slide, scene=scene, bookmark=picked))
    assert result(hyperplane.json(f"train {path}")) == ("converged", 11, [2, 1], -5)
    assert hyperplane.json(f"train {path} --rate 2")["updates"] == 7
    assert hyperplane.json(f"train {path} --no-bias --standardize")["b"] == 0


def test_the_input_table_is_never_overwritten(hyperplane):
    before = Path("and.csv").read_bytes()
    os.link("and.csv", "alias.csv")
    for output in "--steps ./and.csv", "--steps alias.csv", "--save and.csv":
        assert "is the input file" in hyperplane.refusal(f"train and.csv {output}")
    assert Path("and.csv").read_bytes() == before


def test_standardising_is_advised_only_where_it_could_help(hyperplane):
    Path("wide.csv").write_text("a,b,y\n0.001,9000,1\n0.002,-4000,1\n0.003,7000,-1\n0.004,50,-1\n")
    assert "--standardize" in hyperplane.text("train wide.csv --max-passes 2")
    said = hyperplane.text("train wide.csv --learner logistic")
    assert "No optimum" in said
    assert "--standardize" not in said


@pytest.mark.parametrize("flags", ["--l2 0.1", "--learner svm --l1 1", "--learner lda --l2 1"])
def test_a_penalty_is_refused_by_a_learner_that_would_ignore_it(hyperplane, flags):
    assert "These have one: " in hyperplane.refusal(f"train homework.csv {flags}")


@pytest.mark.parametrize(
    ("flags", "note"),
    [
        ("--kernel rbf --C 10", "The learner perceptron does not use C. These do: svm."),
        ("--learner lda --loss hinge", "The learner lda does not use loss. These do: gd, sgd."),
    ],
)
def test_an_objective_that_the_learner_ignores_is_named(hyperplane, flags, note):
    assert note in hyperplane.text(f"train homework.csv {flags}")
    assert note in hyperplane.text(f"render homework.csv {flags} -o figure.png")
    assert "does not use" not in hyperplane.text("train homework.csv --learner svm --C 10")
