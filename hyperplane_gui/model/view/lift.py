"""Three terms in the box: the surface that a map makes of data space, and the lift onto it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.feature_map import CurvedMap
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.cuboid import Cuboid, kept, segments_of
from hyperplane_gui.maths.geometry.score_field import GriddedField, ScoreField
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.box import BOX_ORBIT, box_notes, eased, fit_box, projection_of
from hyperplane_gui.model.view.feature_views import NEEDS, TITLE
from hyperplane_gui.model.view.specs import ThirdViewSpec

LIFT_SECONDS = 2.4

_WIRES = 9
_PIECES = 24
_CURVE_POINTS = 312
_CELLS = 64
_PADDING = 1.15

FEATURE_BOX = ThirdViewSpec(
    key="feature_box",
    subject="feature",
    title=TITLE,
    needs=NEEDS,
    applies=lambda scene: scene.term_map is not None and scene.features == 3,
    menu=f"{TITLE} in 3-D",
    caption=lambda state: "3-D",
    subtitle="here the boundary is flat",
    notes=box_notes,
    orbit=BOX_ORBIT,
    fit=fit_box,
)


def _extent(x: Floats) -> tuple[Floats, Floats]:
    """The middle and the size of the first two columns of `x` (m, n)."""
    low, high = np.array([(column.min(), column.max()) for column in x.T[:2]]).T
    return (low + high) / 2, np.where(high > low, high - low, (high - low).max() or 2.0)


@dataclass(frozen=True)
class LiftedMap:
    """A map, part of the way from laying data space on the floor to raising it into the box."""

    feature_map: CurvedMap
    samples: Samples
    """In feature space. They set the part of data space that is shown."""
    cuboid: Cuboid
    share: float

    @classmethod
    def of(cls, state: State) -> "LiftedMap | None":
        scene = state.scene
        samples = state.dragged.before if state.dragged else scene.problem
        if scene.curved_map is None or not len(samples):
            return None
        share = eased(state.lift, 0.2, 0.85)
        return state.cache.of(cls)(scene.curved_map, samples, projection_of(state).cuboid, share)

    @cached_property
    def _extents(self) -> tuple[Floats, Floats, Floats, Floats]:
        return *_extent(self.samples.inputs.x), *_extent(self.samples.x)

    @cached_property
    def domain(self) -> Box:
        """The part of data space that becomes the surface. One input has it along the bottom."""
        middle, size = (np.resize(one, 2) for one in self._extents[:2])
        return Box.at(middle, _PADDING * size)

    def raised(self, x: Floats, z: Floats | None = None) -> Floats:
        """Where points `x` (…, n) of data space are, (…, 3). Pass their features `z` if known."""
        z = self.feature_map(x) if z is None else z
        if self.share == 1:
            return z
        middle, size, new_middle, new_size = self._extents
        start, used = np.full(z.shape, (*new_middle, self.cuboid.floor)), len(middle)
        start[..., :used] += (x[..., :used] - middle) * (new_size[:used] / size)
        between: Floats = start + self.share * (z - start)
        return between

    def _in_box(self, curves: list[Floats]) -> Floats:
        """The segments (k, 2, 3) that these curves of data space become."""
        parts = [segments_of(self.raised(curve)) for curve in curves]
        ends = np.concatenate([np.zeros((0, 2, 3)), *parts])
        return kept(ends, self._with_slack.clearance(ends))

    @cached_property
    def _with_slack(self) -> Cuboid:
        """It holds what lies exactly on the floor or the ceiling."""
        return Cuboid.at(self.cuboid.centre, 1.004 * self.cuboid.size)

    @cached_property
    def wires(self) -> Floats:
        """The image of a grid, and its rim at the ceiling. Beyond two inputs there is none."""
        domain, inputs = self.domain, self.samples.inputs.features
        if inputs != 2:
            line = np.linspace(domain.left, domain.right, _CURVE_POINTS)[:, None]
            return self._in_box([line] if inputs == 1 else [])
        shares = np.stack(
            np.meshgrid(np.linspace(0, 1, _PIECES + 1), np.linspace(0, 1, _WIRES)), -1
        )
        grid = domain.corners[0] + np.stack([shares, shares[..., ::-1]]) * domain.size
        heights = GriddedField(lambda x: self.raised(x)[..., 2], _CELLS)
        return self._in_box([grid, *heights.level(self.cuboid.ceiling, domain)])

    def cut(self, field: ScoreField) -> Floats:
        """The segments (k, 2, 3) of the image of the boundary, given the score over two inputs."""
        coarse = replace(field, cells=_CELLS) if isinstance(field, GriddedField) else field
        return self._in_box(coarse.level(0.0, self.domain))


def placed_samples(state: State) -> Samples:
    """Where in the box the samples are drawn."""
    if state.lift == 1 or (lift := LiftedMap.of(state)) is None:
        return state.scene.problem
    return state.cache.of(_rising)(lift)


def _rising(lift: LiftedMap) -> Samples:
    return Samples(lift.raised(lift.samples.inputs.x, lift.samples.x), lift.samples.y)


@dataclass(frozen=True)
class LiftAnimation:
    """The lift as a sequence of states to draw."""

    end: State
    frames: int

    def __len__(self) -> int:
        return self.frames

    def __iter__(self) -> Iterator[State]:
        return (replace(self.end, lift=share) for share in np.linspace(0, 1, self.frames).tolist())

    @property
    def seconds(self) -> float:
        """How long a frame is shown."""
        return LIFT_SECONDS / self.frames

    @property
    def summary(self) -> str:
        return f"{count(self.frames, 'frame')} of the lift"
