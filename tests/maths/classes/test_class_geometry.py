"""The regions, zones and slices of several classes, against a plain argmax."""

import numpy as np
import pytest

from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classes.regions import ambiguous_zones, plane_of_scores, regions
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.slices import class_slice
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.box import Box

BOX = Box(-4.0, 5.0, -3.0, 4.0)


def inside(polygon, points):
    if not len(polygon):
        return np.zeros(len(points), dtype=bool)
    return (points @ polygon.sides[:2] + polygon.sides[2] > 0).all(axis=1)


def random_case(seed):
    """Small whole weights, so that equal and parallel classes are common."""
    rng = np.random.default_rng(seed)
    lines = rng.integers(-2, 3, (3, rng.integers(3, 11))).astype(float)
    points = rng.uniform(BOX[::2], BOX[1::2], (300, 2))
    return lines, points, points @ lines[:2] + lines[2]


def test_each_point_is_in_the_region_of_its_argmax_and_no_other():
    for seed in range(100):
        lines, points, scores = random_case(seed)
        held = np.array([inside(part, points) for part in regions(lines, BOX)])
        assert ((scores.argmax(axis=1)[:, None] == np.arange(len(held))) == held.T).all()


def test_the_ambiguous_zones_are_where_not_exactly_one_class_says_yes():
    for seed in range(60):
        lines, points, scores = random_case(seed)
        held = sum((inside(zone, points) for zone in ambiguous_zones(lines, BOX)), np.zeros(300))
        assert ((held > 0) == ((scores > 0).sum(axis=1) != 1)).all()


def test_adding_one_vector_to_every_class_changes_nothing():
    rng = np.random.default_rng(0)
    samples = ClassSamples.labelled(
        rng.integers(-3, 4, (60, 2)) / 10, np.arange(60) % 4, (*"abcd",)
    )
    rows = rng.integers(-3, 4, (4, 3)) / 10
    plain, shifted = (
        ClassAssessment(samples, Weights.from_vector((rows + shift).ravel()), "positive")
        for shift in (0, np.array([0.7, -0.3, 0.1]))
    )
    assert (plain.scores == 0).any()
    assert (plain.predicted == shifted.predicted).all()


@pytest.mark.parametrize("axes", [(0, 1), (1, 3)])
def test_a_slices_polygon_is_where_no_sample_that_can_be_mended_is_wrong(axes):
    seen = set()
    for seed in range(30):
        rng = np.random.default_rng(seed)
        x, rows, chosen = rng.normal(size=(8, 3)), rng.normal(size=(4, 4)), seed % 4
        labels = (x @ rows[:, :3].T + rows[:, 3]).argmax(axis=1)
        labels[0] = rng.integers(4)
        samples, centre = ClassSamples.labelled(x, labels, (*"abcd",)), rows[chosen, list(axes)]
        rows[chosen, list(axes)] = 0
        found = class_slice(samples, Weights.from_vector(rows.ravel()), chosen, axes, "positive")
        for point in centre + rng.normal(size=(30, 2)):
            rows[chosen, list(axes)] = point
            mistakes = ((x @ rows[:, :3].T + rows[:, 3]).argmax(axis=1) != labels).sum()
            lines = found.binary.lines()
            assert mistakes == found.lost + (point @ lines[:2] + lines[2] < 0).sum()
            within = inside(found.binary.region, point[None])[0]
            assert within == (mistakes == found.lost)
            seen.add((within, found.lost > 0))
    assert len(seen) == 4


def test_a_slices_log_loss_is_the_softmax_loss():
    rng = np.random.default_rng(1)
    samples = ClassSamples.labelled(rng.normal(size=(12, 2)), np.arange(12) % 4, (*"abcd",))
    rows = rng.normal(size=(4, 3))
    p = np.exp(samples.x @ rows[:, :2].T + rows[:, 2])
    expected = -np.log(p[np.arange(12), samples.labels] / p.sum(axis=1)).mean()
    point, rows[1, :2] = rows[1, :2].copy(), 0
    held = Weights.from_vector(rows.ravel())
    pooled, fixed = class_slice(samples, held, 1, (0, 1), "positive").log_loss
    lines = pooled.lines()
    assert np.logaddexp(0, -(point @ lines[:2] + lines[2])).mean() + fixed == pytest.approx(
        expected
    )


def test_three_classes_are_decided_in_the_plane_of_their_scores():
    rng, plane = np.random.default_rng(0), None
    samples = ClassSamples.labelled(rng.normal(3, 2, (200, 7)), np.arange(200) % 3, (*"abc",))
    for rank in (0, 1, 3, 3):
        rows = rng.normal(size=(3, 8))
        rows[:, :-1] *= (np.arange(3) < rank)[:, None]
        plane = plane_of_scores(samples, rows, plane, Cache())
        lines = plane.lines(rows.T)
        drawn = plane.place(samples) @ lines[:2] + lines[2]
        true = samples.x @ rows[:, :-1].T + rows[:, -1]
        assert np.diff(drawn) == pytest.approx(np.diff(true))
        assert plane.basis @ plane.basis.T == pytest.approx(np.eye(2))
