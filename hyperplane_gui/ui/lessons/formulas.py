"""Try out a formula that comes from a file, before the window has to show it."""

import re

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.records import require
from hyperplane_gui.ui.core.theme import Sizes
from hyperplane_gui.ui.widgets.formula import svg_of

_DEFINITION = re.compile(r"\\(def|(re)?new[a-z]+|Declare[A-Za-z]+)(?![A-Za-z])")
"""A few nested macros can expand to more than memory holds."""
_UNKNOWN = re.compile(r">(\\[A-Za-z]+)<")
"""ziamath prints a command that it does not know, where TeX would stop."""


def check_formula(latex: str) -> None:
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
