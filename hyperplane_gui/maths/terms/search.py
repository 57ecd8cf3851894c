"""Looks for a preset map that helps with data that no hyperplane separates."""

from contextlib import suppress
from typing import NamedTuple

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.weights import stacked
from hyperplane_gui.maths.classifier.feature_map import Standardization
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import logistic
from hyperplane_gui.maths.learners.runs import begin, extend, for_samples
from hyperplane_gui.maths.terms.presets import Preset, presets
from hyperplane_gui.maths.terms.term_map import TermMap
from hyperplane_gui.maths.training.settings import Settings

_MOST_SAMPLES = 2000
_MOST_TERMS = 100
_SAMPLES_A_TERM = 4
"""With fewer samples a term than this, a map would separate most labellings, even random ones."""
_CLEARLY_FEWER = 0.5
_L2 = 1e-7
"""Without a penalty, logistic regression would first decide separability exactly."""
_LEAST_GAIN = 8
"""A map that does not separate must halve the mistakes, and save at least this many."""


class Lift(NamedTuple):
    preset: Preset | None
    """None if no preset helps."""
    separates: bool = False
    """Whether it is known to make all the samples separable."""


def find_lift(samples: Samples, bias: bool, progress: Progress = no_progress) -> Lift:
    """The smallest map that separates the inputs of `samples`, or else saves many mistakes."""
    few = samples.thinned(_MOST_SAMPLES)
    inputs, most = few.inputs, min(max(len(few) // _SAMPLES_A_TERM, 3), _MOST_TERMS)
    if isinstance(few, ClassSamples):
        most = min(most, 2 * _MOST_TERMS // len(few.classes))
    mistakes: dict[Preset, int] = {}
    for preset in presets(inputs.features):
        if few.features <= preset.terms <= most:
            # A map that overflows is no help.
            with suppress(InputError):
                lifted = TermMap.parse(preset.text, [""] * inputs.features).mapped_samples(inputs)
                # Weights with no mistake are proof enough. To decide exactly can take a minute.
                mistakes[preset] = _fewest_mistakes(lifted, few, bias, progress)
                if not mistakes[preset]:
                    return Lift(preset, separates=few is samples)
    now = _fewest_mistakes(few, few, bias, progress) if mistakes else 0
    wanted = min(_CLEARLY_FEWER * now, now - _LEAST_GAIN)
    helpful = (preset for preset, left in mistakes.items() if left <= wanted)
    return Lift(next(helpful, None))


def _fewest_mistakes(samples: Samples, labelled: Samples, bias: bool, progress: Progress) -> int:
    """Those of logistic regression, which are close to the fewest and quick to find.

    `labelled` are the same rows with their classes, if there are several.
    """
    samples = samples.as_given
    scaled = Standardization.of(samples.x, centre=bias).mapped_samples(samples)
    settings = Settings(learner=logistic.LEARNER.key, start="zero", bias=bias, l2=_L2)
    start = Weights.zero(scaled.features)
    if isinstance(labelled, ClassSamples):
        scaled = ClassSamples.over(scaled, labelled.labels, labelled.classes)
        settings, start = for_samples(settings, True), stacked([start] * len(labelled.classes))
    return extend(begin(scaled, settings, start), None, progress).mistakes
