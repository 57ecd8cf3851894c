"""The clusters that the soft margin's solver starts from. Good ones save it rounds, no more."""

import math

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats, Ints

_ALONE = 8
"""For each coordinate, this many of the samples nearest to the margin have a cluster each."""
_NARROWING = 0.6
_HALVINGS = 5


def first_clusters(z: Floats, y: Ints, penalty: Floats, progress: Progress) -> Ints:
    """Each sample's cluster (m,): by class and by side of a rough margin, unless it is near it."""
    short = _rough_shortfalls(z, penalty, progress)
    cluster, alone = 2 * (short > 0) + (y > 0), _ALONE * len(z)
    cluster[np.argpartition(np.abs(short), alone)[:alone]] = 4 + np.arange(alone)
    without_gaps: Ints = (np.cumsum(np.bincount(cluster) > 0) - 1)[cluster]
    return without_gaps


def _rough_shortfalls(z: Floats, penalty: Floats, progress: Progress) -> Floats:
    """1 − u·zᵢ after Newton's steps on a hinge whose corner is rounded, less so at each step."""
    count = z.shape[1]
    u, short, cost = np.zeros(len(z)), np.ones(count), float(count)
    for done in range(round(math.log2(count))):
        progress(0.0)
        width = _NARROWING**done
        pull = 0.5 + 0.5 * np.tanh(short / (2 * width))
        hessian = np.diag(penalty) + (z * (pull * (1 - pull) / width)) @ z.T
        step = np.linalg.lstsq(hessian, z @ pull - penalty * u)[0]
        for _ in range(_HALVINGS):
            left = short - step @ z
            new = float(penalty @ (u + step) ** 2 / 2 + np.maximum(left, 0.0).sum())
            if new < cost:
                u, short, cost = u + step, left, new
                break
            step /= 2
    return short
