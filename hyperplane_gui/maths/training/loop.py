"""The perceptron's loop, in the plain subset of Python that numba can also compile."""

from typing import Any

from hyperplane_gui.maths.classifier.hyperplane import ROUNDING

PAUSED, CONVERGED, CYCLE = range(3)

SPACING = 256
"""How many updates lie between two sets of weights that the history keeps."""
_AHEAD = 6

Array = Any
"""A numpy array when compiled, a memoryview of it when interpreted."""


def visit_samples(
    x: Array,
    y: Array,
    centring_error_scale: Array,
    orders: Array,
    w: Array,
    reference: Array,
    gain: float,
    bias: bool,
    exact: bool,
    dual: bool,
    tie_label: int,
    restart: bool,
    seek_cycle: bool,
    sweep: int,
    position: int,
    erred: bool,
    most_visits: int,
    updated: Array,
    visited: Array,
    checkpoints: Array,
) -> tuple[int, int, int]:
    """Visit samples, and on each mistake add gain · y · (x, 1) to the scaled weights `w`.

    In the `dual` form `x` is a Gram matrix, and an update changes the sample's own weight and b.

    A sweep goes through the order from its first sample to its last, or with `restart` to the
    first mistake. Sweep l follows row l mod p of `orders` (p, m). The loop resumes at `position`
    in `sweep`, which has `erred` if it has met a mistake. A score of 0 predicts `tie_label`, and
    `centring_error_scale` (n,) is as in `Samples`. With `seek_cycle` it stops when a sweep ends at
    the weights `reference`.

    It writes each update's sample to `updated`, its visit to `visited`, and the weights before
    every SPACING-th to `checkpoints`. It pauses after `most_visits`, or at a mistake that it has
    no room for. Returns why it stopped, and how many visits and updates it made.
    """
    m, n = x.shape
    row = sweep % orders.shape[0]
    visits = updates = 0
    # `shared` is the part of every score's rounding error that comes from centring.
    shared, centred = 0.0, False
    for j in range(n):
        centred |= centring_error_scale[j] > 0
        shared += abs(w[j]) * centring_error_scale[j]
    while visits < most_visits:
        # Nearly all the time goes in this search for the next mistake, so it does nothing else.
        first, stop = position, min(m, position + most_visits - visits)
        # With two features a mispredicted branch costs more than several scores, so the samples
        # that are clearly right are first skipped without branching.
        clear, shared_size = n == 2, abs(w[n]) + shared
        while clear and position + _AHEAD <= stop:
            here = max(position, 0)  # so that numba omits its checks for a negative index
            for k in range(_AHEAD):
                i = orders[row, here + k]
                p, q, b = w[0] * x[i, 0], w[1] * x[i, 1], w[2]
                clear &= (p + q + b) * y[i] > 2 * ROUNDING * (abs(p) + abs(q) + shared_size)
                position += clear
        while position < stop:
            i = orders[row, position]
            s = w[n]
            size = shared_size
            for j in range(n):
                term = w[j] * x[i, j]
                s += term
                size += abs(term)
            agreement, tie = s * y[i], ROUNDING * size
            if agreement <= tie and (agreement < -tie or y[i] != tie_label):
                break
            position += 1
        visits += position - first
        wrong = position < stop
        if wrong:
            if updates == len(updated):
                break
            if updates % SPACING == 0:
                for j in range(n + 1):
                    checkpoints[updates // SPACING, j] = w[j]
            signed_gain = gain * y[i]
            if dual:
                w[i] += signed_gain
            else:
                for j in range(n):
                    increment = signed_gain * x[i, j]
                    w[j] += round(increment) if exact else increment
            if centred:
                shared = 0.0
                for j in range(n):
                    shared += abs(w[j]) * centring_error_scale[j]
            if bias:
                w[n] += signed_gain
            position += 1
            visits += 1
            updated[updates], visited[updates] = i, visits
            updates += 1
            erred = True
        if position == m or (wrong and restart):
            if not erred:
                return CONVERGED, visits, updates
            sweep += 1
            row, position, erred = sweep % orders.shape[0], 0, False
            if seek_cycle:
                # Brent's method: compare with the end of the last sweep numbered by a power of 2.
                same = True
                for j in range(n + 1):
                    same &= w[j] == reference[j]
                    if sweep & (sweep - 1) == 0:
                        reference[j] = w[j]
                if same:
                    return CYCLE, visits, updates
    return PAUSED, visits, updates
