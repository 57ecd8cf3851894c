"""A figure's panes as HTML. They are separate pictures, so on a phone one goes under the other."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from hyperplane_gui.errors import Progress
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.equations import all_terms
from hyperplane_gui.model.text.training_bar import caption_of, progress_of
from hyperplane_gui.model.view.export_options import Options, Size, Subject
from hyperplane_gui.ui.core.theme import FONT
from hyperplane_gui.ui.export.figure import target_for, theme_of
from hyperplane_gui.ui.export.subjects import subplots
from hyperplane_gui.ui.export.web.elements import data_url, element, escaped, id_of, place

_GAP = 8
_LEAST_WIDTH = 300
"""Of a pane on the page. Where there is less room, they take more rows."""


class Contents(NamedTuple):
    """What may change in a pane from frame to frame. Each is a list of elements."""

    title: list[str]
    clip: list[str]
    inside: list[str]
    above: list[str]


class WebPane(NamedTuple):
    name: str
    size: Size
    contents: Contents

    @property
    def elements(self) -> list[str]:
        return [part for slot in self.contents for part in slot]

    def svg(self, index: int = 0) -> str:
        _, clip, inside, above = map("".join, self.contents)
        width, height = self.size
        name = id_of(f"{index} {clip}")
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
            f'aria-label="{escaped(self.name)}" xml:space="preserve" '
            f'font-family="{FONT},Helvetica,Arial,sans-serif">'
            f'<clipPath id="{name}" class="slot">{clip}</clipPath>'
            f'<g clip-path="url(#{name})" class="slot">{inside}</g>'
            f'<g class="slot">{above}</g></svg>'
        )

    def image(self) -> str:
        """For a page on which scripts and inline SVG are not allowed."""
        url = data_url("image/svg+xml", self.svg().encode())
        return f'<img alt="{escaped(self.name)}" width="{self.size[0]}" src="{url}">'


def web_panes(
    state: State, options: Options, progress: Progress, also: Sequence[Subject] = ()
) -> list[WebPane]:
    """The panes share the width of `options.size`, and each has its height."""
    target = target_for(theme_of(state, options), options)
    parts = [part for subject in (options.subject, *also) for part in subplots(subject, state)]
    panes = []
    size = (options.size[0] // len(parts), options.size[1])
    for subplot in parts:
        viewport, drawings = subplot.view(state).drawings(state, size, target, progress)
        title = [f"<b>{escaped(subplot.title)}</b>", f"<i>{escaped(subplot.caption(state))}</i>"]
        contents = Contents(
            title if options.titles else [],
            [f"<rect {place(QRectF(viewport.rect.toRect()))}/>"],
            [element(mark) for drawing in drawings for mark in drawing.inside],
            [element(mark) for drawing in drawings for mark in drawing.above],
        )
        panes.append(WebPane(subplot.title, size, contents))
    return panes


def panes_html(panes: list[WebPane]) -> str:
    """Its elements of the class "slot" hold the panes' `Contents`, in order."""
    cells = "".join(
        f'<div><div class="title slot">{"".join(pane.contents.title)}</div>{pane.svg(index)}</div>'
        for index, pane in enumerate(panes)
    )
    least = min(_LEAST_WIDTH, panes[0].size[0] - _GAP)
    return f'<div class="panes" style="--least:{least}px">{cells}</div>'


def caption_html(state: State, equation: bool) -> str:
    """The training bar's text, if there is a run, and the boundary's equation, if it is wanted."""
    rows = []
    if state.playhead:
        caption = caption_of(state)
        rows.append(
            f"<p><b>{escaped(caption.headline)}</b> <i>{escaped(progress_of(state))}</i></p>"
        )
        rows += [f"<p>{escaped(line)}</p>" for line in (*caption.lines, caption.aside) if line]
    if equation:
        rows.append(f'<p class="equation">{escaped(" ".join(all_terms(state)))}</p>')
    return f'<div class="caption">{"".join(rows)}</div>'
