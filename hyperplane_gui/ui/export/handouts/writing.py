"""Writes a handout atomically. It uses no widget, so a worker may call it."""

from pathlib import Path

from hyperplane_gui.errors import Progress
from hyperplane_gui.files.atomic import replacing
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.document import Document
from hyperplane_gui.model.state import ThemeChoice
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.core.theme import theme_for
from hyperplane_gui.ui.export.handouts.contents import contents
from hyperplane_gui.ui.export.handouts.printed import printed
from hyperplane_gui.ui.export.handouts.web import web_page


def write_handout(
    document: Document, name: str, options: Options, path: Path, progress: Progress
) -> str:
    """`name` is its title, if the document has none. Returns a sentence on what was written."""
    title, each = document.title or name, contents(document, options, progress)
    with replacing(path) as temporary:
        if options.format == "pdf":
            temporary.write_bytes(printed(each, title))
        else:
            theme = theme_for(ThemeChoice(dark=options.background == "dark"))
            temporary.write_bytes(web_page(each, title, theme))
        progress(1.0)
    return f"Wrote {path.name}: {count(len(document.slides), 'slide')}."
