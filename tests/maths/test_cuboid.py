"""The geometry of the 3-D views, against scipy, closed forms and brute force."""

import numpy as np
import pytest
from scipy.spatial import ConvexHull, HalfspaceIntersection

from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.cuboid import Cuboid, Orthographic, kept
from hyperplane_gui.maths.geometry.height_field import HeightField

CUBE = Cuboid(-1, 1, -1, 1, -1, 1)


def area(polygon):
    return np.linalg.norm(np.cross(polygon, np.roll(polygon, -1, axis=0)).sum(axis=0)) / 2


def test_the_diagonal_section_of_a_cube_is_a_regular_hexagon():
    hexagon = CUBE.section(np.ones(3), 0.0)
    assert np.linalg.norm(hexagon - np.roll(hexagon, 1, axis=0), axis=1) == pytest.approx(
        [2**0.5] * 6
    )
    assert not len(CUBE.section(np.ones(3), 3.1))
    assert not len(CUBE.section(np.zeros(3), 0.0))


@pytest.mark.parametrize("seed", range(20))
def test_a_section_is_the_face_that_scipy_finds(seed):
    rng = np.random.default_rng(seed)
    cuboid, w = Cuboid.at(rng.normal(0, 50, 3), rng.uniform(1, 9, 3)), rng.normal(size=3)
    inside = cuboid.centre + rng.uniform(-0.4, 0.4, 3) * cuboid.size
    b = -(w @ inside) - 0.01
    walls = np.column_stack([np.vstack([-np.eye(3), np.eye(3)]), [*cuboid.low, *-cuboid.high]])
    corners = HalfspaceIntersection(np.vstack([walls, [*w, b]]), inside).intersections
    face = corners[np.abs(corners @ w + b) < 1e-8]
    flat = (face - face[0]) @ np.linalg.svd(w[None])[2][1:].T
    polygon = cuboid.section(w, b)
    assert np.abs(polygon @ w + b).max() < 1e-9
    assert area(polygon - inside) == pytest.approx(ConvexHull(flat).volume)


def test_segments_are_cut_where_a_value_turns_negative_and_dropped_where_undefined():
    ends = np.array(
        [[[-3.0, 0, 0], [3, 0, 0]], [[0, 2, 0], [0, 3, 0]], [[0, 0, 0], [0, 0, np.nan]]]
    )
    assert kept(ends, CUBE.clearance(ends)) == pytest.approx(np.array([[[-1, 0, 0], [1, 0, 0]]]))


@pytest.mark.parametrize("stretched", [False, True])
def test_of_two_points_on_one_pixel_the_nearer_is_on_the_front_side(stretched):
    rng = np.random.default_rng(0)
    for _ in range(50):
        cuboid, w = Cuboid.at(rng.normal(size=3), rng.uniform(1, 90, 3)), rng.normal(size=3)
        view = Orthographic(cuboid, Camera(*rng.uniform(-1.5, 1.5, 2)), stretched)
        far = rng.normal(size=3)
        near = far + view.vector(np.array([0, 0, 0.3]))
        assert view.locate(near) == pytest.approx(view.locate(far))
        assert view.depth(near) - view.depth(far) == pytest.approx(0.3)
        assert np.sign(w @ (near - far)) == view.front_sign(w)


def dome():
    u, v = np.meshgrid(*[np.linspace(-1, 1, 49)] * 2)
    return HeightField(CUBE, 0.8 - 2 * (u**2 + v**2))


def test_bands_and_levels_lie_on_the_surface():
    (band,), circle = dome().bands([(0.0, 0.3)]), dome().level(0.0).reshape(-1, 3)
    assert band[:, 2] == pytest.approx(0.8 - 2 * (band[:, :2] ** 2).sum(axis=1), abs=0.002)
    assert (band[:, 2].min(), band[:, 2].max()) == pytest.approx((0, 0.3))
    assert np.hypot(*circle[:, :2].T) == pytest.approx(0.4**0.5, abs=0.001)


def test_a_dome_hides_its_far_side_but_not_from_above():
    points = np.array([[0.6, 0, 0.08], [-0.6, 0, 0.08], [0, 0, 0.8]])
    assert dome().hides(points, np.array([1.0, 0, 0.3])).tolist() == [False, True, False]
    assert not dome().hides(points, np.array([0.0, 0, 1])).any()


def test_kept_parts_are_those_found_by_walking_along_each_segment():
    ends = np.random.default_rng(0).normal(0, 1.2, (200, 2, 3))
    walks = np.linspace(ends[:, 0], ends[:, 1], 2001, axis=1)
    inside = [walk[np.abs(walk).max(axis=1) <= 1] for walk in walks]
    wanted = np.array([walk[[0, -1]] for walk in inside if len(walk)])
    assert kept(ends, CUBE.clearance(ends)) == pytest.approx(wanted, abs=0.004)
