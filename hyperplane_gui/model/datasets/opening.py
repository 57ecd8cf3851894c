"""The scene that a bare data set opens as."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.weights import stacked
from hyperplane_gui.maths.classifier.feature_map import Standardization
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners.runs import start_weights
from hyperplane_gui.maths.notation import rounded
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.edits import set_weights
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import (
    SMALL_TABLE,
    needs_stretch,
    opens_standardized,
    standardized,
)
from hyperplane_gui.model.view.display import Display

_TILT = 0.6
"""How far the opening boundary is turned from a good one, in radians, to leave mistakes to mend."""
SOFTMAX_SETTINGS = Settings(learner="logistic", start="screen", l2=0.01, multiclass="joint")


def window_settings(samples: Samples) -> Settings:
    """How the window trains a table when it is told nothing else.

    A real table of several classes can take the perceptron thousands of updates, or for ever.
    """
    is_real = isinstance(samples, ClassSamples) and len(samples) > SMALL_TABLE
    return SOFTMAX_SETTINGS if is_real else Settings(start="screen")


def carried_over(settings: Settings, samples: Samples) -> Settings:
    """`settings` for other samples, without what belongs to the old ones or cannot apply."""
    start = "screen" if isinstance(settings.start, Weights) else settings.start
    kernel = None if isinstance(samples, ClassSamples) else settings.kernel
    return replace(settings, start=start, kernel=kernel)


def opening_scene(samples: Samples, names: Names, weights: Weights | None = None) -> Scene:
    """A scene that trains from the weights on screen: `weights`, or a first guess."""
    return Scene.of(samples, names, weights or first_guess(samples), Settings(start="screen"))


def opening_slide(
    samples: Samples,
    names: Names,
    settings: Settings | None = None,
    standardize: bool | None = None,
) -> Slide:
    """A table as the window opens it. If `standardize` is None, the table's numbers decide."""
    settings = settings or Settings(start="screen")
    scene = Scene.of(samples, names, Weights.zero(samples.features), settings)
    if opens_standardized(samples) if standardize is None else standardize:
        scene = standardized(scene)
    return slide_of(at_first_guess(scene))


def at_first_guess(scene: Scene) -> Scene:
    """The scene at the start of its training, where a start "on screen" is a first guess."""
    guess = scene.weights if scene.kernel_map else first_guess(scene.all_samples)
    return set_weights(scene, start_weights(scene.settings, guess))


def slide_of(scene: Scene) -> Slide:
    """A slide for a scene that has no display of its own, with axes stretched if they must be."""
    return Slide(scene, Display(stretch=needs_stretch(scene.drawn) or None))


def first_guess(samples: Samples) -> Weights:
    """A boundary through the middle of the samples, with short numbers.

    w is the difference of the class means, turned a little in the plane of the first two features.
    """
    few = samples.thinned(2000)
    if isinstance(few, ClassSamples):
        return _class_guess(few)
    if not needs_stretch(few):
        return _through_the_middle(few, _tilted_direction(few))
    # In raw units the widest feature would decide the direction alone.
    units = Standardization.of(few.x, centre=True)
    w = _tilted_direction(units.mapped_samples(few)) / units.deviation
    return _through_the_middle(few, np.array([float(f"{value:.2g}") for value in w]))


def _class_guess(samples: ClassSamples) -> Weights:
    """Each class's w points to its mean, turned likewise, and all score alike in the middle."""
    x, features = samples.x, samples.features
    middle = x.mean(axis=0) if len(x) else np.zeros(features)
    spread = np.array(Standardization.of(x, True).deviation) if needs_stretch(samples) else 1.0
    w = np.zeros((len(samples.classes), features))
    for k in np.flatnonzero(samples.sizes):
        w[k] = (x[samples.labels == k].mean(axis=0) - middle) / spread
    if features > 1:
        w[:, :2] = w[:, :2] @ [[np.cos(_TILT), -np.sin(_TILT)], [np.sin(_TILT), np.cos(_TILT)]]
    w = np.round(w / (np.abs(w).max() or 1.0), 2) / spread
    w = np.reshape([float(f"{value:.2g}") for value in w.ravel()], w.shape)
    step = float((x @ w.T).std(axis=0).max()) / 20 if len(x) else 0.0
    return stacked(Weights.of(row, -rounded(float(row @ middle), step)) for row in w)


def _tilted_direction(samples: Samples) -> Floats:
    w = np.ones(samples.features)
    if samples.has_both_classes:
        apart = samples.x[samples.y > 0].mean(axis=0) - samples.x[samples.y < 0].mean(axis=0)
        w = apart if apart.any() else w
    if samples.features > 1:
        cos, sin = np.cos(_TILT), np.sin(_TILT)
        w[:2] = cos * w[0] + sin * w[1], cos * w[1] - sin * w[0]
    direction: Floats = np.round(w / np.abs(w).max(), 2)
    return direction


def _through_the_middle(samples: Samples, w: Floats) -> Weights:
    if not len(samples):
        return Weights.of(w, -1.0)
    along = samples.x @ w
    b = -rounded(along.mean(), along.std() / 10)
    # At b = 0 every line of weight space passes through the origin, which hides the picture.
    return Weights.of(w, b or -rounded(along.std() / 4, along.std() / 10))
