"""The classifier as text to paste elsewhere. All of it takes data in the original units."""

from hyperplane_gui.files.export import kernel_snippets
from hyperplane_gui.files.literal_text import latex_names, one_line
from hyperplane_gui.maths.classes.assessment import TIE
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Ties
from hyperplane_gui.maths.classifier.written import written_in_original_units
from hyperplane_gui.maths.notation import equation
from hyperplane_gui.maths.terms.writing import LATEX, NUMPY, PRINTED, Style, as_factor, written
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.mapping import terms_of
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.text.classes import written_rows

_DIGITS = 6

_PREDICTIONS: dict[Ties, str] = {
    "positive": "np.where(s >= 0, 1, -1)  # a score of 0 predicts +1",
    "negative": "np.where(s > 0, 1, -1)  # a score of 0 predicts -1",
    "mistake": "np.sign(s).astype(int)  # a score of 0 gives 0, which is wrong for either class",
}

_SNIPPET = '''\
import numpy as np

features = {features!r}
classes = {classes!r}
{constants}w = np.array({w!r})
b = {b!r}
{terms}

def predict(X):
    """The class, 1 or -1, of each row of X. Its columns are `features`."""
    X = {x}
    s = X @ w + b
    # A score that is 0 by hand is 0, whatever rounding has made of it.
    noise = {rounding!r} * ({sizes} @ np.abs(w) + abs(b))
    s = np.where(np.abs(s) <= noise, 0.0, s)
    return {prediction}
'''
_CLASS_SNIPPET = '''\
import numpy as np

features = {features!r}
classes = np.array({classes!r})
{constants}W = np.array([  # a row for each class
{w}])
b = np.array({b!r})
{terms}

def predict(X):
    """The class of each row of X, whose columns are `features`. The greatest score wins."""
    X = {x}
    s = X @ W.T + b
    # Scores that are equal by hand are equal, whatever rounding has made of them. The first wins.
    noise = {rounding!r} * ({sizes} @ np.abs(W).max(axis=0) + np.abs(b).max())
    return classes[(s >= (s.max(axis=-1) - noise)[..., None]).argmax(axis=-1)]
'''
_STANDARDIZATION = """\
mean = np.array({})
deviation = np.array({})
# Subtracting the mean leaves a rounding error in proportion to these sizes.
centring_error_scale = np.array({})
"""
_TERMS = """

def terms(X):
    return np.column_stack([
{}    ])
"""


def equation_text(scene: Scene) -> str:
    """0.3 age − 0.0007 salary + 3 = 0."""
    if scene.kernel_map:
        return kernel_snippets.equation_text(scene, scene.kernel_map)
    names = [one_line(name) for name in scene.names.features]
    style = PRINTED if scene.names.are_plain else PRINTED._replace(beside="·")
    if scene.multiclass:
        scores = _scores(scene, _symbols(scene, names, style), latex=False)
        return "\n".join(f"s({one_line(name)}) = {score}" for name, score in scores)
    weights, digits = written_in_original_units(scene.assess(), _DIGITS)
    return equation(weights, _symbols(scene, names, style), digits)


def equation_latex(scene: Scene) -> str:
    r"""0.3\,\text{age} - 7 \times 10^{-9}\,x_{2} + 3 = 0, for maths mode with amsmath."""
    if scene.kernel_map:
        return kernel_snippets.equation_latex(scene, scene.kernel_map)
    plain = Names.plain(scene.columns).features
    features, comments = latex_names(scene.names.features, "$x_{{{}}}$")
    symbols = [
        f"x_{{{i + 1}}}" if name == plain[i] else rf"\text{{{features[i]}}}"
        for i, name in enumerate(scene.names.features)
    ]
    if scene.multiclass:
        scores = _scores(scene, _symbols(scene, symbols, LATEX), latex=True)
        classes, more = latex_names(scene.names.classes, "class {}")
        lines = (rf"s_{{\text{{{classes[k]}}}}} &= {score}" for k, (_, score) in enumerate(scores))
        return comments + more + "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"
    weights, digits = written_in_original_units(scene.assess(), _DIGITS)
    return comments + equation(weights, _symbols(scene, symbols, LATEX), digits, latex=True)


def _scores(scene: Scene, symbols: list[str], latex: bool) -> list[tuple[str, str]]:
    """Each of several classes, with the formula of its score."""
    rows = zip(scene.names.classes, written_rows(scene, _DIGITS, original=True), strict=True)
    return [
        (name, equation(weights, symbols, digits, latex=latex).removesuffix(" = 0"))
        for name, (weights, digits) in rows
    ]


def _symbols(scene: Scene, columns: list[str], style: Style) -> list[str]:
    """What each weight multiplies, given how each column is written."""
    style = style._replace(variable=columns.__getitem__)
    return [as_factor(term, style) for term in terms_of(scene)]


def numpy_snippet(scene: Scene) -> str:
    """A program whose `predict(X)` gives the scene's predictions."""
    constants = terms = ""
    x, sizes = "np.asarray(X, dtype=float)", "np.abs(X)"
    if scene.term_map:
        listed = "".join(f"        {written(term, NUMPY)},\n" for term in scene.term_map.terms)
        terms, x = _TERMS.format(listed), f"terms({x})"
    weights = scene.weights
    if scene.kernel_map:
        constants, terms, weights = kernel_snippets.numpy_parts(scene, scene.kernel_map)
        x = f"kernel({x})"
    elif scene.standardization:
        mean, deviation = scene.standardization.mean, scene.standardization.deviation
        constants = _STANDARDIZATION.format(
            list(mean), list(deviation), scene.problem.centring_error_scale.tolist()
        )
        x, sizes = f"({x} - mean) / deviation", f"({sizes} + centring_error_scale)"
    if scene.multiclass:
        each = scene.classifier.class_weights
        return _CLASS_SNIPPET.format(
            features=list(scene.names.features),
            classes=list(scene.names.classes),
            constants=constants,
            terms=terms,
            w="".join(f"    {weights.w.tolist()},\n" for weights in each),
            b=[weights.b for weights in each],
            x=x,
            sizes=sizes,
            rounding=TIE,
        )
    return _SNIPPET.format(
        features=list(scene.names.features),
        classes={1: scene.names.positive, -1: scene.names.negative},
        constants=constants,
        terms=terms,
        w=weights.w.tolist(),
        b=float(scene.weights.b),
        x=x,
        sizes=sizes,
        rounding=ROUNDING,
        prediction=_PREDICTIONS[scene.settings.ties],
    )
