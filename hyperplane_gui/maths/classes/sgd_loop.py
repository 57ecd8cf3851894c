"""The loop of softmax by SGD, in the plain subset of Python that numba can also compile."""

import math
from typing import Any

from hyperplane_gui.maths.engine import Array, Loop, read_only


def step_classes(
    x: Array,
    labels: Array,
    order: Array,
    w: Array,
    p: Array,
    rate: float,
    bias: bool,
    l2: float,
    l1: float,
) -> None:
    """For each sample in `order`, add η·(1 − P)·(x, 1) to its class and −η·P·(x, 1) to the others.

    `w` is (K, n + 1), and `p` (K,) is room to work in.
    """
    classes, n = w.shape[0], x.shape[1]
    decay, by = 1 - rate * l2, rate * l1
    for i in order:
        top, total = -math.inf, 0.0
        for k in range(classes):
            s = w[k, n]
            for j in range(n):
                s += w[k, j] * x[i, j]
            p[k], top = s, max(top, s)
        for k in range(classes):
            p[k] = math.exp(p[k] - top)
            total += p[k]
        for k in range(classes):
            gain = rate * ((k == labels[i]) - p[k] / total)
            for j in range(n):
                moved = decay * w[k, j] + gain * x[i, j]
                w[k, j] = moved - max(-by, min(moved, by))
            w[k, n] += gain * bias


def _signature(nb: Any) -> tuple[object, ...]:
    data = read_only(nb, nb.f8, 2), read_only(nb, nb.i1, 1), read_only(nb, nb.u4, 1)
    return (*data, nb.f8[:, ::1], nb.f8[::1], nb.f8, nb.b1, nb.f8, nb.f8)


# Its sums are not reordered, so a pass that is replayed gives the same weights on either engine.
LOOP = Loop(step_classes, _signature)
