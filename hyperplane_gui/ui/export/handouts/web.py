"""A handout as one web page, whose runs can be scrubbed."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer

from hyperplane_gui.errors import InputError
from hyperplane_gui.model.text.inline_maths import unbroken
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.model.view.fitting import shown_panes
from hyperplane_gui.ui.core.theme import Theme
from hyperplane_gui.ui.core.typesetting import MATHS_SCALE, svg_of, typeset_parts
from hyperplane_gui.ui.export.handouts.sheets import Sheet
from hyperplane_gui.ui.export.web.elements import data_url, escaped
from hyperplane_gui.ui.export.web.page import page
from hyperplane_gui.ui.export.web.panes import caption_html, panes_html, web_panes
from hyperplane_gui.ui.export.web.player import MOST_BYTES, pane_options, player

_TYPE = 16
_PANE, _SIGMOID = (430, 510), (430, 360)
"""With their text. They are laid out for a phone, and magnified where there is room."""
_MAGNIFIED = 1.2
_WIDEST = 1080


def web_page(sheets: Iterable[Sheet], title: str, theme: Theme) -> bytes:
    ink = theme.colours.ink.name()
    sections = "\n".join(_section(sheet, ink) for sheet in sheets)
    return page(title, f"<main><h1>{escaped(title)}</h1>\n{sections}</main>", theme)


def _section(sheet: Sheet, ink: str) -> str:
    slide, task = sheet.slide, sheet.task
    parts = [f"<h2>{_prose(sheet.heading, ink)}</h2>"]
    if slide.text:
        parts.append(f"<p>{_prose(slide.text, ink)}</p>")
    if slide.formula:
        parts.append(f"<p>{_prose(sheet.formula, ink)}</p>")
    if task:
        folded = "".join(
            f"<details><summary>{name}</summary>{_prose(text, ink)}</details>"
            for name, text in (("Hint", task.hint), ("What to notice", task.done))
            if text
        )
        parts.append(f"<aside><b>Task:</b> {_prose(task.ask, ink)}{folded}</aside>")
    parts += [_figures(sheet), *(f"<p>{_prose(line, ink)}</p>" for line in sheet.working)]
    return f'<section id="slide-{sheet.number}">{"".join(parts)}</section>'


def _figures(sheet: Sheet) -> str:
    state, options, progress = sheet.state, sheet.options, sheet.progress
    width = min(_PANE[0] * len(shown_panes(state.display)), _WIDEST)
    options = replace(options, size=(width, _PANE[1]), scale=_MAGNIFIED)
    html = ""
    if sheet.has_run:
        with suppress(InputError):  # A learner may refuse the samples, which can still be shown.
            html, _ = player(state, options, progress, opens_here=True, most_bytes=MOST_BYTES // 2)
    html = html or _still(sheet, options, caption_html(state, options.equation))
    if sheet.has_sigmoid:
        html += _still(sheet, replace(options, subject="sigmoid", size=_SIGMOID))
    return html


def _still(sheet: Sheet, options: Options, caption: str = "") -> str:
    panes = panes_html(web_panes(sheet.state, pane_options(options), sheet.progress))
    return f'<figure style="max-width:{options.pixels[0]}px">{panes}{caption}</figure>'


def _prose(text: str, ink: str) -> str:
    return "".join(
        _maths(part.text, ink) if part.is_maths else escaped(unbroken(part.text))
        for part in typeset_parts(text)
    )


def _maths(latex: str, ink: str) -> str:
    """It is sized by the type round it, and stands on the same baseline."""
    svg = svg_of(latex, MATHS_SCALE * _TYPE, ink)
    box = QSvgRenderer(QByteArray(svg)).viewBoxF()
    style = f"width:{box.width() / _TYPE:.3f}em;vertical-align:{-box.bottom() / _TYPE:.3f}em"
    return f'<img alt="{escaped(latex)}" style="{style}" src="{data_url("image/svg+xml", svg)}">'
