"""The record that describes one learner to the rest of the program."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, TypeVar, get_args

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.losses import LossName
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners.captions import Caption
from hyperplane_gui.maths.training.run import Run, Step
from hyperplane_gui.maths.training.settings import DEFAULT_RATE, Order, Settings
from hyperplane_gui.maths.weight_space.loss_maps import Measure

if TYPE_CHECKING:
    from hyperplane_gui.maths.separability.decision import Separability

R = TypeVar("R", bound=Run)

Option = Literal["start", "rate", "ties", "order", "max_passes", "C", "loss", "l2", "l1"]
"""The fields of `Settings` that a learner may or may not use. Every learner obeys `bias`."""

Evidence = Literal["nothing", "separability", "mistake_bound"]
"""How much a verdict quotes of what is known about the samples' separability."""


class Loss(NamedTuple):
    """What the timeline plots for a learner, when it does not plot the mistakes."""

    title: str
    of: Callable[[Assessment], float]
    shading: Measure | None = None
    """A map of this loss over weight space, to turn on when the learner is chosen."""
    name: LossName | None = None
    """The loss of one sample that it is made of."""


@dataclass(frozen=True)
class Online(Generic[R]):
    """The extra parts of a learner that visits one sample at a time."""

    pick: Callable[[R, int, Sequence[int]], R] | None
    """`pick(run, k, samples)` keeps k updates of `run`, then updates on each of `samples`.

    Only the perceptrons have it.
    """
    visit_caption: Callable[[R, int], Caption]
    """Why the visit of this number made no update."""
    orders: tuple[Order, ...] = get_args(Order)


def name_if_unfinished(run: Run, title: str) -> str:
    return title if run.outcome == "converged" else f"{title} (unfinished)"


@dataclass(frozen=True, kw_only=True)
class Learner(Generic[R]):
    """One learner. `R` is its kind of run: `PathRun`, unless it has more to record."""

    key: str
    """Its name in `--learner`, in Python and in scene files."""
    title: str
    short_title: str
    """For a label in a pane, or a row of Compare."""
    options: frozenset[Option]
    """The settings that it uses. The Train tab shows only these."""
    loss: Callable[[Settings], Loss]
    """What it descends with these settings, any penalty included."""

    begin: Callable[[Samples, Settings, Weights], R]
    """A run from these weights, with no updates yet."""
    extend: Callable[[R, float, Progress], R]
    """An unfinished run taken to at least that many updates in all (maybe ∞), or to an outcome."""

    rule: Callable[[Settings], str]
    """One sentence on what it does, shown before there is a run."""
    update_caption: Callable[[R, Step], Caption]
    verdict: Callable[[R, "Separability | None"], Caption]
    """How a finished run ended. The separability is None where it is not known."""

    is_quick: Callable[[R, float], bool] = lambda run, updates: False
    """Whether that `extend` is sure to take under about 10 ms, and to import nothing heavy."""
    default_rate: Callable[[Samples, Settings], float] = lambda samples, settings: DEFAULT_RATE
    online: Online[R] | None = None
    mistake_driven: bool = False
    """Whether it updates only on mistakes, so that it has converged exactly when there are none."""
    starts_at_zero: bool = False
    """Whether it refuses any other start, so that Play does not go on from what is on screen."""
    warm_start: bool = False
    """Whether a start near its answer saves time, so that a refit begins at the last answer."""
    refits: bool = False
    """Whether the window fits it again as soon as a sample or C changes."""
    direct: bool = False
    """Whether it goes straight to its answer, and so has no trail, timeline or table of steps."""
    street: bool = False
    """Whether its margin is the street between s = ±1, which the panes then show."""
    verdict_quotes: Callable[[R], Evidence] = lambda run: "nothing"
    """Deciding separability can take far longer than training, so it is done only if quoted."""
    answer_name: Callable[[R, str], str] = name_if_unfinished
    """A title, with whatever tells this answer from the learner's others."""
    caveat: Callable[[R], str] = lambda run: ""
    """A sentence that Compare must say about this answer, if any."""
    colour: str = "ink"
    """The name of the theme's colour in which Compare draws its answer."""

    @property
    def can_pick(self) -> bool:
        """Whether it is a perceptron that visits one sample at a time, which the user may pick."""
        return self.online is not None and self.online.pick is not None

    @property
    def descends(self) -> bool:
        """Whether it takes gradient steps, down a loss that the user chooses."""
        return "loss" in self.options

    def options_in_use(self, settings: Settings) -> frozenset[Option]:
        """Of the losses that can be chosen, only the perceptron's heeds the tie rule."""
        no_ties = self.descends and settings.loss != "perceptron"
        return self.options - {"ties"} if no_ties else self.options

    def __post_init__(self) -> None:
        if unknown := self.options - set(get_args(Option)):
            raise ValueError(f"The learner {self.key!r} has unknown options: {sorted(unknown)}.")
