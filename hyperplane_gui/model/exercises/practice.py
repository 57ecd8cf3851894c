"""A set of exercises as a document, and the slides that draw their solutions."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import Literal

import numpy as np

from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.document import Bookmark, Document, Slide
from hyperplane_gui.model.exercises import line
from hyperplane_gui.model.exercises.exercise import SIGNS, Exercise
from hyperplane_gui.model.exercises.lift import lift
from hyperplane_gui.model.exercises.multiclass import multiclass
from hyperplane_gui.model.exercises.trace import trace
from hyperplane_gui.model.exercises.widest import widest
from hyperplane_gui.model.lessons.grading import solve
from hyperplane_gui.model.lessons.task import Solution
from hyperplane_gui.model.mapping import with_terms
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.feature_views import FEATURE_PLANE

Result = Literal["right", "corrected", "shown"]
"""How an exercise ended. It was `corrected` if a wrong answer came before the right one."""

_Kinds = tuple[Callable[[Random], Exercise], ...]
_SHORT: _Kinds = (line.side, line.distance, line.foot, line.margin, line.update) * 2
_LONG: _Kinds = (trace, widest, lift, multiclass)
_RESULTS: dict[Result | None, str] = {
    "right": "✓ right",
    "corrected": "✓ right at a later try",
    "shown": "shown",
    None: "not answered",
}


def practice_set(seed: int, long: bool = False) -> Document:
    """The last slide is for the score.

    Every scene is empty, so that no panel, menu or export has anything to work an answer out from.
    """
    rng = Random(seed)
    samples = Samples.of(np.empty((0, 2)), [])
    empty = Scene.of(samples, Names.plain(2, "Practice"), Weights.zero(2))
    exercises = [kind(rng) for kind in (_LONG if long else _SHORT)]
    slides = (Slide(empty, title=each.title, task=each) for each in exercises)
    return Document((*slides, Slide(empty, title="Your score")), f"Set {seed}")


def right_count(results: Mapping[int, Result]) -> int:
    return sum(result != "shown" for result in results.values())


def result_lines(document: Document, results: Mapping[int, Result]) -> list[str]:
    return [
        f"{index + 1}. {slide.title} · {_RESULTS[results.get(index)]}"
        for index, slide in enumerate(document.slides[:-1])
    ]


def worked_solution(slide: Slide, exercise: Exercise) -> Slide:
    """The slide that draws the solution of its `exercise` in the panes."""
    staging, start = exercise.staging, _scene(exercise)
    scene, head = solve(Solution(updates=staging.updates), start)
    display = Display(staging.overlays, data_range=exercise.solved.box)
    if staging.terms:
        display = Display(hidden_panes=frozenset({"weight"}), third_view=FEATURE_PLANE.key)
    elif head and not scene.multiclass:
        trail = (head.run.at(update).w for update in range(staging.updates + 1))
        both = Box.around(np.array([(0, 0), *trail])).grown(1.6)
        display = replace(display, weight_range=both if both.size.all() else None)
    bookmark = Bookmark(start.all_weights, staging.updates) if staging.updates else None
    worked = replace(slide, scene=scene, display=display, bookmark=bookmark, text=exercise.question)
    return replace(worked, tool="measure", selected=0) if staging.measured else worked


def _scene(exercise: Exercise) -> Scene:
    staging, classes = exercise.staging, exercise.diagram.classes
    x = np.array([sample.at for sample in staging.samples], dtype=float)
    samples = (
        Samples.of(x, [sample.y for sample in staging.samples])
        if classes == SIGNS
        else ClassSamples.labelled(x, [sample.label or 0 for sample in staging.samples], classes)
    )
    names = Names.plain(x.shape[1], "Practice")
    weights = Weights(tuple(map(float, staging.weights)))
    if staging.terms:
        plain = Scene.of(samples, names, Weights.zero(x.shape[1]), staging.settings)
        return with_terms(plain, staging.terms).with_weights(weights)
    return Scene.of(samples, names, weights, staging.settings)
