"""Ready-made data: seeded generators, truth tables, Fisher's irises and a blank canvas."""

import csv
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import resources
from typing import TypeAlias

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.opening import (
    SOFTMAX_SETTINGS,
    carried_over,
    opening_scene,
    window_settings,
)
from hyperplane_gui.model.edits import set_settings
from hyperplane_gui.model.scene import Scene

_Generator: TypeAlias = "np.random.Generator"
"""In quotes, since the first scene is made without importing `numpy.random`."""

_ACROSS = np.array([0.6, 0.8])
"""The direction in which the generated classes lie apart."""
_ALONG = np.array([0.8, -0.6])
_CENTRE = np.array([0.4, 0.3])
_SLOW_RATE = 0.25
"""An η at which the examples that are there to be played take several updates."""


@dataclass(frozen=True)
class Recipe:
    """`gap` is the empty width between the classes; `noise` is a blur that can close it."""

    shape: str = "Two clouds"
    count: int = 30
    gap: float = 1.0
    noise: float = 0.0
    seed: int = 1


def _placed(across: Floats, along: Floats) -> Floats:
    x: Floats = _CENTRE + np.outer(across, _ACROSS) + np.outer(along, _ALONG)
    return x


def _clouds(rng: _Generator, y: Floats, gap: float) -> Floats:
    radius, angle = np.sqrt(rng.beta(1.0, 1.5, len(y))), rng.uniform(0, 2 * np.pi, len(y))
    depth = gap / 2 + 1.4 * (1 + radius * np.cos(angle))
    return _placed(y * depth, 3.2 * radius * np.sin(angle))


def _narrow(rng: _Generator, y: Floats, gap: float) -> Floats:
    depth, side = gap / 2 + 2.0 * rng.random(len(y)) ** 2, rng.uniform(-3.5, 3.5, len(y))
    return _placed(y * depth, side)


def _outlier(rng: _Generator, y: Floats, gap: float) -> Floats:
    x = _clouds(rng, y, gap)
    x[-1] = x[y != y[-1]].mean(axis=0)
    return x


def _rings(rng: _Generator, y: Floats, gap: float) -> Floats:
    radius = np.where(y > 0, 1.5 * np.sqrt(rng.random(len(y))), 1.5 + gap + rng.random(len(y)))
    angle = rng.uniform(0, 2 * np.pi, len(y))
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons(rng: _Generator, y: Floats, gap: float) -> Floats:
    """Two half rings, each with an end in the other's hollow."""
    angle, radius = np.pi * _spread(rng, y), 1.2 + gap + rng.uniform(-0.5, 0.5, len(y))
    x = np.column_stack([radius * np.cos(angle) - (1.2 + gap) / 2, radius * np.sin(angle) - 0.4])
    moons: Floats = x * -y[:, None]
    return moons


def _spirals(rng: _Generator, y: Floats, gap: float) -> Floats:
    """Two arms of a turn and a quarter, half a turn apart."""
    angle = 2.5 * np.pi * _spread(rng, y) ** 0.7
    radius = (gap + 0.3) * (0.5 + angle / np.pi) + rng.uniform(-0.15, 0.15, len(y))
    return np.column_stack([y * radius * np.cos(angle), y * radius * np.sin(angle)])


def _spread(rng: _Generator, y: Floats) -> Floats:
    """Shares from 0 to 1 in random order, which leave no long gap in either class."""
    shares = np.empty(len(y))
    for rows in (y > 0, y < 0):
        shares[rows] = (rng.permutation(rows.sum()) + rng.random(rows.sum())) / rows.sum()
    return shares


_SHAPES: dict[str, Callable[[_Generator, Floats, float], Floats]] = {
    "Two clouds": _clouds,
    "Narrow gap": _narrow,
    "Overlap": _clouds,
    "One outlier": _outlier,
    "Far from the origin": lambda rng, y, gap: _clouds(rng, y, gap) + 20.0,
    "Rings": _rings,
    "Moons": _moons,
    "Spirals": _spirals,
}

RECIPES = {
    recipe.shape: recipe
    for recipe in (
        Recipe("Two clouds"),
        Recipe("Narrow gap", gap=0.2),
        Recipe("Overlap", count=50, gap=0.0, noise=1.2),
        Recipe("One outlier"),
        Recipe("Far from the origin"),
        Recipe("Rings", count=60, gap=1.0),
        Recipe("Moons", count=60, gap=1.0),
        Recipe("Spirals", count=120, gap=1.0),
    )
}


def generate(recipe: Recipe) -> Scene:
    """Two or more samples, the classes taking turns."""
    rng = np.random.default_rng(recipe.seed)
    y = np.where(np.arange(recipe.count) % 2, -1.0, 1.0)
    x = _SHAPES[recipe.shape](rng, y, recipe.gap) + recipe.noise * rng.normal(size=(len(y), 2))
    # Short numbers can be followed by hand; crowds need more digits to stay apart.
    x = x.round(2 if recipe.count <= 1000 else 5)
    return opening_scene(Samples.of(x, y), Names.plain(2, recipe.shape))


def first_scene() -> Scene:
    """What the window opens on: separable, with a few mistakes for Play or a drag to mend."""
    x = [
        *[(3.0, 3.0), (-2.2, 0.6), (1.0, 2.6), (-1.0, -1.0), (2.4, 1.5), (1.6, -1.2), (-0.6, 2.9)],
        *[(-0.6, 0.3), (1.8, 3.6), (0.6, -1.6), (3.4, 0.3), (-2.6, -1.8), (0.2, 3.4), (-1.0, -2.8)],
    ]
    samples = Samples.of(x, [1, -1] * 7)
    scene = opening_scene(samples, Names.plain(2, "Two clouds"), Weights.of([2.0, -0.2], -1.0))
    return replace(scene, settings=replace(scene.settings, rate=_SLOW_RATE))


def are_chosen(settings: Settings) -> bool:
    """Whether they differ from all those that an example or a table opens with."""
    plain = Settings(start="screen")
    unchosen = plain, replace(plain, rate=_SLOW_RATE)
    return settings != SOFTMAX_SETTINGS and replace(settings, multiclass=None) not in unchosen


def trained_with(example: Scene, settings: Settings) -> Scene:
    """The example with the user's learner and its `settings`, if any were chosen."""
    if not are_chosen(settings):
        return example
    return set_settings(example, **vars(carried_over(settings, example.all_samples)))


def _truth_table(title: str, labels: list[int]) -> Scene:
    samples = Samples.of([(0, 0), (0, 1), (1, 0), (1, 1)], labels)
    return opening_scene(samples, Names.plain(2, title), Weights.of([1.0, -1.0], -0.5))


def _interval() -> Scene:
    """No threshold on x separates these. One on x² does."""
    samples = Samples.of(np.array([0, -3, 1, 2, -1, -2, 0.5, 3])[:, None], [1, -1] * 4)
    return opening_scene(samples, Names.plain(1, "An interval"), Weights.of([-1.0], 1.5))


def _iris(*species: str) -> Scene:
    """Of two species, the first is +1."""
    text = resources.files("hyperplane_gui").joinpath("assets/iris.csv").read_text("utf-8")
    header, *rows = csv.reader(line for line in text.splitlines() if not line.startswith("#"))
    rows = [row for row in rows if row[-1] in species]
    x = [[float(cell) for cell in row[:-1]] for row in rows]
    every = ClassSamples.labelled(x, [species.index(row[-1]) for row in rows], species)
    samples = every if len(species) > 2 else every.first
    names = Names(tuple(header[:-1]), header[-1], species, "Iris (Fisher, 1936)")
    return replace(opening_scene(samples, names), settings=window_settings(samples))


def _three_features() -> Scene:
    """Two clouds that a tilted plane separates, though no two of the features do."""
    rng, normal = np.random.default_rng(3), np.array([1.0, -1.0, 2.0]) / np.sqrt(6)
    y, x = np.resize([1.0, -1.0], 40), rng.uniform(-3, 3, (40, 3))
    x += np.outer(y * rng.uniform(0.6, 2.6, 40) - x @ normal, normal)
    samples, names = Samples.of(x.round(1), y), Names.plain(3, "Three features")
    scene = opening_scene(samples, names, Weights.of([-0.5, 0.0, 2.0], -0.5))
    return replace(scene, settings=replace(scene.settings, rate=_SLOW_RATE))


def _three_clouds() -> Scene:
    """Separable, with a few mistakes for Play or a drag to mend."""
    cats = [(3.4, 0.8), (2.8, -1.2), (4.2, -0.4), (3.0, 2.0), (4.4, 1.4), (3.6, -2.0), (2.0, -2.2)]
    dogs = [(-1.6, 3.2), (0.4, 3.0), (-2.8, 2.4), (-0.8, 4.0), (-3.4, 1.2), (1.2, 3.8), (-2.4, 4.0)]
    hens = [(-2.2, -2.6), (-3.4, -1.2), (-0.6, -3.2), (-3.2, -3.2), (0.4, -3.8), (-1.6, -3.9)]
    x = np.stack([cats, dogs, [*hens, (-4.0, -0.2)]], axis=1).reshape(-1, 2)
    samples = ClassSamples.labelled(x, np.arange(len(x)) % 3, ("cat", "dog", "hen"))
    weights = Weights.from_vector([1, 2, 0, -1, 1.5, 0, -1.2, -1.5, 0])
    scene = opening_scene(samples, Names.plain(2, "Three clouds"), weights)
    return replace(scene, settings=replace(scene.settings, rate=_SLOW_RATE))


def _blank() -> Scene:
    return opening_scene(Samples.of(np.zeros((0, 2)), []), Names.plain(2, "Blank canvas"))


EXAMPLES: dict[str, Callable[[], Scene]] = {
    "Two clouds": first_scene,
    "AND": lambda: _truth_table("AND", [-1, -1, -1, 1]),
    "OR": lambda: _truth_table("OR", [-1, 1, 1, 1]),
    "XOR": lambda: _truth_table("XOR", [-1, 1, 1, -1]),
    "An interval, on one feature": _interval,
    "Three features": _three_features,
    "Three clouds": _three_clouds,
    "Iris: all three species": lambda: _iris("setosa", "versicolor", "virginica"),
    "Iris: setosa and versicolor": lambda: _iris("versicolor", "setosa"),
    "Iris: versicolor and virginica": lambda: _iris("virginica", "versicolor"),
    "Blank canvas": _blank,
}
