"""Softmax regression solved by Newton's method, in standardised coordinates."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classifier.losses import Penalty, soft_threshold
from hyperplane_gui.maths.classifier.samples import some_rows
from hyperplane_gui.maths.solvers.newton import GROWTH, GROWTH_STEPS

_SETTLED = 1e-11
"""It stops once a step promises to lower the objective by less than this."""
_LONG_STEP = 0.02
"""A last step this long is down a slope that never ends. At an optimum it is thousands of times
shorter."""
_ROWS_A_WEIGHT = 400
"""The curvature of many samples is estimated from this many for each weight, while that works."""
_MOST_DENSE = 700
"""With more weights, the Hessian is applied to vectors and never formed."""
_LOW_LOSS = 0.7
"""Only below this mean loss is it worth testing whether every sample is right."""
_BLOCK = 8192
_PROXIMAL_STEPS = 2000


class Point(NamedTuple):
    u: Floats
    """The weights of the standardised features, (K, d)."""
    value: float
    gradient: Floats
    """Of all but the L1 penalty, (K, d)."""


@dataclass(frozen=True, eq=False)
class Objective:
    """The mean softmax loss plus the penalty. With a bias, the last row of `z` (d, m) is ones."""

    z: Floats
    labels: Ints
    classes: int
    mean: Floats
    deviation: Floats
    bias: bool
    penalty: Penalty

    @classmethod
    def of(cls, samples: ClassSamples, bias: bool, penalty: Penalty) -> "Objective":
        n = samples.features
        z = np.ones((n + bias, len(samples)))
        z[:n] = samples.x.T
        mean = z[:n].mean(axis=1) if bias else np.zeros(n)
        mean = np.where(bias & (np.ptp(z[:n], axis=1) == 0), z[:n, 0], mean)
        z[:n] -= mean[:, None]
        # With the penalty counted in, a tiny feature's weight is no stiffer than the others.
        deviation = np.sqrt(np.einsum("ij,ij->i", z[:n], z[:n]) / len(samples) + penalty.l2)
        deviation[deviation == 0] = 1.0
        z[:n] /= deviation[:, None]
        return cls(z, samples.labels, len(samples.classes), mean, deviation, bias, penalty)

    def standardised(self, rows: Floats) -> Floats:
        u = np.column_stack([rows[:, :-1] * self.deviation, rows[:, -1] + rows[:, :-1] @ self.mean])
        return u[:, : len(self.z)]

    def rows(self, u: Floats) -> Floats:
        """(K, n + 1) in the samples' own units."""
        w = u[:, : len(self.mean)] / self.deviation
        return np.column_stack([w, u[:, -1] - w @ self.mean if self.bias else np.zeros(len(u))])

    def centred(self, u: Floats) -> Floats:
        """The same classifier with rows that sum to 0, except where an L1 penalty would mind."""
        return u - np.where(self.l1 > 0, 0.0, u.mean(axis=0))

    @cached_property
    def l2(self) -> Floats:
        """The penalty on each column of u, (d,)."""
        return np.append(self.penalty.l2 / self.deviation**2, 0.0)[: len(self.z)]

    @cached_property
    def l1(self) -> Floats:
        return np.append(self.penalty.l1 / self.deviation, 0.0)[: len(self.z)]

    def thinned(self, count: int) -> "Objective":
        if 2 * count > len(self.labels):
            return self
        rows = some_rows(len(self.labels), count)
        return replace(self, z=self.z.take(rows, axis=1), labels=self.labels[rows])

    @cached_property
    def _class_means(self) -> Floats:
        """Each class's sum of z, over m, (K, d). The own classes' scores are linear in u."""
        sums = [np.bincount(self.labels, row, self.classes) for row in self.z]
        return np.transpose(sums) / len(self.labels)

    def _blocks(self, u: Floats) -> Iterator[tuple[Floats, Floats, float]]:
        """Some of z at a time, to stay in the processor's cache, with P and Σ ln Σ exp s."""
        for start in range(0, len(self.labels), _BLOCK):
            z = self.z[:, start : start + _BLOCK]
            p = u @ z
            top = p.max(axis=0)
            p -= top
            total = np.exp(p, out=p).sum(axis=0)
            p /= total
            yield z, p, float(np.log(total).sum() + top.sum())

    def at(self, u: Floats) -> Point:
        value, gradient, m = 0.0, np.zeros_like(u), len(self.labels)
        for z, p, logs in self._blocks(u):
            value += logs / m
            gradient += p @ z.T / m
        value += float((u * (0.5 * self.l2 * u - self._class_means) + self.l1 * np.abs(u)).sum())
        return Point(u, value, gradient - self._class_means + self.l2 * u)

    def all_right(self, u: Floats) -> bool:
        scores, own = u @ self.z, (self.labels, np.arange(len(self.labels)))
        mine, scores[own] = scores[own], -np.inf
        return bool((mine > scores.max(axis=0) + 1e-9).all())

    def hessian(self, u: Floats) -> Floats:
        """(K·d, K·d)"""
        d, hessian = len(self.z), np.zeros((u.size, u.size))
        for z, p, _ in self._blocks(u):
            weighted = (p[:, None] * z).reshape(u.size, -1)
            hessian -= weighted @ weighted.T
            for k, block in enumerate(np.split(weighted @ z.T, self.classes)):
                hessian[k * d : (k + 1) * d, k * d : (k + 1) * d] += block
        return hessian / len(self.labels) + np.diag(np.tile(self.l2, self.classes))

    def hessian_product(self, u: Floats) -> Callable[[Floats], Floats]:
        if u.size <= _MOST_DENSE:
            return self.hessian(u).__matmul__
        p = np.hstack([p for _, p, _ in self._blocks(u)])

        def product(flat: Floats) -> Floats:
            v = flat.reshape(u.shape)
            change = p * (v @ self.z)
            change -= p * change.sum(axis=0)
            return np.ravel(change @ self.z.T / len(self.labels) + self.l2 * v)

        return product

    def newton_step(self, point: Point, report: Callable[[], None]) -> Floats:
        """To the minimum of the quadratic that has `point`'s slope and this one's curvature."""
        u, gradient = point.u, point.gradient.ravel()
        if self.penalty.l1:
            return self._proximal_step(point, report)
        if u.size > _MOST_DENSE:
            from scipy.sparse.linalg import LinearOperator, cg

            product = self.hessian_product(u)
            operator = LinearOperator((u.size,) * 2, lambda v: product(v) + 1e-10 * v, dtype=float)
            step = cg(operator, -gradient, rtol=1e-2, maxiter=200, callback=lambda _: report())[0]
            return np.reshape(step, u.shape)
        values, vectors = np.linalg.eigh(self.hessian(u))
        # Along a flat direction, such as the same change to every class, the slope is rounding.
        slopes = gradient @ vectors
        slopes[np.abs(slopes) < 1e-14] = 0.0
        return np.reshape(vectors @ (-slopes / np.maximum(values, 1e-14)), u.shape)

    def _proximal_step(self, point: Point, report: Callable[[], None]) -> Floats:
        """The same with the L1 penalty, by accelerated soft thresholding."""
        product = self.hessian_product(point.u)
        u, gradient = point.u.ravel(), point.gradient.ravel()
        # Power iteration finds the greatest curvature, which bounds the rate.
        probe = np.random.default_rng(0).normal(size=u.size)
        for _ in range(30):
            probe = product(probe / (np.linalg.norm(probe) or 1.0))
        rate = 1 / (1.2 * float(np.linalg.norm(probe)) + 1e-9)
        by = rate * np.tile(self.l1, self.classes)
        best, ahead, run = u, u, 0
        for _ in range(_PROXIMAL_STEPS):
            report()
            new = soft_threshold(ahead - rate * (gradient + product(ahead - u)), by)
            run = 0 if (ahead - new) @ (new - best) > 0 else run + 1
            best, ahead = new, new + run / (run + 3) * (new - best)
            if run > 1 and np.abs(ahead - best).max() <= 1e-7 * np.abs(best - u).max():
                break
        return np.reshape(best - u, point.u.shape)

    def promise(self, point: Point, step: Floats) -> float:
        """How much `step` would lower the objective, if the slope held."""
        shrunk = self.l1 * (np.abs(point.u) - np.abs(point.u + step))
        return float((shrunk - point.gradient * step).sum())


class Descent(NamedTuple):
    path: list[Floats]
    """The standardised weights after each step."""
    converged: bool = False
    separable: bool = False
    """Whether every sample is right and there is no penalty, so that there is no optimum."""
    endless: bool = False
    """Whether the loss has all but stopped falling while the weights still grow."""


def descend(objective: Objective, start: Floats, most: int, report: Callable[[], None]) -> Descent:
    """Lower the objective at each of at most `most` steps from the standardised `start`."""
    point, path = objective.at(objective.centred(start)), list[Floats]()
    few = objective.thinned(_ROWS_A_WEIGHT * start.size)
    # From a start that is confidently wrong the loss looks flat, and equal odds are better.
    rough = descend(few, 0 * start, 30, report).path if few is not objective else []
    other = objective.at(rough[-1] if rough else 0 * start)
    if other.value < point.value * (1 - 1e-12 if rough else 0.25):
        path.append((point := other).u)
    last_promise = np.inf
    while len(path) < most:
        report()
        may_separate = not objective.penalty and point.value < _LOW_LOSS
        if may_separate and few.all_right(point.u) and objective.all_right(point.u):
            growth = [point.u * GROWTH**k for k in range(1, GROWTH_STEPS + 1)]
            return Descent((path + growth)[:most], separable=True)
        step = objective.centred(few.newton_step(point, report))
        promise = objective.promise(point, step)
        if few is not objective and promise > 0.3 * last_promise:
            few = objective  # The estimated curvature has stopped giving quick progress.
            continue
        last_promise = promise
        if promise < _SETTLED:
            endless = not objective.penalty and bool(np.abs(step).max() > _LONG_STEP)
            if path and not endless and np.abs(step).max() < _LONG_STEP:
                path[-1] = point.u + step
            return Descent(path, converged=not endless, endless=endless)
        for share in 0.5 ** np.arange(50):
            lower = objective.at(point.u + share * step)
            if lower.value <= point.value - 1e-4 * share * promise:
                break
        if not lower.value < point.value:
            return Descent(path, converged=promise < 1e-8)
        path.append((point := lower).u)
    return Descent(path)
