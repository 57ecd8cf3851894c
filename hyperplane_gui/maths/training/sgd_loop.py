"""Stochastic gradient descent's loop, in the plain subset of Python that numba can also compile."""

import math
from typing import Any

import numpy as np

from hyperplane_gui.maths.classifier.hyperplane import ROUNDING
from hyperplane_gui.maths.engine import Array, Loop, read_only
from hyperplane_gui.maths.training.gradient import MAX_DESCENT_WEIGHT

PAUSED, CONVERGED, DIVERGED = range(3)
LOG, HINGE, SQUARED, PERCEPTRON = range(4)
"""In the order of `LOSSES`."""


def descend_samples(
    x: Array,
    y: Array,
    centring_error_scale: Array,
    orders: Array,
    still: Array,
    w: Array,
    pass_start: Array,
    rate: float,
    l2: float,
    l1: float,
    grid: float,
    runaway: float,
    largest_value: float,
    bias: bool,
    loss: int,
    tie_label: int,
    done: int,
    most_visits: int,
    spacing: int,
    kept: Array,
    kept_updates: Array,
) -> tuple[int, int, int]:
    """From visit `done` on, step the weights `w` down each visited sample's loss.

    Pass l follows row l mod p of `orders` (p, m), and `pass_start` holds the weights as the pass
    began. `still`, `runaway` and `grid` are as in `Limits`. A score of 0 predicts `tie_label`.

    After every `spacing`-th visit it writes the weights to `kept`, and its number of updates to
    `kept_updates`. Returns why it stopped, and how many visits and updates it made.
    """
    m, n = x.shape
    row, position = done // m % orders.shape[0], done % m
    decay, shrink, penalised = 1 - rate * l2, rate * l1, l2 > 0 or l1 > 0
    growth, reach = max(abs(decay), 1.0), max(largest_value, 1.0)
    visits = updates = rows_kept = 0
    next_kept = spacing
    plain = n == 2 and loss in (LOG, SQUARED) and l1 == 0
    while visits < most_visits:
        if plain:
            # The common case, with the weights in registers and the same arithmetic as below. It
            # leaves to that code each visit that ends a pass, is kept, or is out of the ordinary.
            p, q, b = w[0], w[1], w[2]
            for _ in range(min(m - position, next_kept - visits, most_visits - visits) - 1):
                i = orders[row, max(position, 0)]
                label = float(y[i])
                z = b * label + p * (label * x[i, 0]) + q * (label * x[i, 1])
                if not (abs(z) <= runaway and (loss == SQUARED or z < 700)):
                    break
                gain = rate * label / (1 + math.exp(z)) if loss == LOG else rate * label * (1 - z)
                size = (abs(p) + abs(q) + abs(b)) * growth + abs(gain) * reach
                if gain == 0 or not size <= MAX_DESCENT_WEIGHT:
                    break
                p, q = decay * p + gain * x[i, 0], decay * q + gain * x[i, 1]
                b += gain if bias else 0.0
                visits, updates, position = visits + 1, updates + 1, position + 1
            w[0], w[1], w[2] = p, q, b
        i = orders[row, position]
        # Each visit waits for the one before, so the label's sign is kept off that chain.
        label = float(y[i])
        z, largest = w[n] * label, abs(w[n])
        for j in range(n):
            z += w[j] * (label * x[i, j])
            largest = max(largest, abs(w[j]))
        if loss == LOG:
            gain = rate * label / (1 + math.exp(z)) if z < 700 else 0.0
        elif loss == SQUARED:
            gain = rate * label * (1 - z)
        else:
            size = abs(w[n])
            for j in range(n):
                size += abs(w[j]) * (abs(x[i, j]) + centring_error_scale[j])
            tie = ROUNDING * size
            if loss == HINGE:
                pulled = z <= 1 + tie
            else:
                pulled = z <= tie and (z < -tie or label != tie_label)
            gain = rate * label if pulled else 0.0
        if not (abs(z) <= runaway and largest * growth + abs(gain) * reach <= MAX_DESCENT_WEIGHT):
            return DIVERGED, visits, updates
        if gain != 0 or penalised:
            updates += 1
            for j in range(n):
                w[j] = decay * w[j] + gain * x[i, j]
            if bias:
                w[n] += gain
            if shrink > 0:
                for j in range(n):
                    w[j] -= min(max(w[j], -shrink), shrink)
            if grid > 0:
                for j in range(n + 1):
                    w[j] = np.rint(w[j] * grid) / grid
        visits += 1
        position += 1
        if visits == next_kept:
            for j in range(n + 1):
                kept[rows_kept, j] = w[j]
            kept_updates[rows_kept] = updates
            rows_kept += 1
            next_kept += spacing
        if position == m:
            same = True
            for j in range(n + 1):
                same &= abs(w[j] - pass_start[j]) <= still[j]
                pass_start[j] = w[j]
            if same:
                return CONVERGED, visits, updates
            row, position = (row + 1) % orders.shape[0], 0
    return PAUSED, visits, updates


def _signature(nb: Any) -> tuple[object, ...]:
    shapes = (nb.f8, 2), (nb.i1, 1), (nb.f8, 1), (nb.u4, 2), (nb.f8, 1)
    data = [read_only(nb, *shape) for shape in shapes]
    rules = *[nb.f8] * 6, nb.b1, *[nb.i8] * 5
    return (*data, nb.f8[::1], nb.f8[::1], *rules, nb.f8[:, ::1], nb.i8[::1])


# Its sums are not reordered, since a replay must give the same bits whichever engine made the run.
LOOP = Loop(descend_samples, _signature)
