"""Hyperplane from Python: train on arrays, draw them, or open the window on them."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from hyperplane_gui.errors import InputError
from hyperplane_gui.figure import Figure
from hyperplane_gui.maths.classifier.hyperplane import Ties, Weights
from hyperplane_gui.maths.classifier.losses import LossName
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE
from hyperplane_gui.maths.learners.runs import begin, extend, start_weights
from hyperplane_gui.maths.notation import count
from hyperplane_gui.maths.terms.term_map import TermMap
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.maths.training.settings import Order, Settings, Start
from hyperplane_gui.model.datasets.arrays import as_numbers, from_arrays
from hyperplane_gui.model.datasets.opening import opening_scene, opening_slide, slide_of
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.mapping import mapped_slide
from hyperplane_gui.model.standardize import standardized
from hyperplane_gui.model.view.export_options import Background, Options, PaneFlag, Size


def train(
    X: ArrayLike,
    y: ArrayLike,
    *,
    map: str | None = None,
    learner: str = Settings.learner,
    start: Literal["zero", "random"] | ArrayLike = "random",
    seed: int = Settings.seed,
    rate: float | None = Settings.rate,
    ties: Ties = Settings.ties,
    order: Order = Settings.order,
    bias: bool = Settings.bias,
    max_passes: int = Settings.max_passes,
    C: float | None = Settings.C,
    loss: LossName = Settings.loss,
    l2: float = Settings.l2,
    l1: float = Settings.l1,
) -> Run:
    """Train on samples `X` (m, n) with labels `y` (m,) of two values, and return the whole run.

    `map` lists the terms that the weights see, such as "x1, x2, x1*x2" or "poly3".
    `start` is "zero", "random" or the numbers w₁, …, wₙ, b; without a bias, b may be left out.
    The run has `.w`, `.b`, `.outcome`, `.updates`, `.passes`, `.mistakes` and `.steps()`.
    Bad input raises InputError, which is a ValueError.
    """
    samples, names = from_arrays(X, y)
    if map is not None:
        samples = TermMap.parse(map, names.features).mapped_samples(samples)
    origin = _start(start, samples.features, bias)
    settings = Settings(
        learner, origin, seed, rate, ties, order, bool(bias), max_passes, C, loss, l2, l1
    )
    return extend(begin(samples, settings, start_weights(settings, Weights.zero(samples.features))))


def show(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike | None = None,
    b: float | None = None,
    *,
    map: str | None = None,
    standardize: bool | None = None,
) -> object:
    """Open the window on samples `X` (m, n) and labels `y` (m,), with the boundary w·x + b = 0.

    With no `w` the boundary is a first guess. With `w` alone, b is 0.
    `w` and `b` apply to `X` as given, or to the terms of `map`.
    With no `w`, a large and badly scaled `X` opens standardised, unless
    `standardize` says otherwise.
    """
    slide = _slide(X, y, w, b, map, standardize)

    from hyperplane_gui.ui.launch import open_window

    return open_window(slide)


def render(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike | None = None,
    b: float | None = None,
    *,
    map: str | None = None,
    standardize: bool = False,
    pane: PaneFlag = "window",
    size: Size = Options.size,
    scale: float = Options.scale,
    background: Background = Options.background,
    titles: bool = True,
    legend: bool = True,
    boundary: bool = True,
    equation: bool = False,
) -> Figure:
    """A picture of what `show` would show, to `.save("figure.pdf")` or to see in a notebook.

    The keywords are the flags of `hyperplane render`: `titles=False` is `--no-titles`.
    """
    flags = [f"--pane={pane}", f"--scale={scale}", f"--background={background}"]
    flags += ["--size=" + "x".join(map(str, size)), *["--equation"] * bool(equation)]
    parts = {"titles": titles, "legend": legend, "boundary": boundary}
    flags += [f"--no-{name}" for name, wanted in parts.items() if not wanted]
    return Figure(_slide(X, y, w, b, map, standardize), tuple(flags))


def _slide(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike | None,
    b: float | None,
    terms: str | None,
    standardize: bool | None,
) -> Slide:
    samples, names = from_arrays(X, y)
    if w is None and b is not None:
        raise InputError("b was given without w. Give both, w alone, or neither.")
    if w is None:
        slide = opening_slide(samples, names, standardize=standardize)
        return slide if terms is None else mapped_slide(slide, terms, standardize)
    slide = slide_of(opening_scene(samples, names))
    slide = slide if terms is None else mapped_slide(slide, terms, False)
    scene = slide.scene.with_weights(_weights(w, 0.0 if b is None else b, slide.scene.features))
    scene = standardized(scene) if standardize else scene
    return Slide(scene, slide.display.for_other_samples(slide.scene.drawn, scene.drawn))


def _start(start: ArrayLike, features: int, bias: bool) -> Start:
    if isinstance(start, str):
        if start not in ("zero", "random"):
            raise InputError(f"start must be 'zero', 'random' or numbers w₁, …, wₙ, b: {start!r}.")
        return "zero" if start == "zero" else "random"
    values = as_numbers(start, "start").ravel()
    has_b = bias or len(values) == features + 1
    return Weights.from_vector(values) if has_b else Weights.of(values, 0.0)


def _weights(w: ArrayLike, b: ArrayLike, features: int) -> Weights:
    # Flattening lets scikit-learn's coef_ (1, n) and intercept_ (1,) in as they are.
    normal, offset = as_numbers(w, "w").ravel(), as_numbers(b, "b").ravel()
    if len(normal) != features:
        raise InputError(f"w has {count(len(normal), 'value')} for {count(features, 'feature')}.")
    if len(offset) != 1:
        raise InputError(f"b must be one number, not {len(offset)}.")
    weights = Weights.of(normal, offset[0])
    if not np.abs(weights.vector).max() <= MAX_MAGNITUDE:
        raise InputError(f"w and b must be finite and at most {MAX_MAGNITUDE:g} in size.")
    return weights
