"""The globe's geometry, held against the plain definitions."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.sphere import arcs, circles, count_wrong, patch, unit
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.maths.weight_space.cone import Cone

EXAMPLE_A = Samples.of([(3, 3), (4, 3), (1, 1)], [1, 1, -1])
SQUARE = Box(-1.1, 1.1, -1.1, 1.1)

quick = settings(max_examples=120, deadline=None)
right_angles = st.sampled_from([-np.pi / 2, 0.0, np.pi / 2])
cameras = st.builds(
    Camera, right_angles | st.floats(-3.2, 3.2), right_angles | st.floats(-1.5, 1.5)
)
radii = st.sampled_from([1.0, 0.6, 0.01])


@st.composite
def data(draw):
    """Small whole numbers, rich in coincidences: often separable, by a line that may touch."""
    whole = st.integers(-3, 3)
    x = np.reshape(draw(st.lists(st.tuples(whole, whole), max_size=7)), (-1, 2))
    right = x @ draw(st.tuples(whole, whole)) + draw(whole) >= 0
    if len(x) and draw(st.integers(0, 3)) == 0:
        right[0] ^= True
    return Samples.of(x, np.where(right, 1, -1))


def margins(samples, directions):
    """y·s of each sample for each direction, with the samples scaled to unit length."""
    return directions @ unit(Cone(samples).normals(slice(None))).T


def encloses(outline, points):
    """The even-odd rule."""
    (x0, y0), (x1, y1) = outline.T, np.roll(outline, -1, axis=0).T
    x, y = points.T[..., None]
    left_of = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) * (y1 - y0) > 0
    return (((y0 > y) != (y1 > y)) & left_of).sum(axis=1) % 2 == 1


@quick
@given(data(), cameras, radii, st.booleans())
def test_a_direction_is_in_the_drawn_region_exactly_when_it_separates(samples, camera, radius, aim):
    cone = Cone(samples)
    if aim and cone.corners:
        camera = Camera.facing(cone.corners[0][1].vector)
    points = np.random.default_rng(0).uniform(-radius, radius, (500, 2))
    points = points[np.hypot(*points.T) < 0.99 * radius]
    least = margins(samples, camera.direction_at(points)).min(axis=1, initial=1.0)
    outline = patch(camera.to_view(cone.normals(cone.bounding)), radius).outline
    drawn = encloses(outline, points) & (not cone.empty)
    clear = np.abs(least) > 4e-3 * radius
    assert (drawn == (least > 0))[clear].all()


@quick
@given(data())
def test_the_cone_is_empty_exactly_when_the_data_are_not_separable(samples):
    cone = Cone(samples)
    assert cone.empty != decide(samples).separable
    if len(samples) and not cone.empty:
        assert (margins(samples, np.vstack([cone.centre, cone.spread(24)])) > 0).all()
    for pair, corner in cone.corners:
        scores = cone.normals(slice(None)) @ corner.vector
        assert corner.vector.any()
        assert (scores >= 0).all()
        assert not scores[list(pair)].any()


@quick
@given(data(), cameras, st.sampled_from([1.0, 0.3, 1e-5]))
def test_the_map_equals_a_direct_count(samples, camera, scale):
    box, shape = SQUARE.grown(scale), (23, 31)
    counted = count_wrong(camera.to_view(Cone(samples).normals(slice(None))), box, shape)
    points = np.stack(np.meshgrid(*box.cell_centres(shape)), axis=-1)
    scores = margins(samples, camera.direction_at(points))
    clear = (np.abs(scores) > 1e-12).all(axis=-1) & ((points**2).sum(axis=-1) < 1)
    assert (counted == (scores < 0).sum(axis=-1))[clear].all()


def test_the_map_of_many_samples_equals_a_direct_count():
    normals = unit(np.random.default_rng(1).normal(size=(3000, 3)))
    box, shape = Box(-0.7, 0.7, -0.7, 0.7), (20, 20)
    x, y = np.meshgrid(*box.cell_centres(shape))
    direct = np.stack([x, y, np.sqrt(1 - x**2 - y**2)], axis=-1) @ normals.T < 0
    assert (count_wrong(normals, box, shape) == direct.sum(axis=-1)).all()


@quick
@given(data(), cameras, radii)
def test_a_circle_is_where_its_sample_scores_zero(samples, camera, radius):
    normals = camera.to_view(Cone(samples).normals(slice(None)))
    points, seen = circles(normals, radius)
    assert np.einsum("kpi,ki->kp", points, normals[seen]) == pytest.approx(0, abs=1e-9)
    assert (points[..., 2] > -1e-9).all()
    assert np.hypot(*points[:, [0, -1], :2].T) == pytest.approx(radius)


@quick
@given(cameras, st.integers(0, 1000))
def test_an_arc_is_the_straight_way_between_two_weights(camera, seed):
    start, end = np.random.default_rng(seed).normal(size=(2, 1, 3))
    way = camera.to_view(start + np.linspace(0, 1, 200)[:, None] * (end - start))
    points = arcs(way[:1], way[-1:], 1.0)[0].reshape(-1, 3)
    for place in way[way[:, 2] > 0]:
        assert np.linalg.norm(points - place, axis=1).min() < 0.05
    mix = np.linalg.lstsq(way[[0, -1]].T, points.T)[0]
    assert (mix > -1e-6).all()
    assert mix.T @ way[[0, -1]] == pytest.approx(points)


def test_no_arc_passes_through_zero():
    starts = np.array([[0, 0, 0], [0, 0, 1], [0, 0, 1]], float)
    ends = np.array([[0, 0, 1], [0, 0, -1], [0, 0, 1]], float)
    assert not len(arcs(starts, ends, 1.0)[0])


def test_example_a_has_a_triangle_of_solutions_with_b_at_most_zero():
    corners = {corner.values for _, corner in Cone(EXAMPLE_A).corners}
    assert corners == {(0, 1, -3), (2, -2, 0), (-2, 3, -1)}


def test_a_sliver_is_found_and_drawn():
    x = [(0, 1e-6), (1, 1e-6), (0, 0), (1, 0)]
    cone = Cone(Samples.of(x, [1, 1, -1, -1]))
    assert cone.radius < 1e-5
    camera = Camera.facing(cone.centre)
    drawn = patch(camera.to_view(cone.normals(cone.bounding)), 1.0)
    assert len(drawn.real) == 4
    assert encloses(drawn.outline, np.zeros((1, 2))).all()
