"""What the first release saved still opens, and gives the answers that it gave."""

import json
from pathlib import Path

import pytest

from hyperplane_gui.cli import main
from hyperplane_gui.files.lessons.lesson_file import load_lesson
from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.model.view.fitting import state_of
from tests.scenes import assert_same_document

RELEASED = Path(__file__).parents[1] / "data" / "released"
ANSWERS = json.loads((RELEASED / "answers.json").read_text("utf-8"))


def leaves(value, place=""):
    """Each number, word and truth value in a JSON value, with its place."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, f"{place}/{key}")
    else:
        yield place, value


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: " ".join(answer["arguments"]))
def test_a_command_prints_what_it_printed(answer, monkeypatch, capsys):
    monkeypatch.chdir(RELEASED)
    assert main([*answer["arguments"], "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    found = dict(leaves({key: printed[key] for key in answer["json"]}))
    assert found == {
        place: pytest.approx(value, rel=1e-6, abs=1e-12) if isinstance(value, float) else value
        for place, value in leaves(answer["json"])
    }


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.hyperplane")), ids=lambda path: path.stem)
def test_a_scene_keeps_every_value_when_it_is_saved_again(path, tmp_path):
    slide, copy = load_scene(path), tmp_path / path.name
    save_scene(copy, slide)
    assert_same_document(load_scene(copy), slide)
    old, new = (json.loads(one.read_bytes()) for one in (path, copy))
    del old["version"]
    if old["scene"]["standardization"]:
        stored = [value for row in old["scene"].pop("samples")["rows"] for value in row[:-1]]
        assert slide.scene.problem.x.ravel() == pytest.approx(stored, rel=1e-14, abs=1e-14)
    assert dict(leaves(old)).items() <= dict(leaves(new)).items()
    playhead = state_of(slide).playhead
    assert playhead is None or playhead.weights.vector == pytest.approx(old["scene"]["weights"])


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.toml")), ids=lambda path: path.stem)
def test_a_lesson_opens_and_its_tasks_can_be_done(path):
    lesson = load_lesson(path, check_formula=lambda latex: None)
    assert len(lesson.slides) == path.read_text("utf-8").count("[[steps]]")
