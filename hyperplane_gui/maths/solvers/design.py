"""The design matrix: the samples signed, centred and scaled, which keeps a solver accurate."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING
from hyperplane_gui.maths.classifier.samples import Samples

_VALUE_ERROR = 8 * ROUNDING
"""The relative error of a value that was computed from others, or printed to 15 digits."""
_WELL_CONDITIONED = 1e-7
"""The least ratio of two eigenvalues of ZZᵀ at which a Hessian still has digits to spare."""
_VALUES_AT_ONCE = 1 << 18


@dataclass(frozen=True, eq=False)
class Design:
    """Coordinates u (d,) for the weights in which yᵢ s(xᵢ) = u·zᵢ and every |z| ≤ 1."""

    samples: Samples
    z: Floats
    """A column a sample, (d, m)."""
    to_weights: Floats
    """(w, b) = to_weights @ u, (n + 1, d)."""
    from_weights: Floats
    """u = from_weights @ (w, b), (d, n + 1)."""
    errors: Floats
    """How far rounding may have moved each row of z, (d,)."""

    @classmethod
    def of(cls, samples: Samples, bias: bool, least_unit: float = 0.0) -> "Design":
        """One coordinate for each weight. No feature is measured in units below `least_unit`."""
        n = samples.features
        z = np.empty((n + bias, len(samples)))
        z[:n], z[n:] = samples.x.T, 1.0
        low, high = z[:n].min(axis=1), z[:n].max(axis=1)
        # The clip gives a constant feature its exact value for a centre.
        centre = z[:n].mean(axis=1).clip(low, high) if bias else np.zeros(n)
        unit = np.maximum(np.maximum(high - centre, centre - low), least_unit)
        constant = unit < 1e-150
        unit[constant] = 1.0
        z[:n] -= centre[:, None]
        z[:n] /= unit[:, None]
        z *= samples.y.astype(np.float64)
        to_weights, from_weights = np.diag(np.append(1 / unit, 1.0)), np.diag(np.append(unit, 1.0))
        to_weights[n, :n], from_weights[n, :n] = -centre / unit, centre
        sizes = np.where(
            constant, 1.0, (np.maximum(high, -low) + samples.centring_error_scale) / unit
        )
        errors, d = _VALUE_ERROR * np.append(np.maximum(sizes, 1.0), 1.0), len(z)
        return cls(samples, z, to_weights[:, :d], from_weights[:d], errors[:d])

    @property
    def penalised_units(self) -> Floats:
        """wⱼ/uⱼ for each feature, then 0 for any bias, (d,). Only for a design made by `of`."""
        units = self.to_weights.diagonal().copy()
        units[self.samples.features :] = 0.0
        return units

    def coordinates(self, weights: Floats) -> Floats:
        """The u (d,) of `weights` (n + 1,)."""
        return self.from_weights @ weights

    @property
    def whitened_axes(self) -> Floats:
        """Directions of u that change the scores equally and independently, (d, r).

        Those that hardly change them are left out, so take these from a `well_conditioned` design.
        """
        variances, axes, strong = self._principal_axes
        whitened: Floats = axes[:, strong] / np.sqrt(variances[strong])
        return whitened

    @cached_property
    def _principal_axes(self) -> tuple[Floats, Floats, Bools]:
        """The eigenvalues (d,) and eigenvectors (d, d) of ZZᵀ/m, and which are not tiny."""
        variances, axes = np.linalg.eigh(self.z @ self.z.T / self.z.shape[1])
        return variances, axes, variances > _WELL_CONDITIONED * variances.max(initial=0.0)

    def well_conditioned(self, report: Callable[[], None]) -> "Design":
        """This design, or if some features are nearly dependent, one with orthogonal rows.

        That one keeps every direction in which the scores vary by more than rounding explains.
        It comes from a QR factorisation, since ZZᵀ has only half of the digits of Z.
        """
        variances, axes, strong = self._principal_axes
        # Constant, repeated and one-hot columns leave only rounding, and need no factorisation.
        leftovers = np.square(axes[:, ~strong].T @ self.z).mean(axis=1)
        above_rounding = (variances[strong] > self.errors @ self.errors).all()
        if above_rounding and (leftovers <= _VALUE_ERROR**2).all():
            return self
        errors = self._errors_of_fractional_features()
        _, singular, directions = np.linalg.svd(self._triangle(report) / errors, False)
        kept = singular > 1
        axes = (directions[kept] / errors / singular[kept, None]).T
        axes[~self.z.any(axis=1)] = 0.0  # The weight of a constant feature stays as it starts.
        z = axes.T @ self.z
        unit = np.maximum(z.max(axis=1), -z.min(axis=1))
        z /= unit[:, None]
        inverse = directions[kept] * errors * (singular[kept] * unit)[:, None]
        return replace(
            self,
            z=z,
            to_weights=self.to_weights @ axes / unit,
            from_weights=inverse @ self.from_weights,
            errors=errors @ np.abs(axes) / unit,
        )

    def _errors_of_fractional_features(self) -> Floats:
        """`errors`, knowing that whole numbers such as timestamps were read without any."""
        x, errors = self.samples.as_given.x, self.errors.copy()
        for j in np.flatnonzero(x[0] == np.rint(x[0])):
            if (x[:, j] == np.rint(x[:, j])).all() and np.abs(x[:, j]).max() < 2**53:
                errors[j] = _VALUE_ERROR
        return errors

    def _triangle(self, report: Callable[[], None]) -> Floats:
        """The R of Zᵀ/√m = QR, from a block of samples at a time."""
        d, count = self.z.shape
        triangle, block = np.zeros((0, d)), max(2 * d, _VALUES_AT_ONCE // d)
        for first in range(0, count, block):
            report()
            stacked = np.hstack([triangle.T, self.z[:, first : first + block]]).T
            triangle = np.asarray(np.linalg.qr(stacked, mode="r"), dtype=np.float64)
        return triangle / float(np.sqrt(count))
