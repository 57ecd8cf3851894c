"""Which class is +1."""

import math
import re
from collections.abc import Sequence

_YES = re.compile(
    r"\b(yes|y|true|t|positive|pos|pass|passed|success|ja|oui|sí|si|wahr|vrai)\b|^\+$"
)
_NO = re.compile(
    r"\b(no|n|not|non|none|false|f|negative|neg|fail|failed|failure|nein|falsch|faux)\b|^[-−]$"
)
_NEGATIONS = ("not", "non", "no", "un", "in", "ab", "dis")


def positive_class(values: Sequence[str]) -> str:
    """The greatest number; of words the one that means yes, else the last in sort order."""
    numbers = {value: number for value in values if (number := _number(value)) is not None}
    if len(numbers) == len(set(values)):
        return max(numbers, key=numbers.__getitem__)
    negated = {prefix + _letters(value) for value in values for prefix in _NEGATIONS}

    def rank(value: str) -> tuple[bool, int, str, str]:
        # The last item orders A and a, so that the order of the rows does not decide.
        return _letters(value) not in negated, _yes_or_no(value), value.casefold(), value

    return max(values, key=rank)


def class_sign(value: str) -> int:
    """The label of a class that stands alone: −1 for 0, a negative number or a no, else +1."""
    number = _number(value)
    is_negative = _yes_or_no(value) < 0 if number is None else number <= 0
    return -1 if is_negative else 1


def _number(value: str) -> float | None:
    try:
        number = float(value.replace("−", "-"))
    except ValueError:
        return None
    return None if math.isnan(number) else number


def _letters(value: str) -> str:
    return "".join(filter(str.isalnum, value.casefold()))


def _yes_or_no(value: str) -> int:
    """+1 for words that mean yes, −1 for words that mean no, 0 for others."""
    words = value.strip().casefold().replace("_", " ")
    if _NO.search(words):
        return -1
    return 1 if _YES.search(words) else 0
