"""--hold-out and --test, and the files that keep held-out samples."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

from hyperplane_gui.files.export.sample_table import save_samples
from hyperplane_gui.files.scenes.scene_file import load_scene
from hyperplane_gui.model.held_out import whole_table

TRAIN = "len,wid,kind\n3,3,oak\n4,3,oak\n1,1,elm\n0,1,elm\n"
RULE = "--weights 1,0,-2"
"""oak where len ≥ 2"""


def inspected(hyperplane, second, first=TRAIN, flags=RULE, ask="json"):
    Path("a.csv").write_text(first)
    Path("b.csv").write_text(second)
    return getattr(hyperplane, ask)(f"inspect a.csv --test b.csv {flags}")


@pytest.mark.parametrize(
    ("second", "note"),
    [
        ("len,wid,kind\n5,0,oak\n1,9,oak\n0,9,elm\n", ""),
        ("Kind,id,WID,len\nOAK,7,0,5\nOAK,8,9,1\nELM,9,9,0\n", ""),
        ("5,0,oak\n1,9,oak\n0,9,elm\n", "by their order"),
        ("len,wid,kind\n5,0,oak\n1,9,oak\n0,9,elm\n2,,elm\n", "Skipped 1 test row"),
        ("len,wid,kind\n5,0,oak\n1,9,oak\n0,9,elm\n2,2,ash\n", "1 test row of ash"),
    ],
)
def test_columns_and_classes_are_matched_by_name(hyperplane, second, note):
    found = inspected(hyperplane, second)
    assert [found[key] for key in ("samples", "test_samples", "test_mistakes")] == [4, 3, 1]
    assert found["separable"]
    assert note in " ".join(found["notes"])


def test_one_class_is_enough_to_test_on(hyperplane):
    assert inspected(hyperplane, "len,wid,kind\n5,0,elm\n6,1,elm\n")["test_mistakes"] == 2


def test_the_second_table_is_read_like_the_first(hyperplane):
    first, flags = "0,7,3,3\n0,8,4,3\n1,9,1,1\n2,7,0,1\n", "--label 1 --positive 0 --features 3,2"
    found = inspected(hyperplane, "2,0,5,0\n1,9,1,7\n0,9,3,0\n", first, f"{flags} {RULE}")
    assert (found["test_samples"], found["test_mistakes"]) == (3, 1)
    first = "len,wet,kind\n3,yes,oak\n4,yes,oak\n1,no,elm\n0,no,elm\n"
    second, flags = (
        "len,wet,kind\n1,no,oak\n2,no,elm\n3,no,oak\n",
        "--label kind --features len,wet",
    )
    assert inspected(hyperplane, second, first, f"{flags} --weights 0,2,-1")["test_mistakes"] == 2


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (
            "len,depth,kind\n5,0,oak\n1,1,elm\n",
            "no column wid. Its columns are len, depth and kind",
        ),
        ("len,wid,sort\n5,0,oak\n1,1,elm\n", "no column kind"),
        ("len,wid,kind\n5,0,oak\n1,1,ash\n", "ash and oak, but those of the training data are oak"),
        ("5,0,1,oak\n1,2,7,elm\n3,3,2,elm\n", "4 columns, but the first has 3"),
        ("len,wid,kind\n5,1e99,oak\n1,1,elm\n", "Row 2 has 1e"),
    ],
)
def test_a_table_that_does_not_match_is_refused(hyperplane, second, cause):
    assert cause in inspected(hyperplane, second, ask="refusal")


def test_bad_flags_are_refused_and_the_test_table_is_kept(hyperplane):
    inspected(hyperplane, TRAIN)
    assert "not allowed with" in hyperplane.refusal("train a.csv --test b.csv --hold-out 0.2")
    assert "between 0 and 1" in hyperplane.refusal("train a.csv --hold-out 20")
    assert "needs --test" in hyperplane.refusal("train a.csv --test-labels b.csv")
    assert "is the input file" in hyperplane.refusal("train a.csv --test b.csv --steps b.csv")
    Path("c.csv").write_text(TRAIN + "9,1,oak\n")
    assert "held-out samples" in hyperplane.refusal("train a.csv --test c.csv --map 1/(len-9)")
    assert "test_samples" not in hyperplane.json("train a.csv")


@pytest.fixture
def saved(hyperplane):
    rng = np.random.default_rng(1)
    table = np.column_stack([rng.normal(size=(40, 2)).round(3), rng.integers(2, size=40)])
    np.savetxt("t.csv", table, "%g", ",", header="a,b,y", comments="")
    line = "train t.csv --hold-out 0.25 --seed 3 --standardize --learner logistic"
    return table, hyperplane.json(f"{line} --save s.hyperplane")


def test_a_scene_keeps_them_in_their_places(hyperplane, saved):
    table, found = saved
    dataset = load_scene(Path("s.hyperplane")).scene.dataset
    assert (whole_table(dataset).x == table[:, :2]).all()
    scores = dataset.held_out.x @ found["original_w"] + found["original_b"]
    wrong = ((scores >= 0) != (dataset.held_out.labels == 0)).sum()
    again = hyperplane.json("inspect s.hyperplane")
    assert (again["samples"], again["test_samples"]) == (30, 10)
    assert again["test_mistakes"] == found["test_mistakes"] == wrong


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rows": [0] * 10}, "held_out.rows must be"),
        ({"rows": list(range(31, 41))}, "rising from 0 to 39"),
        ({"rows": ["0"] * 10}, "held_out.rows must be"),
        ({"samples": {"rows": [[1, 1]]}}, "rows of 2 features"),
        ({"samples": {"rows": [[1, 1, 0.5]]}}, "scene.held_out.samples, sample 1"),
    ],
)
def test_a_damaged_scene_is_refused(hyperplane, saved, change, cause):
    value = json.loads(Path("s.hyperplane").read_text("utf-8"))
    value["scene"]["held_out"] |= change
    Path("s.hyperplane").write_text(json.dumps(value))
    assert cause in hyperplane.refusal("inspect s.hyperplane")


def test_the_export_has_every_row_in_order_and_opens_again(hyperplane, saved):
    table, found = saved
    save_samples(Path("out.csv"), load_scene(Path("s.hyperplane")).scene)
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8").splitlines()))
    assert [float(row["a"]) for row in rows] == table[:, 0].tolist()
    held = [row for row in rows if row["set"] == "held out"]
    assert [row["sample"] for row in held] == [f"H{i}" for i in range(1, 11)]
    wrong = sum((float(row["score"]) >= 0) != (row["y"] == "1") for row in held)
    assert wrong == found["test_mistakes"]
    again = hyperplane.json("inspect out.csv")
    assert (again["samples"], again["features"], again["label"]) == (40, ["a", "b"], "y")
