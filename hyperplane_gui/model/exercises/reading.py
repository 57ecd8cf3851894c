"""Reads an answer as people write it: 12/sqrt(25), or w=(1,3), b=-3.5. Nothing is executed."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.terms.parser import MAX_LENGTH, parse_constant
from hyperplane_gui.maths.terms.term import evaluate
from hyperplane_gui.model.exercises.exercise import Part

_SPACE = r"(?<=[\d.)])\s+(?=[-+]?[\d.(])"
_SEPARATORS = (re.compile(rf";|,\s|,(?!\d)|(?<!\d),|{_SPACE}"), re.compile(rf"[;,]|{_SPACE}"))
"""The first leaves a decimal comma alone. The second reads 1,2 as a pair."""
_NAME = r"[|‖]*[^\W\d_][\w^'′*]*(?:\(x\))?[|‖]*"
_LABEL = re.compile(rf"(?<![\w.])(\(\s*{_NAME}(?:\s*,\s*{_NAME})*\s*\)|{_NAME})\s*(?::=|[=≈:←])")
_PLAIN = str.maketrans("−–[]⟨⟩", "--()()")
_ONE_PART = {1: "one number, such as −2/7 or sqrt(3)", 2: "two numbers, such as (1/7, −9)"}
"""No example can be an answer."""


class Typed(NamedTuple):
    value: float
    decimals: int
    """The most digits after a decimal point in what was typed."""


class _Unreadable(Exception):
    pass


def form(parts: Sequence[Part]) -> str:
    """How to type an answer, such as "w = (…, …), b = …"."""
    if len(parts) == 1:
        return _ONE_PART[len(parts[0].values)]
    blanks = (", ".join("…" * len(part.values)) for part in parts)
    return ", ".join(
        f"{part.name} = {f'({blank})' if len(part.values) > 1 else blank}"
        for part, blank in zip(parts, blanks, strict=True)
    )


def read(text: str, parts: Sequence[Part]) -> list[Typed]:
    """The numbers in the order of `parts`. Those that are named may come in any order."""
    try:
        if len(text) > MAX_LENGTH:
            raise _Unreadable
        bare, *rest = _LABEL.split(re.sub(r"\band\b", ",", text.translate(_PLAIN)))
        named = [(_key(name), value) for name, value in zip(rest[::2], rest[1::2], strict=True)]
        return _one_part(bare, named, parts[0]) if len(parts) == 1 else _parts(bare, named, parts)
    except (_Unreadable, InputError):
        raise InputError(f"Type {form(parts)}.") from None


def _key(name: str) -> str:
    return re.sub(r"[_^'′*|‖()\s]", "", unicodedata.normalize("NFKC", name)).lower()


def _one_part(bare: str, named: list[tuple[str, str]], part: Part) -> list[Typed]:
    """It may go by any name. Coordinates are in the order of theirs: x₁ and x₂, or x and y."""
    values = [value for _, value in sorted([("", bare), *named]) if value.strip(" ,;")]
    if len(values) == len(part.values):
        return [_numbers(value, 1)[0] for value in values]
    if len(values) != 1:
        raise _Unreadable
    return _numbers(values[0], len(part.values))


def _parts(bare: str, named: list[tuple[str, str]], parts: Sequence[Part]) -> list[Typed]:
    places, count = _places(parts), sum(len(part.values) for part in parts)
    found: dict[int, Typed] = {}
    for index, (label, value) in enumerate(named):
        if not all(name in places for name in label.split(",")):
            raise _Unreadable
        wanted = [place for name in label.split(",") for place in places[name]]
        if found.keys() & wanted:
            raise _Unreadable
        if index == len(named) - 1 and not bare.strip():
            # The last name may be followed by the rest, as in "w = (1, 3), 2".
            wanted += [place for place in range(count) if place not in (*found, *wanted)]
        found |= zip(wanted, _numbers(value, len(wanted)), strict=True)
    left = [place for place in range(count) if place not in found]
    if left or bare.strip(" ,;"):
        found |= zip(left, _numbers(bare, len(left)), strict=True)
    return [found[place] for place in range(count)]


def _places(parts: Sequence[Part]) -> dict[str, Sequence[int]]:
    """The numbers that each name stands for: w, and also w1 and w2."""
    places: dict[str, Sequence[int]] = {}
    for part, end in zip(parts, accumulate(len(part.values) for part in parts), strict=True):
        own = range(end - len(part.values), end)
        for name in map(_key, (part.name, *part.aliases)):
            places |= {name: own} | {f"{name}{k}": [place] for k, place in enumerate(own, 1)}
    return places


def _numbers(text: str, count: int) -> list[Typed]:
    """The first reading of `text` as this many numbers. Of 12/5 = 2.4, it is the 2.4."""
    last = re.split("[=≈]", text)[-1].strip().rstrip(".")
    for separator in _SEPARATORS:
        if len(items := list(_items(last, separator))) == count:
            return [_number(item) for item in items]
    raise _Unreadable


def _items(text: str, separator: re.Pattern[str]) -> Iterator[str]:
    """Split outside brackets, and then inside any that hold a whole item, or all but a divisor."""
    depths = list(accumulate((sign == "(") - (sign == ")") for sign in text))
    cuts = [cut.span() for cut in separator.finditer(text) if depths[cut.start()] == 0]
    if cuts:
        edges = [0, *(edge for cut in cuts for edge in cut), len(text)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            yield from _items(text[start:end].strip(), separator)
    elif text.startswith("(") and 0 in depths:
        inside, after = text[1 : depths.index(0)].strip(), text[depths.index(0) + 1 :].strip()
        if re.fullmatch(r"(/\s*\d+)?", after):
            yield from (f"({item}){after}" if after else item for item in _items(inside, separator))
        else:
            yield text
    elif text:
        yield text


def _number(text: str) -> Typed:
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    decimals = max(map(len, re.findall(r"\.(\d+)", text)), default=0)
    text = re.sub(r"(?:√|sqrt)\s*([\d.]+)", r"sqrt(\1)", text).replace("√", "sqrt")
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", text)
    text = re.sub(r"(\d*)([½¼¾⅓⅔])", lambda m: f"({m[1] or 0}+{unicodedata.numeric(m[2])})", text)
    with np.errstate(all="ignore"):
        value = float(evaluate(parse_constant(text), ()))
    if not math.isfinite(value):
        raise _Unreadable
    return Typed(value, decimals)
