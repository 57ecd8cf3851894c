"""Read what a student types, and mark it."""

import re
from collections.abc import Sequence
from fractions import Fraction

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.notation import parse_number

_TWO_PLACES = 0.005
_ROUNDING = 1e-9
_SEPARATORS = (r"\s*;\s*|,?\s+", r"[;,\s]+")
"""The first leaves a decimal comma alone. The second reads 1,2 as a pair."""
_WANTED = {
    1: "one number, such as −3, 7/5 or 1.4",
    2: "two numbers, such as (1/2, −3)",
    3: "three numbers, such as 2, −1, 1/2",
}


def is_right(text: str, answer: Sequence[Fraction]) -> bool:
    """A whole number or a fraction must be exact. A decimal may be rounded to two places."""
    return all(
        abs(value - exact) <= _ROUNDING + _TWO_PLACES * bool(re.search("[.,]", part))
        for (part, value), exact in zip(_numbers(text, len(answer)), answer, strict=True)
    )


def _numbers(text: str, count: int) -> list[tuple[str, float]]:
    bare = re.sub(r"\s*/\s*", "/", re.sub(r"[()\[\]]", "", text)).strip()
    for separator in _SEPARATORS:
        parts = re.split(separator, bare)
        found = [(part, value) for part in parts if (value := parse_number(part)) is not None]
        if len(found) == len(parts) == count:
            return found
    raise InputError(f"Type {_WANTED[count]}.")
