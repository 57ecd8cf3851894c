"""Writes homework: the sheets, their solutions and the key. A worker may call it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PySide6.QtGui import QPainter

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.atomic import replacing_all
from hyperplane_gui.files.export.answer_key import answer_key
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.exercises.exercise import Diagram, Exercise
from hyperplane_gui.model.exercises.sheets import FILES, Homework
from hyperplane_gui.model.state import ThemeChoice
from hyperplane_gui.ui.core.theme import theme_for
from hyperplane_gui.ui.export.blocks import GREY, Block, Columns, Drawn, Space, Table, Text
from hyperplane_gui.ui.export.pages import A4, LETTER, Section, paged_pdf
from hyperplane_gui.ui.widgets.diagram import HEIGHT, WIDTH, DiagramPainter

_PAPERS = {"a4": A4, "letter": LETTER}
_CONVENTIONS = (
    "The score of x is s = w·x + b, and its sign is the predicted class. "
    "Give exact answers, and show your working."
)
_SHARES = (2.1, 1)
_ON_FIRST_PAGE = 3
_ROOM = 70
"""For working, under each exercise of the second page. A sheet fills two pages of either paper."""
_SPARE_ROWS = 1
"""So that the blank table does not tell how long the run is."""

_Sheet = Sequence[Exercise]


def write_homework(homework: Homework, folder: Path, progress: Progress) -> str:
    """No file is replaced until all are written. Returns a sentence that says what was written."""
    homework.check()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "a file has that name" if folder.exists() else str(error.strerror).lower()
        raise InputError(f"Cannot make the folder {folder}: {cause}.") from error
    sheets: list[_Sheet] = []

    def sections(make: Callable[[Homework, int, _Sheet], Section], done: int) -> Iterator[Section]:
        for index in range(homework.sheets):
            progress((done + index / homework.sheets) / 2)
            if index == len(sheets):
                sheets.append(homework.sheet(index + 1))
            yield make(homework, index + 1, sheets[index])

    page = _PAPERS[homework.paper]
    with replacing_all([folder / name for name in FILES]) as (questions, solutions, key):
        questions.write_bytes(paged_pdf(sections(_questions, 0), page, "Homework"))
        solutions.write_bytes(paged_pdf(sections(_solutions, 1), page, "Solutions"))
        key.write_bytes(answer_key(sheets).encode())
        progress(1.0)
    names = f"{', '.join(FILES[:-1])} and {FILES[-1]}"
    return f"Wrote {count(homework.sheets, 'sheet')} to {folder}: {names}."


def _questions(homework: Homework, number: int, sheet: _Sheet) -> Section:
    """It does not name the seed, from which a student could make the solutions."""
    title = Text(f"Linear classifiers: sheet {number}", size=18, bold=True)
    blocks: list[Block] = [
        Columns([[title], [Space(6), Text("Name: " + "_" * 42, colour=GREY)]], (1, 1)),
        Text(_CONVENTIONS, size=12, colour=GREY),
    ]
    for place, each in enumerate(sheet, 1):
        words = [*_statement(place, each), Space(4), Text(each.question)]
        words += [Text(each.rule, bold=True)] if each.rule else []
        words += [Space(6)]
        if each.table:
            blank = [[""] * len(each.table[0])] * (len(each.table) - 1 + _SPARE_ROWS)
            words += [Table([each.table[0], *blank], 18, 11)]
        figure: list[Block] = [_drawn(each.diagram), Space(_ROOM if place > _ON_FIRST_PAGE else 0)]
        blocks += [Space(8), Columns([words, figure], _SHARES)]
    return Section(blocks, f"Sheet {number}")


def _solutions(homework: Homework, number: int, sheet: _Sheet) -> Section:
    """They have no typeset formula, whose outlines would add 250 kB to each sheet."""
    blocks: list[Block] = [Text(f"Solutions to sheet {number}", size=18, bold=True)]
    for place, each in enumerate(sheet, 1):
        words = [*_statement(place, each), *([Text(each.rule, size=12)] if each.rule else [])]
        words += [Space(6)]
        words += [Table(each.table, 15, 11), Space(4)] if each.table else []
        words += [Text("\n".join(each.working), size=12), Text(each.stated, bold=True)]
        blocks += [Space(8), Columns([words, [_drawn(each.solved)]], _SHARES)]
    return Section(blocks, f"Solutions to sheet {number} · seed {homework.seed}")


def _statement(place: int, exercise: Exercise) -> list[Block]:
    half = (len(exercise.given) + 1) // 2
    halves = exercise.given[:half], exercise.given[half:]
    return [
        Text(f"{place}. {exercise.title}", size=14, bold=True),
        Columns([[Text("\n".join(lines))] for lines in halves], (1, 1), gap=8),
    ]


def _drawn(diagram: Diagram) -> Drawn:
    def paint(painter: QPainter) -> None:
        DiagramPainter(diagram, theme_for(ThemeChoice()).colours, painter).paint()

    return Drawn(WIDTH, HEIGHT, paint)
