"""Where the data end: above any totals and footnotes."""

import re
from collections.abc import Sequence

import numpy as np

from hyperplane_gui.files.tables.cells import word_codes
from hyperplane_gui.maths.arrays import Bools, Floats

_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|mean|average|avg|median|min|max|std|sd):?", re.I)
_KNOWN_ROWS = 1000
"""A row is data, not a footnote, if its first cell also occurs within this many top rows."""


def footnotes_start(cells: Floats, has_number: Bools) -> int:
    """Footnotes are the rows after the last number, if they are only words."""
    end = len(cells) - int(has_number[::-1].argmax())
    words = word_codes(cells[end:, 0])
    is_data = np.isin(words, word_codes(cells[:_KNOWN_ROWS, 0][:end])) | (words == 0)
    return end + int(np.flatnonzero(is_data).max(initial=-1)) + 1


def totals_start(first: Floats, words: Sequence[str]) -> int:
    """Totals are the last few rows, if the `first` column and its `words` name them so."""
    codes = [code for code, word in enumerate(words, 1) if _TOTAL.fullmatch(word)]
    start = len(first) - len(codes)
    if not 0 < 2 * len(codes) < len(first):
        return len(first)
    # A word that also comes further up is a class, such as "average".
    named = np.flatnonzero(np.isin(word_codes(first), codes))
    return start if named.tolist() == list(range(start, len(first))) else len(first)
