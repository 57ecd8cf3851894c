"""A cell as one float: a number, NaN where it is missing, or a NaN that carries a word's code.

So a table is one float matrix, which `numpy.loadtxt` can fill at its own speed, and whatever is
not a number is NaN to the arithmetic.
"""

import math
import re
import struct
import unicodedata

import numpy as np

from hyperplane_gui.files.numerals import Mark, readings
from hyperplane_gui.maths.arrays import Floats, Ints

MOST_WORDS = 1000
"""A column with more is free text, and its further words share one code."""

TRUTHS = {"false": 0.0, "true": 1.0}
"""What a column of these words alone is worth as a feature."""

_QUIET_NAN = 0x7FF8 << 48
_MOST_REMEMBERED = 5000
_SPREADSHEET_ERROR = r"#(?:N/A|NV|[A-Z/0]+[!?])"
_MISSING = re.compile(
    rf"|na|n/a|n\.a\.|<na>|[+-]?nan|null|\\N|[?.—]|--+|{_SPREADSHEET_ERROR}", re.I
)
_INFINITE = re.compile(r"([+−-]?)(?:inf|infinity|∞)", re.I)
_INVISIBLE = re.compile(r"[\x00\u200b\u200e\u200f\ufeff]")
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+@-])")
_COMMENT = re.compile(rf"\s*(?!{_SPREADSHEET_ERROR})(?:#|%|//)")


def tidy(text: str) -> str:
    """`text` without stray spaces, quotes, or the apostrophe that guards against a formula."""
    text = " ".join(_INVISIBLE.sub("", text).split())
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return text[1:-1].strip()
    return _FORMULA_GUARD.sub("", text)


def folded(text: str) -> str:
    """What is left of a name when case, spacing, subscripts and a full stop do not count."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")


def is_comment(text: str) -> bool:
    return bool(_COMMENT.match(text))


def is_number(text: str) -> bool:
    text = tidy(text)
    return bool(readings(text)) or text.casefold() in TRUTHS


def is_word(text: str) -> bool:
    text = tidy(text)
    return not (is_number(text) or _MISSING.fullmatch(text) or _INFINITE.fullmatch(text))


def word_codes(cells: Floats) -> Ints:
    """Each cell's word, counted from 1, or 0 where it holds none."""
    return np.where(np.isnan(cells), cells.view(np.int64).astype(np.int32), 0)


class CellReader(dict[str, float]):
    """Looks up the cell for a text of one column. As a dict, it answers repeats at C speed."""

    def __init__(self, mark: Mark | None = ".", guess: Mark | None = None) -> None:
        """`mark` is the decimal mark that the file proves, and `guess` the one it hints at."""
        self.mark = mark
        self.guess = guess
        self.words: list[str] = []
        self.is_plain = True
        """Whether `float` has been enough for every text so far."""
        self.two_way: tuple[str, float] | None = None
        """The first text like 1,234, which the other decimal mark would read differently."""
        self._codes: dict[str, int] = {}
        self._expects_comma = (mark or guess) == ","
        # float() would read 1_2 as 12, and knows nothing of thousands.
        self._beyond_float = set("_" + "," * (mark != ",") + "." * self._expects_comma)

    def __missing__(self, text: str) -> float:
        cell = self._read(text)
        if len(self) < _MOST_REMEMBERED:
            self[text] = cell
        return cell

    def _read(self, text: str) -> float:
        if self._beyond_float.isdisjoint(text):
            try:
                return float(text.replace(",", "."))
            except ValueError:
                pass
        self.is_plain = False
        text = tidy(text)
        if found := readings(text):
            return self._number(text, found)
        if infinite := _INFINITE.fullmatch(text):
            return math.inf if infinite[1] in "+" else -math.inf
        return math.nan if _MISSING.fullmatch(text) else self._word(text)

    def _number(self, text: str, found: dict[Mark, float]) -> float:
        mark = self.mark or (self.guess if "," in text else None) or "."
        value = found.get(mark, next(iter(found.values())))
        if len(set(found.values())) > 1 and ("," in text or self._expects_comma):
            self.two_way = self.two_way or (text, value)
        return value

    def _word(self, text: str) -> float:
        key = folded(text)
        if key not in self._codes and len(self.words) <= MOST_WORDS:
            self.words.append(text if len(self.words) < MOST_WORDS else "…")
            self._codes[key] = len(self.words)
        code = self._codes.get(key, len(self.words))
        return float(struct.unpack("d", struct.pack("Q", _QUIET_NAN | code))[0])
