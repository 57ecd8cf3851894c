"""The slides that a window has open. Each keeps its whole state, so turning to it takes no work."""

from dataclasses import dataclass, field, replace
from typing import get_args

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.model.document import Document, Slide, SlideControl, SlideTool
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.fitting import fitted, shown_panes, state_of
from hyperplane_gui.model.view.scene_change import with_scene

_SHORT_TEXT = 240
_SLIDERS: set[SlideControl] = {"learner", "scale", "kernel", "descent"}
_READOUTS: set[SlideControl] = {"weights", "margin", "boundary", "sample"}
_UNDER_THE_TITLE = {1: set(), 2: _SLIDERS, 3: _SLIDERS | _READOUTS}
"""The controls that take less from this many panes under the title than they would at the side."""
_MOST_UNDER_THE_TITLE = 2


@dataclass(frozen=True, eq=False)
class OpenSlide:
    state: State
    title: str = ""
    text: str = ""
    controls: tuple[SlideControl, ...] = ()
    id: object = field(default_factory=object)

    def needs_side_panel(self, display: Display) -> bool:
        """In a talk. Otherwise its text and controls go under the title, above the panes."""
        is_short = len(self.text) <= _SHORT_TEXT and self.text.count("\n") <= 1
        are_few = len(self.controls) <= _MOST_UNDER_THE_TITLE
        are_low = {*self.controls} <= _UNDER_THE_TITLE[len(shown_panes(display))]
        return not (is_short and are_few and are_low)

    @property
    def slide(self) -> Slide:
        state = self.state
        tools: tuple[SlideTool, ...] = get_args(SlideTool)
        return replace(
            state.slide,
            tool=next((tool for tool in tools if tool == state.tool), "move"),
            selected=state.selected,
            title=self.title,
            text=self.text,
            controls=self.controls,
        )


@dataclass(frozen=True, eq=False)
class Deck:
    """The state of the slide on screen is out of date until `showing` is given the store's."""

    slides: tuple[OpenSlide, ...]
    id: object
    """That of the data set which the first slide was made from, whose file the deck takes over."""
    index: int = 0

    @classmethod
    def of(cls, state: State) -> "Deck":
        return cls((OpenSlide(state),), state.scene.dataset.id)

    @classmethod
    def opening(cls, document: Document, progress: Progress = no_progress) -> "Deck":
        slides = tuple(
            OpenSlide(state_of(slide, progress), slide.title, slide.text, slide.controls)
            for slide in document.slides
        )
        return cls(slides, slides[0].state.scene.dataset.id)

    def __len__(self) -> int:
        return len(self.slides)

    @property
    def current(self) -> OpenSlide:
        return self.slides[self.index]

    @property
    def document(self) -> Document:
        return Document(tuple(one.slide for one in self.slides))

    @property
    def is_plain_scene(self) -> bool:
        return len(self) == 1 and self.document.is_plain_scene

    def current_holds_work(self, example: Scene) -> bool:
        """Whether the slide has samples or annotations that neither another nor `example` has."""
        mine = self.current.state.scene
        others = [example, *(one.state.scene for one in self.slides if one is not self.current)]
        return not any(
            one.dataset is mine.dataset and mine.annotations in ((), one.annotations)
            for one in others
        )

    def with_current(self, slide: OpenSlide) -> "Deck":
        before, after = self.slides[: self.index], self.slides[self.index + 1 :]
        return replace(self, slides=(*before, slide, *after))

    def showing(self, state: State) -> "Deck":
        return self.with_current(replace(self.current, state=at_rest(state)))

    def turned_to(self, index: int) -> "Deck":
        return replace(self, index=min(max(index, 0), len(self) - 1))

    def inserted(self, *slides: OpenSlide) -> "Deck":
        """With these after the current slide, and turned to the first of them."""
        at = self.index + 1
        return replace(self, slides=(*self.slides[:at], *slides, *self.slides[at:]), index=at)

    def without_current(self) -> "Deck":
        rest = tuple(one for one in self.slides if one is not self.current)
        return replace(self, slides=rest).turned_to(self.index)

    def moved_to(self, index: int) -> "Deck":
        rest, at = self.without_current().slides, self.turned_to(index).index
        return replace(self, slides=(*rest[:at], self.current, *rest[at:]), index=at)

    def viewed_as_in(self, other: "Deck") -> "Deck":
        """With the displays and runs of `other`, where they still apply: Undo leaves those."""
        latest = {one.id: one.state for one in other.slides}

        def viewed(one: OpenSlide) -> OpenSlide:
            state = latest.get(one.id)
            if state and state.scene.same_space(one.state.scene):
                same = state.scene is one.state.scene
                state = state if same else fitted(with_scene(state, one.state.scene), state)
                return replace(one, state=state)
            return one

        return replace(self, slides=tuple(map(viewed, self.slides)))


def at_rest(state: State) -> State:
    return replace(state, hover=Hover(), glide=None, lift=1.0, playing=False, dragged=None)
