"""Tables whose numbers are badly scaled, as real ones are."""

import numpy as np


def exams(rows=80):
    """Two marks out of 100. The classes overlap a little, far from the origin."""
    rng = np.random.default_rng(3)
    x = rng.uniform(30, 100, (rows, 2)).round(1)
    return x, np.where(x.sum(axis=1) + rng.normal(0, 6, rows) > 130, 1, -1)


def salaries(rows=80):
    """An age and a salary, whose deviations differ about 2,000-fold."""
    x, y = exams(rows)
    return x * (0.5, 1000), y


def written(path, x, y):
    header = ",".join([*(f"f{i + 1}" for i in range(x.shape[1])), "label"])
    np.savetxt(path, np.column_stack([x, y]), "%.10g", ",", header=header, comments="")
    return path
