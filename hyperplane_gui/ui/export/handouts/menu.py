"""The entries of the Export menu that write a handout."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from hyperplane_gui.errors import InputError
from hyperplane_gui.model.lessons.task import Task
from hyperplane_gui.model.view.export_options import PLAYER, Format
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.widgets.commands import Command, Menu


def handout_menu(context: AppContext) -> Menu:
    def command(kind: Format, text: str, tip: str) -> Command:
        return Command(f"handout_{kind}", text, partial(_save, context, kind), tip=tip)

    entries = [
        command("pdf", "PDF…", "Write the slides or the lesson, a page to each slide"),
        command("html", "Web page…", "Write the slides or the lesson, with runs to scrub"),
    ]
    return Menu("handout_menu", "Handout", entries)


def _save(context: AppContext, kind: Format) -> None:
    from hyperplane_gui.ui.export.handouts.writing import write_handout

    documents, task = context.documents, context.task("handout", "Writing the handout")
    if task.busy:
        raise InputError("The last handout is still being written. Wait for it, or cancel it.")
    document = documents.lesson.document if documents.lesson else documents.deck().document
    if not all(isinstance(slide.task, Task | None) for slide in document.slides):
        raise InputError("Practice has no handout. Homework sheets have the same exercises.")
    source, options = documents.to_save.work.path, replace(PLAYER, format=kind)
    suggestion = Path((source.stem if source else "handout") + options.suffix)
    if path := prompts.file_to_write(context, "Export a handout", suggestion, kind.upper()):
        task.start(partial(write_handout, document, path.stem, options, path), context.notify)
