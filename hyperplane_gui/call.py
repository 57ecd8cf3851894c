"""From the arguments of a Python function to a slide."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any, Protocol

from numpy.typing import ArrayLike

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.kernel import KERNEL_OPTIONS
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.datasets.array_choice import ArrayChoice, ArrayReader
from hyperplane_gui.model.datasets.arrays import as_numbers, as_weights
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.fitted.agreement import estimator_scene
from hyperplane_gui.model.fitted.estimator import Estimator, is_estimator
from hyperplane_gui.model.mapping import slide_showing_map
from hyperplane_gui.model.scene_options import OPTION_NAMES, SceneOptions, split, table_slide
from hyperplane_gui.trained_run import TrainedRun, reader_of_run, slide_of_run

_CHOICES = tuple(field.name for field in fields(ArrayChoice))
KEYWORDS = (*_CHOICES, "test", *OPTION_NAMES)
"""The data, model and training flags, which all the functions take."""

_MODELS_OWN = ("positive", "negative", "map", "kernel", *KERNEL_OPTIONS, "bias")
_INSPECTED = {"bias", "seed", "kernel", *KERNEL_OPTIONS}


class Predictor(Protocol):
    def predict(self, X: Any, /) -> Any: ...


Model = ArrayLike | Predictor
"""Weights, a run, or a fitted scikit-learn estimator."""


@dataclass(frozen=True)
class Call:
    """The arguments that all the functions share, checked and read."""

    slide: Slide
    """With any model on it, and before the `options` are applied."""
    options: SceneOptions
    reader: ArrayReader
    is_table: bool = True
    """False if a model has brought its own settings."""
    notes: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        X: Any,
        y: Any,
        keywords: Mapping[str, Any],
        w: Any = None,
        b: ArrayLike | None = None,
        *,
        may_standardize: bool = False,
        guess: bool = True,
    ) -> "Call":
        """Without a first `guess` the weights are 0, which saves time where they are not used."""
        _check_keywords(keywords)
        if X is None or y is None:
            raise InputError("Give both X and y.")
        choice = ArrayChoice(**{name: keywords[name] for name in _CHOICES if name in keywords})
        if is_estimator(w):
            return _with_model(X, y, keywords, choice, w, b, may_standardize)
        if w is None and b is not None:
            raise InputError("b was given without w. Give both, w alone, or neither.")
        weights = None if w is None else as_weights(w, 0.0 if b is None else b)
        options = SceneOptions.of(keywords, weights)
        samples, names, reader = choice.read(X, y)
        may_standardize &= w is None and not options.asks_for_training
        slide = table_slide(samples, names, options, may_standardize, guess)
        return cls(_split(slide, options, reader, keywords), options, reader)

    def with_path(self, path: ArrayLike) -> Slide:
        from hyperplane_gui.model.own_path import with_path

        if not self.is_table:
            raise InputError("Give a model or a path, not both.")
        return with_path(self.slide, as_numbers(path, "The path"), self.options, is_table=True)

    def refuse_training(self) -> None:
        if names := self.options.training.keys() - _INSPECTED:
            raise TypeError(f"inspect does not train, so it has no {min(names)!r}. Pass it a run.")


def _check_keywords(keywords: Mapping[str, Any]) -> None:
    if unknown := keywords.keys() - KEYWORDS:
        name = min(unknown)
        known = get_close_matches(name, KEYWORDS) or KEYWORDS
        raise TypeError(f"There is no keyword {name!r}. Try {', '.join(known)}.")
    if isinstance(start := keywords.get("start"), str) and start not in ("zero", "random"):
        raise InputError(f"start must be 'zero', 'random' or numbers w₁, …, wₙ, b: {start!r}.")


def _split(
    slide: Slide, options: SceneOptions, reader: ArrayReader, keywords: Mapping[str, Any]
) -> Slide:
    test = None if keywords.get("test") is None else reader.test_rows(keywords["test"])
    return split(slide, options, test)


def _with_model(
    X: Any,
    y: Any,
    keywords: Mapping[str, Any],
    choice: ArrayChoice,
    model: Any,
    b: object,
    may_standardize: bool,
) -> Call:
    given = {**keywords, "b": b}
    if clashes := [name for name in ("b", *_MODELS_OWN) if given.get(name) is not None]:
        raise InputError(f"{clashes[0]} cannot be given with a model, which has its own.")
    estimator = None if isinstance(model, TrainedRun) else Estimator(model)
    reader = _reader_for(estimator, choice, X) if estimator else reader_of_run(model, choice)
    options = SceneOptions.of(keywords)
    samples, names = reader.samples(X, y)
    bare = table_slide(samples, names, SceneOptions(), guess=False)
    dataset = _split(bare, options, reader, keywords).scene.dataset
    if estimator:
        scene, notes = estimator_scene(estimator, dataset, may_standardize)
        slide = slide_showing_map(bare.scene, scene)
    else:
        slide, notes = slide_of_run(model, bare.scene, dataset), ()
    changes_units = options.standardize not in (None, bool(slide.scene.standardization))
    if slide.scene.kernel_map and changes_units:
        raise InputError(
            "standardize cannot be given with a kernel, whose boundary it would change."
        )
    for note in notes:
        warnings.warn(note, stacklevel=4)
    return Call(slide, options, reader, is_table=False, notes=notes)


def _reader_for(estimator: Estimator, choice: ArrayChoice, X: Any) -> ArrayReader:
    classes = estimator.classes
    labels = tuple(classes if len(classes) > 2 else classes[::-1])
    features = estimator.column_names or choice.feature_names(X)
    if len(features) != estimator.columns:
        raise InputError(
            f"X has {count(len(features), 'feature')}, but the {estimator.name} was fitted on "
            f"{estimator.columns:,}."
        )
    return ArrayReader(choice, features, labels, {label: k for k, label in enumerate(labels)})
