"""The proof in weight space: after k updates the weights are inside a circle and beyond a line."""

import math

import numpy as np

from hyperplane_gui.maths.geometry.score_field import LinearField
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.proof import Proof, proof_on_show
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.discs import draw_disc, label_disc
from hyperplane_gui.ui.plots.engine.labels import along
from hyperplane_gui.ui.plots.engine.view import layer


def _in_force(state: State) -> tuple[Proof, tuple[int, int]] | None:
    proof = proof_on_show(state)
    holds = proof and proof.from_zero and proof.update and proof.weights == state.scene.weights
    return (proof, state.display.slice_axes) if proof and holds else None


@layer(_in_force)
def bounds(canvas: Canvas, proof: Proof, axes: tuple[int, int]) -> None:
    """Where the slice cuts the ball ‖(w, b)‖ ≤ R√k and the plane (w, b)·u = kγ."""
    purple, names, (floor, _, _, ceiling) = canvas.colours.solutions, proof.names, proof.values
    fixed, u = proof.weights.replaced(dict.fromkeys(axes, 0.0)).vector, proof.novikoff.direction
    across, up = u.vector[list(axes)].tolist()
    radius = ceiling * math.sqrt(max(1 - (math.hypot(*fixed) / ceiling) ** 2, 0.0))
    draw_disc(canvas, radius, purple, 0.05)
    label_disc(canvas, f"{names.length} = {names.ceiling}", radius, purple, np.array([across, up]))
    field = LinearField(across, up, float(fixed @ u.vector))
    for curve in canvas.level(field, floor, purple, canvas.sizes.thin):
        canvas.label(f"{names.along} = {names.floor}", along(curve, 0.1), purple, bold=True)
