"""Numbers, vectors and equations as a textbook prints them."""

import math
import re
from collections.abc import Iterable

from hyperplane_gui.maths.classifier.hyperplane import Weights

UNDEFINED = "undefined"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def number(value: float | None, digits: int = 4) -> str:
    """`value` to `digits` significant digits, but with all of a moderate whole part."""
    if value is None:
        return UNDEFINED
    if 1 <= abs(value) < 1e7:
        digits = max(digits, len(str(round(abs(value)))))
    text = f"{value + 0.0:.{digits}g}"
    mantissa, _, exponent = text.partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else text).replace("-", "−")


def vector(values: Iterable[float], digits: int = 4, most: int = 4) -> str:
    """(1, −2.5), cut short after `most` values."""
    values = list(values)
    parts = [number(value, digits) for value in values[:most]]
    return f"({', '.join(parts + ['…'] * (len(values) > most))})"


def count(amount: int, noun: str) -> str:
    """1 update, 1,200 updates, 2 passes."""
    plural = "es" if noun.endswith("s") else "s"
    return f"{amount:,} {noun}{plural * (amount != 1)}"


def label(y: int) -> str:
    return "+1" if y > 0 else "−1"


def weight_name(index: int, features: int) -> str:
    """w₁ … wₙ, then b."""
    return "b" if index == features else f"w{subscript(index + 1)}"


def equation(weights: Weights, symbol: str = "x", digits: int = 4, most: int = 4) -> str:
    """1.4 x₁ + 0.5 x₂ − 1 = 0, cut short after `most` features."""
    w = weights.values[:-1]
    terms = [f"{number(v, digits)} {symbol}{subscript(i + 1)}" for i, v in enumerate(w[:most])]
    terms += ["…"] * (len(w) > most) + [number(weights.b, digits)]
    return " + ".join(terms).replace("+ −", "− ") + " = 0"


def rounded(value: float, resolution: float) -> float:
    """`value` with no more decimals than `resolution` needs, so that a drag gives short numbers."""
    if not 0 < resolution < math.inf:
        return value
    return round(float(value), -math.floor(math.log10(resolution))) + 0.0


def not_a_number(text: str) -> str:
    return f"“{text}” is not a number. Type one such as 0.5, −2, 1/3 or 1e-9."


def parse_number(text: str) -> float | None:
    """A number as a person types it: 0.5, 0,5, −2, 1/3 or 1e-9. None for anything else."""
    if re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", text):
        return None  # 1,000 could be one or a thousand
    top, slash, bottom = text.replace("−", "-").replace(",", ".").partition("/")
    try:
        value = float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        return None
    return value if math.isfinite(value) else None
