"""Holding samples out, and that nothing learnt depends on them."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hyperplane_gui import InputError
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import LEARNERS
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.model import columns, edits
from hyperplane_gui.model.dataset import Dataset, Names
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.held_out import (
    stratified_draw,
    table_rows,
    whole_table,
    with_split,
    without_share,
)
from hyperplane_gui.model.scene_options import SceneOptions, split, table_slide, trained
from hyperplane_gui.model.text.held_out import percent

quick = settings(max_examples=60, deadline=None, derandomize=True)
labellings = st.lists(st.integers(0, 3), min_size=5, max_size=60).map(lambda y: np.array(y, "i1"))
shares, seeds = st.floats(0.001, 0.999), st.integers(0, 10**6)


def numbered(labels):
    return Dataset(np.arange(len(labels), dtype=float)[:, None], labels, Names.plain(1))


@quick
@given(labellings, shares, seeds)
def test_each_class_gives_its_share_and_keeps_a_sample(labels, share, seed):
    drawn = stratified_draw(labels, share, seed)
    sizes, held = np.bincount(labels, minlength=4), np.bincount(labels[drawn], minlength=4)
    assert drawn.any()
    assert (np.abs(held - share * sizes) <= 1).all()
    assert (held < sizes)[sizes > 0].all()
    assert (drawn == stratified_draw(labels, share, seed)).all()


def test_every_row_is_as_likely_to_be_drawn():
    labels = np.repeat([0, 1], [30, 10]).astype("i1")
    draws = np.array([stratified_draw(labels, 0.3, seed) for seed in range(1000)])
    assert {tuple(np.bincount(labels[drawn])) for drawn in draws} == {(9, 3)}
    assert draws.mean(axis=0) == pytest.approx(0.3, abs=0.06)


@pytest.mark.parametrize("share", [0, 1, 25, -0.1, float("nan"), "0.2"])
def test_a_share_lies_between_0_and_1(share):
    with pytest.raises(InputError, match="between 0 and 1"):
        stratified_draw(np.zeros(9, "i1"), share, 0)


@quick
@given(labellings, shares, seeds, st.sets(st.integers(0, 59)))
def test_rows_go_back_in_their_order_after_a_second_draw_and_edits(labels, share, seed, erased):
    parted = without_share(without_share(numbered(labels), 0.5, seed + 1), share, seed)
    assert (parted.x == without_share(numbered(labels), share, seed).x).all()
    training, held = table_rows(parted)
    assert (parted.x[:, 0] == training).all()
    assert (parted.held_out.x[:, 0] == held).all()
    rows = np.array([row for row in erased if row < len(parted)], dtype=int)
    whole = whole_table(parted.without_rows(rows).with_rows(np.array([[99.0]]), 0))
    kept = np.delete(np.arange(len(labels)), training[rows])
    assert whole.x[:, 0].tolist() == [*kept, 99]
    assert whole.labels.tolist() == [*labels[kept], 0]


MODELS = [
    *({"learner": key} for key in LEARNERS),
    {"map": "poly2", "learner": "logistic", "l2": 0.1},
    {"kernel": "rbf", "learner": "svm", "C": 1.0},
    {"kernel": "poly", "learner": "perceptron"},
    {"bias": False},
]


@pytest.mark.parametrize("model", MODELS, ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_nothing_learnt_depends_on_the_held_out_values(model, seed):
    """The answer is that of the training rows alone, however wild the other rows are."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(30, 2))
    y = np.where(x @ [1, 2] + seed / 3 * rng.normal(size=30) > 0, 1, -1)
    drawn = stratified_draw((y < 0).astype("i1"), 0.3, seed)
    wild = np.where(drawn[:, None], rng.normal(50, 100, size=x.shape), x)

    def learnt(x, y, **more):
        asked = model | more | {"seed": seed, "standardize": bool(seed % 2), "max_passes": 20}
        options = SceneOptions.of(asked)
        slide = split(table_slide(Samples.of(x, y), Names.plain(2), options), options, None)
        scene = trained(slide, options, is_table=True)[0].scene
        verdict = None if scene.kernel_map else decide(scene.problem, scene.settings.bias)
        return scene.weights, scene.standardization, verdict and verdict.max_margin

    alone = learnt(x[~drawn], y[~drawn])
    assert learnt(x, y, hold_out=0.3) == learnt(wild, y, hold_out=0.3) == alone


def test_weights_that_have_seen_the_rows_do_not_stay():
    x = np.random.default_rng(0).normal(size=(20, 2))
    scene = opening_scene(Samples.of(x, [1, -1] * 10), Names.plain(2))
    parted = without_share(scene.dataset, 0.5, 0)
    alone = opening_scene(parted.problem(scene.feature_map, 0), scene.names)
    assert with_split(scene, parted).weights == alone.weights != scene.weights


def test_column_edits_reach_the_held_out_rows():
    scene = opening_scene(Samples.of(np.arange(16).reshape(8, 2), [1, -1] * 4), Names.plain(2))
    scene = replace(scene, dataset=without_share(scene.dataset, 0.5, 0))
    scene = edits.flip_sample(columns.add_column(columns.remove_column(scene, 0)), 0)
    assert whole_table(scene.dataset).x.tolist() == [[v, 0] for v in range(1, 16, 2)]


def test_only_none_is_0_percent_and_only_all_is_100():
    parts = [0, 1, 430, 1700, 9950, 9999, 10_000]
    assert [percent(part, 10_000).replace(" ", "") for part in parts] == [
        *("0%", "<0.1%", "4.3%", "17%", "99.5%", ">99.9%", "100%")
    ]
