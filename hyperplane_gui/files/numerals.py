"""Numbers as people and spreadsheets write them: 1.5, 1,5, −1 234,5, $1,200, 1/3."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal

from hyperplane_gui.maths.notation import parse_number

DecimalMark = Literal[".", ","]

_TYPOGRAPHY = str.maketrans("−–‐‑\u00a0\u202f\u2009’", "----   '", "$€£¥₹%")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~"))}
_DEBIT = re.compile(r"\((\d[^()]*)\)|(\d.*)-")
"""An accountant's (5) or 5-."""
_FRACTION = re.compile(r"[+-]?(?!0\d)[\d.,]+ ?/ ?-?(?!0\d)[\d.,]+")
"""A leading zero, as in 03/12, marks a date."""
_EXPONENT = r"(?:[eEdD][+-]?\d+)?"
_GROUPING: dict[DecimalMark, DecimalMark] = {".": ",", ",": "."}
_FORMS: dict[DecimalMark, re.Pattern[str]] = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[ '{group}]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        rf"(?<!,){_EXPONENT}"
    )
    for mark, group in _GROUPING.items()
}
_TO_PYTHON: dict[DecimalMark, dict[int, int | None]] = {
    ".": str.maketrans("dD", "ee", " ',"),
    ",": str.maketrans("dD,", "ee.", " '."),
}


@lru_cache(maxsize=2048)  # Finding a table's layout asks about each cell several times.
def parse_numeral(text: str) -> Mapping[DecimalMark, float]:
    """The value of `text` under each decimal mark that makes it a number."""
    text = text.translate(_FULL_WIDTH).translate(_TYPOGRAPHY).strip()
    if debit := _DEBIT.fullmatch(text):
        text = "-" + (debit[1] or debit[2])
    # Rows pasted from code keep their brackets.
    text = text.strip("[](); ")
    if _FRACTION.fullmatch(text) and (value := parse_number(text)) is not None:
        return dict.fromkeys(_FORMS, value)
    return {
        mark: float(text.translate(_TO_PYTHON[mark]))
        for mark, form in _FORMS.items()
        if form.fullmatch(text)
    }


def decimal_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The decimal mark that `cells` show: 1,5 shows a comma, whereas 1,234 fits either mark."""
    marks = {mark for found in map(parse_numeral, cells) if len(found) == 1 for mark in found}
    return marks.pop() if len(marks) == 1 else None


def shortest_text(value: float) -> str:
    """The shortest text for `value`, so that +1, 1 and 1.0 name one class."""
    return repr(float(value) + 0.0).removesuffix(".0")
