"""The multiclass perceptron's loop, in the plain subset of Python that numba can also compile."""

from hyperplane_gui.maths.classes.assessment import TIE
from hyperplane_gui.maths.engine import Array, Loop
from hyperplane_gui.maths.training.loop import CONVERGED, CYCLE, PAUSED, SPACING, signature

_LOWEST = -1e308


def visit_classes(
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
    """On each mistake, add gain · (x, 1) to the true class's row and take it from the rival's.

    The arguments are those of `visit_samples`, but `y` holds class indices, `w` is stacked, a
    `tie_label` of 0 makes every tie a mistake, and `updated` gets sample · K + rival. There is no
    dual form. The end of a sweep is written out here too, since a compiled loop cannot call a
    function of plain Python.
    """
    m, n = x.shape
    width, size = n + 1, len(w)
    classes = size // width
    row = sweep % orders.shape[0]
    visits = updates = 0
    # No weight is larger than `bound`, which lets most visits skip the test for a tie.
    bound, centring = 0.0, 1.0
    for j in range(size):
        bound = max(bound, abs(w[j]))
    for j in range(n):
        centring += centring_error_scale[j]
    while visits < most_visits:
        i = orders[row, max(position, 0)]
        true = max(y[i], 0)
        own, best, second, rival, extent = 0.0, _LOWEST, _LOWEST, 0, centring
        if n == 2:  # With the features written out, a visit takes half the time.
            u, v = x[i, 0], x[i, 1]
            extent += abs(u) + abs(v)
            own = w[3 * true] * u + w[3 * true + 1] * v + w[3 * true + 2]
            for k in range(classes):
                s = w[3 * k] * u + w[3 * k + 1] * v + w[3 * k + 2]
                s = _LOWEST if k == true else s
                rival = k if s > best else rival
                second, best = max(second, min(s, best)), max(s, best)
        else:
            for j in range(n):
                extent += abs(x[i, j])
            for k in range(classes):
                s, start = w[k * width + n], max(k * width, 0)
                for j in range(n):
                    s += w[start + j] * x[i, j]
                own = s if k == true else own
                s = _LOWEST if k == true else s
                rival = k if s > best else rival
                second, best = max(second, min(s, best)), max(s, best)
        noise = TIE * bound * extent
        wrong = own - best <= noise
        if wrong and (best - own <= noise or best - second <= noise):
            # Some scores may be equal by hand, so their rounding error is worked out in full.
            noise = 0.0
            for j in range(width):
                largest = 0.0
                for k in range(classes):
                    largest = max(largest, abs(w[k * width + j]))
                noise += TIE * largest * (abs(x[i, j]) + centring_error_scale[j] if j < n else 1.0)
            for k in range(rival - 1, -1, -1):
                s = w[k * width + n]
                for j in range(n):
                    s += w[k * width + j] * x[i, j]
                if k != true and s >= best - noise:
                    rival = k
            loses_tie = tie_label == 0 or rival < true
            wrong = best - own > noise or (own - best <= noise and loses_tie)
        if wrong:
            if updates == len(updated):
                break
            if updates % SPACING == 0:
                for j in range(size):
                    checkpoints[updates // SPACING, j] = w[j]
            for j in range(n + bias):
                increment = gain * x[i, j] if j < n else gain
                increment = round(increment) if exact else increment
                w[true * width + j] += increment
                w[rival * width + j] -= increment
                bound = max(bound, abs(w[true * width + j]), abs(w[rival * width + j]))
            updated[updates], visited[updates] = i * classes + rival, visits + 1
            updates += 1
            erred = True
        position += 1
        visits += 1
        if position == m or (wrong and restart):
            if not erred:
                return CONVERGED, visits, updates
            sweep += 1
            row, position, erred = sweep % orders.shape[0], 0, False
            if seek_cycle:
                same = True
                for j in range(size):
                    same &= w[j] == reference[j]
                    if sweep & (sweep - 1) == 0:
                        reference[j] = w[j]
                if same:
                    return CYCLE, visits, updates
    return PAUSED, visits, updates


LOOP = Loop(visit_classes, signature, reorder=True)
