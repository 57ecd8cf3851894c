"""The Export dialog: choices on the left, and what they make on the right."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog

from hyperplane_gui.errors import InputError
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.export import actions
from hyperplane_gui.ui.export.choices import (
    ExportChoices,
    remember,
    remembered,
    resolved,
    with_offered_subject,
)
from hyperplane_gui.ui.export.form import ExportForm
from hyperplane_gui.ui.export.preview import Preview
from hyperplane_gui.ui.export.subjects import subject_titles
from hyperplane_gui.ui.widgets.basic import LiveLabel, button, column, named, row, with_role


class ExportDialog(QDialog):
    """It is kept when closed, since its preview may still be on a worker."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context.window, modal=True)
        self.setWindowTitle("Export")
        named(self, "export_dialog", "Export")
        self._context = context
        self._choices = remembered(context)
        self._form = ExportForm(self._choices, self._choose)
        self._preview = Preview(context)
        self._preview.described.connect(self._say)
        self._preview.job.failed.connect(self._refuse)
        self.finished.connect(self._preview.job.cancel)
        self._summary = named(
            LiveLabel("muted", shrink=True), "export_summary", "What will be written"
        )
        self._copy = button("Copy", "export_copy", self._copy_picture)
        self._save = button("Export…", "export_save", self._save_file)
        self._save.setDefault(True)
        self._lay_out()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._context.store.pause()
        self._choices = with_offered_subject(self._context, self._choices)
        self._present()

    @property
    def _options(self) -> Options:
        return resolved(self._context, self._choices)

    def _lay_out(self) -> None:
        gap = round(self._context.store.theme.sizes.gap)
        self._form.setSpacing(gap + gap // 2)
        cancel = button("Cancel", "export_cancel", self.reject)
        foot = row(self._summary, self._copy, cancel, self._save, gap=gap)
        foot.setStretchFactor(self._summary, 1)
        body = row(column(self._form, None), self._preview, gap=2 * gap)
        body.setStretchFactor(self._preview, 1)
        whole = column(body, foot, gap=2 * gap)
        whole.setContentsMargins(*[2 * gap] * 4)
        self.setLayout(whole)

    def _choose(self, choices: ExportChoices) -> None:
        self._choices = choices
        remember(self._context, choices)
        self._present()

    def _present(self) -> None:
        options = self._options
        self._form.present(self._choices, options.size, subject_titles(self._context.state))
        try:
            options.check()
        except InputError as error:
            self._refuse(str(error))
            return
        self._say("Drawing…")
        self._preview.present(options)

    def _say(self, text: str, refused: bool = False) -> None:
        with_role(self._summary, "bad" if refused else "muted").setText(text)
        self._save.setEnabled(not refused)
        self._copy.setEnabled(not (refused or self._options.animated))

    def _refuse(self, reason: str) -> None:
        self._preview.present(None)
        self._say(reason, refused=True)

    def _copy_picture(self) -> None:
        with self._context.reporting_errors():
            actions.copy_picture(self._context, self._choices)
        self.accept()

    def _save_file(self) -> None:
        try:
            if actions.save(self._context, self._options):
                self.accept()
        except InputError as error:
            with_role(self._summary, "bad").setText(str(error))
