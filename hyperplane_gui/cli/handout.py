"""`hyperplane render --slides`: all the slides of a file or a lesson, as a handout."""

from argparse import Namespace

from hyperplane_gui.cli.arguments import parse
from hyperplane_gui.errors import InputError, no_progress
from hyperplane_gui.files.documents import is_document, load_document
from hyperplane_gui.model.view.export_options import Options

_APPLY = {"file", "output", "slides", "background", "titles", "legend", "equation", "frames"}


def render_handout(arguments: Namespace, options: Options) -> None:
    _check(arguments, options)
    document = load_document(arguments.file)

    from hyperplane_gui.ui.core.application import application
    from hyperplane_gui.ui.export.handouts.writing import write_handout

    application(headless=True)
    print(write_handout(document, arguments.file.stem, options, arguments.output, no_progress))


def _check(arguments: Namespace, options: Options) -> None:
    if options.format not in ("pdf", "html"):
        raise InputError("--slides writes a .pdf or an .html file.")
    if not is_document(arguments.file):
        raise InputError("--slides needs slides (.hyperplane) or a lesson (.toml), not a table.")
    if options.format == "pdf" and options.background != "light":
        raise InputError("A PDF of slides is for paper, so its background is light.")
    defaults = vars(parse(["render", "FILE", "-o", "OUT"])[1])
    if any(getattr(arguments, name) != defaults[name] for name in defaults.keys() - _APPLY):
        raise InputError(
            "--slides draws each slide as it was saved. The only flags that go with it are "
            "--background, --no-titles, --no-legend, --equation and --frames."
        )
