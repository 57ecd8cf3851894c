"""What a view and a pane are, apart from their drawing, which is in `ui/plots`.

Code that differs between views is a field here. Nothing else asks which view is on show.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.export_options import ThirdSubject

Axes = tuple[int, int]
Kind = Literal["solution", "corner", "ghost", "pocket", "compared"]


class ReferenceClassifier(NamedTuple):
    """A classifier that is shown beside the current one."""

    kind: Kind
    name: str
    weights: Weights
    touches: tuple[int, ...] = ()
    """The samples that its boundary passes through."""
    colour: str | None = None
    """For a compared learner, the name of its colour in the theme."""


class AxisChoice(NamedTuple):
    """For a view that runs along two coordinates that the user picks in the pane's menu."""

    names: Callable[[Scene], Sequence[str]]
    chosen: Callable[[Display], Axes]
    choose: Callable[[Display, Axes], Display]


@dataclass(frozen=True, eq=False)
class Orbit:
    """For a 3-D view: where the display keeps its camera, and the cameras that it can glide to."""

    camera: Callable[[Display], Camera]
    with_camera: Callable[[Display, Camera], Display]
    stances: Mapping[str, Callable[[State], Camera]]


@dataclass(frozen=True, eq=False, kw_only=True)
class ViewSpec:
    key: str
    applies: Callable[[Scene], bool]
    multiclass: bool = False
    """Whether it is for three or more classes, or else for two."""
    title: str = ""
    """Takes the place of the pane's title."""
    menu: str | AxisChoice
    """Its entry in the pane's menu: a text, or one for each pair of axes."""
    caption: Callable[[State], str] = lambda state: ""
    """What is on show, beside the pane's title. It is the text of the pane's menu button."""
    subtitle: str
    axis_names: Callable[[State], tuple[str, str]] = lambda state: ("", "")
    notes: Callable[[State], tuple[str, ...]]
    """The sentences under the plot."""
    offer: Callable[[State], tuple[str, Weights] | None] = lambda state: None
    """A link beside the title: its text, and the weights that it sets."""
    orbit: Orbit | None = None
    fit: Callable[[State], State]
    """Sets the range or camera that the view needs, if the display has None for it."""
    follow: Callable[[Display, State, float], Display] = lambda display, state, share: display
    """Moves the display a share of the way to keeping in sight what training moves in the state."""
    include: Callable[[Display, State], Display] = lambda display, state: display
    """Widens the display for one frame of an exported run, whose axes must stand still."""

    def suits(self, scene: Scene) -> bool:
        return self.multiclass == scene.multiclass and self.applies(scene)


@dataclass(frozen=True, eq=False, kw_only=True)
class DataViewSpec(ViewSpec):
    plane: Callable[[Scene, Display, Cache], Plane]
    next_plane: Callable[[State], Plane] = lambda state: state.plane
    """The plane after an edit of the same data set, given the one before in the state."""
    turns_under_drag: bool = False
    """Whether `next_plane` applies during a drag too, because the old plane would be untrue."""
    pivot: Callable[[Box], tuple[float, float] | None] = lambda box: None
    """Where in this range the normal stands until it is dragged. None is the middle."""


@dataclass(frozen=True, eq=False, kw_only=True)
class WeightViewSpec(ViewSpec):
    solutions: Callable[[State], tuple[ReferenceClassifier, ...]]
    """A few solutions, spread over those that the view shows."""
    corners: Callable[[State], tuple[ReferenceClassifier, ...]]
    """The corners of those solutions."""
    analyses: frozenset[str] = frozenset()
    """The keys of `ANALYSES` that only this view shows, and that are computed only for it."""


@dataclass(frozen=True, eq=False, kw_only=True)
class ThirdViewSpec(ViewSpec):
    subject: ThirdSubject
    """Its name for `--pane`. Views that share a subject share a title, and replace one another."""
    needs: str
    """What a scene must have for it to apply, to follow the words "Feature space needs"."""
    start: Literal["zero"] | None = None
    """The start that `render` trains a table from, if the view is true of no other."""


V = TypeVar("V", bound=ViewSpec, covariant=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class PaneSpec(Generic[V]):
    key: str
    title: str
    views: tuple[V, ...]
    """In the menu's order. The first that applies to a scene is its default."""
    key_in: Callable[[Display], str | None]
    with_key: Callable[[Display, str | None], Display]
    """These two read and write the display's choice of view for this pane."""
    range_in: Callable[[Display], Box | None]
    shows_samples: bool = False
    """Whether its points are samples, so that it must say when they are standardised."""
    optional: bool = False
    """Whether it has no default view, and is closed while the display names none."""

    def is_open(self, display: Display) -> bool:
        """Whether it has a view, which is kept up to date even while the pane is hidden."""
        return not self.optional or self.key_in(display) is not None

    def title_in(self, state: State) -> str:
        return (self.is_open(state.display) and self.view(state).title) or self.title

    def view(self, state: State) -> V:
        return self.view_for(state.scene, state.display)

    def view_for(self, scene: Scene, display: Display) -> V:
        key = self.key_in(display)
        for view in self.views:
            if view.key == key if key else view.suits(scene):
                return view
        raise LookupError(f"The {self.key} pane has no view {key or 'for this scene'}.")

    def offered(self, scene: Scene) -> list[V]:
        return [view for view in self.views if view.suits(scene)]

    def showing(self, view: ViewSpec, state: State) -> Display:
        """The state's display with `view` in this pane."""
        default = not self.optional and view is self.offered(state.scene)[0]
        return self.with_key(state.display, None if default else view.key)
