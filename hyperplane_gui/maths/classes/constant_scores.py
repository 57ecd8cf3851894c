"""Classes whose optimum against the rest is w = 0, so that their scores are the same everywhere.

An SVM gives b = −1 to every such class that is smaller than the rest, whatever its size. Sort order
would then choose among them, though the best guess that ignores x is the largest class.
"""

from collections.abc import Sequence
from dataclasses import replace

from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import Run

_HEAD_START = 1e-7
"""It is far above rounding, and too small to count as slack."""


def _constant(parts: Sequence[Run]) -> list[int]:
    return [k for k, part in enumerate(parts) if not part.weights.w.any()]


def _tied(parts: Sequence[Run]) -> list[int]:
    """The constant classes that have the greatest score, but for a head start."""
    constant = _constant(parts)
    best = max((parts[k].weights.b for k in constant), default=0.0)
    return [k for k in constant if parts[k].weights.b > best - 2 * _HEAD_START]


def with_largest_first(samples: ClassSamples, parts: tuple[Run, ...]) -> tuple[Run, ...]:
    """The finished `parts`, with b raised a trace for the largest of any tied classes.

    The choice is then in the weights, so every picture, export and prediction makes it too.
    """
    tied = _tied(parts)
    if len(tied) < 2 or not parts[0].settings.bias:
        return parts
    largest = max(tied, key=lambda k: samples.sizes[k])
    part = parts[largest]
    assert isinstance(part, PathRun)
    history = part.history.copy()
    history[-1, -1] = max(parts[k].weights.b for k in tied) + _HEAD_START
    return (*parts[:largest], replace(part, history=history), *parts[largest + 1 :])


def constant_sentences(samples: ClassSamples, parts: Sequence[Run]) -> tuple[str, ...]:
    """Which classes have w = 0, and then how any tie of theirs is settled."""
    if not (constant := _constant(parts)):
        return ()
    names = ", ".join(samples.titles[k] for k in constant)
    said = f"w = 0 is the optimum for {names}: no boundary against the rest pays."
    if len(tied := _tied(parts)) < 2:
        return (said,)
    winner = samples.titles[max(tied, key=lambda k: parts[k].weights.b)]
    if not parts[0].settings.bias:
        return said, f"Their scores tie, and the first wins: {winner}."
    return said, f"Their scores tie, so the largest, {winner}, has 10⁻⁷ added to its b."
