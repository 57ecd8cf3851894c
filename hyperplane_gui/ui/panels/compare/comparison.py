"""Compare: how the perceptron, logistic regression and the SVM do on the same samples."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from hyperplane_gui.maths.classes.assessment import assessment_of
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import COMPARED
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model import edits
from hyperplane_gui.model.comparison import comparison_notes
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.held_out import percent
from hyperplane_gui.ui.commands.view import toggle_overlay
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import LiveLabel, Panel, button, column, label, named

_TITLE = "Compare the learners"
_ABOUT = "Trains the perceptron, logistic regression and the SVM, and draws all three answers."
_COLUMNS = {
    "mistakes": "training mistakes",
    "held_out": "held-out mistakes",
    "margin": "margin",
    "loss": "log loss",
}
"""One loss for all three, since each learner's own could not be compared with the others'."""


class Comparison(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._shown: object = None
        self._rows = [_Row(context, index) for index in range(len(COMPARED))]
        grid = self._grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setHorizontalSpacing(round(context.store.theme.sizes.gap / 2))
        for across, (key, title) in enumerate(_COLUMNS.items(), 1):
            heading = named(label(title, "caption", wrap=True), f"compare_{key}_heading", title)
            heading.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
            grid.addWidget(heading, 0, across)
        for down, line in enumerate(self._rows, 1):
            for across, cell in enumerate((line.name, *line.cells, line.pin)):
                grid.addWidget(cell, down, across)
        self._notes = named(label(role="caption", wrap=True), "compare_notes", "About the answers")
        self._body = QWidget()
        self._body.setLayout(column(grid, self._notes, gap=2))
        self._switch = named(QCheckBox(_TITLE), "compare_switch", _TITLE)
        self._switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._switch.clicked.connect(lambda: toggle_overlay(context, "compare"))
        self._about = label(_ABOUT, "caption", wrap=True)
        self.setLayout(column(self._switch, self._about, self._body))

    def present(self, state: State) -> None:
        runs, shown = state.results.comparison, state.shows("compare")
        self._switch.setChecked(shown)
        self._about.setVisible(not shown)
        self._body.setVisible(shown)
        if shown:
            self._notes.setText(comparison_notes(state))
        held_out = state.scene.held_out.all_samples if state.scene.held_out else None
        if (runs, held_out, state.theme_choice) == self._shown:
            return
        self._shown = (runs, held_out, state.theme_choice)
        self._hide_column("held_out" if held_out is None else "loss")
        for line in self._rows:
            line.present(runs, held_out)

    def _hide_column(self, hidden: str) -> None:
        """There is room for three, so the held-out mistakes take the place of the log loss."""
        for across, key in enumerate(_COLUMNS, 1):
            self._grid.setColumnStretch(across, key != hidden)
            for down in range(self._grid.rowCount()):
                if (item := self._grid.itemAtPosition(down, across)) and (cell := item.widget()):
                    cell.setHidden(key == hidden)


class _Row:
    def __init__(self, context: AppContext, index: int) -> None:
        self._context, self._index = context, index
        self._learner = COMPARED[index]
        title = self._learner.short_title
        self.name = label(title)
        self.cells = [
            named(
                LiveLabel(right=True, shrink=True),
                f"{self._learner.key}_{key}_compared",
                f"{title} {text}",
            )
            for key, text in _COLUMNS.items()
        ]
        self.pin = button("Pin", f"pin_{self._learner.key}", self._pin, "quiet")
        self.pin.setAccessibleName(f"Pin as a ghost: {title}")

    def present(self, runs: tuple[Run, ...] | None, held_out: Samples | None) -> None:
        colour = self._context.store.theme.colours.named(self._learner.colour)
        # Setting a style sheet is slow, and this runs for each answer under a drag.
        if (sheet := f"color: {colour.name()}") != self.name.styleSheet():
            self.name.setStyleSheet(sheet)
        self.pin.setEnabled(bool(runs))
        texts = _figures(runs[self._index], held_out) if runs else ("–",) * len(self.cells)
        for cell, text in zip(self.cells, texts, strict=True):
            cell.setText(text)

    def _pin(self) -> None:
        state = self._context.state
        if runs := state.results.comparison:
            run = runs[self._index]
            name = self._learner.answer_name(run, self._learner.short_title)
            scene = edits.pin(state.scene, name, run.weights)
            self._context.store.edit(scene, "pin a ghost")


def _figures(run: Run, held_out: Samples | None) -> tuple[str, ...]:
    assessment = run.assess(run.weights)
    mistakes = f"{assessment.mistakes:,}", "–"
    if held_out is not None:
        tested = assessment_of(held_out, run.weights, run.settings.ties).mistakes
        mistakes = percent(assessment.mistakes, len(run.samples)), percent(tested, len(held_out))
    return (
        *mistakes,
        number(assessment.geometric_margin, 3),
        number(assessment.log_loss, 3),
    )
