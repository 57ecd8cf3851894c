"""LaTeX as SVG."""

import re
from functools import lru_cache
from threading import Lock

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.records import require
from hyperplane_gui.model.text.inline_maths import TextPart, text_parts
from hyperplane_gui.ui.core.theme import Sizes

MATHS_SCALE = 1.15
"""The maths font has smaller letters than the text font."""
_DEFINITION = re.compile(r"\\(def|(re)?new[a-z]+|Declare[A-Za-z]+)(?![A-Za-z])")
"""A few nested macros can expand to more than memory holds."""
_UNKNOWN = re.compile(r">(\\[A-Za-z]+)<")
"""ziamath prints a command that it does not know, where TeX would stop."""
_ONE_AT_A_TIME = Lock()
"""ziamath reads its font through one shared file position."""


@lru_cache(maxsize=256)
def svg_of(latex: str, size: float, colour: str) -> bytes:
    import ziamath  # takes a quarter of a second, so not at start-up

    ziamath.config.svg2 = False  # Qt draws almost nothing of the default output
    with _ONE_AT_A_TIME:
        svg = str(ziamath.Latex(latex, size=size, color=colour).svg())
    # Else in a PDF Qt draws a line round each letter.
    return svg.replace("<svg ", '<svg stroke-width="0" ', 1).encode()


def check_formula(latex: str) -> None:
    """Try out a formula that a user has written, before the window has to show it."""
    import ziamath  # takes a quarter of a second, so not at start-up

    require(not _DEFINITION.search(latex), "formula", "must not define commands")
    sizes = Sizes()
    try:
        svg = svg_of(latex, sizes.formula, "black")
        unknown = _UNKNOWN.search(ziamath.tex.tex2mml(latex))
    except Exception as error:  # ziamath has no error class of its own
        cause = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(error).__name__).lower()
        cause = cause.removesuffix(" error") if "latex" in type(error).__module__ else "malformed"
        raise InputError(f"formula cannot be typeset ({cause}).") from error
    if unknown:
        raise InputError(f"formula has the unknown command {unknown[1]}.")
    size = QSvgRenderer(QByteArray(svg)).viewBoxF().size()
    fits = size.width() <= 2 * sizes.side_panel and size.height() <= sizes.side_panel
    require(fits, "formula", "is too large for the side panel")


@lru_cache(maxsize=256)
def typeset_parts(text: str) -> tuple[TextPart, ...]:
    """`text_parts`, with any maths that cannot be typeset left as it was written."""

    def checked(part: TextPart) -> TextPart:
        try:
            check_formula(part.text)
        except InputError:
            return TextPart(f"${part.text}$", False)
        return part

    return tuple(checked(part) if part.is_maths else part for part in text_parts(text))
