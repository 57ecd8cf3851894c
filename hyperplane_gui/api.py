"""Hyperplane from Python: train on arrays, inspect or draw a model, or open the window on it."""

import json
import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from numpy.typing import ArrayLike

from hyperplane_gui.call import Call, Model
from hyperplane_gui.figure import Figure
from hyperplane_gui.keywords import Keywords
from hyperplane_gui.maths.classifier.hyperplane import Ties
from hyperplane_gui.model.datasets.arrays import as_numbers
from hyperplane_gui.model.datasets.examples import EXAMPLES
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.exercises.sheets import Homework, Paper
from hyperplane_gui.model.scene_options import adjusted, prepared, trained
from hyperplane_gui.model.view.display import DataShading, WeightShading
from hyperplane_gui.model.view.export_options import Background, Options, PaneFlag, Size
from hyperplane_gui.render_process import run_command
from hyperplane_gui.trained_run import TrainedRun
from hyperplane_gui.window_view import WindowView, open_view

if TYPE_CHECKING:
    from hyperplane_gui.maths.checking.finding import Finding


def train(X: ArrayLike, y: ArrayLike, **keywords: Unpack[Keywords]) -> TrainedRun:
    """Train on samples `X` (m, n) with labels `y` (m,), and return the whole run.

    Each data, model and training flag of `hyperplane train` is a keyword, such as
    `learner="svm"`, `map="poly3"`, `hold_out=0.25` or `bias=False`. `test` is a pair (X, y).
    `start` is "zero", "random" or the numbers w₁, …, wₙ, b; without a bias, b may be left out.
    The run has `.w`, `.b`, `.outcome`, `.updates`, `.mistakes`, `.steps()` and `.predict(X)`.
    In a notebook it shows as a player. Bad input raises InputError, which is a ValueError.
    """
    call = Call.of(X, y, keywords, guess=False)
    slide, run = trained(call.slide, call.options, is_table=True)
    for note in call.options.unused_by(run.settings):
        warnings.warn(note, stacklevel=2)
    return TrainedRun(run, slide, call.reader)


def show(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    w: Model | None = None,
    b: ArrayLike | None = None,
    *,
    path: ArrayLike | None = None,
    **keywords: Unpack[Keywords],
) -> WindowView:
    """Open the window on samples `X` (m, n) and labels `y` (m,), or with neither on a blank canvas.

    `w` is a fitted scikit-learn estimator or Pipeline, a run from `train`, or the weights of the
    boundary w·x + b = 0. With `w` alone b is 0, and with no `w` the boundary is a first guess.
    With three to ten classes, `w` and `b` have a row for each, in sort order.
    `w` and `b` apply to `X` as given, or to the terms of `map`. The keywords are those of `train`.
    With no `w` and no training keyword, a large and badly scaled `X` opens standardised, unless
    `standardize` says otherwise.

    `path` puts your own weights on the timeline, as `check` takes them.
    What is returned has the `.X`, `.y`, `.w` and `.b` on screen, also after the window has closed.
    """
    if X is None and y is None and w is None and b is None and path is None and not keywords:
        return open_view(Slide(EXAMPLES["Blank canvas"]()))
    call = Call.of(X, y, keywords, w, b, may_standardize=path is None)
    if path is None:
        slide = prepared(call.slide, call.options, call.is_table)
    else:
        slide = call.with_path(path)
    return open_view(slide, call.reader.labels, call.notes)


def inspect(
    X: ArrayLike,
    y: ArrayLike,
    w: Model | None = None,
    b: ArrayLike | None = None,
    **keywords: Unpack[Keywords],
) -> dict[str, Any]:
    """What `hyperplane inspect --json` says of the samples, and of a model as `show` takes it."""
    from hyperplane_gui.files.export.facts import json_text
    from hyperplane_gui.files.export.inspection import inspection

    call = Call.of(X, y, keywords, w, b)
    call.refuse_training()
    sections, notes = inspection(adjusted(call.slide, call.options).scene, w is not None)
    facts: dict[str, Any] = json.loads(json_text(sections, [*call.notes, *notes]))
    return facts


def check(X: ArrayLike, y: ArrayLike, W: ArrayLike, **keywords: Unpack[Keywords]) -> "Finding":
    """Compare your own perceptron's weights with the textbook's, and name any slip.

    `W` has a row (w₁, …, wₙ, b) after each update or each visit. It may be rounded by hand.
    The keywords are those of `train`, and say which perceptron is meant. With no `start`, that is
    the first row, or zero. The result has `.ok`, `.update` and `.cause`, and prints as a report.
    """
    from hyperplane_gui.model.own_path import check_path

    call = Call.of(X, y, keywords, guess=False)
    return check_path(call.slide, as_numbers(W, "The path"), call.options, is_table=True)


def render(
    X: ArrayLike,
    y: ArrayLike,
    w: Model | None = None,
    b: ArrayLike | None = None,
    *,
    path: ArrayLike | None = None,
    pane: PaneFlag = "window",
    size: Size | None = None,
    scale: float = Options.scale,
    background: Background = Options.background,
    titles: bool = True,
    legend: bool = True,
    boundary: bool = True,
    equation: bool = False,
    frames: int | None = None,
    speed: float = 2,
    overlays: str | Sequence[str] | None = None,
    shading: DataShading | None = None,
    weight_shading: WeightShading | None = None,
    globe: bool = False,
    stretch: bool | None = None,
    **keywords: Unpack[Keywords],
) -> Figure:
    """A picture of what `show` would show, to `.save("figure.pdf")` or to see in a notebook.

    The keywords are the flags of `hyperplane render`: `titles=False` is `--no-titles`.
    With a training keyword, it is a picture of the end of that run.
    Its `.player()` shows the whole run in a notebook, and `.save("run.html")` writes that.
    """
    flags = [f"--pane={pane}", f"--background={background}", f"--speed={speed}"]
    if overlays is not None and not isinstance(overlays, str):
        overlays = ",".join(overlays)
    choices = {"overlays": overlays, "shading": shading, "weight-shading": weight_shading}
    flags += [f"--{name}={value}" for name, value in choices.items() if value]
    switches = {
        "equation": equation,
        "globe": globe,
        "stretch": stretch,
        "no-stretch": stretch is False,
        "no-titles": not titles,
        "no-legend": not legend,
        "no-boundary": not boundary,
    }
    flags += [f"--{name}" for name, given in switches.items() if given]
    call = Call.of(X, y, keywords, w, b)
    options = call.options.for_picture_of(pane, call.is_table)
    if path is not None:
        slide = call.with_path(path)
    elif options.asks_for_training:
        slide = trained(call.slide, options, call.is_table)[0]
    else:
        slide = adjusted(call.slide, options)
    return Figure(slide, tuple(flags), size, scale, frames)


def homework(
    folder: str | PathLike[str],
    *,
    sheets: int = Homework.sheets,
    seed: int = Homework.seed,
    ties: Ties = Homework.ties,
    paper: Paper = Homework.paper,
) -> None:
    """Write sheets.pdf, solutions.pdf and key.csv, with a different sheet for each student."""
    wanted = Homework(sheets, seed, ties, paper)
    wanted.check()
    flags = (f"--{name}={value}" for name, value in vars(wanted).items())
    run_command(["homework", f"--output={Path(folder).absolute()}", *flags])
