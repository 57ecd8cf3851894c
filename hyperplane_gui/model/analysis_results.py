"""Results that take time, so that the window works them out in the background."""

from dataclasses import dataclass

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.separability.decision import Separability
from hyperplane_gui.maths.training.run import Run


@dataclass(frozen=True, eq=False)
class Timeline:
    """The value of a curve after some of a run's updates."""

    updates: Ints
    values: Floats


@dataclass(frozen=True, eq=False)
class AnalysisResults:
    """Each is None until it is known."""

    separability: Separability | None = None
    comparison: tuple[Run, ...] | None = None
    timeline: Timeline | None = None
