"""The parts of `snippets.py` for a kernel. They list only the samples whose α is not 0."""

import re
from unicodedata import normalize

import numpy as np

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.kernel_map import KernelMap
from hyperplane_gui.maths.classifier.written import written
from hyperplane_gui.maths.notation import ALL_DIGITS, equation, vector
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.text.equations import kernel_formula

_DIGITS = 6
_LATEX = {
    "−": "-",
    "′": "'",
    "‖": r"\|",
    "·": r" \cdot ",
    "exp": r"\exp",
    " where ": r"\quad \text{where}\ ",
}
_KERNEL = '''

def kernel(X):
    """K of each row of X with each of the centres. w has alpha times y for each centre."""
{scaling}    return {source}
'''


def equation_text(scene: Scene, kernel_map: KernelMap) -> str:
    """0.5 K((1, 2), x) − K((0, 1), x) + 3 = 0 where K(x, x′) = exp(−‖x − x′‖²)."""
    rows, weights = _used(scene)
    n, digits = scene.columns, written(scene.assess(), _DIGITS).digits
    symbols = [f"K({vector(x, ALL_DIGITS, n)}, x)" for x in kernel_map.centres.x[rows]]
    text = f"{equation(weights, symbols, digits)} where {kernel_formula(scene)}"
    if units := scene.standardization:
        mean, deviation = (vector(part, ALL_DIGITS, n) for part in (units.mean, units.deviation))
        text += f", z = (x − {mean}) / {deviation}"
    return text


def equation_latex(scene: Scene, kernel_map: KernelMap) -> str:
    """The text has only numbers and a few signs, so it is translated."""
    text = re.sub(r"(?<=\d)e(−?\d+)", r" \\times 10^{\1}", equation_text(scene, kernel_map))
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda power: f"^{{{normalize('NFKC', power[0])}}}", text)
    for sign, command in _LATEX.items():
        text = text.replace(sign, command)
    return text


def numpy_parts(scene: Scene, kernel_map: KernelMap) -> tuple[str, str, Weights]:
    """The program's constants, its function `kernel`, and the weights of that function's values."""
    rows, weights = _used(scene)
    centres = kernel_map.centres.x[rows].tolist()
    constants, scaling = f"centres = np.array({centres}).reshape(-1, {scene.columns})\n", ""
    if units := scene.standardization:
        constants += f"mean = np.array({list(units.mean)})\n"
        constants += f"deviation = np.array({list(units.deviation)})\n"
        constants += "centres = (centres - mean) / deviation\n"
        scaling = "    X = (X - mean) / deviation\n"
    source = kernel_map.kernel.numpy_source
    return constants, _KERNEL.format(scaling=scaling, source=source), weights


def _used(scene: Scene) -> tuple[list[int], Weights]:
    rows = np.flatnonzero(scene.weights.w)
    return rows.tolist(), Weights.of(scene.weights.w[rows], scene.weights.b)
