"""A handout as a vector PDF, with a page to each slide."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from hyperplane_gui.model.text.equations import all_terms
from hyperplane_gui.model.text.training_bar import caption_of
from hyperplane_gui.model.view.export_options import Size, Subject
from hyperplane_gui.ui.export.blocks import (
    GREY,
    Block,
    Columns,
    Drawn,
    Space,
    Table,
    Text,
    prose,
)
from hyperplane_gui.ui.export.figure import figure
from hyperplane_gui.ui.export.handouts.contents import SlideContent
from hyperplane_gui.ui.export.handouts.room import with_annotations_in_view
from hyperplane_gui.ui.export.pages import A4, MARGIN, Section, paged_pdf
from hyperplane_gui.ui.export.subjects import subplots

_PAGE = A4[1], A4[0]
_WIDTH, _HEIGHT = (side - 2 * MARGIN for side in _PAGE)
_LOWEST_FIGURE, _TALLEST_FIGURE = 280, 540
_SIGMOID_WIDTH = 340
_CHARACTER = 7
"""The width of a digit in a table."""
_GAP = Space(8)


def printed(contents: Iterable[SlideContent], title: str) -> bytes:
    return paged_pdf((_section(content, title) for content in contents), _PAGE, title)


def _section(content: SlideContent, title: str) -> Section:
    """The figure takes the room that the words leave, or else goes on a page of its own."""
    above, below = _words(content), _caption(content)
    used = sum(strip.height for block in (*above, *below) for strip in block.strips(_WIDTH))
    room = int(_HEIGHT - used) - 1
    height = min(room, _TALLEST_FIGURE) if room >= _LOWEST_FIGURE else _TALLEST_FIGURE
    beside, width = _beside_the_panes(content, height)
    panes = _drawn(content, "panes", (_WIDTH - width, height))
    row = Columns([[panes], beside], [panes.width, width], gap=0) if beside else panes
    return Section([*above, row, *below], f"{title} · slide {content.number}")


def _beside_the_panes(content: SlideContent, height: int) -> tuple[list[Block], int]:
    """The sigmoid and the tables, if the slide has them, and the width that they take."""
    blocks: list[Block] = []
    tables, width = content.tables, 0
    if content.has_sigmoid:
        width = _SIGMOID_WIDTH
        blocks.append(_drawn(content, "sigmoid", (width, height // 2 if tables else height)))
    for title, rows in tables.items():
        columns = [(max(map(len, cells)) + 2) * _CHARACTER for cells in zip(*rows, strict=True)]
        width = max(width, min(sum(columns), _WIDTH // 2))
        blocks += [
            _GAP,
            Text(title, size=15, bold=True),
            _GAP,
            Table(rows, size=11, shares=columns),
        ]
    return blocks, width


def _drawn(content: SlideContent, subject: Subject, size: Size) -> Drawn:
    options = replace(content.options, subject=subject, size=size, equation=False)
    pane = (size[0] // len(subplots(subject, content.state)), size[1])
    state = with_annotations_in_view(content.state, pane)
    return Drawn(*size, partial(figure(state, options, content.progress).paint, pixels=size))


def _words(content: SlideContent) -> list[Block]:
    slide, task = content.slide, content.task
    blocks: list[Block] = [Text(*prose(content.heading), size=24, bold=True), _GAP]
    if slide.text:
        blocks += [Text(*prose(slide.text), size=16), _GAP]
    if slide.formula:
        blocks += [Text(*prose(content.formula), size=16), _GAP]
    if task:
        blocks += [Text("Task: ", *prose(task.ask), size=16, bold=True)]
        blocks += [Text("Hint: ", *prose(task.hint), colour=GREY)] if task.hint else []
    return [*blocks, _GAP]


def _caption(content: SlideContent) -> list[Block]:
    blocks: list[Block] = []
    if content.state.playhead:
        caption = caption_of(content.state)
        blocks += [Text(caption.headline, size=15, bold=True)]
        blocks += [Text(line, size=15) for line in (*caption.lines, caption.aside) if line]
    if content.options.equation:
        blocks += [Text(" ".join(all_terms(content.state)), size=15)]
    return blocks + [Text(*prose(line)) for line in content.working]
