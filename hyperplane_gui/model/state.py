"""Everything that is on screen at one moment. Each pane, panel and picture is drawn from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classes.assessment import assessment_of
from hyperplane_gui.maths.classes.weights import unstacked
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.plane import Plane, positions
from hyperplane_gui.maths.geometry.score_field import ScoreField
from hyperplane_gui.maths.weight_space.cone import Cone
from hyperplane_gui.maths.weight_space.slices import RowChange, Slice, slice_through
from hyperplane_gui.model.analysis_results import AnalysisResults
from hyperplane_gui.model.document import Bookmark, Slide
from hyperplane_gui.model.playhead import Playhead, Unit
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import SMALL_TABLE, needs_stretch
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.overlays import OVERLAYS

T = TypeVar("T")

Tool = Literal["move", "add", "spray", "erase", "measure", "pick", "pen", "arrow", "label"]

SCRUBBING = "playhead"
"""The timeline's handle. Only while it is dragged may the panes change their ranges."""


class HeldArrow(NamedTuple):
    """What stays fixed while the tip of the boundary's arrow is dragged."""

    tail: tuple[float, float]
    scale: float | None


class Hover(NamedTuple):
    """What the pointer is over, in either pane."""

    sample: int | None = None
    handle: str | None = None
    weights: Weights | None = None
    """Another classifier, to preview."""
    hint: str = ""
    bar: int | None = None
    """The weight whose bar it is over."""
    held_arrow: HeldArrow | None = None
    cell: tuple[int, int] | None = None
    """The true and the predicted class of a cell of the confusion table."""
    held_out: int | None = None
    """The held-out sample that it is over."""


class ThemeChoice(NamedTuple):
    dark: bool = False
    lecture: bool = False
    zoom: float = 1.0
    """In lecture mode, how many times 1280×720 the screen is."""


class SliderLimits(NamedTuple):
    """How far from 0 the sliders, the rail and the small plots run."""

    w: float = 1.0
    b: float = 1.0
    bars: float = 1.0
    score: float = 1.0


@dataclass(frozen=True)
class State:
    scene: Scene
    display: Display
    plane: Plane
    limits: SliderLimits = field(default_factory=SliderLimits)
    feature_plane: Plane | None = None
    """The plane of feature space that the third pane last showed."""
    pivot: tuple[float, float] | None = None
    """Where the boundary was last turned about, so that the normal stays there."""
    box_pivot: tuple[float, ...] | None = None
    """The same in the 3-D box."""
    lift: float = 1.0
    """How far the samples have risen from the floor of the box, from 0 to 1."""

    playhead: Playhead | None = None
    glide: Weights | None = None
    """The weights as drawn, while they are on their way to the scene's."""
    playing: bool = False
    speed: float = 2.0
    unit: Unit = "update"

    results: AnalysisResults = field(default_factory=AnalysisResults)
    hover: Hover = field(default_factory=Hover)
    selected: int | None = None
    selected_held_out: int | None = None
    """Only one sample is selected at a time, of either kind."""
    is_held_out: bool = False
    """Whether this is another state's `held_out`."""
    tool: Tool = "move"
    brush: int = 1
    """The class that Add and Spray make."""
    theme_choice: ThemeChoice = field(default_factory=ThemeChoice)
    dragged: RowChange | None = None
    """The sample that is being dragged, with the samples as they were when the drag began."""
    cache: Cache = field(default_factory=Cache, compare=False)
    """Shared by each state and the next."""

    def shows(self, overlay: str) -> bool:
        """Whether the overlay with this key is on. A key that is not in the table raises."""
        return OVERLAYS[overlay].key in self.display.overlays

    def drags_on_from(self, last: "State") -> bool:
        """Whether the panes differ from `last` only in that a sample was dragged or dropped."""
        dragged = self.dragged or last.dragged
        return dragged is not None and self._undragged() == last._undragged()

    def _undragged(self) -> tuple[object, ...]:
        scene = self.scene
        # Moving a sample keeps the array of labels, which adding or relabelling one does not.
        labels = id(scene.dataset.labels)
        others = scene.classifier, scene.settings, scene.platt, scene.names
        return labels, others, self.display, self.plane, self.glide

    @property
    def weights(self) -> Weights:
        """The weights to draw. Numbers are read from the scene's."""
        if self.glide and self.scene.multiclass:
            return self.class_weights[self.scene.classifier.chosen]
        return self.glide or self.scene.weights

    @property
    def all_weights(self) -> Weights:
        return self.glide or self.scene.all_weights

    @cached_property
    def class_weights(self) -> tuple[Weights, ...]:
        """Each class's weights as drawn."""
        each = self.scene.classifier.class_weights
        return unstacked(self.glide, len(each)) if self.glide else each

    @cached_property
    def assessment(self) -> Assessment:
        """The scores and mistakes of the weights as drawn."""
        return self._assess(self.all_weights)

    @cached_property
    def scene_assessment(self) -> Assessment:
        """The same for the scene's own weights, which the numbers on screen describe."""
        return self._assess(self.scene.all_weights)

    def _assess(self, weights: Weights) -> Assessment:
        return self.cache.of(assessment_of)(
            self.scene.all_samples, weights, self.scene.settings.ties
        )

    @cached_property
    def held_out(self) -> "State | None":
        """This moment with the held-out samples in place of the training samples."""
        scene, held = self.scene.held_out, self.scene.dataset.held_out
        if scene is None or held is None:
            return None
        return replace(
            self,
            scene=scene,
            cache=held.cache,
            is_held_out=True,
            playhead=None,
            dragged=None,
            hover=Hover(self.hover.held_out),
            selected=self.selected_held_out,
            selected_held_out=None,
        )

    @property
    def in_focus(self) -> "State":
        """`held_out` if the sample to read out is one of its own, and otherwise this state."""
        selected = self.selected_held_out is not None and self.hover.sample is None
        return (self.held_out or self) if selected or self.hover.held_out is not None else self

    @property
    def positions(self) -> Floats:
        """Where each sample appears in the data pane, (m, 2)."""
        return self.cache.of(positions)(self.scene.problem, self.plane)

    @property
    def data_stretched(self) -> bool:
        """Whether the data pane's axes have different scales.

        Edge-on, a real table is often many times as wide as its distances to the boundary.
        """
        if self.display.stretch is None:
            return self.plane.through is not None and len(self.scene.problem) > SMALL_TABLE
        return self.display.stretch

    @cached_property
    def in_feature_space(self) -> "State":
        """This state with the third pane's plane and range in place of the data pane's."""
        display, plane = self.display, self.feature_plane or self.plane
        stretch = display.stretch
        if stretch is None and plane.axes:
            samples = self.dragged.before if self.dragged else self.scene.problem
            stretch = self.cache.of(needs_stretch)(samples) or None
        display = replace(display, data_range=display.third_range, stretch=stretch)
        return replace(self, plane=plane, display=display)

    def score_fields(self, classifiers: Sequence[Weights]) -> tuple[ScoreField, ...]:
        """The score of each of these over the data pane's plane."""
        return self.plane.fields(classifiers)

    @cached_property
    def score_field(self) -> ScoreField:
        """The score of the weights as drawn."""
        return self.score_fields([self.weights])[0]

    @cached_property
    def slice(self) -> Slice:
        scene = self.scene
        axes = self.display.slice_axes
        return slice_through(
            scene.problem, self.weights, axes, scene.settings.ties, self.cache, self.dragged
        )

    @property
    def cone(self) -> Cone:
        """All the solutions, as the globe shows them."""
        return self.cache.of(Cone, 1)(self.scene.problem, self.cache, self.dragged)

    @property
    def fixed_weight_index(self) -> int | None:
        """Which weight the slice holds fixed and the rail beside it sets: usually b."""
        features, axes = self.scene.features, self.display.slice_axes
        if features not in axes:
            return features if self.scene.settings.bias else None
        return 3 - sum(axes) if features == 2 else None

    def slider_limit(self, index: int) -> float:
        return self.limits.b if index == self.scene.features else self.limits.w

    @property
    def highlighted(self) -> tuple[int, ...]:
        """The samples that are under the pointer, being learnt from, or selected."""
        learning = self.playhead.sample if self.playhead else None
        found = (self.hover.sample, learning, self.selected)
        return tuple(dict.fromkeys(index for index in found if index is not None))

    @property
    def measured(self) -> Floats | None:
        """The point whose distance is on show: a highlighted sample, or else the probe."""
        probe = self.scene.probe if self.tool == "measure" else None
        if self.measured_sample is not None:
            point: Floats = self.scene.problem.rows(np.array([self.measured_sample]))[0]
            return point
        return None if probe is None else np.array(probe)

    @property
    def measured_sample(self) -> int | None:
        asked = self.hover.sample is not None or self.selected is not None
        probing = self.tool == "measure" and self.scene.probe is not None and not asked
        return self.highlighted[0] if self.highlighted and not probing else None

    @property
    def slide(self) -> Slide:
        head = self.playhead
        bookmark = Bookmark.of(head.run, head.update) if head else None
        return Slide(self.scene, self.display, bookmark)


def per_state(compute: Callable[[State], T]) -> Callable[[State], T]:
    """Keep a result that many layers ask for in the state, as `cached_property` would."""
    key = f"{compute.__module__}.{compute.__qualname__}"

    @wraps(compute)
    def kept(state: State) -> T:
        known: dict[str, T] = state.__dict__
        if key not in known:
            known[key] = compute(state)
        return known[key]

    return kept
