"""The update that the caption tells of, for data space to show before and after."""

import re
from typing import NamedTuple

from hyperplane_gui.maths.classifier.feature_map import MappedSamples
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.training.run import Run, Step
from hyperplane_gui.model.state import State

_FASTEST = 10
"""At more steps a second than this, the marks of an update would only flicker."""


def on_features(formula: str, samples: Samples) -> str:
    """`formula` with φ(x) for each x, if a feature map made the `samples`."""
    is_mapped = isinstance(samples.as_given, MappedSamples)
    return re.sub(r"(?<![^·(])x\b", "φ(x)", formula) if is_mapped else formula


class Update(NamedTuple):
    run: Run
    step: Step

    @property
    def increment_name(self) -> str:
        """What the update adds to w. Empty for a learner that does not build on the old w."""
        learner = learner_of(self.run.settings)
        if learner.descends:
            return "step" if self.run.settings.l1 else "−η·gradient"
        if learner.mistake_driven or learner.can_pick:
            return on_features("η·y·x" if learner.online else "η·Σ y·x", self.run.samples)
        return "" if learner.refits else "step"


def update_on_show(state: State) -> Update | None:
    head = state.playhead
    if head is None or head.step is None or (state.playing and state.speed > _FASTEST):
        return None
    if state.unit == "pass" and head.ends_pass and head.sample is not None:
        return None  # The caption sums up the whole pass.
    return Update(head.run, head.step)
