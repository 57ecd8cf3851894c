"""Numbers as people and spreadsheets write them: 1.5, 1,5, −1 234,5, $1,200."""

import re
from collections.abc import Iterable
from typing import Literal

Mark = Literal[".", ","]
"""A decimal mark."""

_TYPOGRAPHY = str.maketrans("−–‐‑\u00a0\u202f\u2009’", "----   '", "$€£¥₹%")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~"))}
_DEBIT = re.compile(r"\((\d[^()]*)\)|(\d.*)-")
"""An accountant's (5) or 5-."""
_EXPONENT = r"(?:[eEdD][+-]?\d+)?"
_GROUPING: dict[Mark, Mark] = {".": ",", ",": "."}
_FORMS: dict[Mark, re.Pattern[str]] = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[ '{group}]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        rf"(?<!,){_EXPONENT}"
    )
    for mark, group in _GROUPING.items()
}
_TO_PYTHON: dict[Mark, dict[int, int | None]] = {
    ".": str.maketrans("dD", "ee", " ',"),
    ",": str.maketrans("dD,", "ee.", " '."),
}


def readings(text: str) -> dict[Mark, float]:
    """The value of `text` under each decimal mark that makes it a number."""
    text = text.translate(_FULL_WIDTH).translate(_TYPOGRAPHY).strip()
    if debit := _DEBIT.fullmatch(text):
        text = "-" + (debit[1] or debit[2])
    # Rows pasted from code keep their brackets.
    text = text.strip("[](); ")
    return {
        mark: float(text.translate(_TO_PYTHON[mark]))
        for mark, form in _FORMS.items()
        if form.fullmatch(text)
    }


def decimal_mark(cells: Iterable[str]) -> Mark | None:
    """The mark that `cells` prove: 1,5 proves the comma, and 1,234 nothing."""
    marks = {mark for found in map(readings, cells) if len(found) == 1 for mark in found}
    return marks.pop() if len(marks) == 1 else None


def spell(value: float) -> str:
    """The shortest text for `value`, so that +1, 1 and 1.0 name one class."""
    return repr(float(value) + 0.0).removesuffix(".0")
