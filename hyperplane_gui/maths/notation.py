"""Numbers, vectors and equations as a textbook prints them."""

import math
import re
from collections.abc import Iterable, Sequence

from hyperplane_gui.maths.classifier.hyperplane import Weights

UNDEFINED = "undefined"
DIGITS = 4
"""The significant digits of a number on screen."""
ALL_DIGITS = 17
"""With this many, every float reads back as itself."""
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def number(value: float | None, digits: int = DIGITS) -> str:
    """`value` to `digits` significant digits, but with all of a moderate whole part."""
    if value is None:
        return UNDEFINED
    mantissa, _, exponent = _python_text(value, digits).partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")


def latex_number(value: float, digits: int) -> str:
    return re.sub(r"e(.+)", r" \\times 10^{\1}", number(value, digits).replace("−", "-"))


def read_back(value: float, digits: int) -> float:
    """What a reader of `number(value, digits)` takes the value to be."""
    return float(_python_text(value, digits))


def _python_text(value: float, digits: int) -> str:
    if 1 <= abs(value) < 1e7:
        digits = max(digits, len(str(round(abs(value)))))
    # Beyond 15 digits, 9.3 would be written as 9.300000000000001.
    while digits > 15 and float(f"{value:.{digits - 1}g}") == value:
        digits -= 1
    return f"{value + 0.0:.{digits}g}"


def vector(values: Iterable[float], digits: int = DIGITS, most: int = 4) -> str:
    """(1, −2.5), cut short after `most` values."""
    values = list(values)
    parts = [number(value, digits) for value in values[:most]]
    if len(values) > most:
        parts.append("…")
    return f"({', '.join(parts)})"


def count(amount: int, noun: str) -> str:
    """1 update, 1,200 updates, 2 passes."""
    plural = "es" if noun.endswith("s") else "s"
    return f"{amount:,} {noun}{'' if amount == 1 else plural}"


def label(y: int) -> str:
    return "+1" if y > 0 else "−1"


def weight_name(index: int, features: int) -> str:
    """w₁ … wₙ, then b."""
    return "b" if index == features else f"w{subscript(index + 1)}"


def feature_symbols(letter: str, features: int) -> list[str]:
    """x₁ … xₙ."""
    return [f"{letter}{subscript(i + 1)}" for i in range(features)]


def equation(
    weights: Weights,
    symbols: Sequence[str],
    digits: int = DIGITS,
    most: int | None = None,
    latex: bool = False,
) -> str:
    """1.4 x₁ − x₂ + 1 = 0, cut short after `most` features if that is given."""
    return " ".join(equation_terms(weights, symbols, digits, most, latex))


def equation_terms(
    weights: Weights,
    symbols: Sequence[str],
    digits: int = DIGITS,
    most: int | None = None,
    latex: bool = False,
) -> list[str]:
    """The pieces of `equation`, between which a line may break. A term of 0 is left out."""
    write, minus, space = (latex_number, "-", r"\,") if latex else (number, "−", " ")

    def term(value: float, symbol: str) -> str:
        text = write(abs(value), digits)
        if symbol:
            # A column named 2020 keeps its coefficient of 1, or it would be read as a constant.
            implied = text == "1" and not re.match(r"(\\text\{)?[\d.+−-]", symbol)
            text = symbol if implied else text + space + symbol
        return f"{minus if value < 0 else '+'} {text}"

    used = [pair for pair in zip(weights.values[:-1], symbols, strict=True) if pair[0]]
    terms = [term(value, symbol) for value, symbol in used[:most]]
    if len(terms) < len(used):
        terms.append("+ …")
    if weights.b or not terms:
        terms.append(term(weights.b, ""))
    sign, _, first = terms[0].partition(" ")
    return [first if sign == "+" else sign + first, *terms[1:], "= 0"]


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
