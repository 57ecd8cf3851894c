"""Splitting lines into cells, and finding the separator to do it with."""

import csv
import re
from collections.abc import Iterator, Sequence

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables.blocks import TextBlock
from hyperplane_gui.files.tables.cells import is_comment, is_number
from hyperplane_gui.files.tables.grid import Row

SPACES = " "
"""The separator that stands for any run of spaces and tabs."""

_SEPARATORS = ("\t", ";", "|", ",", SPACES)
"""The later ones also occur within cells, so an earlier one that fits is the likelier."""
_ANY_SEPARATOR = re.compile(r"[\s;|,]+")
_BLANK_OR_RULE = re.compile(r'[\s,;|"]*|[\s|+:]*[-=_]{3}[-=_\s|+:]*|\s*```\w*')


def has_cells(line: str) -> bool:
    return not (is_comment(line) or _BLANK_OR_RULE.fullmatch(line))


def split_line(line: str, separator: str) -> list[str]:
    return next(csv.reader([_spaced(line, separator)], delimiter=separator, skipinitialspace=True))


def split_block(block: TextBlock, separator: str) -> Iterator[Row]:
    """The rows of `block`, without comments and blank lines."""
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        for number, line in block.numbered():
            if taken or has_cells(line):
                taken.append((number, line))
                yield _spaced(line, separator) + "\n"
        if taken:
            raise InputError(f"The quotation mark on line {taken[0][0]:,} is never closed.")

    for texts in csv.reader(feed(), delimiter=separator, skipinitialspace=True):
        yield Row(taken[0][0], texts)
        taken.clear()


def find_separator(lines: Sequence[str]) -> str:
    """The separator that leaves the most lines with cells that are numbers.

    csv.Sniffer goes by regular shape alone, which decimal commas have too.
    """
    fits = {
        separator: sum(_fit(split_line(line, separator)) for line in lines)
        for separator in _SEPARATORS
    }
    if len(lines) > 1 and not any(is_number(word) for line in lines for word in line.split()):
        # These spaces are within cells, as in a file of labels such as "not spam".
        fits[SPACES] = 0
    return next(separator for separator, fit in fits.items() if fit >= 0.7 * max(fits.values()))


def _spaced(line: str, separator: str) -> str:
    return " ".join(line.split()) if separator == SPACES else line


def _fit(texts: Sequence[str]) -> float:
    """From 0 to 1, how much these look like the cells of a row of data."""
    others = [text for text in texts if not is_number(text)]
    if len(texts) < 2:
        return 0
    if len(others) == len(texts):
        return 0.1
    return 0.5 if any(map(_is_run_of_numbers, others)) else 1


def _is_run_of_numbers(text: str) -> bool:
    parts = [part for part in _ANY_SEPARATOR.split(text) if part]
    return bool(parts) and all(map(is_number, parts))
