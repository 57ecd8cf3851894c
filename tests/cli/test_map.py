"""--map, and the subjects of the third pane."""

from pathlib import Path

import numpy as np
import pytest

import hyperplane_gui
from hyperplane_gui.files.scenes.scene_file import load_scene
from hyperplane_gui.model.view.fitting import shown_panes
from tests.pictures import pdf_text
from tests.tables import exams, written

PRODUCT = '--map "x1, x2, x1*x2"'


@pytest.fixture(autouse=True)
def tables(hyperplane):
    written(Path("xor.csv"), np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)]), [-1, 1, 1, -1])
    written(Path("exams.csv"), *exams())


def test_inspect_decides_separability_on_the_terms(hyperplane):
    assert hyperplane.json("inspect xor.csv")["separable"] is False
    found = hyperplane.json(f"inspect xor.csv {PRODUCT} --weights 0,0,-2,0")
    assert (found["features"], found["terms"]) == (["f1", "f2"], ["x₁", "x₂", "x₁x₂"])
    assert (found["separable"], found["mistakes"]) == (True, 0)
    assert found["max_margin"] == found["geometric_margin"] == pytest.approx(1)


def test_train_gives_w_in_the_order_of_the_terms_and_saves_the_map(hyperplane):
    flags = "--start zero --ties mistake --steps steps.csv --save lifted.hyperplane"
    assert hyperplane.json(f'train xor.csv --map "-f1*f2, f1" {flags}')["w"] == [2, 0]
    assert Path("steps.csv").read_text().splitlines()[1:3] == ["0,,,,0,0,0", "1,1,1,0,1,1,-1"]
    assert load_scene(Path("lifted.hyperplane")).scene.term_map.text == "-x1*x2, x1"
    assert hyperplane.json("inspect lifted.hyperplane")["separable"] is True
    assert hyperplane.json("inspect lifted.hyperplane --map none")["separable"] is False


def test_standardised_terms_have_original_weights_that_score_the_terms(hyperplane):
    found = hyperplane.json("train exams.csv --map poly2 --standardize --learner logistic")
    x, y = exams()
    terms = np.column_stack([x, x[:, 0] ** 2, x.prod(axis=1), x[:, 1] ** 2])
    scores = terms @ found["original_w"] + found["original_b"]
    assert (scores * y < 0).sum() == found["mistakes"] < 10
    z = (terms - terms.mean(axis=0)) / terms.std(axis=0)
    assert z @ found["w"] + found["b"] == pytest.approx(scores)


def test_the_verdict_names_a_map_that_works(hyperplane):
    assert f"makes these data separable: {PRODUCT}" in hyperplane.text("train xor.csv")
    assert hyperplane.json(f"train xor.csv {PRODUCT}")["outcome"] == "converged"


def test_the_window_opens_with_feature_space_and_standardises_large_terms(hyperplane, opened):
    hyperplane.text("xor.csv --map poly2")
    assert shown_panes(opened.source.display) == ["data", "third", "weight"]
    assert opened.source.scene.standardization is None
    hyperplane.text("exams.csv --map poly2")
    assert len(opened.source.scene.standardization.mean) == 5


@pytest.mark.parametrize(
    ("pane", "titles"),
    [
        ("feature", {"Feature space"}),
        ("both", {"Data space", "Weight space"}),
        ("window", {"Data space", "Feature space", "Weight space"}),
    ],
)
def test_render_draws_the_panes_that_are_asked_for(qapp, hyperplane, pane, titles):
    hyperplane.text(f"render xor.csv --map poly2 --pane {pane} -o out.pdf")
    text = pdf_text(Path("out.pdf"))
    assert {one for one in ("Data space", "Feature space", "Weight space") if one in text} == titles


def test_refusals(hyperplane):
    assert "“x1^”" in hyperplane.refusal("train xor.csv --map x2,x1^")
    assert "sqrt(x₁) is undefined at sample 1" in hyperplane.refusal(
        "inspect xor.csv --map sqrt(x1)"
    )
    assert "needs 4 numbers" in hyperplane.refusal(f"inspect xor.csv {PRODUCT} --weights 1,1,0")
    assert "pane needs a map" in hyperplane.refusal("render xor.csv --pane feature -o a.png")


def test_python_renders_weights_of_the_terms(tmp_path):
    x, y = [(-1, -1), (-1, 1), (1, -1), (1, 1)], [-1, 1, 1, -1]
    figure = hyperplane_gui.render(x, y, [0, 0, -2], 1, map="x1, x2, x1*x2", equation=True)
    figure.save(tmp_path / "xor.pdf")
    assert "2 x₁x₂ + 1 = 0" in pdf_text(tmp_path / "xor.pdf")


def test_a_picture_without_the_boundary_does_not_give_it_away_edge_on(qapp, hyperplane):
    hyperplane.text("render xor.csv --map poly2 --no-boundary -o out.pdf")
    assert "Feature space" not in pdf_text(Path("out.pdf"))
    hyperplane.text("render xor.csv --map x1,x1*x2 --no-boundary -o out.pdf")
    assert "Feature space" in pdf_text(Path("out.pdf"))
    flags = "--map poly2 --no-boundary --pane feature"
    assert "cannot leave it out" in hyperplane.refusal(f"render xor.csv {flags} -o out.pdf")
