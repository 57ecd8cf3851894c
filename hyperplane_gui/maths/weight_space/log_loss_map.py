"""The log loss on a grid, with few exponentials and logarithms.

exp(−z) is a factor for the row times a factor for the column, and a sum of logarithms is the
logarithm of a product. Products are kept less 1, so that a tiny loss keeps its digits.
"""

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats

LARGEST_SCORE = 690.0
"""The exponential of this is still a float."""
_BLOCK = 32_768
_GROUP = 3
"""This many lines are multiplied out in one matrix product, of 2³ − 1 terms."""


def reach(lines: Floats, u: Floats, v: Floats) -> Floats:
    """A bound on each line's ln(1 + exp|z|) anywhere on the grid, (m,)."""
    corners = np.array([[x, y, 1.0] for x in u[[0, -1]] for y in v[[0, -1]]])
    bound: Floats = np.abs(corners @ lines).max(axis=0) + np.log(2)
    return bound


def total_log_loss(lines: Floats, u: Floats, v: Floats, progress: Progress) -> Floats:
    """Σ ln(1 + exp(−z)) in each cell, over `lines` (3, m) of no more `reach` than LARGEST_SCORE."""
    bounds = reach(lines, u, v)
    order = np.argsort(-bounds)
    lines, bounds, middle = lines[:, order], bounds[order], (u[0] + u[-1]) / 2
    # A small grid is worked on in several layers at once, which saves calls of numpy.
    layers = max(1, min(_BLOCK // (len(u) * len(v)), len(order) // _GROUP))
    total, product = np.zeros((len(v), len(u))), np.zeros((layers, len(v), len(u)))
    done, room = 0, LARGEST_SCORE
    while done < len(order):
        progress(done / len(order))
        group = min(_GROUP, int(LARGEST_SCORE / bounds[done]), len(order) - done)
        used = min(layers, (len(order) - done) // group)
        if room < group * bounds[done]:
            total += np.log1p(product).sum(axis=0)
            product[:], room = 0.0, LARGEST_SCORE
        a, b, c = lines[:, done : done + group * used].reshape(3, group, used, 1)
        across = _subset_products(np.exp(a * (middle - u)))
        up = _subset_products(np.exp(-(b * v + (c + a * middle))))
        factor = up.transpose(1, 2, 0) @ across.transpose(1, 0, 2)
        factor *= product[:used] + 1
        product[:used] += factor
        room -= group * bounds[done]
        done += group * used
    total += np.log1p(product).sum(axis=0)
    return total


def _subset_products(factors: Floats) -> Floats:
    """The product of each set of the k `factors` but the empty one, (2ᵏ − 1, …)."""
    products = np.empty((2 ** len(factors) - 1, *factors.shape[1:]))
    for k, factor in enumerate(factors):
        known = 2**k - 1
        products[known] = factor
        np.multiply(products[:known], factor, out=products[known + 1 : 2 * known + 1])
    return products
