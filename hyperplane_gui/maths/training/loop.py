"""The perceptron's loop, in the plain subset of Python that numba can also compile."""

from typing import Any

from hyperplane_gui.maths.classifier.hyperplane import ROUNDING
from hyperplane_gui.maths.engine import Array, Loop, read_only

PAUSED, CONVERGED, CYCLE = range(3)

SPACING = 256
"""How many updates lie between two sets of weights that the history keeps."""
_AHEAD = 6
"""With two features, this many samples are scored between one branch and the next."""
_UNEVEN = 1e-9
"""Far more than the error of one sum, or than rounding puts between K(x, x′) and K(x′, x)."""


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
    products: Array,
    largest_value: float,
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

    In the dual form `x` is a Gram matrix, and an update changes the sample's own weight and b.
    `products` (m,), otherwise empty, is then kept equal to x·w, and a score is summed anew only
    if their rounding errors could change its sign. `largest_value` is max |xᵢⱼ|, and is read only
    in that form or with two features.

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
    dual = len(products) > 0
    row = sweep % orders.shape[0]
    visits = updates = 0
    # `shared` is the part of every score's rounding error that comes from centring.
    shared, centred = 0.0, False
    for j in range(n):
        centred |= centring_error_scale[j] > 0
        shared += abs(w[j]) * centring_error_scale[j]
    doubt = 0.0
    if dual:
        most_updates = float(len(updated))
        for j in range(n):
            most_updates += abs(w[j]) / gain
        doubt = (_UNEVEN + ROUNDING * most_updates) * most_updates * gain * (largest_value + 1)
    while visits < most_visits:
        first, stop = position, min(m, position + most_visits - visits)
        if n == 2 and not dual:
            # The common case, with the weights in registers. It leaves to the code below a score
            # near 0, a checkpoint, a restart and the end of the sweep.
            p, q, b = w[0], w[1], w[2]
            reach = largest_value + max(centring_error_scale[0], centring_error_scale[1])
            room = updates if restart else min(len(updated), -(-updates // SPACING) * SPACING)
            while position + _AHEAD < stop:
                # A mispredicted branch costs more than several scores, so the samples that are
                # clearly right are skipped without one.
                near = 2 * ROUNDING * ((abs(p) + abs(q)) * reach + abs(b))
                here, clear = max(position, 0), True  # `max` lets numba omit a check of the sign
                for k in range(_AHEAD):
                    i = orders[row, here + k]
                    clear &= (p * x[i, 0] + q * x[i, 1] + b) * y[i] > near
                    position += clear
                if clear:
                    continue
                i = orders[row, max(position, 0)]
                if updates == room or not (p * x[i, 0] + q * x[i, 1] + b) * y[i] < -near:
                    break
                signed_gain = gain * y[i]
                u, v = signed_gain * x[i, 0], signed_gain * x[i, 1]
                p, q = (p + round(u), q + round(v)) if exact else (p + u, q + v)
                b += signed_gain if bias else 0.0
                position += 1
                updated[updates], visited[updates] = i, visits + position - first
                updates, erred = updates + 1, True
            w[0], w[1], w[2] = p, q, b
            shared = abs(p) * centring_error_scale[0] + abs(q) * centring_error_scale[1]
        # With more features nearly all the time goes in this search for the next mistake.
        shared_size = abs(w[n]) + shared
        while position < stop:
            i = orders[row, position]
            if dual and abs(products[i] + w[n]) > doubt:
                if (products[i] + w[n]) * y[i] < 0:
                    break
                position += 1
                continue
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
                for j in range(n):
                    products[j] += signed_gain * x[i, j]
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


def signature(nb: Any) -> tuple[object, ...]:
    shapes = (nb.f8, 2), (nb.i1, 1), (nb.f8, 1), (nb.u4, 2)
    data = [read_only(nb, *shape) for shape in shapes]
    weights = nb.f8[::1], nb.f8[::1]
    rules = nb.f8, nb.b1, nb.b1, nb.f8[::1], nb.f8, nb.i8, nb.b1, nb.b1
    position = nb.i8, nb.i8, nb.b1, nb.i8
    log = nb.i4[::1], nb.i4[::1], nb.f8[:, ::1]
    return (*data, *weights, *rules, *position, *log)


# Only the scores are reordered. An update has no sum, so the weights are the same on either engine.
LOOP = Loop(visit_samples, signature, reorder=True)
