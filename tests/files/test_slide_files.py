"""Files of many slides, and the maths in their text."""

import json
from dataclasses import replace

import pytest

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.scenes.scene_file import load_slides, save_slides
from hyperplane_gui.model.annotation import Annotation
from hyperplane_gui.model.datasets.examples import EXAMPLES, first_scene
from hyperplane_gui.model.document import Document, Slide
from hyperplane_gui.model.text.inline_maths import text_parts
from tests.scenes import assert_same_document


@pytest.fixture
def slides():
    scene = first_scene()
    label = Annotation("label", "data 1 2", ((0.5, -1.0),), '"$w$"')
    return (
        Slide(scene, title="One", text="a\n$b$", controls=("scale", "sigmoid")),
        Slide(EXAMPLES["XOR"](), selected=2, tool="measure"),
        Slide(replace(scene, annotations=(label,)), title="Three"),
    )


@pytest.fixture
def path(slides, tmp_path):
    save_slides(tmp_path / "talk.hyperplane", Document(slides))
    return tmp_path / "talk.hyperplane"


def test_slides_come_back_and_shared_samples_are_written_once(slides, path):
    assert json.loads(path.read_text("utf-8"))["slides"][2]["scene"]["samples"] == 1
    for found, slide in zip(load_slides(path).slides, slides, strict=True):
        assert_same_document(found, slide)
        assert found.scene.annotations == slide.scene.annotations
        assert replace(found, scene=slide.scene) == slide


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda s: s.clear(), "at least one slide"),
        (lambda s: s.append(3), "in slide 4, it must be a set"),
        (lambda s: s[1].update(select=99), "in slide 2, select must be a sample"),
        (lambda s: s[0].update(controls=["x"]), r"in slide 1, controls\[0\]"),
        (lambda s: s[0].update(text="x" * 2001), "at most 2,000"),
        (lambda s: s[2]["scene"].update(samples=3), "an earlier slide"),
        (lambda s: s[2]["scene"]["annotations"][0].update(y=[]), "a y for each x"),
        (lambda s: s[2]["scene"]["annotations"][0].update(kind="arrow"), "must be 2 long"),
    ],
)
def test_a_damaged_slide_is_named(path, damage, complaint):
    value = json.loads(path.read_text("utf-8"))
    damage(value["slides"])
    path.write_text(json.dumps(value))
    with pytest.raises(InputError, match=complaint):
        load_slides(path)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("If $w = 0$, stop", [("If ", False), ("w = 0", True), (", stop", False)]),
        ("$5 or $6", [("$5 or $6", False)]),
        (r"\$a\$ $b$", [("$a$ ", False), ("b", True)]),
        ("So $$\n k \\le 4 $$.", [("So ", False), (r"k \le 4", True), (".", False)]),
        ("$a$$b$$c$", [("a", True), ("b", True), ("c", True)]),
        ("", []),
    ],
)
def test_maths_is_found_between_dollars(text, parts):
    assert text_parts(text) == parts


def test_a_command_says_which_slide_it_took(hyperplane, path):
    assert "slide 1 of 3, “One”" in hyperplane.text("inspect talk.hyperplane")
    assert hyperplane.json("inspect talk.hyperplane --slide 2")["samples"] == 4
    assert "from 1 to 3" in hyperplane.refusal("inspect talk.hyperplane --slide 4")
    before = path.read_bytes()
    assert "one slide" in hyperplane.refusal("train talk.hyperplane --save talk.hyperplane")
    assert path.read_bytes() == before
