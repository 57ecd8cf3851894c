"""A term as text: as a book prints it, as it is typed, in NumPy and in LaTeX."""

import math
from collections.abc import Callable
from typing import NamedTuple

from hyperplane_gui.maths.notation import ALL_DIGITS, latex_number, number, subscript, superscript
from hyperplane_gui.maths.terms.term import Term

_SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(5)
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "negate": _SIGN, "^": _POWER}


class Style(NamedTuple):
    variable: Callable[[int], str]
    """Of an input's index, from 0."""
    number: Callable[[float], str]
    pi: str
    minus: str
    times: str
    beside: str
    """What stands between two factors if the second is no number."""
    power: Callable[[str], str]
    """An exponent, with its sign of a power."""
    function: Callable[[str, str], str]


def _plain_number(value: float) -> str:
    return repr(value).removesuffix(".0")


def _latex_function(name: str, inside: str) -> str:
    special = {"abs": rf"\lvert {inside} \rvert", "sqrt": rf"\sqrt{{{inside}}}"}
    return special.get(name, rf"\{name}({inside})")


TYPED = Style(
    variable=lambda index: f"x{index + 1}",
    number=_plain_number,
    pi="pi",
    minus="-",
    times="*",
    beside="*",
    power=lambda exponent: f"^{exponent}",
    function=lambda name, inside: f"{name}({inside})",
)
PRINTED = TYPED._replace(
    variable=lambda index: f"x{subscript(index + 1)}",
    number=lambda value: number(value, ALL_DIGITS),
    pi="π",
    minus="−",
    times="·",
    beside="",
    power=lambda text: superscript(int(text)) if text.isdecimal() else f"^{text}",
)
NUMPY = TYPED._replace(
    variable=lambda index: f"X[:, {index}]",
    pi="np.pi",
    times=" * ",
    beside=" * ",
    power=lambda exponent: f" ** {exponent}",
    function=lambda name, inside: f"np.{name}({inside})",
)
LATEX = TYPED._replace(
    variable=lambda index: f"x_{{{index + 1}}}",
    number=lambda value: latex_number(value, ALL_DIGITS),
    pi=r"\pi",
    times=r" \cdot ",
    beside=" ",
    power=lambda exponent: f"^{{{exponent}}}",
    function=_latex_function,
)


def written(term: Term, style: Style) -> str:
    """With only the brackets that it needs to be read back as the same term."""
    kind, parts = term.kind, term.parts
    if kind == "x":
        return style.variable(int(term.value))
    if kind == "number":
        return style.pi if term.value == math.pi else style.number(term.value)
    if kind not in _BINDING:
        return style.function(kind, written(parts[0], style))
    if kind == "negate":
        return style.minus + _operand(parts[0], style, _POWER)
    if kind == "^":
        return _operand(parts[0], style, _ATOM) + style.power(_operand(parts[1], style, _ATOM))
    left = _operand(parts[0], style, _BINDING[kind])
    right = _operand(parts[1], style, _POWER if _BINDING[kind] == _PRODUCT else _PRODUCT)
    if kind == "*":
        # Without a sign, x₁/2x₂ and x₁^x₂x₁ would be misread.
        is_clear = _starts_with_input(parts[1]) and _ends_plainly(parts[0])
        return left + (style.beside if is_clear else style.times) + right
    return left + {"+": " + ", "-": f" {style.minus} ", "/": "/"}[kind] + right


def as_factor(term: Term, style: Style) -> str:
    """As it stands after its weight in an equation."""
    first = term
    while first.kind in _BINDING and first.kind != "negate":
        first = first.parts[0]
    needs_brackets = first.kind in ("number", "negate") or _BINDING.get(term.kind) == _SUM
    return f"({written(term, style)})" if needs_brackets else written(term, style)


def _operand(term: Term, style: Style, least: int) -> str:
    text = written(term, style)
    return text if _BINDING.get(term.kind, _ATOM) >= least else f"({text})"


def _starts_with_input(term: Term) -> bool:
    return (term.parts[0] if term.kind == "^" else term).kind == "x"


def _ends_plainly(term: Term) -> bool:
    if term.kind == "*":
        return _ends_plainly(term.parts[1])
    is_number = term.kind == "number" and term.value != math.pi
    return term.kind == "x" or is_number or term.whole_exponent is not None
