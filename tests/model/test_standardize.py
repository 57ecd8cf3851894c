from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.maths.classifier.hyperplane import Weights, score
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.examples import EXAMPLES
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.edits import set_bias, set_settings
from hyperplane_gui.model.held_out import whole_table, with_split, without_share
from hyperplane_gui.model.mapping import with_terms
from hyperplane_gui.model.scene import Ghost, Scale, Scene
from hyperplane_gui.model.standardize import (
    badly_scaled,
    standardized,
    unstandardized,
)


def people(seed=0):
    rng = np.random.default_rng(seed)
    age, salary = rng.uniform(0, 70, 300).round(1), rng.uniform(0, 9e4, 300).round(2)
    weights = Weights((0.3, -0.0007, 2.0, 3.0))
    scene = Scene.of(
        Samples.of(np.column_stack([age, salary, np.full(300, 0.1)]), rng.choice([-1, 1], 300)),
        Names.plain(3),
        weights,
        Settings(start=Weights((1.0, 0.0, -0.8, 0.0))),
    )
    return replace(
        scene,
        scale=Scale(weights.scaled(0.5), 2.0),
        probe=(0.0, 51000.5, 3.0),
        ghosts=(Ghost("pinned", Weights((-1.5, 0.002, 0.0, -7.1))),),
    )


def test_columns_get_mean_0_and_deviation_1_but_a_constant_one_becomes_0():
    z = standardized(people()).problem.x
    assert z.mean(axis=0) == pytest.approx([0, 0, 0], abs=1e-12)
    assert z.std(axis=0) == pytest.approx([1, 1, 0])
    assert not z[:, 2].any()


def test_scores_stay_the_same():
    before = people()
    after = standardized(before)
    assert after.assess().scores == pytest.approx(before.assess().scores)
    assert score(np.array(after.probe), after.ghosts[0].weights) == pytest.approx(
        score(np.array(before.probe), before.ghosts[0].weights)
    )
    assert standardized(after) is after


@pytest.mark.parametrize("seed", range(10))
def test_a_round_trip_gives_back_the_short_decimals(seed):
    before = people(seed)
    back = unstandardized(standardized(before))
    assert back.problem is before.problem
    assert back == before


def test_original_units_can_be_read_without_undoing():
    before = people()
    for scene in before, standardized(before):
        assert scene.classifier.original_weights == before.weights
        assert np.array_equal(scene.dataset.x[5:9], before.problem.x[5:9])


def test_with_no_bias_b_stays_0():
    before = replace(
        people().with_weights(Weights((1.0, 2.0, 3.0, 0.0))), settings=Settings(bias=False)
    )
    after = standardized(before)
    assert after.weights.b == unstandardized(after).weights.b == 0
    assert not unstandardized(after).settings.bias
    assert after.assess().scores == pytest.approx(before.assess().scores)


def test_a_boundary_through_the_mean_gets_its_bias_back():
    held = replace(
        standardized(people()).with_weights(Weights((1.0, 1.0, 0.0, 0.0))),
        settings=Settings(bias=False),
    )
    back = unstandardized(held)
    assert back.settings.bias
    assert back.assess().scores == pytest.approx(held.assess().scores)


@pytest.mark.parametrize("count", [0, 1])
def test_too_few_samples_for_a_spread(count):
    scene = Scene.of(Samples.of(np.ones((count, 2)), [1] * count), Names.plain(2), Weights.zero(2))
    assert np.array_equal(unstandardized(standardized(scene)).problem.x, scene.problem.x)
    assert not badly_scaled(scene.problem)


def test_scales_differ_until_standardised():
    assert badly_scaled(people().problem)
    assert not badly_scaled(standardized(people()).problem)


@pytest.mark.parametrize("example", ["Three features", "Three clouds"])
@pytest.mark.parametrize(
    "edit",
    [
        lambda scene: with_terms(scene, "poly2"),
        lambda scene: with_split(scene, whole_table(scene.dataset)),
    ],
)
def test_without_a_bias_b_stays_0_when_centred_features_are_made_afresh(example, edit, tmp_path):
    scene = EXAMPLES[example]()
    scene = standardized(with_split(scene, without_share(scene.dataset, 0.3, 0)))
    scene = edit(set_bias(set_settings(scene, start=scene.all_weights), False))
    assert not any(weights.b for weights in scene.classifier.class_weights)
    save_scene(tmp_path / "a.hyperplane", Slide(scene))
    assert load_scene(tmp_path / "a.hyperplane").scene.settings.start == scene.all_weights
