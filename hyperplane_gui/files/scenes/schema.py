"""The keys of a scene file, with their types and defaults.

These records are the file format. Renaming a field here breaks users' files, so it needs a new
`VERSION` and a migration. The model's classes are free to change: see `conversion.py`.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from hyperplane_gui.maths.classifier.hyperplane import Ties, Weights
from hyperplane_gui.maths.classifier.kernel import KernelName
from hyperplane_gui.maths.classifier.losses import LossName, PlottedLoss
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import COMPARED, LEARNERS
from hyperplane_gui.maths.training.settings import Order
from hyperplane_gui.model.document import SlideControl, SlideTool
from hyperplane_gui.model.view.display import Curve, DataShading, WeightShading
from hyperplane_gui.model.view.fitting import PANES
from hyperplane_gui.model.view.overlays import OVERLAYS

VERSION = 2

_PANE_KEYS = [pane.key for pane in PANES if not pane.optional]


@dataclass(frozen=True)
class NamesRecord:
    features: tuple[str, ...] | None = None
    """None is x₁, x₂, …"""
    label: str = "y"
    positive: str = "+1"
    negative: str = "−1"
    title: str | None = None
    """None is the name of the file."""


@dataclass(frozen=True)
class SettingsRecord:
    learner: str = "perceptron"
    """Any key of `LEARNERS`, which `checks.py` sees to."""
    start: Literal["zero", "random", "screen"] | Weights = "random"
    seed: int = 0
    rate: float | None = None
    ties: Ties = "positive"
    order: Order = "cyclic"
    bias: bool = True
    max_passes: int = 1000
    C: float | None = None
    loss: LossName = "log"
    l2: float = 0.0
    l1: float = 0.0
    kernel: KernelName | None = None
    """With one, every set of weights has αᵢyᵢ for each sample, and then b."""
    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0
    multiclass: Literal["joint", "ovr"] | None = None


@dataclass(frozen=True)
class StandardizationRecord:
    mean: tuple[float, ...]
    deviation: tuple[float, ...]


@dataclass(frozen=True)
class ScaleRecord:
    base: Weights
    beta: float


@dataclass(frozen=True)
class PlattRecord:
    A: float = -1.0
    B: float = 0.0


@dataclass(frozen=True)
class GhostRecord:
    name: str
    weights: Weights


@dataclass(frozen=True)
class HeldOutRecord:
    samples: Samples
    rows: list[int] | None = None
    """Their places among all the samples, rising from 0. None is after the training samples."""
    source: str = ""


@dataclass(frozen=True)
class AnnotationRecord:
    kind: Literal["pen", "arrow", "label"]
    axes: str
    x: tuple[float, ...]
    y: tuple[float, ...]
    text: str = ""
    seen_from: tuple[float, float] | None = None


@dataclass(frozen=True)
class SceneRecord:
    samples: Samples
    """As given, before any standardising. `samples.py` reads and writes them."""
    names: NamesRecord = field(default_factory=NamesRecord)
    weights: Weights | None = None
    """None is a first guess."""
    settings: SettingsRecord = field(default_factory=SettingsRecord)
    map: str | None = None
    """Terms as `--map` takes them. The weights and any standardising then apply to them."""
    standardization: StandardizationRecord | None = None
    scale: ScaleRecord | None = None
    platt: PlattRecord = field(default_factory=PlattRecord)
    probe: tuple[float, ...] | None = None
    ghosts: tuple[GhostRecord, ...] = ()
    held_out: HeldOutRecord | None = None
    chosen_class: int = 1
    """Of three or more, from 1. Every `Weights` then holds all their rows, one after another."""
    annotations: tuple[AnnotationRecord, ...] = ()


@dataclass(frozen=True)
class RangeRecord:
    left: float
    right: float
    bottom: float
    top: float


@dataclass(frozen=True)
class CameraRecord:
    longitude: float
    latitude: float
    """From the middle of the box to the viewer, in radians."""
    zoom: float = 1.0
    pan: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True)
class CuboidRecord:
    low: tuple[float, float, float]
    high: tuple[float, float, float]


@dataclass(frozen=True)
class DisplayRecord:
    overlays: frozenset[Literal[*OVERLAYS]] = frozenset()  # type: ignore[valid-type]
    data_shading: DataShading = "sides"
    weight_shading: WeightShading = "mistakes"
    curve: Curve = "mistakes"
    compared: frozenset[Literal[*LEARNERS]] = COMPARED  # type: ignore[valid-type]
    loss: PlottedLoss | None = None
    hidden_panes: frozenset[Literal[*_PANE_KEYS]] = frozenset()  # type: ignore[valid-type]
    third_view: str | None = None
    """Any key of `THIRD_VIEWS`, which `checks.py` sees to."""
    data_axes: tuple[int, int] | None = None
    slice_axes: tuple[int, int] = (0, 1)
    edge_on: bool = False
    """For three features, which are otherwise shown in a box."""
    box_camera: CameraRecord | None = None
    box_range: CuboidRecord | None = None
    surface_camera: CameraRecord | None = None
    surface_heights: tuple[float, float] | None = None
    globe: bool = False
    globe_turn: tuple[float, float] | None = None
    globe_zoom: float = 1.0
    stretch: bool | None = None
    data_range: RangeRecord | None = None
    weight_range: RangeRecord | None = None
    third_range: RangeRecord | None = None


@dataclass(frozen=True)
class BookmarkRecord:
    start: Weights
    update: int
    picks: tuple[int, ...] = ()
    path: tuple[Weights, ...] | None = None


@dataclass(frozen=True)
class FileRecord:
    version: int
    scene: SceneRecord
    display: DisplayRecord = field(default_factory=DisplayRecord)
    bookmark: BookmarkRecord | None = None


@dataclass(frozen=True)
class SlideRecord:
    title: str = ""
    text: str = ""
    controls: tuple[SlideControl, ...] = ()
    tool: SlideTool = "move"
    select: int | None = None
    """A sample, from 1."""
    scene: None = None
    display: None = None
    bookmark: None = None
    """These three are as in `FileRecord`. The samples may be an earlier slide's number, from 1."""


@dataclass(frozen=True)
class SlidesRecord:
    """A file of several slides, or of one that has a title, a text or controls."""

    version: int
    slides: list[Any]
