"""The boundary's equation as the window and the figures show it."""

import math

import numpy as np

from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.written import written, written_in_original_units
from hyperplane_gui.maths.learners.runs import alpha_unit
from hyperplane_gui.maths.notation import DIGITS, count, equation, equation_terms, feature_symbols
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.classes import score_terms

_NO_BOUNDARY = "No boundary: w = 0"
"""The equation would be b = 0, which reads as a falsehood such as 1 = 0."""
_LONGEST_MAP = 30
_MOST_FEATURES = 3
"""One line has room for this many features, or for one fewer and an ellipsis."""


def boundary_equation(state: State) -> str:
    """Short enough for one line, and in z if the features are standardised."""
    if state.scene.multiclass:
        return _score(state.scene.weights, _symbols(state))
    return one_line_equation(state, state.scene_assessment)


def score_title(scene: Scene) -> str:
    """Whose score `boundary_equation` is. On the same line, a name would leave it no room."""
    return f"The score of {scene.names.titles[scene.classifier.chosen]}" if scene.multiclass else ""


def _score(weights: Weights, symbols: list[str]) -> str:
    most = _MOST_FEATURES - 1 if np.count_nonzero(weights.w) > _MOST_FEATURES else _MOST_FEATURES
    return f"s = {equation(weights, symbols, most=most).removesuffix(' = 0')}"


def one_line_equation(state: State, assessment: Assessment) -> str:
    """The same for any weights on the scene's samples."""
    if not assessment.weights.norm:
        return _NO_BOUNDARY
    if state.scene.kernel_map:
        return f"{kernel_sum(state.scene, assessment.weights)} = 0"
    symbols = _symbols(state)
    if _is_too_long(assessment):
        return equation(assessment.weights, symbols, most=_MOST_FEATURES - 1)
    weights, digits = written(assessment, DIGITS)
    return equation(weights, symbols, digits)


def original_equation(state: State) -> str:
    """Short enough for one line, and in the original units."""
    scene, symbols = state.scene, _original_symbols(state.scene)
    if np.count_nonzero(scene.weights.w) > _MOST_FEATURES:
        start = equation(scene.classifier.original_weights, symbols, 3, most=_MOST_FEATURES - 1)
        return start.removesuffix(" = 0") if scene.multiclass else start
    if scene.multiclass:
        return _score(scene.classifier.original_weights, symbols)
    if not scene.weights.norm:
        return _NO_BOUNDARY
    weights, digits = written_in_original_units(state.scene_assessment, DIGITS)
    return equation(weights, symbols, digits)


def all_terms(state: State) -> list[str]:
    """The whole equation, in pieces between which a line may break."""
    if state.scene.multiclass:
        return score_terms(state.scene, _symbols(state))
    if not state.scene.weights.norm:
        return [_NO_BOUNDARY.removesuffix(" = 0"), "= 0"]
    if state.scene.kernel_map:
        left = kernel_sum(state.scene, state.scene.weights)
        return [f"With {kernel_formula(state.scene)}:  {left}", "= 0"]
    weights, digits = written(state.scene_assessment, DIGITS)
    return equation_terms(weights, _symbols(state), digits)


def equation_size(scene: Scene) -> int:
    """How many terms `equation_lines` has to find room for, besides b.

    A kernel's sum is one term, and of several classes only the start of one score is shown.
    """
    return 1 if scene.kernel_map or scene.multiclass else scene.features


def equation_lines(state: State, rows: int, most: int) -> list[str]:
    """The equation in `rows` lines of at most `most` terms. Any left out are counted."""
    if equation_size(state.scene) <= _MOST_FEATURES:
        return [": ".join(filter(None, (score_title(state.scene), boundary_equation(state))))]
    *terms, end = all_terms(state)
    if (hidden := len(terms) - rows * most + 2) > 2:
        terms[-hidden - 1 : -1] = [f"+ ({hidden:,} more terms)"]
    step = math.ceil(len(terms) / rows) or 1
    lines = [" ".join(terms[first : first + step]) for first in range(0, len(terms), step)] or [""]
    lines[-1] += f" {end}"
    return lines + [""] * (rows - len(lines))


def kernel_formula(scene: Scene) -> str:
    """K(x, x′) = exp(−‖x − x′‖²), in z if the kernel sees standardised values."""
    if scene.kernel_map is None:
        return ""
    return f"K(x, x′) = {scene.kernel_map.kernel.formula(scene.kernel_map.scaling.symbol)}"


def kernel_sum(scene: Scene, weights: Weights, terms: str = "Σ αᵢyᵢK(xᵢ, x)") -> str:
    """Σ αᵢyᵢK(xᵢ, x) − 0.5. The panes show each α."""
    return " ".join(
        equation_terms(Weights.of([alpha_unit(scene.settings)], weights.b), [terms])[:-1]
    )


def _symbols(state: State) -> list[str]:
    scene = state.scene
    if scene.term_map and not scene.standardization:
        return _original_symbols(scene)
    return feature_symbols((scene.standardization or scene.feature_map).symbol, scene.features)


def _original_symbols(scene: Scene) -> list[str]:
    return list(scene.term_map.factors) if scene.term_map else feature_symbols("x", scene.features)


def map_caption(scene: Scene) -> str:
    """φ = (x₁, x₂, x₁x₂), or the name of a long map or a kernel. Empty if there is neither."""
    terms = scene.term_map
    if terms is None:
        return scene.kernel_map.kernel.title if scene.kernel_map else ""
    if len(listed := ", ".join(terms.names)) <= _LONGEST_MAP:
        return f"φ = ({listed})"
    size = count(len(terms.terms), "term")
    return f"φ: {terms.text}, {size}" if terms.text.isalnum() else f"φ: {size}"


def _is_too_long(assessment: Assessment) -> bool:
    return bool(np.count_nonzero(assessment.weights.w) > _MOST_FEATURES)
