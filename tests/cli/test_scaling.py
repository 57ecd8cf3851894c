"""Commands keep a table's numbers as given, and stretch the picture instead."""

from pathlib import Path

import pytest

from tests.tables import exams, salaries, written


@pytest.fixture(autouse=True)
def tables(hyperplane):
    written(Path("pay.csv"), *salaries())
    written(Path("exams.csv"), *exams())


@pytest.mark.parametrize(
    ("flags", "standardised"),
    [
        ("--label label", True),
        ("--label label --no-standardize", False),
        ("--weights 1,0,-30", False),
        ("--rate 0.5", False),
        ("--no-bias", False),
        ("--learner svm --standardize", True),
    ],
)
def test_the_window_standardises_unless_flags_need_the_raw_numbers(
    hyperplane, opened, flags, standardised
):
    hyperplane.text(f"pay.csv {flags}")
    assert (opened.source.scene.standardization is not None) == standardised
    assert bool(opened.source.display.stretch) != standardised


def test_the_window_is_told_not_to_standardise_a_file_that_it_reads(hyperplane, opened):
    hyperplane.text("pay.csv --no-standardize")
    assert (opened.source, opened.standardize) == (Path("pay.csv"), False)


def test_the_window_opens_at_the_start_that_training_flags_give(hyperplane, opened):
    hyperplane.text("and.csv --start 1,2,3 --ties mistake --rate 0.5")
    scene = opened.source.scene
    assert scene.weights.values == (1, 2, 3)
    assert (scene.settings.ties, scene.settings.rate) == ("mistake", 0.5)


def test_train_keeps_the_numbers_and_its_advice_works(hyperplane):
    raw = hyperplane.json("train pay.csv")
    assert not raw["standardized"]
    said = hyperplane.text("train pay.csv")
    assert "Try --standardize" in said
    assert "--learner logistic" in said
    assert hyperplane.json("train pay.csv --standardize")["mistakes"] < raw["mistakes"] / 2
    assert hyperplane.json("train pay.csv --learner logistic")["outcome"] == "converged"
    assert "--standardize" not in hyperplane.text("train pay.csv --standardize")


@pytest.mark.parametrize(
    ("line", "stretched"),
    [
        ("pay.csv", True),
        ("pay.csv --learner logistic", True),
        ("pay.csv --no-stretch", False),
        ("pay.csv --standardize", False),
        ("exams.csv", False),
        ("exams.csv --stretch", True),
    ],
)
def test_render_stretches_by_itself_and_says_so(qapp, hyperplane, line, stretched):
    hyperplane.text(f"render {line} --pane data -o out.svg")
    svg = Path("out.svg").read_text(encoding="utf-8")
    assert ("Axes are stretched" in svg) == stretched
    assert ("Drawn standardised" in svg) == ("--standardize" in line)


def test_a_first_guess_is_made_in_standardised_units(hyperplane, opened):
    hyperplane.text("age-salary.csv --label bought --standardize")
    assert abs(opened.source.scene.weights.w).max() == 1


def test_the_ticks_of_an_axis_share_one_notation(qapp, hyperplane):
    x, y = exams()
    written(Path("small.csv"), (x - 65) * (1, 5e-5), y)
    hyperplane.text("render small.csv --pane data -o out.svg")
    svg = Path("out.svg").read_text(encoding="utf-8")
    assert "−0.0005" in svg
    assert "5e−4" not in svg
