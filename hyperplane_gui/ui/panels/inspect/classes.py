"""The numbers of three or more classes: the confusion table, and a sample's scores."""

import numpy as np

from hyperplane_gui.maths.classes.assessment import softmax
from hyperplane_gui.maths.classes.samples import MAX_CLASSES
from hyperplane_gui.maths.notation import number, vector
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.held_out import sample_name
from hyperplane_gui.model.view.classes import of_classes
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.inspect.confusion_table import ConfusionTable
from hyperplane_gui.ui.panels.inspect.readouts import LiftLink, mistake_counts, separability_words
from hyperplane_gui.ui.plots.classes.confusion import table_height
from hyperplane_gui.ui.widgets.basic import LiveLabel, Panel, column, label, named, row
from hyperplane_gui.ui.widgets.readout import Line, Readout


class ClassesPanel(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._readout = Readout(
            [
                Line("class_mistakes", "Mistakes"),
                Line("class_held_out_mistakes", "Held-out mistakes", "Training never sees these"),
                Line(
                    "jointly_separable",
                    "The classes are",
                    "Whether some weights make every sample's own class win. Decided exactly",
                ),
            ]
        )
        self._table = ConfusionTable(context)
        self._counted = label("The table counts the training samples.", "caption")
        named(self._counted, "confusion_note", "What the table counts")
        self._lift = LiftLink(context, "class_lift_link")
        self._title = named(LiveLabel("strong"), "class_sample_title", "The sample in focus")
        self._scores = [
            (
                named(LiveLabel("muted"), f"class_{k}_name", f"Class {k}"),
                named(LiveLabel(right=True), f"class_{k}_score", f"The score of class {k}"),
                named(LiveLabel(right=True), f"class_{k}_probability", f"P of class {k}"),
            )
            for k in range(1, MAX_CLASSES + 1)
        ]
        overall = column(
            label("This classifier", "strong"),
            self._readout,
            row(self._lift, None),
            self._table,
            self._counted,
            gap=4,
        )
        in_focus = column(self._title, *(row(*line) for line in self._scores), gap=3)
        self.setLayout(column(overall, in_focus, gap=12))

    def present(self, state: State) -> None:
        scene, verdict = state.scene, state.results.separability
        if not scene.multiclass:
            return
        words = separability_words(verdict, scene) if verdict else "…"
        counts = {f"class_{name}": text for name, text in mistake_counts(state).items()}
        self._readout.present(**counts, jointly_separable=words)
        self._lift.present(state)
        self._counted.setVisible(bool(scene.held_out))
        names = scene.names.titles
        self._table.setFixedHeight(table_height(self.context.store.theme.sizes, len(names)))
        self._present_sample(state.in_focus, names)

    def _present_sample(self, state: State, names: tuple[str, ...]) -> None:
        index, dataset = state.measured_sample, state.scene.dataset
        lines = [(name, "–", "–") for name in names]
        self._title.setText("Point at a sample")
        if index is not None:
            x = vector(dataset.x[index], most=2)
            self._title.setText(f"{sample_name(state, index)}: {x}, {names[dataset.labels[index]]}")
            found = of_classes(state.scene_assessment)
            scores = found.class_scores[:, index]
            marks = np.where(np.arange(len(names)) == found.predicted[index], " wins", "")
            lines = [
                (name + mark, f"score {number(s)}", f"P = {p:.3f}")
                for name, mark, s, p in zip(names, marks, scores, softmax(scores), strict=True)
            ]
        for k, labels in enumerate(self._scores):
            for part, cell in enumerate(labels):
                if cell.isHidden() != (k >= len(names)):
                    cell.setHidden(k >= len(names))
                cell.setText(lines[k][part] if k < len(names) else "")
