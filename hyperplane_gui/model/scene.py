"""The scene: everything that an edit can change and undo can bring back."""

from dataclasses import dataclass, field

from hyperplane_gui.maths.classifier.assessment import Assessment, assess
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.notation import subscript
from hyperplane_gui.maths.training.settings import Settings


@dataclass(frozen=True)
class Names:
    """What a data set calls itself, its columns and its classes. All of it is the user's text."""

    features: tuple[str, ...]
    label: str = "y"
    positive: str = "+1"
    negative: str = "−1"
    title: str = ""

    @classmethod
    def plain(cls, features: int, title: str = "") -> "Names":
        return cls(tuple(f"x{subscript(i + 1)}" for i in range(features)), title=title)


@dataclass(frozen=True)
class Standardization:
    """The samples are (original − mean)/deviation, feature by feature."""

    mean: tuple[float, ...]
    deviation: tuple[float, ...]


@dataclass(frozen=True)
class Scale:
    """The weights are β times `base`."""

    base: Weights
    beta: float


@dataclass(frozen=True)
class Ghost:
    """A pinned classifier, drawn faintly beside the current one."""

    name: str
    weights: Weights


@dataclass(frozen=True)
class Scene:
    samples: Samples
    names: Names
    weights: Weights
    settings: Settings = field(default_factory=Settings)
    standardization: Standardization | None = None
    scale: Scale | None = None
    platt: Platt = field(default_factory=Platt)
    probe: tuple[float, ...] | None = None
    """The Measure tool's free point."""
    ghosts: tuple[Ghost, ...] = ()

    @property
    def features(self) -> int:
        return self.samples.features

    @property
    def assessment(self) -> Assessment:
        return assess(self.samples, self.weights, self.settings.ties)

    def same_space(self, other: "Scene") -> bool:
        """Whether the two are edits of one data set in the same units."""
        return self.names is other.names and self.standardization == other.standardization
