"""What a command found, as aligned text or as JSON. Both come from the same facts."""

from collections.abc import Sequence
from typing import Any

from hyperplane_gui.files.export.facts import DIGITS, Facts, WrittenWeight, defined, json_text
from hyperplane_gui.files.literal_text import one_line
from hyperplane_gui.maths.notation import number

_MOST_ALPHAS = 8
_CAPTIONS = {
    "test_samples": "held-out samples",
    "test_mistakes": "held-out mistakes",
    "positive": "class +1",
    "negative": "class −1",
    "standardized": "standardised",
    "max_margin": "widest margin",
    "mistake_bound": "Novikoff's bound",
    "original_w": "w in original units",
    "original_b": "b in original units",
    "mistake_distance_sum": "sum of mistakes' distances",
    "platt": "Platt scaling",
}
"""The captions that are more than their key with spaces."""


def print_json(sections: Sequence[Facts], notes: Sequence[str]) -> None:
    print(json_text(sections, notes))


def print_text(sections: Sequence[Facts], notes: Sequence[str]) -> None:
    sections = list(map(_for_reading, sections))
    width = max(len(_caption(key)) for section in sections for key in section)
    paragraphs = [
        [f"{_caption(key):{width}}  {_text(defined(value))}" for key, value in section.items()]
        for section in sections
    ]
    text = "\n\n".join("\n".join(map(one_line, lines)) for lines in [*paragraphs, notes] if lines)
    # A plain hyphen, so that a number can be pasted into a program.
    print(text.replace("−", "-"))


def _for_reading(facts: Facts) -> Facts:
    """Without the w that a kernel lacks, and with only the first α that are not 0."""
    if "alpha" not in facts:
        return facts
    used = [f"α{i} = {_text(alpha)}" for i, alpha in enumerate(facts["alpha"], 1) if alpha]
    if len(used) > _MOST_ALPHAS:
        used[_MOST_ALPHAS:] = [f"and {len(used) - _MOST_ALPHAS:,} more"]
    listed = ", ".join(used) or "all 0"
    return {key: value for key, value in (facts | {"alpha": listed}).items() if key != "w"}


def _caption(key: str) -> str:
    return _CAPTIONS.get(key, key.replace("_", " "))


def _text(value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float() | None:
            return number(value, DIGITS)
        case WrittenWeight():
            return number(value.value, value.digits)
        case [list(), *_]:
            return "; ".join(map(_text, value))
        case list():
            return ", ".join(map(_text, value))
        case dict():
            return ", ".join(f"{key} = {_text(item)}" for key, item in value.items())
    return str(value)
