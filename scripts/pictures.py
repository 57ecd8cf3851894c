"""Remake every picture in the README and the docs: `python -m scripts.pictures`."""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings

from hyperplane_gui.model import edits
from hyperplane_gui.model.datasets.examples import EXAMPLES, RECIPES, first_scene, generate
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.scene_options import SceneOptions, trained
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.core.application import application
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.export.writing import render
from hyperplane_gui.ui.window import Window

PICTURES = Path(__file__).resolve().parents[1] / "resources" / "pictures"
WIDE = Options(size=(1100, 520))
TILE = Options(subject="data", size=(520, 460))


def screenshot(path):
    """The window, two updates into the first run."""
    app = application(headless=True)
    window = Window(state_of(Slide(first_scene())))
    window.resize(1440, 860)
    window.show()
    for _ in range(2):
        window.context.playback.step()
        window.context.playback.tick(10.0)
    app.processEvents()
    while any(job.busy for job in window.findChildren(Job)):
        time.sleep(0.01)
        app.processEvents()
    window.grab().save(str(path))
    window.close()


def fitted(scene, **flags):
    """The slide at the end of the run that these training flags ask for."""
    slide, _ = trained(Slide(scene), SceneOptions.of(flags), is_table=False)
    return slide


def figures():
    """Each picture's slide and options, by its file's name."""
    solved = edits.set_weight(edits.set_weight(first_scene(), 0, 1.0), 1, 1.5)
    overlap, rings, moons = (generate(RECIPES[name]) for name in ("Overlap", "Rings", "Moons"))
    corners = Display(overlays=frozenset({"solutions", "corners"}))
    globe = Display(frozenset({"margin"}), "probability", weight_view="globe")
    lifted = fitted(rings, learner="logistic", l2=0.1, map="x1, x2, x1^2 + x2^2", standardize=True)
    softmax = fitted(EXAMPLES["Three clouds"](), learner="logistic", l2=0.1)
    softmax = replace(softmax, display=replace(softmax.display, data_shading="probability"))
    return {
        "training.gif": (Slide(first_scene()), replace(WIDE, format="gif")),
        "soft-margin.png": (fitted(overlap, learner="svm", C=0.1), WIDE),
        "lift.png": (lifted, replace(TILE, subject="feature")),
        "kernel.png": (fitted(moons, learner="svm", kernel="rbf", gamma=0.5, C=10.0), TILE),
        "classes.png": (softmax, TILE),
        "solutions.png": (Slide(solved, corners), WIDE),
        "globe.png": (Slide(solved, globe), WIDE),
        "edge-on.png": (Slide(EXAMPLES["Iris: versicolor and virginica"]()), WIDE),
    }


def main():
    PICTURES.mkdir(exist_ok=True)
    for name, (slide, options) in figures().items():
        print(render(replace(state_of(slide), speed=1.0), options, PICTURES / name))
    with tempfile.TemporaryDirectory() as preferences:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, preferences)
        os.environ["XDG_STATE_HOME"] = preferences
        screenshot(PICTURES / "window.png")


if __name__ == "__main__":
    main()
