"""Holding samples out of training, and putting them back."""

from dataclasses import replace
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.model.dataset import Dataset, HeldOut
from hyperplane_gui.model.datasets.limits import check_size
from hyperplane_gui.model.datasets.opening import at_first_guess
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import restandardized


class TestRows(NamedTuple):
    """Samples from elsewhere, in a data set's columns and classes."""

    x: Floats
    labels: NDArray[np.int8]
    source: str
    notes: tuple[str, ...] = ()
    """What the user should know about how they were read."""


def stratified_draw(labels: NDArray[np.int8], share: float, seed: int) -> Bools:
    """Which rows to hold out: about `share` of each class, and never the whole of one."""
    if not (isinstance(share, Real) and 0 < share < 1):
        raise InputError(
            f"The share to hold out must be between 0 and 1, such as 0.25: not {share!r}."
        )
    if not (isinstance(seed, Integral) and seed >= 0):
        raise InputError(f"The seed must be a whole number of at least 0, not {seed!r}.")
    counts = np.bincount(labels)
    if counts.max(initial=0) < 2:
        raise InputError("There are too few samples to hold any out: each class must keep one.")
    quotas = np.floor(share * counts).astype(np.intp)
    # The classes that rounding down cost most make up the total.
    wanted = max(int(share * len(labels) + 0.5), 1)
    spare = [
        k for k in np.argsort(quotas - share * counts, kind="stable") if quotas[k] + 1 < counts[k]
    ]
    quotas[spare[: wanted - quotas.sum()]] += 1
    order = np.random.default_rng(seed).permutation(len(labels))
    shuffled, drawn = labels[order], np.zeros(len(labels), dtype=bool)
    for label, quota in enumerate(quotas):
        drawn[order[shuffled == label][:quota]] = True
    return drawn


def without_share(dataset: Dataset, share: float, seed: int) -> Dataset:
    """`dataset` with a share of its own rows held out, in place of any that were before."""
    whole = _own_rows(dataset)
    drawn = stratified_draw(whole.labels, share, seed)
    rows = np.flatnonzero(drawn)
    held = HeldOut(whole.x.take(rows, axis=0), whole.labels[rows], rows - np.arange(len(rows)))
    x, labels = whole.x.compress(~drawn, axis=0), whole.labels.compress(~drawn)
    return replace(whole, x=x, labels=labels, held_out=held)


def with_test(dataset: Dataset, test: TestRows) -> Dataset:
    """`dataset` with the rows of another table held out, in place of any that were before."""
    whole, (x, labels, source, _) = _own_rows(dataset), test
    check_size("With the test samples, the table", len(whole) + len(x), x.shape[1])
    return whole.with_held_out(HeldOut(x, labels, np.full(len(x), len(whole)), source))


def whole_table(dataset: Dataset) -> Dataset:
    """`dataset` with each held-out row back where it was. Another table's rows come last."""
    held = dataset.held_out
    if held is None:
        return dataset
    x = np.insert(dataset.x, held.before, held.x, axis=0)
    labels = np.insert(dataset.labels, held.before, held.labels)
    return replace(dataset, x=x, labels=labels, held_out=None)


def table_rows(dataset: Dataset) -> tuple[Ints, Ints]:
    """The row of `whole_table` that each training sample is, and each held-out one, from 0."""
    training = np.arange(len(dataset))
    before = dataset.held_out.before if dataset.held_out else training[:0]
    return training + np.searchsorted(before, training, "right"), before + np.arange(len(before))


def with_split(scene: Scene, dataset: Dataset) -> Scene:
    """`scene` on another split of its rows. Standardising follows the new training rows.

    Where rows leave training, so do the weights that may have learnt from them.
    """
    old, held = scene.dataset, dataset.held_out
    scene = replace(scene, dataset=dataset)
    if dataset.x is not old.x:
        scene = restandardized(scene)
    if held and not held.source:
        scene = at_first_guess(scene)
    check_held_out(scene)
    return scene


def check_held_out(scene: Scene) -> None:
    """A feature map may refuse the held-out samples, and must do so before they are shown."""
    try:
        _ = scene.test_problem
    except InputError as error:
        raise InputError(f"Among the held-out samples: {error}") from error


def _own_rows(dataset: Dataset) -> Dataset:
    held = dataset.held_out
    return dataset.with_held_out(None) if held and held.source else whole_table(dataset)
