"""Tables as courses hand them out, through the command line."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FAULTS = ROOT / "tests" / "data" / "faults"


@pytest.fixture(autouse=True)
def _copy_the_tables(tmp_path):
    shutil.copytree(FAULTS, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize(
    ("line", "samples", "positives", "features", "positive", "note"),
    [
        ("gbk.csv", 7, 3, "长度,重量", "是", None),
        ("shift-jis.csv", 7, 3, "長さ,重さ", "はい", None),
        ("counter-no-header.csv", 8, 4, "x₁,x₂", "1", "Left out column 1 (a row number)."),
        ("index-in-groups.txt --label kind", 8, 4, "len,wid", "Q", "index (an id)"),
        ("x-and-y.mat", 7, 3, "x₁,x₂", "1", None),
        ("table.npy", 7, 3, "x₁,x₂", "1", None),
        ("records.json", 7, 3, "len,wid", "oak", None),
        ("table.csv.gz", 7, 3, "len,wid", "oak", None),
        ("pair_x.txt --labels pair_y.txt", 7, 3, "x₁,x₂", "1", None),
        ("samples-as-columns.csv --transpose", 4, 1, "x1,x2", "1", None),
        ("code-column.csv", 24, 8, "age,fare", "1", "ticket (numbers mixed with words)"),
        ("sex-first.csv", 12, 6, "height,mass,mark", "1", None),
        ("two-word-feature.csv --features age,smoker", 6, 3, "age,smoker", "1", "yes is read as 1"),
    ],
)
def test_a_table_is_read(hyperplane, line, samples, positives, features, positive, note):
    facts = hyperplane.json(f"inspect {line}")
    assert (facts["samples"], facts["positives"]) == (samples, positives)
    assert (facts["features"], facts["positive"]) == (features.split(","), positive)
    assert [note in text for text in facts["notes"]] == ([True] if note else [])


def test_a_row_number_does_not_make_the_data_separable(hyperplane):
    assert hyperplane.json("inspect counter-no-header.csv")["separable"] is False


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("inspect empty-label.csv", "y, but it is empty"),
        ("inspect empty-label.csv --label y", "y, but it is empty"),
        ("inspect thousands-points-text.xlsx", "24.500 in pay, which could be 24500 or 24.5"),
        ("inspect samples-as-columns.csv", "add --transpose"),
        ("inspect pair_x.txt", "--labels FILE"),
        ("inspect pair_x.txt --labels pair_y.txt --label 1", "not allowed with"),
        ("inspect homework.csv --labels pair_y.txt", "7 labels, but the features have 3 rows"),
        ("inspect homework.hyperplane --transpose", "is a saved scene"),
        ("train pair_x.txt --labels pair_y.txt --steps pair_y.txt", "is the input file"),
    ],
)
def test_a_refusal_says_what_to_do(hyperplane, line, message):
    assert message in hyperplane.refusal(line)


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
@pytest.mark.parametrize("table", ["gbk.csv", "table.csv.gz", "x-and-y.mat"])
def test_a_table_can_be_piped_in(name, table):
    if name != "-" and os.name != "posix":
        pytest.skip("This system has no such name for standard input.")
    line = [sys.executable, ROOT / "main.py", "inspect", name, "--json"]
    done = subprocess.run(line, input=(FAULTS / table).read_bytes(), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b'"samples": 7,\n  "positives": 3' in done.stdout.replace(b"\r", b"")
