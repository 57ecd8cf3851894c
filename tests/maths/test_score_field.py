"""The gridded score field, against the exact linear one and against a circle."""

import math
import subprocess
import sys

import numpy as np
import pytest
from contourpy import contour_generator
from matplotlib.path import Path

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.score_field import GriddedField, LinearField, boundaries

BOX = Box(-3.0, 5.0, -4.0, 2.5)
CENTRE = np.array([1.0, -0.5])
CIRCLES = GriddedField(lambda points: 4 - ((points - CENTRE) ** 2).sum(axis=-1))


def area(outline):
    u, v = outline.T
    return (u @ np.roll(v, -1) - v @ np.roll(u, -1)) / 2


@pytest.mark.parametrize("seed", range(20))
def test_a_gridded_plane_is_the_linear_field(seed):
    rng = np.random.default_rng(seed)
    linear = LinearField(*rng.normal(size=3))
    gridded = GriddedField(linear.at, cells=16)
    least, most = linear.extremes(BOX)
    assert gridded.extremes(BOX) == pytest.approx((least, most))
    low, high = np.sort(rng.uniform(least, most, 2))
    (ends,), (curve,) = linear.level(low, BOX), gridded.level(low, BOX)
    assert curve[[0, -1]] == pytest.approx(ends)
    assert linear.at(curve) == pytest.approx(low)
    assert gridded.gradient(curve, BOX) == pytest.approx(linear.gradient(curve, BOX))
    for band in [(low, high), (low, math.inf), (-math.inf, high), (most + 1, math.inf), (low, low)]:
        exact = area(linear.region(*band, BOX))
        assert area(gridded.region(*band, BOX)) == pytest.approx(exact, abs=1e-9)
    assert not linear.level(most + 1, BOX)
    assert not gridded.level(most + 1, BOX)


def test_a_linear_region_has_the_area_found_by_hand():
    field, square = LinearField(1.0, 1.0, -1.0), Box(0.0, 2.0, 0.0, 2.0)
    assert area(field.region(-math.inf, 0.0, square)) == 0.5
    assert area(field.region(0.0, 1.0, square)) == 1.5
    assert field.level(0.0, square)[0].tolist() == [[0, 1], [1, 0]]


def test_a_level_of_a_paraboloid_is_a_closed_circle_with_the_higher_scores_on_its_left():
    (curve,) = CIRCLES.level(0.0, BOX)
    assert np.hypot(*(curve - CENTRE).T) == pytest.approx(2, abs=1e-3)
    assert curve[0] == pytest.approx(curve[-1])
    assert area(curve) == pytest.approx(4 * math.pi, rel=1e-3)
    assert CIRCLES.gradient(curve, BOX) == pytest.approx(-2 * (curve - CENTRE))


@pytest.mark.parametrize("band", [(0.0, math.inf), (-math.inf, 0.0), (0.0, 3.0), (-15.0, -13.0)])
def test_a_region_holds_the_points_of_its_band_even_with_holes_or_in_pieces(band):
    points = np.random.default_rng(0).uniform(BOX.corners[0], BOX.corners[2], (3000, 2))
    scores = CIRCLES.at(points)
    clear = np.abs(scores[:, None] - band).min(axis=1) > 0.01
    inside = Path(CIRCLES.region(*band, BOX)).contains_points(points)
    assert inside.any()
    assert (inside == ((band[0] < scores) & (scores < band[1])))[clear].all()


@pytest.mark.parametrize("zero", [LinearField(0, 0, 0), GriddedField(lambda p: 0 * p[..., 0])])
def test_a_score_of_zero_everywhere_has_no_boundary_and_no_side(zero):
    assert not zero.level(0.0, BOX)
    assert not len(zero.region(0.0, math.inf, BOX))
    assert not len(zero.region(-math.inf, 0.0, BOX))


@pytest.mark.parametrize("last", [CIRCLES, LinearField(3, 0, 1)])
def test_boundaries_are_the_zero_levels_of_all_the_fields(last):
    fields = [LinearField(1, 2, 0), LinearField(0, 1, 99), last]
    wanted = [curve.tolist() for field in fields for curve in field.level(0.0, BOX)]
    assert [curve.tolist() for curve in boundaries(fields, BOX)] == wanted
    assert len(wanted) == 2


def test_the_window_does_not_import_contourpy():
    code = "import sys, hyperplane_gui.ui.window; sys.exit('contourpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_levels_round_an_undefined_part_are_those_of_contourpy():
    field = GriddedField(lambda p: np.where(p[..., 0] > p[..., 1] + 3, np.nan, CIRCLES.at(p)))
    plain = contour_generator(*field.grid(BOX), line_type="Separate")
    for score in (0.0, -2.0, 0.0):
        assert np.array_equal(np.vstack(field.level(score, BOX)), np.vstack(plain.lines(score)))


@pytest.mark.parametrize("crossing", [(0.3, 0.4), (4.9, -3.9), (-2.9, 2.4)])
def test_two_branches_of_the_boundary_meet_where_they_cross(crossing):
    field = GriddedField(lambda points: (points - crossing).prod(axis=-1), cells=16)
    assert np.hypot(*(np.vstack(field.level(0.0, BOX)) - crossing).T).min() < 0.04
