"""Users' names, written so that a spreadsheet or LaTeX shows them and does not run them."""

import re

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


def for_latex(text: str) -> str:
    """Text-mode LaTeX."""
    # The braces keep two hyphens from joining into a dash.
    return re.sub("-(?=-)", "-{}", one_line(text).translate(_LATEX))
