"""Reading a fitted scikit-learn estimator. It is known by its class's name, and never imported."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations_with_replacement
from typing import Any, NoReturn

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.samples import MAX_CLASSES
from hyperplane_gui.maths.classifier.feature_map import FeatureMap, Identity, Standardization
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.kernel import KERNELS
from hyperplane_gui.maths.classifier.samples import MAX_FEATURES
from hyperplane_gui.maths.learners import svm
from hyperplane_gui.maths.terms.parser import MAX_DEGREE, MAX_TYPED
from hyperplane_gui.maths.terms.polynomial import Monomial, Polynomial, combination, product, typed
from hyperplane_gui.maths.terms.term import monomial_count
from hyperplane_gui.maths.terms.term_map import TermMap
from hyperplane_gui.maths.training.settings import Settings, kernel_of
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.fitted.fitted_model import FittedModel

_LINEAR = {
    *("LogisticRegression", "LogisticRegressionCV", "RidgeClassifier", "RidgeClassifierCV"),
    *("Perceptron", "SGDClassifier", "PassiveAggressiveClassifier"),
    *("LinearSVC", "LinearDiscriminantAnalysis"),
}
_SVMS = {"SVC", "NuSVC"}
_SEARCHES = {"GridSearchCV", "RandomizedSearchCV", "HalvingGridSearchCV", "HalvingRandomSearchCV"}
_SCALERS = ("StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler")
_ONE_AGAINST_REST = "OneVsRestClassifier"


def is_estimator(model: object) -> bool:
    return hasattr(model, "fit") or hasattr(model, "predict")


class Estimator:
    """A classifier that can be shown. Anything else is an InputError that names it."""

    def __init__(self, model: Any) -> None:
        self.model = model
        *self._steps, self._last = _steps_of(model)
        _check_classifier(self._last)
        for step in self._steps:
            _check_transformer(step)
        self.classes: list[Any] = np.asarray(self._last.classes_).tolist()
        if not 2 <= len(self.classes) <= MAX_CLASSES:
            _refuse(self._last, f"it has {len(self.classes)} classes, not 2 to {MAX_CLASSES}")
        first = [*self._steps, self._last][0]
        self.columns = int(first.n_features_in_)
        self.column_names = tuple(getattr(first, "feature_names_in_", ()))

    @property
    def name(self) -> str:
        return type(self.model).__name__

    @property
    def is_scaled(self) -> bool:
        return any(_kind(step) in _SCALERS for step in self._steps)

    def fitted(self, centre: Sequence[float]) -> FittedModel:
        """Any terms are powers of the inputs less their `centre`."""
        steps, last = self._steps, self._last
        if _kind(last) == _ONE_AGAINST_REST and len(last.estimators_) == 1:
            *more, last = _steps_of(last.estimators_[0])
            steps = [*steps, *more]
        settings = Settings(ties="negative")  # scikit-learn predicts its second class above 0.
        if _kind(last) in _SVMS:
            # libsvm gives that class a score of 0 too.
            ties = "positive" if last is self._last else settings.ties
            price = float(last.C) if _kind(last) == "SVC" else None
            settings = replace(settings, learner=svm.LEARNER.key, C=price, ties=ties)
            if last.kernel != "linear":
                return _with_kernel(steps, last, settings)
        inputs = [combination([1], [{(j,): 1.0}], shift) for j, shift in enumerate(centre)]
        try:
            return _with_terms(_scores([*steps, last], inputs), centre, settings)
        except InputError as error:
            raise InputError(f"This {self.name} cannot be shown. {error}") from None


def _kind(step: object) -> str:
    """The class's name if it is scikit-learn's own. Another library's may work in another way."""
    kind = type(step)
    return kind.__name__ if kind.__module__.partition(".")[0] == "sklearn" else ""


def _refuse(step: object, reason: str) -> NoReturn:
    raise InputError(f"{type(step).__name__} cannot be shown: {reason}.")


def _steps_of(model: Any) -> list[Any]:
    """The transformers and then the classifier, however they are nested."""

    def flattened(step: Any) -> Iterator[Any]:
        if _kind(step) == "Pipeline":
            for _, inner in step.steps:
                yield from flattened(inner)
        elif _kind(step) in _SEARCHES:
            if not hasattr(step, "best_estimator_"):
                _refuse(step, "it has no best estimator. Call fit first, with refit on")
            yield from flattened(step.best_estimator_)
        elif step is not None and not (isinstance(step, str) and step == "passthrough"):
            yield step

    return list(flattened(model)) or [model]


def _check_classifier(last: Any) -> None:
    kind = _kind(last)
    if kind not in {*_LINEAR, *_SVMS, _ONE_AGAINST_REST}:
        _refuse(last, "it is not one of scikit-learn's linear classifiers, or an SVC")
    if not hasattr(last, "n_features_in_") or not hasattr(last, "classes_"):
        _refuse(last, "it is not fitted. Call fit first")
    binarizer = getattr(last, "label_binarizer_", getattr(last, "_label_binarizer", None))
    if binarizer is not None and binarizer.y_type_.startswith("multilabel"):
        _refuse(last, "it gives a sample several labels")
    if kind in _SVMS and len(last.classes_) > 2:
        _refuse(last, "of more than two classes it votes on pairs, and has no score for each")
    if kind in _SVMS and last.kernel not in ("linear", *KERNELS):
        name = getattr(last.kernel, "__name__", last.kernel)
        _refuse(last, f"its kernel is {name}, not linear, poly or rbf")
    for inner in last.estimators_ if kind == _ONE_AGAINST_REST else ():
        final = Estimator(inner)._last
        if len(last.estimators_) > 1 and getattr(final, "kernel", "linear") != "linear":
            _refuse(last, "a kernel is shown for two classes only")


def _check_transformer(step: Any) -> None:
    if _kind(step) not in (*_SCALERS, "PolynomialFeatures"):
        _refuse(step, f"a Pipeline may hold only {', '.join(_SCALERS)} and PolynomialFeatures")
    if not hasattr(step, "n_features_in_"):
        _refuse(step, "it is not fitted. Call fit first")
    if getattr(step, "clip", False):
        _refuse(step, "with clip=True it is not linear")


def _scaling(scaler: Any) -> tuple[Floats, Floats]:
    """The mean and the deviation with which it gives (x − mean)/deviation."""
    ones = np.ones(scaler.n_features_in_)
    scale = ones if scaler.scale_ is None else _dense(scaler.scale_)
    if _kind(scaler) == "MinMaxScaler":
        return -scaler.min_ / scale, 1 / scale
    if getattr(scaler, "with_mean", False):
        return _dense(scaler.mean_), scale
    return _dense(scaler.center_) if getattr(scaler, "with_centering", False) else 0 * ones, scale


def _dense(values: Any) -> Floats:
    return np.asarray(values.toarray() if hasattr(values, "toarray") else values, dtype=np.float64)


def _scores(steps: list[Any], features: list[Polynomial]) -> list[Polynomial]:
    """The score of each class, or of two classes the second's."""
    *transformers, last = steps
    for step in transformers:
        if _kind(step) in _SCALERS:
            scaled = zip(features, *_scaling(step), strict=True)
            features = [combination([1 / unit], [x], -mean / unit) for x, mean, unit in scaled]
        elif step.n_output_features_ > MAX_FEATURES + 1:
            raise InputError(
                f"Its PolynomialFeatures has {step.n_output_features_:,} terms, and a map takes "
                f"at most {MAX_FEATURES:,}."
            )
        else:
            places = np.arange(len(features))
            features = [product(features[j] for j in places.repeat(row)) for row in step.powers_]
    if _kind(last) == _ONE_AGAINST_REST:
        return [_scores(_steps_of(inner), features)[0] for inner in last.estimators_]
    rows = _dense(last.coef_).reshape(-1, len(features))
    offsets = np.resize(last.intercept_, len(rows))
    return [combination(w, features, b) for w, b in zip(rows, offsets, strict=True)]


def _with_terms(
    scores: list[Polynomial], centre: Sequence[float], settings: Settings
) -> FittedModel:
    used = sorted({one for score in scores for one in score if one}, key=lambda m: (len(m), m))
    feature_map, terms = _map_of(used, centre)
    each = (Weights.of([s.get(term, 0.0) for term in terms], s.get((), 0.0)) for s in scores)
    return FittedModel(feature_map, tuple(each), settings)


def _map_of(used: list[Monomial], centre: Sequence[float]) -> tuple[FeatureMap, list[Monomial]]:
    """A map that has the `used` monomials, and all of its terms in order."""
    inputs, degree = len(centre), len(used[-1]) if used else 1
    names = Names.plain(inputs).features
    if degree == 1 and not any(centre):
        return Identity(), [(j,) for j in range(inputs)]
    is_whole = len(used) == monomial_count(inputs, degree)
    if degree <= MAX_DEGREE and not any(centre) and (is_whole or len(used) > MAX_TYPED):
        every = (combinations_with_replacement(range(inputs), d) for d in range(1, degree + 1))
        return TermMap.parse(f"poly{degree}", names), list(chain.from_iterable(every))
    return TermMap.parse(", ".join(typed(one, centre) for one in used), names), used


def _with_kernel(steps: list[Any], svc: Any, settings: Settings) -> FittedModel:
    mean, deviation = np.zeros(svc.n_features_in_), np.ones(svc.n_features_in_)
    for step in steps:
        if _kind(step) not in _SCALERS:
            _refuse(step, "a kernel takes the place of a feature map, so it cannot follow one")
        shift, unit = _scaling(step)
        mean, deviation = mean + shift * deviation, deviation * unit
    units = Standardization(tuple(mean.tolist()), tuple(deviation.tolist()))
    # `gamma` may be "scale" or "auto". This is the number that it stood for.
    numbers = {"gamma": float(svc._gamma), "degree": int(svc.degree), "coef0": float(svc.coef0)}
    own: dict[str, Any] = {name: numbers[name] for name in KERNELS[svc.kernel].options}
    settings = replace(settings, kernel=svc.kernel, **own)
    try:
        kernel_of(settings)
    except InputError as error:
        raise InputError(f"{type(svc).__name__} cannot be shown. {error}") from None
    dual = Weights.of(_dense(svc.dual_coef_).ravel(), svc.intercept_[0])
    return FittedModel(
        units if steps else Identity(), (dual,), settings, _dense(svc.support_vectors_)
    )
