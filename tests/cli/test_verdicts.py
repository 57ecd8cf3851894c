"""What the commands conclude about tables that strain floating point."""

import re
from pathlib import Path

import numpy as np
import pytest

from hyperplane_gui.maths.notation import feature_symbols
from tests.pictures import pdf_text

FAULTS = (Path(__file__).parents[1] / "data" / "faults").as_posix()


def test_standardising_does_not_separate_collinear_samples(hyperplane):
    table = f"'{FAULTS}/collinear.csv' --standardize"
    assert hyperplane.json(f"inspect {table}")["separable"] is False
    assert "C = 1: the data are not separable" in hyperplane.text(f"train {table} --learner svm")


def test_start_and_end_times(hyperplane):
    text = hyperplane.text(f"train '{FAULTS}/startend.csv' --features start,end --learner logistic")
    assert "at the least log loss" in text
    assert "Log loss 0.2015, 16 mistakes" in text


def test_classes_that_touch_are_the_reason_for_no_optimum(hyperplane):
    text = hyperplane.text(f"train '{FAULTS}/touching.csv' --learner logistic")
    assert "No optimum: the classes only touch" in text


DAYS = np.array([20240101, 20240105, 20240109, 20240113])
TIMESTAMPS = np.array([1700000000123, 1700000000127, 1700000000131, 1700000000135])
LATITUDES = np.array([48.85661401, 48.85661405, 48.85661409, 48.85661413])


@pytest.fixture(params=[DAYS, TIMESTAMPS, LATITUDES], ids=["days", "timestamps", "latitudes"])
def values(request, hyperplane):
    """The one feature of far.csv, whose labels are 0, 0, 1 and 1."""
    rows = [f"{value},{index // 2}" for index, value in enumerate(request.param.tolist())]
    Path("far.csv").write_text("\n".join(["at,label", *rows]))
    return request.param


def separates(values, w, b):
    w, b = (float(str(text).replace("−", "-").replace(" ", "")) for text in (w, b))
    return (w * values + b >= 0).tolist() == [False, False, True, True]


@pytest.mark.parametrize("flags", ["", "--standardize"])
def test_printed_weights_classify_as_the_scene_does(hyperplane, values, flags):
    text = hyperplane.text(f"train far.csv --learner svm {flags} --save far.hyperplane")
    units = " in original units" if flags else ""
    for printed in text, hyperplane.text("inspect far.hyperplane"):
        assert separates(values, *re.findall(rf"^[wb]{units}  +(\S+)$", printed, re.MULTILINE))
    facts, prefix = hyperplane.json("inspect far.hyperplane"), "original_" if flags else ""
    assert separates(values, facts[f"{prefix}w"][0], facts[f"{prefix}b"])


def test_a_step_tables_rows_do(hyperplane, values):
    hyperplane.text("train far.csv --learner svm --steps steps.md")
    assert separates(values, *Path("steps.md").read_text("utf-8").split("|")[-3:-1])
    hyperplane.text("train far.csv --learner svm --steps steps.tex")
    latex = re.sub(r" \\times 10\^{(.+?)}", r"e\1", Path("steps.tex").read_text("utf-8"))
    assert separates(values, *re.findall(r"\$(.+?)\$", latex)[-2:])


def drawn_equation(hyperplane, line):
    hyperplane.text(f"render {line} --equation -o figure.pdf")
    return re.sub(r"\s", "", pdf_text(Path("figure.pdf")))


def test_a_drawn_equation_does(hyperplane):
    text = drawn_equation(hyperplane, f"'{FAULTS}/days.csv' --learner svm")
    assert "0.5x₁−10120054=0" in text


def test_a_drawn_equation_has_every_feature_and_says_z_if_they_are_standardised(hyperplane):
    rng = np.random.default_rng(0)
    np.savetxt("wide.csv", np.c_[rng.normal(size=(40, 30)), np.arange(40) % 2], "%.3f", ",")
    text = drawn_equation(hyperplane, "wide.csv --learner svm --standardize")
    assert all(symbol in text for symbol in feature_symbols("z", 30))
    line = "render wide.csv --learner svm --equation --size 300x200 -o small.png"
    assert "30 features does not fit" in hyperplane.refusal(line)
