"""Kernels: K(x, x′) is the dot product of x and x′ in a feature space that is never built.

With a kernel, s(x) = Σ aᵢK(xᵢ, x) + b. That is linear in the features K(x₁, x), …, K(xₘ, x), so
the samples become the rows of the Gram matrix, and `Weights` hold aᵢ = αᵢyᵢ in the place of w.
Lengths there are not Euclidean: ‖w‖² = aᵀKa.
"""

import math
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import iadd
from typing import ClassVar, Literal

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier import rbf_loop
from hyperplane_gui.maths.classifier.gram_matrices import GramMatrices
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.notation import number, superscript

KernelName = Literal["poly", "rbf"]

MAX_SAMPLES = 5_000
"""Their Gram matrix takes 200 MB."""
MAX_DEGREE = 10
_DIGITS = 12
"""The significant digits of γ and coef0 in a formula."""
_MAX_VALUE = 1e100
_BLOCK = 1 << 16
"""How many kernel values are worked on at once, so that they stay in the processor's cache."""
_FEW_SAMPLES = 1_000
"""Up to here the whole Gram matrix is made within a frame."""
_FEW_FEATURES = 8
"""Up to here distances are summed from differences, which cannot cancel."""
_MANY_FEATURES = 40
"""Beyond here a kernel value takes longer to compute again than to keep."""


@dataclass(frozen=True)
class Polynomial:
    """K(x, x′) = (γ x·x′ + coef0)^degree."""

    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0

    title: ClassVar[str] = "Polynomial kernel"
    options: ClassVar[tuple[str, ...]] = ("degree", "gamma", "coef0")
    fits_any_labels: ClassVar[bool] = False

    def __call__(self, a: Floats, b: Floats) -> Floats:
        """K of each point of `a` (k, n) with each of `b` (m, n), as (k, m)."""
        return self._of_products(a @ b.T)

    def diagonal(self, x: Floats) -> Floats:
        return self._of_products(np.einsum("ij,ij->i", x, x))

    def on_grid(self, centres: Floats, a: Floats, u: Floats, v: Floats) -> Floats:
        """Σ aᵢK(centreᵢ, (u, v)), with a row for each v. It is a polynomial in u and v."""
        d, powers = self.degree, np.arange(self.degree + 1)
        across, up = ((self.gamma * column[:, None]) ** powers for column in centres.T)
        coefficients = (up.T * a) @ across
        for j, i in np.ndindex(d + 1, d + 1):
            rest = max(d - i - j, 0)
            coefficients[j, i] *= math.comb(d, j) * math.comb(d - j, i) * self.coef0**rest
        grid: Floats = v[:, None] ** powers @ coefficients @ (u[:, None] ** powers).T
        return grid

    def formula(self, letter: str = "x") -> str:
        product = f"{_factor(self.gamma)}{letter}·{letter}′"
        inner = f"{product} + {number(self.coef0, _DIGITS)}" if self.coef0 else product
        return f"({inner}){superscript(self.degree)}" if self.degree > 1 else inner

    @property
    def numpy_source(self) -> str:
        """The same as an expression in the rows `X` and `centres`."""
        return f"({self.gamma!r} * (X @ centres.T) + {self.coef0!r}) ** {self.degree}"

    def _of_products(self, products: Floats) -> Floats:
        base = self.gamma * products + self.coef0
        power = base
        for _ in range(self.degree - 1):  # many times as quick as **
            power = power * base
        return power


@dataclass(frozen=True)
class Rbf:
    """K(x, x′) = exp(−γ‖x − x′‖²)."""

    gamma: float = 1.0

    title: ClassVar[str] = "RBF kernel"
    options: ClassVar[tuple[str, ...]] = ("gamma",)
    fits_any_labels: ClassVar[bool] = True

    def __call__(self, a: Floats, b: Floats) -> Floats:
        """K of each point of `a` (k, n) with each of `b` (m, n), as (k, m)."""
        few = a.shape[1] <= _FEW_FEATURES
        exponents = rbf_loop.exponents(a, b, self.gamma) if few else None
        if exponents is None:
            exponents = _squared_distances(a, b)
            exponents *= -self.gamma
            exponents.clip(max=0.0, out=exponents)
        return np.exp(exponents, out=exponents)

    def diagonal(self, x: Floats) -> Floats:
        return np.ones(len(x))

    def on_grid(self, centres: Floats, a: Floats, u: Floats, v: Floats) -> Floats:
        """Σ aᵢK(centreᵢ, (u, v)), with a row for each v. K is a product of one factor an axis."""
        across, up = self(u[:, None], centres[:, :1]), self(v[:, None], centres[:, 1:])
        grid: Floats = (up * a) @ across.T
        return grid

    def formula(self, letter: str = "x") -> str:
        return f"exp(−{_factor(self.gamma)}‖{letter} − {letter}′‖²)"

    @property
    def numpy_source(self) -> str:
        """The same as an expression in the rows `X` and `centres`."""
        return f"np.exp(-{self.gamma!r} * ((X[:, None] - centres) ** 2).sum(axis=2))"


Kernel = Polynomial | Rbf

KERNELS: dict[KernelName, type[Kernel]] = {"poly": Polynomial, "rbf": Rbf}
KERNEL_OPTIONS = Polynomial.options


class KernelSamples(Samples):
    """Samples whose `x` (m, m) is the Gram matrix of `points`.

    The matrix is made when it is read, and only the latest are kept, so Undo holds none.
    """

    points: Samples
    kernel: Kernel
    _last_products: tuple[Floats, Floats] | None = None
    """The solver, the panes and the captions all ask about the same weights."""

    def __init__(self, points: Samples, kernel: Kernel) -> None:
        if len(points) > MAX_SAMPLES:
            raise InputError(
                f"A kernel takes at most {MAX_SAMPLES:,} samples, not {len(points):,}. "
                "A feature map has no such limit."
            )
        vars(self).update(y=points.y, points=points, kernel=kernel)
        if not self.largest_value <= _MAX_VALUE:
            raise InputError(
                f"The kernel {kernel.formula()} overflows on these samples. "
                "Standardise them, or lower γ or the degree."
            )

    @property
    def x(self) -> Floats:
        return _GRAMS.of(self.kernel, self.points.x)

    @property
    def features(self) -> int:
        return len(self)

    @property
    def inputs(self) -> Samples:
        return self.points.inputs

    @cached_property
    def largest_value(self) -> float:
        """No dot product is larger than the longest vector's with itself."""
        with np.errstate(over="ignore"):
            return float(self.kernel.diagonal(self.points.x).max(initial=0.0))

    @property
    def is_worth_a_matrix(self) -> bool:
        """Whether a solver is quicker with all of `x` than with the values that it needs."""
        return len(self) <= _FEW_SAMPLES or self.points.features > _MANY_FEATURES

    def products(self, w: Floats) -> Floats:
        if (last := self._last_products) and np.array_equal(last[0], w):
            return last[1].copy()
        used = np.flatnonzero(w)
        if (gram := self._gram_if_quick()) is None:
            sums = kernel_sums(self.kernel, self.points.x, self.points.x[used], w[used])
        else:  # The matrix is symmetric, and a few of its rows are quicker to read than all.
            sums = w[used] @ gram[used] if 4 * len(used) < len(w) else gram @ w
        vars(self)["_last_products"] = w.copy(), sums.copy()
        return sums

    def rows(self, rows: Ints) -> Floats:
        if (gram := self._gram_if_quick()) is not None:
            return gram[rows]
        return kernel_values(self.kernel, self.points.x[rows], self.points.x)

    def block(self, rows: Ints) -> Floats:
        """The Gram matrix of some of the samples."""
        return kernel_values(self.kernel, self.points.x[rows], self.points.x[rows])

    def norm(self, w: Floats) -> float:
        """√(aᵀKa)"""
        size = float(np.abs(w).max(initial=0.0)) or 1.0
        return math.sqrt(size) * math.sqrt(max(float(w / size @ self.products(w)), 0.0))

    def _gram_if_quick(self) -> Floats | None:
        """The Gram matrix if it is small, or a learner has made it already. Otherwise None."""
        return self.x if len(self) <= _FEW_SAMPLES else _GRAMS.known(self.kernel, self.points.x)

    def __repr__(self) -> str:
        return f"KernelSamples({self.points!r}, {self.kernel!r})"


def kernel_values(kernel: Kernel, x: Floats, centres: Floats) -> Floats:
    """K of each point of `x` (k, n) with each of `centres` (m, n), a few rows at a time."""
    values = np.empty((len(x), len(centres)))
    for rows in _blocks(x, centres):
        values[rows] = kernel(x[rows], centres)
    return values


def kernel_sums(kernel: Kernel, x: Floats, centres: Floats, a: Floats) -> Floats:
    """Σ aᵢK(centreᵢ, x) at each point of `x` (k, n), without holding all the values."""
    sums = np.empty(len(x))
    for rows in _blocks(x, centres):
        sums[rows] = kernel(x[rows], centres) @ a
    return sums


def _blocks(x: Floats, centres: Floats) -> list[slice]:
    # With many features the matrix product is the work, and it needs tall blocks.
    least = 1 if x.shape[1] <= _FEW_FEATURES else 256
    step = max(_BLOCK // max(len(centres), 1), least)
    return [slice(first, first + step) for first in range(0, len(x), step)]


def _squared_distances(a: Floats, b: Floats) -> Floats:
    if a.shape[1] <= _FEW_FEATURES or not len(b):
        pairs = zip(a.T, np.ascontiguousarray(b.T), strict=True)
        differences = (one[:, None] - other for one, other in pairs)
        squares: Floats = reduce(iadd, (np.square(each, out=each) for each in differences))
        return squares
    # ‖a‖² − 2a·b + ‖b‖² cancels least about the middle. What it leaves of a 0 is only rounding.
    middle = b.mean(axis=0)
    a, b = a - middle, b - middle
    of_a, of_b = np.einsum("ij,ij->i", a, a), np.einsum("ij,ij->i", b, b)
    left = np.column_stack([-2 * a, of_a, np.ones(len(a))])
    squares = left @ np.column_stack([b, np.ones(len(b)), of_b]).T
    # A 0 is between equal points, whose lengths are equal too.
    squares.flat[np.flatnonzero(squares <= 2e-14 * of_a[:, None])] = 0.0
    return squares


def _factor(gamma: float) -> str:
    return "" if gamma == 1 else f"{number(gamma, _DIGITS)} "


_GRAMS = GramMatrices[Kernel](kernel_values)
