"""Hyperplane from Python: train on arrays, draw them, or open the window on them."""

from dataclasses import fields
from difflib import get_close_matches
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hyperplane_gui.errors import InputError
from hyperplane_gui.figure import Figure
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE
from hyperplane_gui.model.datasets.array_choice import ArrayChoice, ArrayReader
from hyperplane_gui.model.datasets.arrays import as_numbers
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.scene_options import (
    OPTION_NAMES,
    SceneOptions,
    adjusted,
    ready_to_train,
    split,
    table_slide,
    trained,
)
from hyperplane_gui.model.view.export_options import Background, Options, PaneFlag, Size
from hyperplane_gui.trained_run import TrainedRun

_CHOICES = tuple(field.name for field in fields(ArrayChoice))
KEYWORDS = (*_CHOICES, "test", *OPTION_NAMES)
"""The data, model and training flags, which `train`, `show` and `render` all take."""


def train(X: ArrayLike, y: ArrayLike, **keywords: Any) -> TrainedRun:
    """Train on samples `X` (m, n) with labels `y` (m,), and return the whole run.

    Each data, model and training flag of `hyperplane train` is a keyword, such as
    `learner="svm"`, `map="poly3"`, `hold_out=0.25` or `bias=False`. `test` is a pair (X, y).
    `start` is "zero", "random" or the numbers w₁, …, wₙ, b; without a bias, b may be left out.
    The run has `.w`, `.b`, `.outcome`, `.updates`, `.mistakes`, `.steps()` and `.predict(X)`.
    Bad input raises InputError, which is a ValueError.
    """
    options = _options(keywords)
    slide, reader = _slide(X, y, keywords, options)
    slide, run = trained(slide, options, is_table=True)
    return TrainedRun(run, slide.scene, reader)


def show(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike | None = None,
    b: ArrayLike | None = None,
    **keywords: Any,
) -> object:
    """Open the window on samples `X` (m, n) and labels `y` (m,), with the boundary w·x + b = 0.

    With no `w` the boundary is a first guess. With `w` alone, b is 0.
    With three to ten classes, `w` and `b` have a row for each, in sort order.
    `w` and `b` apply to `X` as given, or to the terms of `map`. The keywords are those of `train`.
    With no `w` and no training keyword, a large and badly scaled `X` opens standardised, unless
    `standardize` says otherwise.
    """
    options = _options(keywords, w, b)
    may_standardize = w is None and not options.asks_for_training
    slide, _ = _slide(X, y, keywords, options, may_standardize)
    if options.asks_for_training:
        slide = ready_to_train(slide, options, is_table=True)
    else:
        slide = adjusted(slide, options)

    from hyperplane_gui.ui.launch import open_window

    return open_window(slide)


def render(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike | None = None,
    b: ArrayLike | None = None,
    *,
    pane: PaneFlag = "window",
    size: Size = Options.size,
    scale: float = Options.scale,
    background: Background = Options.background,
    titles: bool = True,
    legend: bool = True,
    boundary: bool = True,
    equation: bool = False,
    **keywords: Any,
) -> Figure:
    """A picture of what `show` would show, to `.save("figure.pdf")` or to see in a notebook.

    The keywords are the flags of `hyperplane render`: `titles=False` is `--no-titles`.
    With a training keyword, it is a picture of the end of that run.
    """
    flags = [f"--pane={pane}", f"--scale={scale}", f"--background={background}"]
    flags += ["--size=" + "x".join(str(side) for side in size), *["--equation"] * bool(equation)]
    parts = {"titles": titles, "legend": legend, "boundary": boundary}
    flags += [f"--no-{name}" for name, wanted in parts.items() if not wanted]
    if pane == "proof" and w is None:
        keywords.setdefault("start", "zero")  # The proof covers no other start.
    options = _options(keywords, w, b)
    slide, _ = _slide(X, y, keywords, options)
    if options.asks_for_training:
        return Figure(trained(slide, options, is_table=True)[0], tuple(flags))
    return Figure(adjusted(slide, options), tuple(flags))


def _options(
    keywords: dict[str, Any], w: ArrayLike | None = None, b: ArrayLike | None = None
) -> SceneOptions:
    for name in keywords.keys() - KEYWORDS:
        known = get_close_matches(name, KEYWORDS) or KEYWORDS
        raise TypeError(f"There is no keyword {name!r}. Try {', '.join(known)}.")
    if isinstance(start := keywords.get("start"), str) and start not in ("zero", "random"):
        raise InputError(f"start must be 'zero', 'random' or numbers w₁, …, wₙ, b: {start!r}.")
    if w is None and b is not None:
        raise InputError("b was given without w. Give both, w alone, or neither.")
    return SceneOptions.of(keywords, None if w is None else _weights(w, 0.0 if b is None else b))


def _slide(
    X: ArrayLike,
    y: ArrayLike,
    keywords: dict[str, Any],
    options: SceneOptions,
    may_standardize: bool = False,
) -> tuple[Slide, ArrayReader]:
    choice = ArrayChoice(**{name: keywords[name] for name in _CHOICES if name in keywords})
    samples, names, reader = choice.read(X, y)
    test = None if keywords.get("test") is None else reader.test_rows(keywords["test"])
    return split(table_slide(samples, names, options, may_standardize), options, test), reader


def _weights(w: ArrayLike, b: ArrayLike) -> Weights:
    # Flattening lets scikit-learn's coef_ (1, n) and intercept_ (1,) in as they are.
    normal, offset = as_numbers(w, "w"), as_numbers(b, "b").ravel()
    rows = normal if normal.ndim == 2 and len(normal) > 2 else normal.reshape(1, -1)
    if len(offset) not in (1, len(rows)):
        wanted = "one number" if len(rows) == 1 else "a number for each row of w"
        raise InputError(f"b must be {wanted}, not {len(offset)}.")
    weights = Weights.from_vector(np.column_stack([rows, np.resize(offset, len(rows))]).ravel())
    if not np.abs(weights.vector).max() <= MAX_MAGNITUDE:
        raise InputError(f"w and b must be finite and at most {MAX_MAGNITUDE:g} in size.")
    return weights
