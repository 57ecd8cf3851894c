"""The proof in data space: the radius R, and the margin γ of the best direction u.

With a bias both belong to the points (x, 1). The plane cuts their ball of radius R in a circle of
radius √(R² − 1), so lengths in the pane are R and γ themselves only without a bias.
"""

import math

import numpy as np

from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.score_field import LinearField, ScoreField
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.separability.novikoff import Novikoff
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.proof import proof_on_show
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.data.levels import labelled_level
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.discs import draw_disc, label_disc
from hyperplane_gui.ui.plots.engine.view import layer


def _whole(state: State) -> tuple[Novikoff, bool, ScoreField, Samples] | None:
    """Edge-on to one boundary, no other boundary is a line."""
    proof = proof_on_show(state)
    if proof is None or state.plane.through:
        return None
    (field,) = state.score_fields([proof.novikoff.direction])
    return proof.novikoff, proof.bias, field, state.scene.problem


@layer(_whole)
def best_margin(
    canvas: Canvas, novikoff: Novikoff, bias: bool, field: ScoreField, samples: Samples
) -> None:
    purple, gamma = canvas.colours.solutions, novikoff.gamma
    canvas.fill(field.region(-gamma, gamma, canvas.viewport.box), faded(purple, 0.1))
    text = f"{'(x, 1)·u = ' if bias else ''}γ = {number(gamma, 3)}"
    labelled_level(canvas, field, gamma, text, purple, 0.95)
    labelled_level(canvas, field, -gamma, "", purple, 0.0)


@layer(_whole)
def radius(
    canvas: Canvas, novikoff: Novikoff, bias: bool, field: ScoreField, samples: Samples
) -> None:
    if not isinstance(field, LinearField) or novikoff.furthest >= len(samples):
        return
    purple, tip = canvas.colours.solutions, np.append(samples.x[novikoff.furthest], 0.0)[:2]
    length = math.hypot(*tip)
    draw_disc(canvas, length, purple, 0.0, dashed=True)
    text = f"R = {number(novikoff.radius, 3)}"
    if bias:
        label_disc(canvas, f"‖(x, 1)‖ = {text}", length, purple, tip)
    else:
        canvas.path(np.array([(0.0, 0.0), tip]), purple, canvas.sizes.hairline)
        canvas.label(text, np.outer([0.6, 0.75, 0.45], tip), purple, bold=True)
