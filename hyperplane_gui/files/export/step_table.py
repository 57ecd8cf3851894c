"""A run as a table, one row an update: for the window, and as CSV, Markdown or LaTeX."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.files.atomic import replacing_text
from hyperplane_gui.files.numerals import shortest_text
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.written import written
from hyperplane_gui.maths.notation import ALL_DIGITS, latex_number, number, weight_name
from hyperplane_gui.maths.training.run import Run, Step

Format = Literal["csv", "markdown", "latex"]
FORMATS: dict[str, Format] = {".csv": "csv", ".md": "markdown", ".tex": "latex"}

COLUMNS = ("update", "pass", "sample", "score")
"""The columns before the weights. The score is the sample's before the update."""

_DIGITS = 6
_MOST_CHECKED_VALUES = 2_000_000_000
"""Beyond this, scoring the samples for each row is too slow, and the rows keep every digit."""
_Writer = Callable[[float, int], str]
"""Writes a value to a number of significant digits."""


def step_header(features: int) -> list[str]:
    return [*COLUMNS, *(weight_name(i, features) for i in range(features + 1))]


def step_row(run: Run, k: int) -> list[str]:
    """The cells of update k, as the window shows them. Row 0 is the start."""
    return _step_cells(run.step(k), number, _DIGITS) if k else _start_cells(run, number, _DIGITS)


def step_text(run: Run, format: Format) -> str:
    return "".join(_LINES[format](run))


def format_of(path: Path) -> Format:
    if (suffix := path.suffix.lower()) not in FORMATS:
        raise InputError(f"Cannot write {path}: a step table's name ends in .csv, .md or .tex.")
    return FORMATS[suffix]


def save_steps(path: Path, run: Run, progress: Progress = no_progress) -> None:
    lines = _LINES[format_of(path)](run)
    with replacing_text(path) as file:
        for done, line in enumerate(lines):
            if done % 100 == 0:
                progress(min(done / (run.updates + 1), 1.0))
            file.write(line)


def _csv_lines(run: Run) -> Iterator[str]:
    weights = [f"w{i + 1}" for i in range(run.samples.features)]
    yield ",".join([*COLUMNS, *weights, "b"]) + "\n"
    yield ",".join(_start_cells(run, _exact, ALL_DIGITS)) + "\n"
    for step in run.steps():
        yield ",".join(_step_cells(step, _exact, ALL_DIGITS)) + "\n"


def _markdown_lines(run: Run) -> Iterator[str]:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    header = step_header(run.samples.features)
    yield line(header) + line(["---:"] * len(header))
    yield from map(line, _rows(run, number))


def _latex_lines(run: Run) -> Iterator[str]:
    def line(cells: Sequence[str]) -> str:
        return " & ".join(cells) + " \\\\\n"

    header = [*COLUMNS, *(f"$w_{{{i + 1}}}$" for i in range(run.samples.features)), "$b$"]
    yield f"\\begin{{tabular}}{{{'r' * len(header)}}}\n\\hline\n{line(header)}\\hline\n"
    yield from map(line, _rows(run, lambda value, digits: f"${latex_number(value, digits)}$"))
    yield "\\hline\n\\end{tabular}\n"


_LINES = {"csv": _csv_lines, "markdown": _markdown_lines, "latex": _latex_lines}


def _rows(run: Run, write: _Writer) -> Iterator[list[str]]:
    """Each row has the digits that its weights need to classify the samples as they did."""
    affordable = run.updates * run.samples.x.size <= _MOST_CHECKED_VALUES

    def digits(weights: Weights) -> int:
        return written(run.assess(weights), _DIGITS).digits if affordable else ALL_DIGITS

    yield _start_cells(run, write, digits(run.start))
    for step in run.steps():
        yield _step_cells(step, write, digits(step.after))


def _start_cells(run: Run, write: _Writer, digits: int) -> list[str]:
    return ["0", "", "", "", *(write(value, digits) for value in run.start.values)]


def _step_cells(step: Step, write: _Writer, digits: int) -> list[str]:
    return [
        str(step.number),
        str(step.pass_number),
        "" if step.sample is None else str(step.sample + 1),
        "" if step.score is None else write(step.score, _DIGITS),
        *(write(value, digits) for value in step.after.values),
    ]


def _exact(value: float, digits: int) -> str:
    return shortest_text(value)
