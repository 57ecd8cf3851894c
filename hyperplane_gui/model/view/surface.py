"""The score, or the probability, as a height over whatever data space shows."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.cuboid import Cuboid, Orthographic
from hyperplane_gui.maths.geometry.height_field import HeightField
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.maths.geometry.score_field import GriddedField, LinearField, ScoreField
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.box import TOP
from hyperplane_gui.model.view.data_views import DATA_PANE
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.ranges import DEFAULT_RANGE, EXTREME
from hyperplane_gui.model.view.specs import Orbit, ThirdViewSpec

CELLS = 48

_OBLIQUE = Camera(math.radians(-62), math.radians(30))
_LOWEST_CAMERA = math.radians(12)
"""From lower down, the bands that make up the surface would be seen edge-on."""
_HEADROOM = 1.25
_SLACK = 2.5
"""The height shrinks once it is this many times what it need be."""


class Surface(NamedTuple):
    """What is plotted, and in which box."""

    field: ScoreField
    cuboid: Cuboid
    platt: Platt | None
    """Given if the height is the probability."""

    @classmethod
    def of(cls, state: State) -> "Surface":
        return cls(state.score_field, cuboid_of(state), _platt(state))

    def height(self, scores: Floats) -> Floats:
        return self.platt.probability(scores) if self.platt else scores

    @property
    def boundary_height(self) -> float:
        """The height at which the score is 0."""
        return float(self.height(np.zeros(1))[0])

    def sampled(self) -> HeightField:
        field = self.field
        if isinstance(field, LinearField):
            field = GriddedField(field.at)
        scores = replace(field, cells=CELLS).grid(self.cuboid.base)[2]
        return HeightField(self.cuboid, self.height(scores))


def _platt(state: State) -> Platt | None:
    return state.scene.platt if state.display.data_shading == "probability" else None


def _floor(state: State) -> Box:
    return state.display.data_range or DEFAULT_RANGE


def cuboid_of(state: State) -> Cuboid:
    height = state.display.surface_height or 1.0
    return Cuboid(*_floor(state), *((0.0, 1.0) if _platt(state) else (-height, height)))


def projection_of(state: State) -> Orthographic:
    camera = SURFACE_ORBIT.camera(state.display)
    return state.cache.of(Orthographic)(cuboid_of(state), camera, True)


def placed_samples(state: State) -> Samples:
    """Each sample at its place in data space and at its own height."""
    return state.cache.of(_raised)(state.assessment, state.plane, _platt(state))


def _raised(assessment: Assessment, plane: Plane, platt: Platt | None) -> Samples:
    heights = platt.probability(assessment.scores) if platt else assessment.scores
    return Samples(
        np.column_stack([plane.place(assessment.samples), heights]), assessment.samples.y
    )


def _needed_height(state: State) -> float:
    """Every sample, and all of a flat surface. A curved one may soar where there is no sample."""
    largest = state.scene_assessment.largest_score
    (field,) = state.score_fields([state.scene.weights])
    if isinstance(field, LinearField):
        largest = max(largest, *(abs(score) / 1.1 for score in field.extremes(_floor(state))))
    return min(largest, EXTREME / 2) if largest > 1 / EXTREME else 1.0


def _fit(state: State) -> State:
    """During a run the height only grows, so that the surface is seen to steepen."""
    height, needed = state.display.surface_height, _needed_height(state)
    head = state.playhead
    is_running = head is not None and head.update < head.run.updates
    if height and 1.1 * needed <= height and (is_running or height < _SLACK * needed):
        return state
    return replace(state, display=replace(state.display, surface_height=_HEADROOM * needed))


def _include(display: Display, state: State) -> Display:
    height = max(display.surface_height or 0.0, _HEADROOM * _needed_height(state))
    return replace(display, surface_height=height)


def _height_name(state: State) -> str:
    return "P(+1)" if _platt(state) else "score"


def axis_names(state: State) -> tuple[str, str, str]:
    return (*DATA_PANE.view(state).axis_names(state), _height_name(state))


def _notes(state: State) -> tuple[str, ...]:
    if state.scene.columns > 2 and state.plane.through is None:
        return ("The other features are held at their means, so samples lie off the surface.",)
    return ()


def _with_camera(display: Display, camera: Camera) -> Display:
    above = replace(camera, latitude=max(camera.latitude, _LOWEST_CAMERA))
    return replace(display, surface_camera=above)


SURFACE_ORBIT = Orbit(
    camera=lambda display: display.surface_camera or _OBLIQUE,
    with_camera=_with_camera,
    stances={"top": lambda state: TOP, "oblique": lambda state: _OBLIQUE},
)

SURFACE = ThirdViewSpec(
    key="surface",
    subject="surface",
    title="Score surface",
    needs="samples",
    applies=lambda scene: scene.columns > 1,
    menu="Score surface",
    caption=lambda state: "probability" if _platt(state) else "",
    subtitle="the boundary is where the score is 0",
    notes=_notes,
    orbit=SURFACE_ORBIT,
    fit=_fit,
    include=_include,
)
SCORE_CURVE = replace(
    SURFACE,
    key="score_curve",
    applies=lambda scene: scene.columns == 1,
    axis_names=lambda state: axis_names(state)[::2],
    orbit=None,
)
