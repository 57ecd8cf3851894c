"""Stochastic gradient descent's loop, in the plain subset of Python that numba can also compile."""

import math

import numpy as np

from hyperplane_gui.maths.classifier.hyperplane import ROUNDING
from hyperplane_gui.maths.training.loop import Array
from hyperplane_gui.maths.training.settings import MAX_WEIGHT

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
    while visits < most_visits:
        i = orders[row, position]
        s = w[n]
        size = largest = abs(s)
        for j in range(n):
            s += w[j] * x[i, j]
            size += abs(w[j]) * (abs(x[i, j]) + centring_error_scale[j])
            largest = max(largest, abs(w[j]))
        z, tie = s * y[i], ROUNDING * size
        if loss == LOG:
            gain = rate * y[i] / (1 + math.exp(z)) if z < 700 else 0.0
        elif loss == SQUARED:
            gain = rate * (y[i] - s) if abs(1 - z) > tie else 0.0
        elif loss == HINGE:
            gain = rate * y[i] if z <= 1 + tie else 0.0
        else:
            gain = rate * y[i] if z <= tie and (z < -tie or y[i] != tie_label) else 0.0
        if not (abs(z) <= runaway and largest * growth + abs(gain) * reach <= MAX_WEIGHT):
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
