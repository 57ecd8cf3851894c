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
from hyperplane_gui.model.state import State, per_state
from hyperplane_gui.model.view.box import TOP
from hyperplane_gui.model.view.data_views import DATA_PANE
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.ranges import DEFAULT_RANGE, EXTREME
from hyperplane_gui.model.view.specs import Orbit, ThirdViewSpec

CELLS = 48

_OBLIQUE = Camera(math.radians(-62), math.radians(30))
_LOWEST_CAMERA = math.radians(12)
"""From lower down, the bands that make up the surface would be seen edge-on."""
_MOST_FITTED = 500
_HEADROOM = 1.25
_LEAST_SIDE = 0.3
"""The box reaches at least this share as far to one side of 0 as to the other."""
_SLACK = 2.5
"""The box shrinks once its height is this many times what it need be."""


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

    @property
    def gridded(self) -> GriddedField:
        return GriddedField(self.field.at) if isinstance(self.field, LinearField) else self.field

    def sampled(self) -> HeightField:
        scores = replace(self.gridded, cells=CELLS).grid(self.cuboid.base)[2]
        return HeightField(self.cuboid, self.height(scores))


def _platt(state: State) -> Platt | None:
    return state.scene.platt if state.display.data_shading == "probability" else None


def _floor(state: State) -> Box:
    return state.display.data_range or DEFAULT_RANGE


def cuboid_of(state: State) -> Cuboid:
    heights = (0.0, 1.0) if _platt(state) else state.display.surface_heights or (-1.0, 1.0)
    return Cuboid(*_floor(state), *heights)


@per_state
def projection_of(state: State) -> Orthographic:
    camera = SURFACE_ORBIT.camera(state.display)
    return state.cache.of(Orthographic)(cuboid_of(state), camera, True)


def placed_samples(state: State) -> Samples:
    """Each sample at its place in data space and at its own height."""
    return state.cache.of(_raised)(state.assessment, state.plane, _platt(state))


def _raised(assessment: Assessment, plane: Plane, platt: Platt | None) -> Samples:
    heights = platt.probability(assessment.scores) if platt else assessment.scores
    return Samples(np.array([*plane.place(assessment.samples).T, heights]).T, assessment.samples.y)


def _needed(state: State) -> Floats:
    """How far below and above 0 the box must reach, (2,).

    It holds every sample, and all of a flat surface. A curved one may soar where there is none.
    """
    scores, (field,) = state.scene_assessment.scores, state.score_fields([state.scene.weights])
    reach = np.array([-scores.min(initial=0.0), scores.max(initial=0.0)])
    if isinstance(field, LinearField):
        reach = np.maximum(reach, np.multiply(field.extremes(_floor(state)), (-1, 1)) / 1.1)
    if not reach.max() > 1 / EXTREME:
        return np.ones(2)
    return np.array([min(max(one, _LEAST_SIDE * reach.max()), EXTREME / 4) for one in reach])


def _reach(display: Display) -> Floats:
    return np.abs(display.surface_heights or (0.0, 0.0))


def _reaching(display: Display, reach: Floats) -> Display:
    return replace(display, surface_heights=(-float(reach[0]), float(reach[1])))


def _first_camera(state: State) -> Camera:
    """From downhill and to one side, so that a slope is seen neither edge-on nor from below."""
    x = placed_samples(state).x
    x = x[:: len(x) // _MOST_FITTED + 1] / cuboid_of(state).size
    if len(x) < 3:
        return _OBLIQUE
    x = x - x.mean(axis=0)
    slope = np.linalg.lstsq(x[:, :2], x[:, 2], rcond=None)[0]
    turns = np.radians([0, -56, 34, -90, 90, -146, 124, 180]).tolist()
    cameras = [replace(_OBLIQUE, longitude=_OBLIQUE.longitude + turn) for turn in turns]
    rises = [-float(camera.basis[2, :2] @ slope) for camera in cameras]
    enough = 0.5 * math.hypot(*slope) - 0.1
    return next(camera for camera, rise in zip(cameras, rises, strict=True) if rise >= enough)


def _fit(state: State) -> State:
    """During a run the box only grows, so that the surface is seen to steepen."""
    display, head = state.display, state.playhead
    reach, needed = _reach(display), _needed(state)
    is_running = head is not None and head.update < head.run.updates
    if (reach < 1.1 * needed).any() or not (is_running or reach.sum() < _SLACK * needed.sum()):
        least = reach if is_running else 0.0
        state = replace(state, display=_reaching(display, np.maximum(_HEADROOM * needed, least)))
    if display.surface_camera is None:
        state = replace(state, display=_with_camera(state.display, _first_camera(state)))
    return state


def _include(display: Display, state: State) -> Display:
    return _reaching(display, np.maximum(_reach(display), _HEADROOM * _needed(state)))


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
    stances={"top": lambda state: TOP, "oblique": _first_camera},
)

SURFACE = ThirdViewSpec(
    key="surface",
    subject="surface",
    title="Score surface",
    needs="two classes",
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
