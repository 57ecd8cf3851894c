"""An estimator on a data set, with proof that the scene predicts as the estimator does."""

import warnings
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classifier.hyperplane import Ties
from hyperplane_gui.maths.notation import count, rounded
from hyperplane_gui.model.dataset import Dataset
from hyperplane_gui.model.fitted.estimator import Estimator
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import opens_standardized, standardized

_CLOSE = 1e-6
_SINGLE_PRECISION = 1e-4
"""How far two scores may be apart, as a share of the largest."""


def estimator_scene(
    estimator: Estimator, dataset: Dataset, may_standardize: bool
) -> tuple[Scene, tuple[str, ...]]:
    """The scene, and any note on samples whose class the estimator leaves to rounding error.

    If it `may_standardize`, it does so for badly scaled features that the estimator scales too.
    """
    held = dataset.held_out
    x = np.vstack([dataset.x, held.x]) if held else dataset.x
    scene = estimator.fitted([0.0] * estimator.columns).on(dataset)
    if not len(x):
        return scene, ()
    theirs = _asked(estimator.model.decision_function, x).reshape(len(x), -1)
    largest = np.abs(theirs).max()
    gap = np.abs((ours := _scores(scene)) - theirs).max()
    if gap > _CLOSE * largest and scene.term_map:
        # Far from the origin, the powers of x are huge and all but cancel.
        centre = [rounded(column.mean(), column.std() / 2) for column in x.T]
        scene = estimator.fitted(centre).on(dataset)
        gap = np.abs((ours := _scores(scene)) - theirs).max()
    if not gap <= _SINGLE_PRECISION * largest + np.finfo(np.float64).eps:
        raise InputError(f"This {estimator.name} cannot be shown: its scores cannot be reproduced.")
    scales = may_standardize and estimator.is_scaled and not scene.kernel_map
    if scales and opens_standardized(scene.problem):
        ours = _scores(scene := standardized(scene))
    lead = np.ptp(np.sort(ours)[:, -2:], axis=1) if scene.multiclass else np.abs(ours[:, 0])
    if lead.min() > 2 * gap + _CLOSE * largest:
        return scene, ()
    return _with_ties(scene, ours, _asked(estimator.model.predict, x), estimator)


def _with_ties(
    scene: Scene, scores: Floats, predicted: NDArray[Any], estimator: Estimator
) -> tuple[Scene, tuple[str, ...]]:
    """A score that is 0 by hand may be 1e-17 to the estimator, and then follows the other rule."""
    classes = np.array(estimator.classes, dtype=object)
    if scene.multiclass:
        found = (part.assess() for part in (scene, scene.held_out) if part)
        winners = np.concatenate(
            [one.predicted for one in found if isinstance(one, ClassAssessment)]
        )
        differing = int((classes[winners] != predicted).sum())
    else:
        is_second = predicted == classes[1]
        misses = {
            "negative": int(((scores[:, 0] > 0) != is_second).sum()),
            "positive": int(((scores[:, 0] >= 0) != is_second).sum()),
        }
        if misses[scene.settings.ties] > (differing := min(misses.values())):
            other: Ties = "positive" if scene.settings.ties == "negative" else "negative"
            scene = replace(scene, settings=replace(scene.settings, ties=other))
    note = (
        f"The {estimator.name} predicts otherwise for {count(differing, 'sample')} on the "
        "boundary, where its rounding error decides."
    )
    return scene, (note,) if differing else ()


def _scores(scene: Scene) -> Floats:
    """Of the samples and then the held-out ones, with a column for each row of weights."""
    found = (part.assess() for part in (scene, scene.held_out) if part)
    return np.vstack(
        [
            one.class_scores.T if isinstance(one, ClassAssessment) else one.scores[:, None]
            for one in found
        ]
    )


def _asked(method: Any, x: Floats) -> NDArray[Any]:
    with warnings.catch_warnings():
        # The columns have been matched by name already.
        warnings.filterwarnings("ignore", "X does not have valid feature names")
        return np.asarray(method(x))
