"""The longest that the first use of each view, learner, dialog and export holds the GUI thread."""

import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

from PySide6.QtWidgets import QDialog

from hyperplane_gui.maths.learners import LEARNERS
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.export import actions
from tests.benchmarks import stage
from tests.benchmarks.rows import Row, described

_TABS = ("train", "compare", "data", "lesson", "inspect")
_SWITCHES = ("globe", "standardise", "hold_out_25", "add_class", "measure", "theme_dark", "lecture")
_DIALOGS = ("generate", "export", "homework", "shortcuts", "about")
_THIRD_VIEWS = ("show_surface_pane", "show_losses_pane", "show_proof_pane")
_MAPS = ("Add x₁x₂", "Polynomial of degree 6: 27 terms")
_KERNELS = ("Polynomial kernel", "RBF kernel")
_MOST_FOR_A_KERNEL = 5_000
_OTHER_SCENES = ("example_three_features", "example_iris_all_three_species", "lesson_1", "practise")
_EXPORTS = {
    "PNG at scale 7": Options(scale=7),
    "SVG": Options(format="svg"),
    "PDF": Options(format="pdf"),
    "PDF of the window": Options(format="pdf", subject="window"),
    "GIF": Options(format="gif", frames=3),
    "HTML": Options(format="html", frames=3),
}


def rows(count):
    hand = stage.open_hand(stage.scene(count, True))
    start, history = hand.state, hand.store.history
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(prompts, "ask_to_save", return_value="discard"),
    ):
        for name, *acts in _work(hand, count, Path(folder)):
            held = max(stage.watched(act, hand.settle)[1] for act in acts)
            yield Row(f"held: {name}", described(count, True), held, limit=stage.LONGEST_HOLD)
            for dialog in hand.window.findChildren(QDialog):
                dialog.close()
            hand.do("leave_lesson", "theme_light")
            hand.store.open(start, history)
            hand.store.set(theme_choice=start.theme_choice)
            hand.settle()
    hand.window.file_menu.abandon()


def _work(hand, count, folder):
    """Each is a name, and the acts that are done one after another."""
    train = partial(hand.do, "to_end")
    for tab in _TABS:
        yield f"{tab} tab", partial(hand.context.open_tab, tab)
    yield "Probability panel", partial(hand.do, "data_shading_probability")
    for name in _SWITCHES + _DIALOGS + _THIRD_VIEWS:
        yield name, partial(hand.do, name)
    for key in LEARNERS:
        yield key, partial(hand.do, f"learner_{key}"), partial(hand.do, "step")
    for text in _MAPS + _KERNELS * (count <= _MOST_FOR_A_KERNEL):
        choose = partial(hand.choose, "feature_map_menu", text)
        yield text[:22], choose, partial(hand.do, "learner_logistic", "learner_svm"), train
    for name, options in _EXPORTS.items():
        yield name, partial(_export, hand, options, folder / f"figure{options.suffix}")
    yield "copy the picture", partial(hand.do, "copy_picture")
    for name in _OTHER_SCENES:
        yield name[:26], partial(hand.do, name)


def _export(hand, options, path):
    with patch.object(prompts, "file_to_write", return_value=path):
        actions.save(hand.context, options)
