"""Compare: how several learners do on the same samples."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import LEARNERS, learners_for
from hyperplane_gui.maths.learners.learner import Learner
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model import edits
from hyperplane_gui.model.comparison import best_on_held_out, compared_keys, comparison_notes
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.comparison import COLUMNS, figures, shown_columns
from hyperplane_gui.ui.commands.settings import adopt_run
from hyperplane_gui.ui.commands.view import toggle_overlay
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import (
    LiveLabel,
    Panel,
    button,
    check_box,
    column,
    label,
    menu_button,
    named,
    row,
)

_TITLE = "Compare the learners"
_ABOUT = "Trains several learners on the same samples, and sets their answers side by side."
_HOW_TO_TEST = "To see which does best on new samples, choose Data ▸ Hold out for testing."
_SETS = {"training": (1, 1), "held out": (2, 3)}
"""With held-out samples, these headings have a first column and a span."""
_WIDTHS = {"mistakes": 4, "held_out": 4, "margin": 5, "loss": 4}


class Comparison(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._shown: object = None
        self._rows = [_Row(context, learner) for learner in LEARNERS.values()]
        menu = named(QMenu(self), "compared_menu", "The learners to compare")
        self._choices = {key: menu.addAction(learner.title) for key, learner in LEARNERS.items()}
        for key, action in self._choices.items():
            action.setObjectName(f"compare_{key}")
            action.setCheckable(True)
            action.triggered.connect(partial(self._toggle, key))
        self._choose = menu_button("Learners", "compared_button", menu)
        grid = self._grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setHorizontalSpacing(round(context.store.theme.sizes.gap / 2))
        self._set_headings = [label(title, "caption") for title in _SETS]
        for heading, (first, span) in zip(self._set_headings, _SETS.values(), strict=True):
            side = Qt.AlignmentFlag.AlignHCenter if span > 1 else Qt.AlignmentFlag.AlignRight
            grid.addWidget(heading, 0, first, 1, span, side)
        self._headings = {}
        for across, (key, title) in enumerate(COLUMNS.items(), 1):
            heading = named(label(title, "caption", wrap=True), f"compare_{key}_heading", title)
            heading.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
            grid.addWidget(heading, 1, across)
            self._headings[key] = heading
        for down, line in enumerate(self._rows, 2):
            for across, cell in enumerate((line.name, *line.cells, line.pin)):
                grid.addWidget(cell, down, across)
        self._notes = named(label(role="caption", wrap=True), "compare_notes", "About the answers")
        self._best = _Best(context)
        self._hint = named(label(_HOW_TO_TEST, "caption", wrap=True), "compare_hint", "How to test")
        self._body = QWidget()
        self._body.setLayout(column(grid, self._best, self._notes, self._hint))
        self._switch = check_box(
            _TITLE, "compare_switch", partial(toggle_overlay, context, "compare")
        )
        self._about = label(_ABOUT, "caption", wrap=True)
        self.setLayout(column(row(self._switch, None, self._choose), self._about, self._body))

    def present(self, state: State) -> None:
        found, shown, keys = state.results.comparison, state.shows("compare"), compared_keys(state)
        self._switch.setChecked(shown)
        self._about.setVisible(not shown)
        self._body.setVisible(shown)
        self._choose.setVisible(shown)
        if shown:
            self._notes.setText(comparison_notes(state))
        held_out = state.scene.held_out.all_samples if state.scene.held_out else None
        hidden = {*COLUMNS} - {*shown_columns(state.scene)}
        # In large type the figures need the buttons' room.
        if state.theme_choice.lecture or not state.scene.has_one_w:
            hidden.add("pin")
        if (inputs := (found, keys, held_out, hidden, state.theme_choice)) != self._shown:
            self._shown = inputs
            self._fill(state, held_out, hidden)
        self._best.offer_unless_shown(state)

    def _fill(self, state: State, held_out: Samples | None, hidden: set[str]) -> None:
        found, keys = state.results.comparison, compared_keys(state)
        self._best.present(*best_on_held_out(found, held_out) if found and held_out else ([], ""))
        self._hint.setVisible(held_out is None)
        for heading in self._set_headings:
            heading.setHidden(held_out is None)
        for key in ("mistakes", "held_out"):
            self._headings[key].setText(COLUMNS[key] if held_out is None else "mistakes")
        self._show_only(keys, hidden)
        for key, line in zip(LEARNERS, self._rows, strict=True):
            self._choices[key].setVisible(key in learners_for(state.scene.settings))
            self._choices[key].setChecked(key in keys)
            if key in keys:
                line.present(found.runs.get(key) if found else None, held_out)

    def _show_only(self, keys: frozenset[str], hidden_columns: set[str]) -> None:
        for across, title in enumerate(("name", *COLUMNS, "pin")):
            share = 0 if title in hidden_columns else _WIDTHS.get(title, 0)
            self._grid.setColumnStretch(across, share)
            for down, shown in enumerate([True, *(key in keys for key in LEARNERS)], 1):
                if (item := self._grid.itemAtPosition(down, across)) and (cell := item.widget()):
                    cell.setHidden(title in hidden_columns or not shown)

    def _toggle(self, key: str, checked: bool = False) -> None:
        self.context.store.show(compared=self.context.state.display.compared ^ {key})


class _Best(QWidget):
    """Names the best on held-out samples, and puts its answer on screen, ready to be exported."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._run: Run | None = None
        self._words = named(label(wrap=True), "compare_best", "The best on held-out samples")
        self._use = button("Use the best", "use_compared", self._put_on_screen, "chip")
        self.setLayout(column(self._words, row(self._use, None), gap=3))

    def present(self, runs: list[Run], words: str) -> None:
        self._run = runs[0] if runs else None
        self.setVisible(bool(runs))
        if self._run:
            self._words.setText(words)
            self._use.setText(f"Use the {LEARNERS[self._run.settings.learner].short_title} weights")

    def offer_unless_shown(self, state: State) -> None:
        self._use.setVisible(self._run is not None and self._run.weights != state.scene.all_weights)

    def _put_on_screen(self) -> None:
        # For a moment after an edit, the answers on show are still those of the samples before.
        if (run := self._run) and run.samples is self._context.state.scene.all_samples:
            adopt_run(self._context, run, "use the best weights")


class _Row:
    def __init__(self, context: AppContext, learner: Learner[Any]) -> None:
        self._context, self._learner = context, learner
        self._run: Run | None = None
        title = self._learner.short_title
        self.name = label(title)
        self.cells = [
            named(
                LiveLabel(right=True, shrink=True),
                f"{self._learner.key}_{key}_compared",
                f"{title} {text}",
            )
            for key, text in COLUMNS.items()
        ]
        self.pin = button("Pin", f"pin_{self._learner.key}", self._pin, "quiet")
        self.pin.setAccessibleName(f"Pin as a ghost: {title}")

    def present(self, run: Run | None, held_out: Samples | None) -> None:
        colour = self._context.store.theme.colours.named(self._learner.colour)
        # Setting a style sheet is slow, and this runs for each answer under a drag.
        if (sheet := f"color: {colour.name()}") != self.name.styleSheet():
            self.name.setStyleSheet(sheet)
        self._run = run
        self.pin.setEnabled(run is not None)
        texts = figures(run, held_out) if run else {}
        for cell, key in zip(self.cells, COLUMNS, strict=True):
            cell.setText(texts.get(key, "–"))

    def _pin(self) -> None:
        state = self._context.state
        if run := self._run:
            name = self._learner.answer_name(run, self._learner.short_title)
            scene = edits.pin(state.scene, name, run.weights)
            self._context.store.edit(scene, "pin a ghost")
