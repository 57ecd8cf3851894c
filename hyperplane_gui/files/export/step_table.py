"""A run as a table, one row an update or a visit: for the window, and as CSV, Markdown or LaTeX."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.files.atomic import replacing_text
from hyperplane_gui.files.literal_text import (
    byte_order_mark,
    for_spreadsheet,
    latex_names,
    one_line,
)
from hyperplane_gui.files.numerals import shortest_text
from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.written import fewest_digits
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.written import written
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.runs import alpha_of
from hyperplane_gui.maths.notation import ALL_DIGITS, latex_number, number, subscript, weight_name
from hyperplane_gui.maths.training.run import Run, Step

Format = Literal["csv", "markdown", "latex"]
FORMATS: dict[str, Format] = {".csv": "csv", ".md": "markdown", ".tex": "latex"}

COLUMNS = ("update", "pass", "sample", "score")
"""The columns before the weights. The score is the sample's before the update.
Where several classes train together, it is the lead of the sample's class over the best other.

A visit that made no update has no update number, and repeats the weights.
"""
SAMPLE_COLUMNS = tuple(map(COLUMNS.index, ("pass", "sample", "score")))
"""They say nothing of a learner that takes all the samples at once."""

_DIGITS = 6
_MOST_ALPHAS = 20
_MOST_CHECKED_VALUES = 2_000_000_000
"""Beyond this, scoring the samples for each row is too slow, and the rows keep every digit."""
_MOST_VISITS = 1_000_000
"""Writing out this many takes a minute or two."""
_ROWS_ON_A_PAGE = 40
_Writer = Callable[[float, int], str]
"""Writes a value to a number of significant digits."""


def step_header(features: int, kernel: bool = False) -> list[str]:
    """A kernel has each sample's α in place of w, or of many only that of the sample in the row."""
    if kernel:
        numbers = map(subscript, range(1, features + 1)) if features <= _MOST_ALPHAS else [""]
        return [*COLUMNS, *(f"α{index}" for index in numbers), "b"]
    return [*COLUMNS, *(weight_name(i, features) for i in range(features + 1))]


def of_each_class(header: Sequence[str], classes: Sequence[str]) -> list[str]:
    """`header` with its weights' columns once for each of these three or more `classes`."""
    weights = header[len(COLUMNS) :]
    return [*COLUMNS, *([f"{name} {one}" for name in classes for one in weights] or weights)]


def _classes(run: Run, escape: Callable[[str], str]) -> list[str]:
    names = run.samples.classes if isinstance(run.samples, ClassSamples) else ()
    return [escape(one_line(name)) for name in names]


def step_row(run: Run, k: int, every_visit: bool = False) -> list[str]:
    """The cells of update k, or of visit k, as the window shows them. Row 0 is the start."""
    if k == 0:
        return _start_cells(run, number, _DIGITS)
    return _step_cells(run, _visit_row(run, k) if every_visit else run.step(k), number, _DIGITS)


def short_table(run: Run, last: int, most_rows: int, most_columns: int) -> list[list[str]]:
    """A heading, and the rows up to update `last`. What there is no room for is marked with …"""
    header = ["#", *of_each_class(_header(run), _classes(run, str))[1:]]
    if last < most_rows:
        rows = [step_row(run, k) for k in range(last + 1)]
    else:
        latest = (step_row(run, k) for k in range(last - most_rows + 3, last + 1))
        rows = [step_row(run, 0), ["…"] * len(header), *latest]
    hidden = () if learner_of(run.settings).online else SAMPLE_COLUMNS
    kept = [index for index in range(len(header)) if index not in hidden]
    table = [[cells[index] for index in kept] for cells in (header, *rows)]
    if len(kept) <= most_columns:
        return table
    return [[*cells[: most_columns - 2], "…", cells[-1]] for cells in table]


def step_text(run: Run, format: Format, every_visit: bool = False) -> str:
    return "".join(_LINES[format](run, _steps(run, every_visit)))


def format_of(path: Path) -> Format:
    if (suffix := path.suffix.lower()) not in FORMATS:
        raise InputError(f"Cannot write {path}: a step table's name ends in .csv, .md or .tex.")
    return FORMATS[suffix]


def save_steps(
    path: Path, run: Run, progress: Progress = no_progress, every_visit: bool = False
) -> None:
    format = format_of(path)
    lines = _LINES[format](run, _steps(run, every_visit))
    rows = run.visits if every_visit else run.updates
    with replacing_text(path) as file:
        if format == "csv":
            file.write(byte_order_mark(_classes(run, str)))
        for done, line in enumerate(lines):
            if done % 100 == 0:
                progress(min(done / (rows + 1), 1.0))
            file.write(line)


class _Passed(NamedTuple):
    """A visit that made no update, with the fields of a `Step` that a row shows."""

    pass_number: int
    sample: int | None
    score: float | None
    after: Weights


_Row = Step | _Passed


def _visit_row(run: Run, v: int) -> _Row:
    visit = run.visit(v)
    if visit.updated:
        return run.step(visit.updates)
    return _Passed(visit.pass_number, visit.sample, visit.score, run.at(visit.updates))


def _steps(run: Run, every_visit: bool) -> Iterator[_Row]:
    if not every_visit:
        return run.steps()
    if run.visits > _MOST_VISITS:
        raise InputError(
            f"This run has {run.visits:,} visits, and a table can list {_MOST_VISITS:,}. "
            "List only the updates, or lower the pass limit."
        )
    return (_visit_row(run, v) for v in range(1, run.visits + 1))


def _csv_lines(run: Run, steps: Iterator[_Row]) -> Iterator[str]:
    names = [normalize("NFKC", one).replace("α", "alpha") for one in _header(run)]
    header = StringIO()
    csv.writer(header, lineterminator="\n").writerow(
        of_each_class(names, _classes(run, for_spreadsheet))
    )
    yield header.getvalue()
    yield ",".join(_start_cells(run, _exact, ALL_DIGITS)) + "\n"
    for step in steps:
        yield ",".join(_step_cells(run, step, _exact, ALL_DIGITS)) + "\n"


def _markdown_lines(run: Run, steps: Iterator[_Row]) -> Iterator[str]:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    header = of_each_class(_header(run), _classes(run, _for_markdown))
    yield line(header) + line(["---:"] * len(header))
    yield from map(line, _rows(run, steps, number))


def _for_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~]", r"\\\g<0>", text)


def _latex_lines(run: Run, steps: Iterator[_Row]) -> Iterator[str]:
    def line(cells: Sequence[str]) -> str:
        return " & ".join(cells) + " \\\\\n"

    names = (normalize("NFKC", name) for name in _header(run)[len(COLUMNS) :])
    symbols = (re.sub(r"\d+", r"_{\g<0>}", name).replace("α", r"\alpha") for name in names)
    classes, comments = latex_names(_classes(run, str), "class {}")
    header = of_each_class([*COLUMNS, *(f"${one}$" for one in symbols)], classes)
    rows = _rows(run, steps, lambda value, digits: f"${latex_number(value, digits)}$")
    first = list(islice(rows, _ROWS_ON_A_PAGE + 1))
    table, head = "tabular", f"\\hline\n{line(header)}\\hline\n"
    if len(first) > _ROWS_ON_A_PAGE:
        table, head = "longtable", head + "\\endhead\n"
        comments += "% Needs \\usepackage{longtable}\n"
    yield f"{comments}\\begin{{{table}}}{{{'r' * len(header)}}}\n{head}"
    yield from map(line, chain(first, rows))
    yield f"\\hline\n\\end{{{table}}}\n"


_LINES = {"csv": _csv_lines, "markdown": _markdown_lines, "latex": _latex_lines}


def _rows(run: Run, steps: Iterator[_Row], write: _Writer) -> Iterator[list[str]]:
    """Each row has the digits that its weights need to classify the samples as they did."""
    affordable = run.updates * run.samples.x.size <= _MOST_CHECKED_VALUES

    @lru_cache(maxsize=1)
    def digits(weights: Weights) -> int:
        if run.settings.kernel:
            return _DIGITS
        if not affordable:
            return ALL_DIGITS
        if isinstance(found := run.assess(weights), ClassAssessment):
            return fewest_digits(found, _DIGITS)
        return written(found, _DIGITS).digits

    yield _start_cells(run, write, digits(run.start))
    for step in steps:
        yield _step_cells(run, step, write, digits(step.after))


def _start_cells(run: Run, write: _Writer, digits: int) -> list[str]:
    return ["0", "", "", "", *_weight_cells(run, run.start, None, write, digits)]


def _step_cells(run: Run, step: _Row, write: _Writer, digits: int) -> list[str]:
    return [
        str(step.number) if isinstance(step, Step) else "",
        str(step.pass_number),
        "" if step.sample is None else str(step.sample + 1),
        "" if step.score is None else write(step.score, _DIGITS),
        *_weight_cells(run, step.after, step.sample, write, digits),
    ]


def _header(run: Run) -> list[str]:
    return step_header(run.samples.features, run.settings.kernel is not None)


def _weight_cells(
    run: Run, weights: Weights, sample: int | None, write: _Writer, digits: int
) -> list[str]:
    if run.settings.kernel is None:
        return [write(value, digits) for value in weights.values]
    alpha, b = alpha_of(weights, run.samples, run.settings), write(weights.b, digits)
    if len(alpha) <= _MOST_ALPHAS:
        return [*(write(value, digits) for value in alpha.tolist()), b]
    return ["" if sample is None else write(float(alpha[sample]), digits), b]


def _exact(value: float, digits: int) -> str:
    """A `_Writer` that keeps every digit, whatever it is asked for."""
    return shortest_text(value)
