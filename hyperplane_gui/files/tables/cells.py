"""A cell as one float: a number, NaN where it is missing, or a NaN that carries a word's code.

So a table is one float matrix, which `numpy.loadtxt` can fill at its own speed, and whatever is
not a number is NaN to the arithmetic.
"""

import math
import re
import unicodedata
from collections.abc import Mapping

import numpy as np

from hyperplane_gui.files.numerals import DecimalMark, parse_numeral, shortest_text
from hyperplane_gui.maths.arrays import Floats, Ints

Cell = str | float
"""Text, or a number that the file stores as a number, as spreadsheets and JSON do."""

MAX_WORDS = 1000
"""A column with more is free text, and its further words share one code."""

BOOLEANS = {"false", "true"}

_QUIET_NAN = 0x7FF8 << 48
_MAX_CACHED = 5000
_SPREADSHEET_ERROR = r"#(?:N/A|NV|[A-Z/0]+[!?])"
_MISSING = re.compile(
    rf"|na|n/a|n\.a\.|<na>|[+-]?nan|null|\\N|[?.—]|--+|{_SPREADSHEET_ERROR}", re.I
)
_INFINITE = re.compile(r"([+−-]?)(?:inf|infinity|∞)", re.I)
_INVISIBLE = re.compile(r"[\x00\u200b\u200e\u200f\ufeff]")
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+@-])")
_COMMENT = re.compile(rf"\s*(?!{_SPREADSHEET_ERROR})(?:#|%|//)")


def cell_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else shortest_text(cell)


def clean_text(text: str) -> str:
    """`text` without stray spaces, quotes, or the apostrophe that guards against a formula."""
    text = " ".join(_INVISIBLE.sub("", text).split())
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return text[1:-1].strip()
    return _FORMULA_GUARD.sub("", text)


def normalize_name(text: str) -> str:
    """A key for comparing names, which ignores case, spacing, subscripts and a final full stop."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")


def is_comment(text: str) -> bool:
    return bool(_COMMENT.match(text))


def is_number(text: str) -> bool:
    text = clean_text(text)
    return bool(parse_numeral(text)) or text.casefold() in BOOLEANS


def is_word(text: str) -> bool:
    text = clean_text(text)
    return not (is_number(text) or _MISSING.fullmatch(text) or _INFINITE.fullmatch(text))


def word_codes(cells: Floats) -> Ints:
    """Each cell's word, counted from 1, or 0 where it holds none."""
    return np.where(np.isnan(cells), cells.view(np.int64).astype(np.int32), 0)


def word_cells(codes: Ints) -> Floats:
    """The inverse of `word_codes`: for each code, a NaN that carries it."""
    return (codes | _QUIET_NAN).view(np.float64)


_WORD_CELLS: list[float] = word_cells(np.arange(MAX_WORDS + 2)).tolist()


class CellReader(dict[Cell, float]):
    """Converts the cells of one column to floats. As a dict, it answers repeats at C speed."""

    def __init__(self, mark: DecimalMark | None = ".", guess: DecimalMark | None = None) -> None:
        """`mark` is the decimal mark that the values show, and `guess` the format's usual one."""
        self.mark = mark
        self.guess = guess
        self.words: list[str] = []
        self.is_plain = True
        """Whether `float` has been enough for every text so far."""
        self.ambiguous: tuple[str, float] | None = None
        """The first text like 1,234, which the other mark would read differently, and its value."""
        self.fraction: tuple[str, float] | None = None
        """The first text like 1/2, which might also be a date or a code, and its value."""
        self._codes: dict[str, int] = {}
        self._expects_point = (mark or guess) == "."

    def __missing__(self, cell: Cell) -> float:
        value = self._read(cell) if isinstance(cell, str) else cell
        if len(self) < _MAX_CACHED:
            self[cell] = value
        return value

    def _read(self, text: str) -> float:
        # float() would read 1_2 as 12, and knows nothing of thousands.
        if "_" not in text and ("," not in text or self.mark == ","):
            try:
                value = float(text.replace(",", "."))
                if self._expects_point or "." not in text:
                    return value
            except ValueError:
                self.is_plain = False
        else:
            self.is_plain = False
        text = clean_text(text)
        if values := parse_numeral(text):
            return self._number(text, values)
        if infinite := _INFINITE.fullmatch(text):
            return math.inf if infinite[1] in "+" else -math.inf
        return math.nan if _MISSING.fullmatch(text) else self._word(text)

    def _number(self, text: str, values: Mapping[DecimalMark, float]) -> float:
        mark = self.mark or (self.guess if "," in text else None) or "."
        value = values.get(mark, next(iter(values.values())))
        if len(set(values.values())) > 1 and ("," in text or not self._expects_point):
            self.ambiguous = self.ambiguous or (text, value)
        if "/" in text:
            self.fraction = self.fraction or (text, value)
        return value

    def _word(self, text: str) -> float:
        if text not in self._codes and len(self.words) <= MAX_WORDS:
            self.words.append(text if len(self.words) < MAX_WORDS else "…")
            self._codes[text] = len(self.words)
        return _WORD_CELLS[self._codes.get(text, len(self.words))]
