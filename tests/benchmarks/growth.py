"""Work at its usual size and at ten times that, to find what grows faster than its job.

The peer of the larger is ten times the smaller, or with a kernel a hundred times. Commands run in
this process, since the start of Python would hide their growth.
"""

import io
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

import hyperplane_gui as hp
from hyperplane_gui.cli import main
from hyperplane_gui.files.scenes.scene_file import save_slides
from hyperplane_gui.model.document import Document, Slide
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui import launch
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.slides.strip import SlideStrip
from tests.benchmarks import stage
from tests.benchmarks.rows import Row, milliseconds

_LEAST_RATIO = 0.5
"""Larger arrays fall out of the processor's caches, so a sample may cost twice as much."""


def rows():
    hand = stage.open_hand(stage.scene(30, True))
    kinds = [
        (partial(_slides, hand), 10, "slides"),
        (_handouts, 10, "slides"),
        (_player, 60, "frames"),
        (_homework, 30, "sheets"),
        (partial(_own_path, hand), 1_000, "samples"),
        (partial(_fitted, hand), 10_000, "samples"),
        (_commands, 10_000, "samples"),
        (_kernels, 500, "samples"),
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(prompts, "ask_to_save", return_value="discard"),
    ):
        for work, usual, unit in kinds:
            # The first round loads the modules and the compiled loops.
            _, small, large = (
                {name: milliseconds(act) for name, act in work(count, Path(folder))}
                for count in (usual, usual, 10 * usual)
            )
            growth = 100 if work is _kernels else 10
            for name, taken in small.items():
                yield Row(name, f"{usual:,} {unit}", taken)
                size = f"{10 * usual:,} {unit}"
                yield Row("", size, large[name], peer=growth * taken, least_ratio=_LEAST_RATIO)
    hand.window.file_menu.abandon()


def _command(*words):
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
        assert main(list(map(str, words))) == 0, errors.getvalue()


def _table(path, x, y):
    np.savetxt(path, np.column_stack([x, y]), "%.6g", ",")
    return path


def _deck(count, folder):
    """Ten data sets, in turn."""
    slides = (
        Slide(
            stage.scene(30 + number % 10, True), title=f"Slide {number}", text="Is $w·x + b > 0$?"
        )
        for number in range(count)
    )
    save_slides(path := folder / f"deck{count}.hyperplane", Document(tuple(slides)))
    return path


def _settled(hand, act, *arguments, **keywords):
    act(*arguments, **keywords)
    hand.settle()


def _slides(hand, count, folder):
    settled = partial(partial, _settled, hand)
    yield "window: open slides", settled(hand.window.file_menu.opening.open, _deck(count, folder))
    yield "window: thumbnails", settled(hand.window.findChild(SlideStrip)._draw_next)
    yield "window: turn 9 slides", lambda: [_settled(hand, hand.do, "next_slide") for _ in range(9)]
    with patch.object(prompts, "file_to_write", return_value=folder / "saved.hyperplane"):
        yield "window: save slides", settled(hand.do, "save_as")


def _handouts(count, folder):
    render = partial(_command, "render", _deck(count, folder), "--slides", "-o")
    for kind in ("pdf", "html"):
        yield f"render --slides, {kind}", partial(render, folder / f"handout.{kind}")


def _player(frames, folder):
    table = _table(folder / "run.csv", *stage.data(30, True))
    flags = "--frames", frames, "-o", folder / "run.html"
    yield "render, html", partial(_command, "render", table, *flags)


def _homework(sheets, folder):
    yield "homework", partial(_command, "homework", "--sheets", sheets, "-o", folder / "homework")


def _show(hand, *arguments, **keywords):
    """As `show`, but in the window that is open."""

    def opened(slide, **_):
        hand.store.open(state_of(slide), hand.store.history)

    with patch.object(launch, "open_window", opened):
        _settled(hand, hp.show, *arguments, **keywords)


def _own_path(hand, count, folder):
    """Three passes, in each of which a quarter of the samples update."""
    x, y = stage.data(count, True)
    rule = {"start": "zero", "ties": "mistake", "max_passes": 3}
    run = hp.train(x, y, **rule)
    path = np.array([run.at(update).values for update in range(run.updates + 1)])
    slipped = np.vstack([path[:-1], 2 * path[-1]])
    yield "check(W)", partial(hp.check, x, y, path, **rule)
    yield "check(W), the last row wrong", partial(hp.check, x, y, slipped, **rule)
    yield "show(path=W)", partial(_show, hand, x, y, path=path, **rule)


def _fitted(hand, count, folder):
    x, y = stage.data(count, True)
    model = make_pipeline(StandardScaler(), PolynomialFeatures(3), LogisticRegression()).fit(x, y)
    yield "inspect(Pipeline)", partial(hp.inspect, x, y, model)
    yield "render(Pipeline)", lambda: hp.render(x, y, model).save(folder / "fitted.png")
    yield "show(Pipeline)", partial(_show, hand, x, y, model)
    yield "predict, poly3", partial(hp.train(x[:500], y[:500], map="poly3").predict, x)
    curved = hp.train(x[:500], y[:500], kernel="rbf", learner="svm")
    yield "predict, rbf", partial(curved.predict, x)


def _commands(count, folder):
    x, y = stage.data(count, True)
    train = partial(_command, "train", _table(folder / "two.csv", x, y), "--learner", "logistic")
    yield "train --hold-out", partial(train, "--hold-out", 0.25)
    yield "train --test", partial(train, "--test", folder / "two.csv")
    yield "train --map poly6", partial(train, "--map", "poly6")
    sectors = np.floor((np.arctan2(*x.T) + np.sin(99 * x[:, 0])) * 2.5 / np.pi) % 5
    classes = _table(folder / "five.csv", x, sectors)
    yield "train, 5 classes", partial(_command, "train", classes, "--learner", "logistic")
    yield "inspect, 5 classes", partial(_command, "inspect", classes)


def _kernels(count, folder):
    x, y = stage.data(count, True)
    train = partial(_command, "train", _table(folder / "kernel.csv", x, y), "--kernel", "rbf")
    yield "train --kernel rbf, svm", partial(train, "--learner", "svm")
    yield "train --kernel rbf", partial(train, "--max-passes", 10)
    yield "inspect(SVC)", partial(hp.inspect, x, y, SVC().fit(x, y))
