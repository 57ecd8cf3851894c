import csv
from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.files.export.sample_table import save_samples
from hyperplane_gui.files.tables import choose, extract, read_table
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.kernel import MAX_SAMPLES
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.examples import Recipe, generate
from hyperplane_gui.model.held_out import with_split, without_share
from hyperplane_gui.model.mapping import with_kernel
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import standardized
from tests.scenes import with_data

SCENE = Scene.of(
    Samples.of([[3, 4], [0.1, -0.7]], [1, -1]), Names.plain(2), Weights((3.0, 4.0, -5.0))
)


@pytest.fixture
def saved(tmp_path):
    def rows(scene):
        save_samples(tmp_path / "out.csv", scene)
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    return rows


def test_each_sample_has_its_score_distance_and_probability(saved):
    header, first, second = saved(SCENE)
    assert header == ["x₁", "x₂", "y", "score", "distance", "probability"]
    assert first[:5] == ["3.0", "4.0", "+1", "20.0", "4.0"]
    assert second[2] == "-1"
    assert list(map(float, second[3:])) == pytest.approx([-7.5, 1.5, 1 / (1 + np.exp(7.5))])


def test_features_are_in_their_original_units(saved):
    assert saved(standardized(SCENE))[2][:2] == ["0.1", "-0.7"]


def test_there_is_no_distance_without_a_boundary(saved):
    assert saved(SCENE.with_weights(Weights.zero(2)))[1][3:] == ["0.0", "", "0.5"]


def test_names_stay_text(saved):
    names = Names(("=1+1", 'a,"b"\rc\nd'), "@y", ("+yes", " -2+3"))
    header, first, second = saved(with_data(SCENE, names=names))
    assert header[:3] == ["'=1+1", 'a,"b"\rc\nd', "'@y"]
    assert (first[2], second[2]) == ("'+yes", "' -2+3")


def test_many_samples_keep_their_order_and_every_digit(saved):
    x = np.random.default_rng(0).normal(size=(5000, 2))
    rows = saved(with_data(SCENE, samples=Samples.of(x, np.ones(5000))))
    assert np.array_equal(np.array(rows[1:], dtype=float)[:, :2], x)


@pytest.mark.parametrize(
    ("names", "has_mark"),
    [
        (Names(("a", "b"), "y", ("yes", "no")), False),
        (Names(("x₁", "x₂"), "y", ("yes", "no")), True),
        (Names(("a", "b"), "y", ("süß", "sauer")), True),
    ],
)
def test_excel_gets_a_byte_order_mark_only_where_it_needs_one(saved, tmp_path, names, has_mark):
    saved(with_data(SCENE, names=names))
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf") == has_mark
    table = read_table(tmp_path / "out.csv")
    result = extract(table, choose(table))
    assert replace(result.names, title=names.title) == names
    assert result.samples.x.tolist() == SCENE.problem.x.tolist()
    assert result.samples.y.tolist() == [1, -1]


def test_held_out_samples_do_not_count_against_a_kernels_limit(saved):
    scene = generate(Recipe(count=MAX_SAMPLES + 2))
    scene = with_kernel(with_split(scene, without_share(scene.dataset, 0.01, 0)), "rbf")
    alpha = np.eye(1, len(scene.dataset))[0]
    rows = saved(scene.with_weights(Weights.of(2 * alpha, -1.0)))[1:]
    x, scores = np.hsplit(np.array([[*row[:2], row[3]] for row in rows], dtype=float), [2])
    assert len(rows) == MAX_SAMPLES + 2
    expected = 2 * np.exp(-((x - scene.dataset.x[0]) ** 2).sum(axis=1)) - 1
    assert scores.ravel() == pytest.approx(expected)
