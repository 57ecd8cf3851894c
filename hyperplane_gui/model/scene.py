"""The scene: everything that an edit can change and undo can bring back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.assessment import assessment_of
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.weights import stacked, unstacked
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.feature_map import (
    CurvedMap,
    FeatureMap,
    Identity,
    Standardization,
    Units,
)
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.kernel_map import KernelMap
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners.runs import alpha_of, for_samples
from hyperplane_gui.maths.terms.term_map import TermMap
from hyperplane_gui.maths.training.settings import Settings, kernel_of
from hyperplane_gui.model.annotation import Annotation
from hyperplane_gui.model.classifier import Classifier, centred
from hyperplane_gui.model.dataset import Dataset, Names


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
    """The data set is in its original units. All weights, and the probe, are in feature space."""

    dataset: Dataset
    classifier: Classifier
    settings: Settings = field(default_factory=Settings)
    scale: Scale | None = None
    platt: Platt = field(default_factory=Platt)
    probe: tuple[float, ...] | None = None
    """The Measure tool's free point."""
    ghosts: tuple[Ghost, ...] = ()
    annotations: tuple[Annotation, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "settings", for_samples(self.settings, self.multiclass))
        # A kernel's features are the samples themselves, so its map follows every edit of them.
        if kernel := kernel_of(self.settings):
            classifier = centred(self.classifier, self.dataset, kernel)
            if classifier is not self.classifier:
                vars(self).update(classifier=classifier, scale=None, probe=None, ghosts=())

    @classmethod
    def of(
        cls, samples: Samples, names: Names, weights: Weights, settings: Settings | None = None
    ) -> "Scene":
        """A scene on a new data set, with no feature map. `weights` may be stacked."""
        rows = len(samples.classes) if isinstance(samples, ClassSamples) else 1
        classifier = Classifier((Weights.zero(samples.features),) * rows).with_weights(weights)
        return cls(Dataset.of(samples, names), classifier, settings or Settings())

    @property
    def multiclass(self) -> bool:
        """Whether it has three or more classes, and so a row of weights for each."""
        return len(self.classifier.class_weights) > 1

    @property
    def has_one_w(self) -> bool:
        """Several classes have a w each, and a kernel has none that could be scaled or drawn."""
        return not (self.multiclass or self.kernel_map)

    @cached_property
    def class_samples(self) -> ClassSamples:
        return self.dataset.class_samples(self.feature_map)

    @cached_property
    def all_samples(self) -> Samples:
        """What a run trains on: `problem`, or with several classes `class_samples`."""
        return self.class_samples if self.multiclass else self.problem

    @cached_property
    def all_weights(self) -> Weights:
        """What a run trains: `weights`, or with several classes all their rows, stacked."""
        return stacked(self.classifier.class_weights) if self.multiclass else self.weights

    @cached_property
    def problem(self) -> Samples:
        """What the learners and the panes work on: the rows in feature space, labelled ±1."""
        return self.dataset.problem(self.feature_map, self.classifier.chosen)

    @cached_property
    def inputs(self) -> Samples:
        """The same rows and labels, with the values as given."""
        return self.dataset.problem(Identity(), self.classifier.chosen)

    @cached_property
    def drawn(self) -> Samples:
        """The rows where data space draws them: in `drawn_units`."""
        return self.inputs if self.curved_map else self.problem

    @cached_property
    def held_out(self) -> "Scene | None":
        """The same classifier on the held-out rows, to score and draw them. Never train on it."""
        dataset = self.dataset.test_set(self.feature_map)
        if dataset is None:
            return None
        # With no kernel in the settings, its map stays on the training samples.
        return replace(self, dataset=dataset, settings=replace(self.settings, kernel=None))

    @property
    def test_problem(self) -> Samples | None:
        return self.held_out.problem if self.held_out else None

    @cached_property
    def weights(self) -> Weights:
        return self.classifier.weights

    @cached_property
    def features(self) -> int:
        """How many the weights see. With a curved map, that is not the number of `columns`."""
        return self.problem.features

    @property
    def columns(self) -> int:
        """How many values a sample was given with."""
        return int(self.dataset.x.shape[1])

    @property
    def names(self) -> Names:
        return self.dataset.names

    @property
    def feature_names(self) -> tuple[str, ...]:
        """What each weight is for: a column, or a term."""
        return self.term_map.names if self.term_map else self.names.features

    @property
    def feature_map(self) -> FeatureMap:
        return self.classifier.feature_map

    @cached_property
    def curved_map(self) -> CurvedMap | None:
        """The feature map, if it bends the boundary in data space."""
        return self.feature_map if isinstance(self.feature_map, CurvedMap) else None

    @property
    def term_map(self) -> TermMap | None:
        return self.feature_map if isinstance(self.feature_map, TermMap) else None

    @property
    def kernel_map(self) -> KernelMap | None:
        return self.feature_map if isinstance(self.feature_map, KernelMap) else None

    @cached_property
    def alpha(self) -> Floats:
        """With a kernel, each sample's α."""
        return alpha_of(self.weights, self.problem, self.settings)

    @cached_property
    def units(self) -> Units:
        """The last step of the feature map. Its inverse undoes any standardising of a feature."""
        feature_map = self.feature_map
        return feature_map.units if isinstance(feature_map, CurvedMap) else feature_map

    @property
    def drawn_units(self) -> Units:
        """From the values as given to data space, which never shows a curved map's features."""
        return Identity() if self.curved_map else self.units

    @property
    def standardization(self) -> Standardization | None:
        """It follows a map of terms, and comes before a kernel."""
        units = self.kernel_map.scaling if self.kernel_map else self.units
        return units if isinstance(units, Standardization) else None

    def with_weights(self, weights: Weights) -> "Scene":
        return replace(self, classifier=self.classifier.with_weights(weights))

    def converted(self, convert: Callable[[Weights], Weights], feature_map: FeatureMap) -> "Scene":
        """With another feature map, and `convert` applied to every row of weights that it holds.

        Without a bias b stays 0, except in a pinned classifier.
        """

        def own(old: Weights) -> Weights:
            new = convert(old)
            return new if self.settings.bias else Weights.of(new.w, 0.0)

        each, start = tuple(map(own, self.classifier.class_weights)), self.settings.start
        if isinstance(start, Weights):
            start = stacked(map(own, unstacked(start, len(each))))
        return replace(
            self,
            classifier=replace(self.classifier, class_weights=each, feature_map=feature_map),
            settings=replace(self.settings, start=start),
            scale=self.scale and replace(self.scale, base=own(self.scale.base)),
            ghosts=tuple(replace(ghost, weights=convert(ghost.weights)) for ghost in self.ghosts),
        )

    def assess(self) -> Assessment:
        """A new assessment of the weights. In the window, `State` has a shared one."""
        return assessment_of(self.all_samples, self.all_weights, self.settings.ties)

    def same_space(self, other: "Scene") -> bool:
        """Whether the two are edits of one data set, with the same features.

        A kernel's features change with each sample and with γ, and that does not count.
        """
        if self.kernel_map and other.kernel_map:
            mine = self.dataset.id, self.columns, self.standardization
            return mine == (other.dataset.id, other.columns, other.standardization)
        return (
            self.dataset.id is other.dataset.id
            and self.feature_map == other.feature_map
            and self.features == other.features
            and len(self.names.classes) == len(other.names.classes)
        )
