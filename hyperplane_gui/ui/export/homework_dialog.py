"""The Homework dialog: how many sheets, from which seed, and where they go."""

from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QSpinBox

from hyperplane_gui.model.exercises.sheets import FILES, LAST_SEED, MOST_SHEETS, Homework
from hyperplane_gui.model.exercises.trace import TIE_RULES
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.export.homework import write_homework
from hyperplane_gui.ui.widgets.basic import button, column, label, named, row

_ABOUT = (
    "Each student gets different numbers in six exercises: a distance, a foot, a perceptron trace, "
    "a widest margin, a lift and a multiclass update."
)
_SEED = "The same seed gives the same sheets and solutions to anyone, so keep yours to yourself."


class HomeworkDialog(QDialog):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context.window, modal=True)
        self.setWindowTitle("Homework")
        named(self, "homework_dialog", "Homework")
        self._context = context
        sheets = QSpinBox(minimum=1, maximum=MOST_SHEETS, value=Homework.sheets)
        self._sheets = named(sheets, "homework_sheets", "Number of sheets")
        self._seed = named(
            QSpinBox(maximum=LAST_SEED, value=Homework.seed), "homework_seed", "Seed"
        )
        self._ties = named(QComboBox(), "homework_ties", "Tie rule")
        for key, rule in TIE_RULES.items():
            self._ties.addItem(rule.capitalize(), key)
        self._paper = named(QComboBox(), "homework_paper", "Paper")
        self._paper.addItem("A4", "a4")
        self._paper.addItem("Letter", "letter")
        american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        self._paper.setCurrentIndex(int(american))
        self._lay_out()

    def _lay_out(self) -> None:
        gap = round(self._context.store.theme.sizes.gap)
        form = QFormLayout()
        form.setSpacing(gap)
        form.addRow("Sheets", self._sheets)
        form.addRow("Seed", self._seed)
        form.addRow("Tie rule", self._ties)
        form.addRow("Paper", self._paper)
        write = button("Write to a folder…", "homework_write", self._write)
        write.setDefault(True)
        foot = row(None, button("Cancel", "homework_cancel", self.reject), write, gap=gap)
        whole = column(
            label(_ABOUT, wrap=True), form, label(_SEED, "caption", True), foot, gap=2 * gap
        )
        whole.setContentsMargins(*[2 * gap] * 4)
        self.setLayout(whole)

    def _write(self) -> None:
        context, job = self._context, self._context.task("homework", "Writing homework")
        if job.busy:
            context.notify_error("The last homework is still being written. Wait, or cancel it.")
        elif folder := prompts.folder_to_write(context, "Homework", FILES):
            homework = Homework(
                self._sheets.value(),
                self._seed.value(),
                self._ties.currentData(),
                self._paper.currentData(),
            )
            job.start(partial(write_homework, homework, folder), context.notify)
            self.accept()
