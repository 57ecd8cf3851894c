import re
from pathlib import Path

import pytest

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.lessons.lesson_file import (
    built_in,
    built_in_steps,
    built_in_titles,
    load_lesson,
)
from hyperplane_gui.model.lessons.quantities import QUANTITIES
from hyperplane_gui.ui.core.typesetting import check_formula

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / "resources/lessons/and-gate.toml").read_text("utf-8")
CHECK = '{ of = "mistakes", equals = 0 }'
FORMULA = r"x_1 + x_2 + b \ge 0"
SHOW = "show.weights = [1, 1, -1.5]"


@pytest.fixture
def load(tmp_path, qapp):
    def load_one(content):
        path = tmp_path / "own.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_lesson(path, check_formula)

    return load_one


def test_the_built_in_lessons_pass_what_a_lecturers_must(load):
    assert len(built_in_titles()) >= 14
    for key, title in built_in_titles().items():
        assert built_in_steps(key) == len(built_in(key).slides)
        lesson = load((ROOT / f"hyperplane_gui/assets/lessons/{key}.toml").read_bytes())
        assert lesson.title == title == built_in(key).title


def test_a_step_keeps_what_it_does_not_name(load):
    first, second = load("\ufeff" + EXAMPLE).slides
    assert (second.scene.problem.x == first.scene.problem.x).all()
    assert second.display.overlays == {"scores"}
    assert (first.scene.settings.start, second.scene.settings.start) == ("screen", "zero")


def test_the_manual_has_the_example_and_every_quantity():
    manual = (ROOT / "docs/lessons.md").read_text("utf-8")
    assert EXAMPLE in manual
    assert all(f"`{name}`" in manual for name in QUANTITIES)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"An AND gate"', "An AND gate", "not valid TOML: Invalid value (at line 1, column 9)"),
        ('title = "An AND gate"', "", "title is missing"),
        ('"An AND gate"', '" "', "title must not be empty"),
        ('panel = "weights"', 'run = "x"', "in step 1, run is not a known key"),
        ('panel = "weights"', "select = 5", "select names sample 5, but they run from 1 to 4"),
        ('panel = "weights"', "panel = 2020-01-01", 'in step 1, panel must be "weights" or'),
        ("scene.samples.rows", "scene.samples.path", "scene.samples.path is not a known key"),
        ("[0, 0, 0]", "[0, 0]", "in step 2, scene.weights must have 3 values"),
        ("[1, 1, -0.5]", "[1, 1, nan]", "scene.weights[2] must be a finite number"),
        ("It took 18 updates.", "x" * 241, "in step 2, task.done has 241 characters"),
        (CHECK, "", "task.checks must be 1 to 10 checks"),
        (CHECK, '{ of = "__import__", equals = 0 }', "task.checks[0].of must be one of w, b,"),
        (CHECK, '{ of = "b" }', "needs equals, at_least or at_most"),
        (CHECK, '{ of = "b", equals = 1, at_most = 2 }', "must have either equals or"),
        (CHECK, '{ of = "b", equals = [1, 2] }', "equals must be a number"),
        (CHECK, '{ of = "b", sample = 1, equals = 1 }', "takes no sample or point"),
        (CHECK, '{ of = "w", at_least = 1 }', "reads w, which needs equals"),
        (CHECK, '{ of = "w", equals = [1] }', "equals must have one value a feature"),
        (CHECK, '{ of = "score", sample = 0, equals = 1 }', "sample names sample 0"),
        (CHECK, '{ of = "mistakes", at_most = 4 }', "task is met before the student begins"),
        (SHOW, "show.beta = 2", "task.show does not meet the task (w has changed)"),
        (SHOW, "show.picks = [1]", "task.show cannot be done. Sample 1 is right"),
        (FORMULA, "x^", "formula cannot be typeset (missing super script or subscript)"),
        (FORMULA, r"\frac{a}", "formula cannot be typeset"),
        (FORMULA, r"\input{a}", r"formula has the unknown command \input"),
        (FORMULA, r"\def\a{xx}\a", "formula must not define commands"),
        (FORMULA, r"\rule{999em}{999em}", "formula is too large"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_refused_with_its_place_and_cause(load, old, new, message):
    assert old in EXAMPLE
    with pytest.raises(InputError, match=f"own.toml: .*{re.escape(message)}"):
        load(EXAMPLE.replace(old, new))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\xff\xfe\x00", "not TOML in UTF-8"),
        ("a = " + "[" * 5000, "damaged"),
        ("#" * 200_001, "larger than 200 kB"),
        ('title = "T"\nsteps = [1]', "steps must be 1 to 40 tables"),
        ('title = "T"' + "\n[[steps]]" * 41, "steps must be 1 to 40 tables"),
        ('title = "T"\n[[steps]]\nscene = 1', "in step 1, scene must be a set of keys"),
        ('title = "T"\n[[steps]]', "in step 1, scene.samples is missing"),
    ],
    ids=range(7),
)
def test_what_is_no_lesson_is_refused(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        load_lesson(tmp_path / "none.toml", check_formula)
