"""Three classes on the command line and from Python."""

import csv
import json
from importlib import resources
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import hyperplane_gui
from hyperplane_gui.files.export.sample_table import save_samples
from hyperplane_gui.files.export.snippets import equation_latex, equation_text, numpy_snippet
from hyperplane_gui.files.scenes.scene_file import load_scene
from hyperplane_gui.maths.learners import LEARNERS

SIX = "x1,x2,kind\n2,0,a\n0,2,b\n-1,-1,c\n3,1,a\n-1,3,b\n0,-2,c\n"
_, *IRIS = csv.reader(
    resources.files("hyperplane_gui")
    .joinpath("assets/iris.csv")
    .read_text("utf-8")
    .splitlines()[2:]
)
X, Y = np.array([row[:4] for row in IRIS], float), np.array([row[4] for row in IRIS])


@pytest.fixture(autouse=True)
def tables(hyperplane):
    Path("six.csv").write_text(SIX)
    Path("iris.csv").write_text("\n".join(["a,b,c,d,species", *map(",".join, IRIS)]))


def test_a_table_opens_with_every_class(hyperplane):
    found = hyperplane.json("train six.csv --start zero --steps steps.csv")
    assert (found["classes"], found["multiclass"]) == (["a", "b", "c"], "joint")
    assert (found["w"], found["b"]) == ([[4, 0], [-3, 1], [-1, -1]], [-1, 0, 1])
    header, *_, last = Path("steps.csv").read_text("utf-8").splitlines()
    assert header == "update,pass,sample,score,a w1,a w2,a b,b w1,b w2,b b,c w1,c w2,c b"
    assert last.endswith(",4,0,-1,-3,1,0,-1,-1,1")


def test_positive_and_negative_still_choose_two(hyperplane):
    rest = hyperplane.json("inspect six.csv --positive a")
    two = hyperplane.json("inspect six.csv --positive a --negative c")
    assert (rest["negatives"], rest["negative"], two["samples"]) == (4, "not a", 4)
    assert "classes" not in rest


def test_inspect_tells_joint_separability_and_the_confusion_of_weights(hyperplane):
    found = hyperplane.json("inspect six.csv --weights '1,0,0; 0,1,0; 0,0,-9'")
    assert (found["separable"], found["mistakes"]) == (True, 2)
    assert found["confusion"] == [[2, 0, 0], [0, 2, 0], [2, 0, 0]]
    assert not hyperplane.json("inspect iris.csv")["separable"]


def test_what_cannot_be_done_says_how_to_go_on(hyperplane):
    Path("many.csv").write_text("x,label\n" + "".join(f"{i}.5,k{i % 11}\n" for i in range(33)))
    assert "At most 10" in (refusal := hyperplane.refusal("train many.csv"))
    assert "--positive VALUE" in refusal
    assert "ovr" in hyperplane.refusal("train six.csv --learner svm --multiclass joint")
    assert "9 numbers" in hyperplane.refusal("train six.csv --start 1,2,3")
    assert "two classes" in hyperplane.refusal("render six.csv --pane sigmoid -o out.png")


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_trains_saves_and_replays(hyperplane, learner):
    flags = f"--learner {learner} --max-passes 20 --hold-out 0.2 --standardize --seed 3"
    found = hyperplane.json(f"train iris.csv {flags} --save out.hyperplane")
    assert found["mistakes"] + found["test_mistakes"] < 75
    again = hyperplane.json("train out.hyperplane")
    assert (again["w"], again["test_mistakes"]) == (found["w"], found["test_mistakes"])


@pytest.mark.parametrize(
    ("key", "value", "complaint"),
    [
        ("weights", [1, 2, 3], "must have 9 values"),
        ("chosen_class", 4, "from 1 to 3"),
        ("samples", {"classes": ["a", "b", "c"], "rows": [[0, 0, 4]]}, "from 1 to 3"),
        ("samples", {"classes": ["a", "b", "a"], "rows": [[0, 0, 1]]}, "different names"),
    ],
)
def test_a_damaged_scene_is_refused(hyperplane, key, value, complaint):
    hyperplane.text("train six.csv --save six.hyperplane")
    saved = json.loads(Path("six.hyperplane").read_text("utf-8"))
    saved["scene"][key] = value
    Path("six.hyperplane").write_text(json.dumps(saved))
    assert complaint in hyperplane.refusal("inspect six.hyperplane")


def test_the_snippet_and_the_exported_samples_predict_as_the_scene_does(hyperplane):
    hyperplane.text("train iris.csv --map poly2 --standardize --max-passes 2 --save s.hyperplane")
    scene, space = load_scene(Path("s.hyperplane")).scene, {}
    exec(numpy_snippet(scene), space)
    save_samples(Path("out.csv"), scene)
    exported = [
        row["predicted"] for row in csv.DictReader(Path("out.csv").read_text("utf-8").splitlines())
    ]
    assert space["predict"](X).tolist() == exported
    assert (exported != Y).sum() == scene.assess().mistakes > 0
    assert hyperplane.json("inspect out.csv")["features"] == list("abcd")


def test_the_equations_give_each_score(hyperplane):
    hyperplane.text("train six.csv --start zero --save six.hyperplane")
    scene = load_scene(Path("six.hyperplane")).scene
    assert equation_text(scene).splitlines()[::2] == ["s(a) = 4 x1 − 1", "s(c) = −x1 − x2 + 1"]
    assert equation_latex(scene).count("&=") == 3


def test_python_predicts_in_the_callers_labels_as_scikit_learn_does():
    run = hyperplane_gui.train(X, Y, learner="logistic", l2=1 / 150)
    peer = LogisticRegression(tol=1e-10, max_iter=5000).fit(X, Y)
    assert run.classes.tolist() == peer.classes_.tolist()
    assert (run.predict(X) == peer.predict(X)).all()
    assert run.decision_function(X) == pytest.approx(peer.decision_function(X), abs=1e-3)
    scaled = hyperplane_gui.train(X, Y, standardize=True, max_passes=3)
    assert X @ scaled.original_w.T + scaled.original_b == pytest.approx(scaled.decision_function(X))
    started = hyperplane_gui.train(X, Y, start=np.column_stack([peer.coef_, peer.intercept_]))
    assert started.assess(started.start).mistakes == 4
