"""Remake every picture in the README and the docs: `python -m scripts.pictures`."""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings

from hyperplane_gui.model import edits
from hyperplane_gui.model.datasets.examples import EXAMPLES, first_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.core.application import application
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.export.writing import render
from hyperplane_gui.ui.window import Window

PICTURES = Path(__file__).resolve().parents[1] / "resources" / "pictures"
FIGURE = Options(size=(1100, 520))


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


def main():
    PICTURES.mkdir(exist_ok=True)
    solved = edits.set_weight(edits.set_weight(first_scene(), 0, 1.0), 1, 1.5)
    figures = {
        "training.gif": (first_scene(), Display()),
        "solutions.png": (solved, Display(overlays=frozenset({"solutions", "corners"}))),
        "globe.png": (solved, Display(frozenset({"margin"}), "probability", weight_view="globe")),
        "edge-on.png": (EXAMPLES["Iris: versicolor and virginica"](), Display()),
    }
    for name, (scene, display) in figures.items():
        options = replace(FIGURE, format=name[-3:])
        print(render(state_of(Slide(scene, display)), options, PICTURES / name))
    with tempfile.TemporaryDirectory() as preferences:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, preferences)
        os.environ["XDG_STATE_HOME"] = preferences
        screenshot(PICTURES / "window.png")


if __name__ == "__main__":
    main()
