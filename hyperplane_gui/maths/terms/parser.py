"""Reads a list of terms as people type it: x1, x2, x1^2 + x2^2, or 2x₁x₂, or poly3."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NoReturn

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.samples import MAX_FEATURES
from hyperplane_gui.maths.notation import count
from hyperplane_gui.maths.terms.term import FUNCTIONS, Term, monomial_count, monomials, variable
from hyperplane_gui.maths.terms.writing import PRINTED, TYPED, written

MAX_DEGREE = 6
MAX_TYPED = 100
MAX_LENGTH = 200
"""Of one term, in characters."""
MAX_DEPTH = 10
"""Of brackets, functions, signs and powers inside one another."""

_PLAIN = str.maketrans("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹⁻−–×·⋅÷", "01234567890123456789---***/")
_SUPERSCRIPTS = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_NUMBER = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_INPUT = re.compile("[xX]_?([0-9]+)")
_WORD = re.compile(r"[^\W\d]\w*")
_POLYNOMIAL = re.compile(r"poly ?([0-9]+)", re.IGNORECASE)
_ALIASES = {"ln": "log", "π": "pi"}
_QUOTED = 40

_Token = Term | str


def parse_terms(text: str, names: Sequence[str]) -> tuple[tuple[Term, ...], str]:
    """The terms in `text`, on inputs with these `names`, and a plain spelling of `text`."""
    if (typed := text.count(",") + 1) > MAX_TYPED:
        raise InputError(f"A map takes at most {MAX_TYPED} typed terms, not {typed:,}.")
    items = [item for item in map(str.strip, text.split(",")) if item]
    if not items:
        raise InputError("A map needs at least one term, such as x1*x2.")
    terms: dict[Term, None] = {}
    spellings = []
    for item in items:
        found, spelling = _item(item, names)
        if twice := [term for term in found if term in terms]:
            raise InputError(f"The term {written(twice[0], PRINTED)} is in the map twice.")
        terms |= dict.fromkeys(found)
        spellings.append(spelling)
    if len(terms) > MAX_FEATURES:
        raise InputError(f"A map takes at most {MAX_FEATURES:,} terms, not {len(terms):,}.")
    return tuple(terms), ", ".join(spellings)


def parse_constant(text: str) -> Term:
    """Arithmetic with no feature in it, such as 12/sqrt(25)."""
    return _Parser(text, ()).whole()


def _item(text: str, names: Sequence[str]) -> tuple[list[Term], str]:
    if len(text) > MAX_LENGTH:
        _refuse(text, f"is longer than {MAX_LENGTH} characters")
    if not (polynomial := _POLYNOMIAL.fullmatch(text)):
        term = _Parser(text, names).term()
        return [term], written(term, TYPED)
    if not 2 <= (degree := int(polynomial[1])) <= MAX_DEGREE:
        _refuse(text, f"is not one of poly2 to poly{MAX_DEGREE}")
    if (total := monomial_count(len(names), degree)) > MAX_FEATURES:
        raise InputError(
            f"poly{degree} of {count(len(names), 'feature')} has {total:,} terms, and a map takes "
            f"at most {MAX_FEATURES:,}. A polynomial kernel has no such limit."
        )
    return monomials(len(names), degree), f"poly{degree}"


def _refuse(text: str, complaint: str) -> NoReturn:
    shown = " ".join(text[:_QUOTED].split()) + ("…" if len(text) > _QUOTED else "")
    raise InputError(f"The term “{shown}” {complaint}.")


class _Parser:
    """Recursive descent. A power binds more tightly than a sign, and 2x₁ is a product."""

    def __init__(self, text: str, names: Sequence[str]) -> None:
        self._text, self._names, self._depth = text, names, 0
        self._tokens = ["", *reversed(list(self._read_tokens()))]

    def whole(self) -> Term:
        term = self._sum()
        if self._next:
            self._unexpected()
        return term

    def term(self) -> Term:
        term = self.whole()
        if not term.inputs:
            _refuse(self._text, "uses no feature. The bias b is already the constant term")
        return term

    def _read_tokens(self) -> Iterator[_Token]:
        rest = _SUPERSCRIPTS.sub(r"^(\g<0>)", self._text).translate(_PLAIN).replace("**", "^")
        while rest := rest.lstrip():
            token: _Token
            if match := _NUMBER.match(rest):
                token = self._number(match[0])
            elif match := _INPUT.match(rest):
                token = self._input(int(match[1]))
            elif match := _WORD.match(rest):
                token = self._word(match[0])
            elif (token := rest[0]) not in "+-*/^()":
                _refuse(self._text, f"has a “{token}”, which is none of + − * / ^ ( )")
            yield token
            rest = rest[match.end() if match else 1 :]

    def _number(self, digits: str) -> Term:
        if not math.isfinite(value := float(digits)):
            _refuse(self._text, f"has the number {digits}, which is too large")
        return Term("number", value=value)

    def _input(self, number: int) -> Term:
        if not 1 <= number <= len(self._names):
            _refuse(self._text, f"uses x{number}, but {self._known_inputs}")
        return variable(number - 1)

    def _word(self, word: str) -> _Token:
        if word in self._names:
            return variable(self._names.index(word))
        known = _ALIASES.get(word.lower(), word.lower())
        if known == "x" and len(self._names) == 1:
            return variable(0)
        if known == "pi":
            return Term("number", value=math.pi)
        if known not in FUNCTIONS:
            allowed = f"{self._known_inputs}, and the functions are {', '.join(FUNCTIONS)}"
            _refuse(self._text, f"has the unknown name “{word}”: {allowed}")
        return known

    @property
    def _known_inputs(self) -> str:
        last = len(self._names)
        return (
            f"the features are x1 {'and' if last == 2 else 'to'} x{last}"
            if last > 1
            else "the only feature is x1"
        )

    @property
    def _next(self) -> _Token:
        return self._tokens[-1]

    def _take(self, *wanted: str) -> str | None:
        return str(self._tokens.pop()) if self._next in wanted else None

    def _sum(self) -> Term:
        term = self._product()
        while sign := self._take("+", "-"):
            term = Term(sign, (term, self._product()))
        return term

    def _product(self) -> Term:
        term = self._signed()
        while (sign := self._take("*", "/")) or self._begins_factor():
            term = Term(sign or "*", (term, self._signed()))
        return term

    def _begins_factor(self) -> bool:
        """Whether a product goes on without a sign. “x1 2” is more likely a slip than one."""
        token = self._next
        if isinstance(token, Term):
            return token.kind == "x" or token.value == math.pi
        return token == "(" or token in FUNCTIONS

    def _signed(self) -> Term:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            _refuse(self._text, f"is nested more than {MAX_DEPTH} deep")
        if sign := self._take("+", "-"):
            term = self._signed() if sign == "+" else Term("negate", (self._signed(),))
        else:
            term = self._atom()
            if self._take("^"):
                term = Term("^", (term, self._signed()))
        self._depth -= 1
        return term

    def _atom(self) -> Term:
        if isinstance(token := self._next, Term):
            self._tokens.pop()
            return token
        function = self._take(*FUNCTIONS)
        if not self._take("("):
            if function:
                _refuse(self._text, f"needs brackets after {function}, as in {function}(x1)")
            self._unexpected()
        inside = self._sum()
        if not self._take(")"):
            if not self._next:
                _refuse(self._text, "has a “(” that is never closed")
            self._unexpected()
        return Term(function, (inside,)) if function else inside

    def _unexpected(self) -> NoReturn:
        if not (token := self._next):
            _refuse(self._text, "stops short")
        shown = written(token, TYPED) if isinstance(token, Term) else token
        _refuse(self._text, f"has a “{shown}” out of place")
