"""Users' names, written so that a spreadsheet or LaTeX shows them and does not run them."""

import re
from collections.abc import Sequence

from hyperplane_gui.files.latex_signs import with_commands

_PLAIN_NUMBER = re.compile(r"[-+−]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "'": r"\textquotesingle{}",
        '"': r"\texttt{\char34}",
    }
)


def one_line(text: str) -> str:
    """`text` with a space for each line break or other control character."""
    return "".join(character if character.isprintable() else " " for character in text)


def for_spreadsheet(text: str) -> str:
    """A CSV cell. What would be run as a formula gets a leading apostrophe."""
    if _PLAIN_NUMBER.fullmatch(text):
        return text.replace("−", "-")
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def byte_order_mark(names: Sequence[str]) -> str:
    """How a CSV file with these names starts. Excel would decode it in the local code page."""
    return "" if "".join(names).isascii() else "\ufeff"


def for_latex(text: str) -> str:
    """Text-mode LaTeX."""
    # The braces keep two hyphens from joining into a dash.
    return with_commands(re.sub("-(?=-)", "-{}", one_line(text).translate(_LATEX)))


def latex_names(names: Sequence[str], stand_in: str) -> tuple[list[str], str]:
    """`names` as text-mode LaTeX, and lines of comment that explain any that were replaced.

    A script that needs a package, such as Cyrillic, would stop pdflatex. Such a name gives way to
    `stand_in`, formatted with its number.
    """
    written, comments = [for_latex(name) for name in names], ""
    for index, name in enumerate(names):
        if not written[index].isascii():
            written[index] = stand_in.format(index + 1)
            comments += f"% {written[index].replace('$', '')}: {one_line(name)}\n"
    return written, comments
