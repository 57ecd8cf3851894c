import base64
import json
import random
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from hyperplane_gui.errors import Cancelled, InputError
from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.maths.classifier.feature_map import Standardization
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.classifier import Classifier
from hyperplane_gui.model.dataset import Dataset, Names
from hyperplane_gui.model.datasets import limits
from hyperplane_gui.model.document import Bookmark, Slide
from hyperplane_gui.model.scene import Ghost, Scale, Scene
from hyperplane_gui.model.view.display import Display
from tests.scenes import assert_same_document

VERSION_1 = Path(__file__).with_name("version_1.hyperplane")
START = Weights((1.0, -0.8, 0.0))
FULL = Slide(
    Scene(
        Dataset.of(
            Samples.of([[3, 14], [3.5, 3.2], [2, 6]], [1, 1, -1]),
            Names(("größe", "x<y"), "kind", ("yes", "no"), "Version 1"),
        ),
        Classifier((Weights((1.0, 1e-300, -3.0)),), Standardization((1.5, 2.0), (0.5, 4.0))),
        Settings("pocket", START, 7, 0.1, "mistake", "restart", True, 50, 2.5),
        Scale(Weights((0.5, 5e-301, -1.5)), 2.0),
        Platt(-0.2, 0.65),
        (3.0, 4.0),
        (Ghost("SVM", Weights((0.5, 0.5, -2.0))),),
    ),
    Display(
        overlays=frozenset({"hulls", "margin"}),
        data_shading="probability",
        weight_shading="log_loss",
        data_view="cut",
        data_axes=(1, 0),
        slice_axes=(0, 2),
        weight_view="globe",
        globe_camera=Camera(0.5, -0.25),
        stretch=True,
        data_range=Box(0.0, 5.0, -1.0, 4.0),
    ),
    Bookmark(START, 3, (2, 0)),
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.hyperplane"


def random_document(count, features):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(count, features)) * 10.0 ** rng.integers(-320, 20, (count, features))
    samples = Samples.of(x, rng.choice([-1, 1], count))
    weights = Weights.from_vector(rng.normal(size=features + 1))
    return Slide(Scene.of(samples, Names.plain(features), weights))


def block(*values):
    return {"base64": base64.b64encode(np.array(values, dtype="<f8").tobytes()).decode()}


def test_a_version_1_file_still_opens():
    slide = load_scene(VERSION_1)
    assert_same_document(slide, FULL)
    standardised = np.array([[3, 3], [4, 0.3], [1, 1]])
    assert slide.scene.problem.x == pytest.approx(standardised, rel=1e-15)


def test_everything_is_saved_readably(path):
    save_scene(path, FULL)
    assert_same_document(load_scene(path), FULL)
    assert '"features": ["größe", "x<y"]' in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("shape", [(0, 3), (1, 1), (500, 2), (120_000, 2), (250, 1000)])
def test_samples_come_back_to_the_last_bit(path, shape):
    slide = random_document(*shape)
    save_scene(path, slide)
    assert_same_document(load_scene(path), slide)


def test_saving_and_loading_can_be_cancelled(path):
    def cancel_halfway(fraction):
        if fraction > 0.3:
            raise Cancelled

    save_scene(path, FULL)
    with pytest.raises(Cancelled):
        save_scene(path, random_document(120_000, 2), cancel_halfway)
    assert_same_document(load_scene(path), FULL)
    with pytest.raises(Cancelled):
        load_scene(path, cancel_halfway)


def test_a_scene_written_by_hand_needs_only_its_samples(path):
    text = '{"version": 1, "scene": {"samples": {"rows": [[3, 3, 1], [1, 1, -1]]}}}'
    path.write_text(text, encoding="utf-8-sig")
    scene = load_scene(path).scene
    assert scene.names == Names.plain(2, "mine")
    assert scene.weights.norm > 0


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("version", 3, "comes from a newer Hyperplane"),
        ("version", "1", "version must be a whole number"),
        ("scene", [], "scene.samples is missing"),
        ("scene.samples.rows", [[1, 2]], "rows[0] must have 3 values"),
        ("scene.samples.rows", [[1, 2, 0]], "sample 1: the label must be 1 or -1, not 0"),
        ("scene.samples.rows", [[1, 1e31, 1]], "sample 1: feature 2 must be a number within"),
        ("scene.samples.blocks", [block(np.nan, 0, 1)], "sample 3: feature 1"),
        ("scene.samples.blocks", [block(1, 1)], "blocks[0] is not whole rows"),
        ("scene.samples.blocks", [{"base64": "é!"}], "blocks[0] is not whole rows"),
        ("scene.samples.features", 10**9, "must have 1 to 1,000 features"),
        ("scene.names.features", ["a"], "scene.names.features must have one value a feature"),
        ("scene.weights", [1, 2], "scene.weights must have 3 values"),
        ("scene.weights", [1, float("nan"), 2], "scene.weights[1] must be a finite number"),
        ("scene.weights", [1, 1e308, 2], "scene.weights must stay within"),
        ("scene.ghosts", [{"name": "", "weights": []}], "scene.ghosts[0].weights must have 3"),
        ("scene.settings.rate", 0, "scene.settings"),
        ("scene.standardization.deviation", [1, 0], "deviation must be above 0"),
        ("scene.samples.rows", [[1, 2, 1], [1, True, 1]], "rows[1][1] must be a finite number"),
        ("scene.samples.rows", [[1, 2, 1], 5], "rows[1] must be a list"),
        ("scene.samples.blocks", [{"base64": "", "more": 1}], "blocks[0] must have the one key"),
        ("scene.probe", [1], "scene.probe must have one value a feature"),
        ("display.overlays", ["fog"], "display.overlays[0] must be"),
        ("display.data_axes", [0, 2], "display.data_axes must be two different axes, 0 to 1"),
        ("display.slice_axes", [1, 1], "display.slice_axes must be two different axes"),
        ("display.data_range.left", 9, "display.data_range must have left ≤ right"),
        ("bookmark.update", -1, "bookmark.update must not be negative"),
        ("bookmark.picks", [3], "bookmark.picks must be samples from 0 to 2"),
    ],
)
def test_an_inconsistent_file_is_refused_with_the_place(path, place, value, message):
    *parents, key = place.split(".")
    whole = part = json.loads(VERSION_1.read_bytes())
    for parent in parents:
        part = part[parent]
    part[key] = value
    path.write_text(json.dumps(whole))
    with pytest.raises(InputError, match=f"mine.hyperplane: .*{re.escape(message)}"):
        load_scene(path)


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_VALUES"])
def test_samples_past_a_limit_are_refused(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match=r"scene\.samples has"):
        load_scene(VERSION_1)


@pytest.mark.parametrize(
    "content",
    [b"", b"1,2,3\n", b"\x89PNG\xff", b"[" * 100_000, b"{}", b'{"version": 1, "sce'],
    ids=["empty", "table", "binary", "deep", "other", "cut short"],
)
def test_other_files_are_not_scenes(path, content):
    path.write_bytes(content)
    with pytest.raises(InputError, match="is not a scene"):
        load_scene(path)


def test_a_missing_file_is_named(path):
    with pytest.raises(
        InputError, match=r"mine\.hyperplane: (no such file|.*(not found|cannot find))"
    ):
        load_scene(path)


def test_any_swapped_value_is_read_or_refused(path):
    rng, text = random.Random(0), VERSION_1.read_text(encoding="utf-8")
    values = list(re.finditer(r'-?\d[\d.e-]*|"[^"]*"|\[[^][]*\]|\{[^{}]*\}', text))
    others = ["null", "true", "-1", "0", "1e999", "9" * 400, '""', '"\\ud800"', "[]", "[[]]", "{}"]
    for spot in rng.choices(values, k=500):
        changed = text[: spot.start()] + rng.choice(others) + text[spot.end() :]
        path.write_text(changed, encoding="utf-8")
        with suppress(InputError):
            load_scene(path)


def test_standardised_samples_are_saved_as_given(path):
    save_scene(path, FULL)
    assert json.loads(path.read_bytes())["scene"]["samples"]["rows"][0] == [3, 14, 1]


def test_blocks_are_read_however_the_json_is_laid_out(path):
    slide = random_document(120_000, 2)
    save_scene(path, slide)
    path.write_text(json.dumps(json.loads(path.read_bytes())).replace("/", r"\/", 1))
    assert_same_document(load_scene(path), slide)


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize(
    ("key", "item", "count"),
    [
        ("rows", b"[1,2,1]", 20_000_000),
        ("rows", b"1", 40_000_000),
        ("blocks", json.dumps(block(*[1] * 30_000)).encode(), 400),
    ],
    ids=["rows", "one long row", "blocks"],
)
def test_a_huge_scene_is_refused_within_a_memory_cap(path, key, item, count):
    start = b'{"version": 1, "scene": {"samples": {"features": 2, "%s": [' % key.encode()
    path.write_bytes(start + (item + b",") * count + item + b"]}}}")
    script = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9));"
        "from hyperplane_gui.cli import main; sys.exit(main(sys.argv[1:]))"
    )
    result = subprocess.run(
        [sys.executable, "-c", script, "inspect", path], capture_output=True, text=True
    )
    path.unlink()
    assert (result.returncode, "more than" in result.stderr) == (2, True), result.stderr
