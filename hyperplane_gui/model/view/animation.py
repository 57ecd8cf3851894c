"""A training run as a sequence of states to draw, with axes that stand still."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.maths.learners.runs import begin, extend
from hyperplane_gui.maths.notation import count
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.analyses import with_results
from hyperplane_gui.model.edits import set_weights
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.model.view.fitting import fitted, open_panes, showing_subject
from hyperplane_gui.model.view.lift import FEATURE_BOX, LiftAnimation
from hyperplane_gui.model.view.third_pane import THIRD_PANE


@dataclass(frozen=True)
class Animation:
    """The start, some of the updates, and the verdict. Each state is made when it is wanted."""

    end: State
    run: Run
    updates: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.updates) + 1

    def __iter__(self) -> Iterator[State]:
        state = self.end
        for update in self.updates:
            state = _at(state, Playhead(self.run, update))
            yield state
        yield _at(state, Playhead.at_end(self.run))

    @property
    def seconds(self) -> float:
        """How long a frame is shown."""
        return 1 / self.end.speed

    @property
    def summary(self) -> str:
        thinned = "thinned from" if len(self.updates) <= self.run.updates else "for"
        return f"{count(len(self), 'frame')} {thinned} {count(self.run.updates, 'update')}"

    @property
    def thinning(self) -> str:
        """Which updates are shown, if they are `early_updates`. Empty if none is left out."""
        total, shown = self.run.updates, len(self.updates) - 1
        if shown == total:
            return ""
        first = sum(index == update for index, update in enumerate(self.updates)) - 1
        which = f"each of the first {first}, then ever fewer" if first > 1 else "ever further apart"
        return f"This shows {shown} of the {count(total, 'update')}: {which}."


def animation_for(state: State, options: Options, progress: Progress) -> Animation | LiftAnimation:
    """What an animated export shows: the lift, or else the run."""
    if options.subject != "lift":
        return animation_of(showing_subject(state, options.subject), options.frames, progress)
    if not FEATURE_BOX.applies(state.scene):
        raise InputError('The lift needs a map of three terms, such as --map "x1, x2, x1*x2".')
    shown = fitted(replace(state, display=THIRD_PANE.showing(FEATURE_BOX, state)), state)
    return LiftAnimation(
        replace(shown, playhead=None, selected=None, selected_held_out=None), options.frames
    )


def even_updates(total: int, most: int) -> tuple[int, ...]:
    """At most `most` of the updates from 0 to `total`, evenly spread."""
    return tuple(round(update) for update in np.linspace(0, total, min(most, total + 1)).tolist())


def early_updates(total: int, most: int) -> tuple[int, ...]:
    """The same with each of the first updates, which move the most, and then ever wider gaps."""
    updates = [0]
    for left in range(min(most - 1, total), 0, -1):
        after = updates[-1] + 1
        growth = ((total + 1) / after) ** (1 / left)
        updates.append(max(after, round(after * growth) - 1))
    return tuple(updates)


def animation_of(
    state: State,
    most_frames: int,
    progress: Progress,
    thin: Callable[[int, int], tuple[int, ...]] = even_updates,
) -> Animation:
    """The whole of the run on screen, or of a new one from the weights on screen."""
    scene, head = state.scene, state.playhead
    if not len(scene.problem):
        raise InputError("There are no samples, so there is no run to show.")
    run = head.run if head else begin(scene.all_samples, scene.settings, scene.all_weights)
    run = extend(run, None, progress)
    state = replace(
        state, selected=None, selected_held_out=None, results=replace(state.results, timeline=None)
    )
    end = with_results(_at(state, Playhead.at_end(run)), progress)
    animation = Animation(end, run, thin(run.updates, most_frames - 1))
    for snapshot in animation:
        progress(1.0)
        end = _including(end, snapshot)
    return replace(animation, end=end)


def ended(state: State, run: Run) -> State:
    """`state` at the end of `run`, with its trail in view."""
    end = _at(state, Playhead.at_end(run))
    return _including(end, end)


def _including(state: State, snapshot: State) -> State:
    """`state` with ranges that also include whatever training has moved in `snapshot`."""
    display = state.display
    for pane in open_panes(display):
        display = pane.view(snapshot).include(display, snapshot)
    return replace(state, display=display)


def _at(state: State, head: Playhead) -> State:
    scene = set_weights(state.scene, head.weights)
    return fitted(replace(state, scene=scene, playhead=head), state)
