"""Text with LaTeX between dollar signs."""

import re
from typing import NamedTuple

_MATHS = re.compile(r"\\\$|\$(?=\S)((?:\\.|[^$\\\n])+)(?<=\S)\$(?!\d)")
_INSIDE_A_SUM = re.compile(r" (?=[=+−×≈≥≤] )|(?<= [=+−×≈≥≤]) |(?<=[\d₁₂½],) (?=[−\w½.]+[,)])")


class TextPart(NamedTuple):
    text: str
    is_maths: bool


def text_parts(text: str) -> list[TextPart]:
    r"""The plain text and the LaTeX, in order and without the dollar signs.

    Maths has no space just inside its dollars and no digit after them, so "$5 or $6" is plain.
    `\$` is always a dollar sign.
    """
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


def unbroken(words: str) -> str:
    """With no place for a line to break inside (1, 2) or w = 3."""
    return _INSIDE_A_SUM.sub("\N{NO-BREAK SPACE}", words)
