"""The samples as solvers like them: signed, centred and in even units."""

from dataclasses import dataclass

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.samples import Samples


@dataclass(frozen=True, eq=False)
class Design:
    """Coordinates u for the weights in which yᵢ s(xᵢ) = u·zᵢ and every feature spans about ±1.

    There are d = n + 1 coordinates, or n with no bias.
    """

    z: Floats
    """A column a sample, (d, m)."""
    to_weights: Floats
    """(w, b) = to_weights @ u, (n + 1, d)."""

    @classmethod
    def of(cls, samples: Samples, bias: bool, least_unit: float = 0.0) -> "Design":
        """No feature is measured in units smaller than `least_unit`."""
        n = samples.features
        z = np.empty((n + bias, len(samples)))
        z[:n], z[n:] = samples.x.T, 1.0
        low, high = z[:n].min(axis=1), z[:n].max(axis=1)
        # The clip gives a constant feature its exact value for a centre.
        centre = z[:n].mean(axis=1).clip(low, high) if bias else np.zeros(n)
        unit = np.maximum(np.maximum(high - centre, centre - low), least_unit)
        unit[unit < 1e-150] = 1.0
        z[:n] -= centre[:, None]
        z[:n] /= unit[:, None]
        z *= samples.y.astype(np.float64)
        to_weights = np.diag(np.append(1 / unit, 1.0))
        to_weights[n, :n] = -centre / unit
        return cls(z, to_weights[:, : len(z)])

    def coordinates(self, weights: Floats) -> Floats:
        """The u (d,) of `weights` (n + 1,)."""
        d = len(self.z)
        return np.asarray(np.linalg.solve(self.to_weights[:d], weights[:d]), dtype=np.float64)
