"""A handout as one web page, whose runs can be scrubbed."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import starmap

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer

from hyperplane_gui.errors import InputError
from hyperplane_gui.model.text.inline_maths import unbroken
from hyperplane_gui.model.view.export_options import Subject
from hyperplane_gui.model.view.fitting import shown_panes
from hyperplane_gui.ui.core.theme import Theme
from hyperplane_gui.ui.core.typesetting import MATHS_SCALE, svg_of, typeset_parts
from hyperplane_gui.ui.export.handouts.contents import SlideContent
from hyperplane_gui.ui.export.handouts.room import with_annotations_in_view
from hyperplane_gui.ui.export.web.elements import data_url, escaped
from hyperplane_gui.ui.export.web.page import page
from hyperplane_gui.ui.export.web.panes import caption_html, panes_html, web_panes
from hyperplane_gui.ui.export.web.player import MOST_BYTES, pane_options, player

_TYPE = 16
_PANE = (430, 510)
"""With its text. It is laid out for a phone, and magnified where there is room."""
_MAGNIFIED = 1.2
_WIDEST = 1080
_MOST_BYTES = MOST_BYTES // 2


def web_page(contents: Iterable[SlideContent], title: str, theme: Theme) -> bytes:
    ink = theme.colours.ink.name()
    sections = "\n".join(_section(content, ink) for content in contents)
    return page(title, f"<main><h1>{escaped(title)}</h1>\n{sections}</main>", theme)


def _section(content: SlideContent, ink: str) -> str:
    slide, task = content.slide, content.task
    parts = [f"<h2>{_prose(content.heading, ink)}</h2>"]
    if slide.text:
        parts.append(f"<p>{_prose(slide.text, ink)}</p>")
    if slide.formula:
        parts.append(f"<p>{_prose(content.formula, ink)}</p>")
    if task:
        folded = "".join(
            f"<details><summary>{name}</summary>{_prose(text, ink)}</details>"
            for name, text in (("Hint", task.hint), ("What to notice", task.done))
            if text
        )
        parts.append(f"<aside><b>Task:</b> {_prose(task.ask, ink)}{folded}</aside>")
    parts += [_figure(content), *starmap(_table, content.tables.items())]
    parts += [f"<p>{_prose(line, ink)}</p>" for line in content.working]
    return f'<section id="slide-{content.number}">{"".join(parts)}</section>'


def _figure(content: SlideContent) -> str:
    also: list[Subject] = ["sigmoid"] if content.has_sigmoid else []
    count = len(shown_panes(content.state.display)) + len(also)
    width = min(_PANE[0] * count, _WIDEST)
    options = replace(content.options, size=(width, _PANE[1]), scale=_MAGNIFIED)
    inner = pane_options(options)
    state = with_annotations_in_view(content.state, (width // count, inner.size[1]))
    if content.has_run:
        with suppress(InputError):  # A learner may refuse the samples, which can still be shown.
            return player(
                state, options, content.progress, opens_here=True, most_bytes=_MOST_BYTES, also=also
            ).html
    panes = panes_html(web_panes(state, inner, content.progress, also))
    caption = caption_html(state, options.equation)
    return f'<figure style="max-width:{options.pixels[0]}px">{panes}{caption}</figure>'


def _table(title: str, rows: list[list[str]]) -> str:
    def line(cells: list[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escaped(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "".join(line(cells, "td" if index else "th") for index, cells in enumerate(rows))
    return f'<div class="steps"><b>{escaped(title)}</b><table>{body}</table></div>'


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
