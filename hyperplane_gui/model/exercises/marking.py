"""Marks a typed answer, and says what can truly be said about a wrong one."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple, SupportsFloat

from hyperplane_gui.model.exercises.exercise import Exercise
from hyperplane_gui.model.exercises.reading import Typed, read

_TWO_PLACES = 0.005
_ONE_PLACE = 0.05
_ROUNDING = 1e-9


class Mark(NamedTuple):
    right: bool
    comment: str = ""


def mark(text: str, exercise: Exercise) -> Mark:
    """Raises an InputError if `text` cannot be read."""
    typed = read(text, exercise.parts)
    if _equal(typed, exercise.answer):
        return Mark(True)
    for cause, values in exercise.slips:
        if _equal(typed, values):
            return Mark(False, f"Not quite. That is what you get if you {cause}.")
    if _equal(typed, exercise.answer, _ONE_PLACE):
        return Mark(False, "Close. Give a decimal to two places or more.")
    each = iter(typed)
    wrong = [p.name for p in exercise.parts if not _equal([*islice(each, len(p.values))], p.values)]
    if len(wrong) < len(exercise.parts):
        return Mark(False, f"Not quite: check {' and '.join(wrong)}. The rest is right.")
    return Mark(False, "Not quite. Try again.")


def _equal(
    typed: Sequence[Typed], values: Iterable[SupportsFloat], one_place: float = _TWO_PLACES
) -> bool:
    """A whole number, a fraction or a root must be exact. A decimal may have been rounded.

    `one_place` is how far off a decimal with only one place may be.
    """
    slack = {0: 0.0, 1: one_place}
    return all(
        abs(value - float(exact)) <= _ROUNDING + slack.get(decimals, _TWO_PLACES)
        for (value, decimals), exact in zip(typed, values, strict=True)
    )
