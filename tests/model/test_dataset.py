from dataclasses import fields
from typing import get_type_hints

import numpy as np
import pytest

from hyperplane_gui.maths.classifier.feature_map import Identity
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model import edits
from hyperplane_gui.model.classifier import Classifier
from hyperplane_gui.model.dataset import Dataset, Names
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import standardized, unstandardized
from hyperplane_gui.model.view.display import Display, DisplayChanges

X = np.random.default_rng(0).normal(50, 7, (20, 3))


@pytest.fixture
def scene():
    return standardized(Scene.of(Samples.of(X, [1, -1] * 10), Names.plain(3), Weights.zero(3)))


def test_standardising_and_undoing_it_never_touch_the_values(scene):
    assert scene.dataset.x.tobytes() == X.tobytes()
    assert unstandardized(scene).problem.x.tobytes() == X.tobytes()


def test_moving_a_sample_changes_only_the_features_that_moved(scene):
    z = scene.problem.x[4].copy()
    z[1] = 0.5
    moved = edits.move_sample(scene, 4, z)
    assert np.argwhere(moved.dataset.x != X).tolist() == [[4, 1]]
    assert moved.dataset.x[4, 1] == pytest.approx(X[:, 1].mean() + 0.5 * X[:, 1].std())
    assert np.array_equal(moved.problem.x, moved.feature_map(moved.dataset.x))
    assert moved.problem.given.x is moved.dataset.x


def test_edits_keep_the_id_and_the_problem_is_shared_until_the_data_change(scene):
    assert edits.set_weight(scene, 0, 2.0).problem is scene.problem
    for edited in (
        edits.flip_sample(scene, 0),
        edits.add_samples(scene, np.zeros((1, 3)), -1),
        edits.remove_samples(scene, np.array([3])),
    ):
        assert edited.same_space(scene)
        assert edited.problem is not scene.problem
    assert not Scene.of(scene.problem, scene.names, scene.weights).same_space(unstandardized(scene))


def test_the_problem_is_the_chosen_class_against_the_rest():
    names = Names(("x",), classes=("cat", "dog", "hen"))
    dataset = Dataset(np.arange(4.0)[:, None], np.array([0, 1, 2, 1], dtype=np.int8), names)
    each = tuple(Weights((k, 0.0)) for k in range(3))
    scene = Scene(dataset, Classifier(each, Identity(), chosen=1))
    assert scene.problem.y.tolist() == [-1, 1, -1, 1]
    edited = edits.set_weight(scene, 0, 9.0)
    assert [weights.w[0] for weights in edited.classifier.class_weights] == [0, 9, 2]


def test_every_field_of_the_display_can_be_set_with_its_type():
    assert get_type_hints(DisplayChanges) == {field.name: field.type for field in fields(Display)}
