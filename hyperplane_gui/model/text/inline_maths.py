"""Text with LaTeX between dollar signs."""

import re
from html.entities import html5
from typing import NamedTuple

from hyperplane_gui.maths.notation import subscript, superscript

_MATHS = re.compile(r"\\\$|\$(?=\S)((?:\\.|[^$\\\n])+)(?<=\S)\$(?!\d)")
_DOUBLE_DOLLARS = re.compile(r"(?<![^\s(])\$\$(\s*[^$\s][^$]*)\$\$")
_INSIDE_A_SUM = re.compile(r" (?=[=+−×≈≥≤] )|(?<= [=+−×≈≥≤]) |(?<=[\d₁₂½],) (?=[−\w½.]+[,)])")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[_^](?:\d|\{\d+\})|[{}]")
_FRACTION = re.compile(r"\\[dt]?frac\{(\w+)\}\{(\w+)\}")
_STYLE = re.compile(r"\\(?:math[a-z]+|text[a-z]*|boldsymbol|operatorname|left|right)(?![a-z])")
_SYMBOLS = {"cdot": "·", "|": "‖", "sqrt": "√", "infty": "∞", "to": "→", ",": " ", ";": " "}
"""Those that HTML, which has LaTeX's names for most symbols, lacks or uses for another."""


class TextPart(NamedTuple):
    text: str
    is_maths: bool


def text_parts(text: str) -> list[TextPart]:
    r"""The plain text and the LaTeX, in order and without the dollar signs.

    Maths has no space just inside its dollars and no digit after them, so "$5 or $6" is plain.
    `\$` is always a dollar sign. Double dollars, which may hold spaces and lines, are as single.
    """
    text = _DOUBLE_DOLLARS.sub(lambda match: f"${' '.join(match[1].split())}$", text)
    parts, plain = [], ""
    for index, piece in enumerate(_MATHS.split(text)):
        if index % 2 == 0:
            plain += piece
        elif piece is None:
            plain += "$"
        else:
            parts += [TextPart(plain, False), TextPart(piece, True)]
            plain = ""
    return [part for part in (*parts, TextPart(plain, False)) if part.text]


def as_plain_text(text: str) -> str:
    """With its maths in ordinary characters, for a caption that is too small to typeset."""
    return "".join(_spelt(part.text) if part.is_maths else part.text for part in text_parts(text))


def _spelt(latex: str) -> str:
    def character(match: re.Match[str]) -> str:
        mark, name = match[0][0], match[0][1:]
        if mark in "_^":
            return (subscript if mark == "_" else superscript)(int(name.strip("{}")))
        return _SYMBOLS.get(name) or html5.get(f"{name};", name)

    return _TOKEN.sub(character, _FRACTION.sub(r"\1/\2", _STYLE.sub("", latex)))


def unbroken(words: str) -> str:
    """With no place for a line to break inside (1, 2) or w = 3."""
    return _INSIDE_A_SUM.sub("\N{NO-BREAK SPACE}", words)
