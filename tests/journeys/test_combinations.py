"""Maps, kernels, classes, held-out samples, standardising and no bias, in combination.

By default a sample of the combinations is tried. EVERY_COMBINATION=1 tries them all.
"""

import os
import random
from itertools import product

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from hyperplane_gui.errors import no_progress
from hyperplane_gui.files.scenes.scene_file import load_slides
from hyperplane_gui.maths.learners import learners_for
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.model.view.fitting import PANES
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.export.capture import snapshot_of
from hyperplane_gui.ui.export.subjects import subject_titles
from hyperplane_gui.ui.export.writing import export
from tests.scenes import assert_same_scene

SPACES = ("none", "lift_1", "poly3", "kernel_poly", "kernel_rbf")
SWITCHES = ("hold_out_25", "standardise", "no_bias")
SUBSETS = [
    tuple(name for name, on in zip(SWITCHES, flags, strict=True) if on)
    for flags in product((False, True), repeat=len(SWITCHES))
]
COMBINATIONS = [
    (space, classes, features, switches)
    for space, classes, features, switches in product(SPACES, (2, 3), (1, 2, 3), SUBSETS)
    if (space, features) != ("lift_1", 3)  # A lift adds a term to one feature or two.
]
if not os.environ.get("EVERY_COMBINATION"):
    COMBINATIONS = COMBINATIONS[7::17]  # This stride meets every value of each.


def write_table(path, classes, features):
    """Overlapping classes, away from the origin and on unequal scales."""
    labels = np.arange(12 * classes) % classes
    x = np.random.default_rng(classes).normal(1.5 * labels[:, None], size=(len(labels), features))
    x = (x * [1, 2, 0.5][:features] + 1).round(3)
    np.savetxt(path, np.column_stack([x, labels]), "%g", ",")
    return x, labels


def choose_space(hand, space):
    hand.find("feature_map_menu").aboutToShow.emit()
    entry = next(
        one for one in hand.find("feature_map_menu").actions() if one.objectName() == f"map_{space}"
    )
    if not entry.isEnabled():
        assert hand.scene.multiclass
        assert "for two classes" in entry.text()
    entry.trigger()


def assert_mistakes_are_those_of_the_copied_program(hand, x, labels):
    """That program takes the table as it was given, and shares no code with the window."""
    hand.do("copy_numpy")
    program = {}
    exec(QApplication.clipboard().text(), program)
    QApplication.clipboard().clear()
    names, predicted = hand.scene.names, program["predict"](x)
    if not hand.scene.multiclass:
        predicted = np.where(predicted > 0, names.positive, names.negative)
    held = hand.state.held_out
    shown = hand.state.assessment.mistakes + (held.assessment.mistakes if held else 0)
    assert (np.asarray(predicted).astype(float) != labels).sum() == shown


def assert_each_view_is_drawn(hand):
    for pane in PANES:
        for view in pane.offered(hand.scene):
            hand.store.set(display=pane.showing(view, hand.state))
            hand.settle()
            hand.assert_consistent()
            hand.assert_freshly_drawn()


def assert_each_subject_is_exported(hand, folder, chance):
    for subject in sorted(subject_titles(hand.state).keys() - {"window", "lift"}):
        options = Options(subject, chance.choice(["png", "svg", "pdf"]), (640, 320))
        path = folder / f"{subject}{options.suffix}"
        export(snapshot_of(hand.context, options), options, path, no_progress)
        assert path.stat().st_size > 1000


@pytest.mark.parametrize(
    ("space", "classes", "features", "switches"),
    COMBINATIONS,
    ids=lambda value: "+".join(value) if isinstance(value, tuple) else None,
)
def test_it_trains_draws_exports_saves_and_undoes(
    hand, tmp_path, monkeypatch, space, classes, features, switches
):
    monkeypatch.setattr(prompts, "file_to_write", lambda _, title, name, kind: tmp_path / name)
    chance = random.Random(repr((space, classes, features, switches)))
    x, labels = write_table(tmp_path / "table.csv", classes, features)
    hand.window.file_menu.opening.open(tmp_path / "table.csv")
    hand.settle()
    opened, edits = hand.scene, len(hand.store.history.past)

    for name in chance.sample([space, *switches], len(switches) + 1):
        choose_space(hand, name) if name == space else hand.do(name)
        hand.settle()
    hand.do(f"learner_{chance.choice(sorted(learners_for(hand.scene.settings)))}", "to_end")
    hand.settle()
    assert hand.state.playhead.run.outcome
    assert bool(hand.scene.held_out) == ("hold_out_25" in switches)
    assert bool(hand.scene.standardization) == ("standardise" in switches)
    assert hand.scene.settings.bias == ("no_bias" not in switches)

    assert_mistakes_are_those_of_the_copied_program(hand, x, labels)
    assert_each_view_is_drawn(hand)
    assert_each_subject_is_exported(hand, tmp_path, chance)

    trained = hand.scene
    hand.do("add_slide", "save")
    hand.settle()
    (saved,) = tmp_path.glob("*.hyperplane")
    assert_same_scene(load_slides(saved).slides[-1].scene, trained)

    for _ in hand.store.history.past[edits:]:
        hand.do("undo")
    hand.settle()
    assert hand.scene == opened
    hand.assert_consistent()
