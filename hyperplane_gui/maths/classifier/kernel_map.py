"""A kernel as a feature map: φ(x) = (K(x₁, x), …, K(xₘ, x)), for the training samples xᵢ."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.feature_map import CurvedMap, MappedSamples, Units
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.kernel import Kernel, KernelSamples, kernel_sums, kernel_values
from hyperplane_gui.maths.classifier.samples import Samples


@dataclass(frozen=True, eq=False)
class _OtherSamples(MappedSamples):
    """Samples that are not the kernel's centres, such as held-out ones."""

    centres: KernelSamples

    def norm(self, w: Floats) -> float:
        return self.centres.norm(w)


@dataclass(frozen=True)
class KernelMap(CurvedMap):
    kernel: Kernel
    centres: Samples
    """The training samples, as given."""
    scaling: Units
    """What is done to the values before the kernel sees them."""

    @cached_property
    def samples(self) -> KernelSamples:
        return KernelSamples(self.scaling.mapped_samples(self.centres), self.kernel)

    def __call__(self, x: Floats) -> Floats:
        values = kernel_values(self.kernel, self._rows(x), self.samples.points.x)
        return values.reshape(*x.shape[:-1], len(self.centres))

    def mapped_samples(self, given: Samples, z: Floats | None = None) -> Samples:
        if given is self.centres:
            return self.samples
        return _OtherSamples(self(given.x), given.y, given, self.samples)

    def scores(self, x: Floats, weights: Weights) -> Floats:
        sums = kernel_sums(self.kernel, self._rows(x), *self._support(weights))
        return sums.reshape(x.shape[:-1]) + weights.b

    def grid_scores(self, u: Floats, v: Floats, weights: Weights) -> Floats:
        across = self.scaling(np.column_stack([u, u]))[:, 0]
        up = self.scaling(np.column_stack([v, v]))[:, 1]
        return self.kernel.on_grid(*self._support(weights), across, up) + weights.b

    def carried(self, weights: Weights, old: "KernelMap") -> Weights:
        """The `weights` of `old` on these samples. A new or relabelled sample has α = 0."""
        before, now = old.centres, self.centres
        if before.x.shape == now.x.shape and (before.x != now.x).any(axis=1).sum() <= 1:
            return Weights.of(np.where(before.y == now.y, weights.w, 0.0), weights.b)
        known = defaultdict(list)
        for row in np.flatnonzero(weights.w)[::-1]:
            known[before.x[row].tobytes(), before.y[row]].append(weights.values[row])
        found = (known.get((x.tobytes(), y)) for x, y in zip(now.x, now.y, strict=True))
        return Weights.of([values.pop() if values else 0.0 for values in found], weights.b)

    def _rows(self, x: Floats) -> Floats:
        return self.scaling(x).reshape(-1, x.shape[-1])

    def _support(self, weights: Weights) -> tuple[Floats, Floats]:
        """The samples whose α is not 0, and their weights."""
        rows = np.flatnonzero(weights.w)
        return self.samples.points.x[rows], weights.w[rows]
