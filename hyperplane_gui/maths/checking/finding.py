"""What a check of someone's own path found, and how that is said."""

from dataclasses import dataclass

from hyperplane_gui.maths.checking.slips import Slip
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.notation import count, vector


@dataclass(frozen=True, repr=False)
class Finding:
    """Print it for the whole report."""

    start: Weights
    samples: tuple[int, ...]
    """The sample behind each of the path's updates, from 0, as far as that is known."""
    agreed: int
    """How many of the path's updates are the textbook's."""
    update: int | None = None
    """The first update that differs, from 1."""
    headline: str = ""
    arithmetic: tuple[str, ...] = ()
    """The textbook's for that update."""
    expected: Weights | None = None
    """The textbook's weights after that update. None if it has ended."""
    found: Weights | None = None
    """The path's. None if it has ended."""
    yours: str = ""
    """`found` as text."""
    slips: tuple[Slip, ...] = ()
    """Each one explains the whole path by itself."""

    @property
    def ok(self) -> bool:
        return self.update is None

    @property
    def cause(self) -> str:
        if self.ok:
            start = vector(self.start.values) if any(self.start.values) else "zero"
            return f"The path is the textbook's: {count(self.agreed, 'update')} from {start}."
        if not self.slips:
            return "No one known slip explains the whole path."
        first, *others = (slip.sentence for slip in self.slips)
        return " ".join([first, *(f"Or {one[0].lower()}{one[1:]}" for one in others)])

    def __bool__(self) -> bool:
        """So that `assert check(…)` tests something."""
        return self.ok

    def __repr__(self) -> str:
        steps = (f"  {line}" for line in (*self.arithmetic, self.yours) if line)
        return "\n".join(filter(None, (self.headline, *steps, self.cause)))
