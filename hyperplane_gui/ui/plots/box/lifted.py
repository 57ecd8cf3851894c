"""The surface that a feature map makes of data space, and the curve in which the plane cuts it."""

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.cuboid import Orthographic, kept
from hyperplane_gui.maths.geometry.score_field import ScoreField
from hyperplane_gui.model.state import State, per_state
from hyperplane_gui.model.view.box import projection_of
from hyperplane_gui.model.view.lift import LiftedMap
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.box.points import on_floor
from hyperplane_gui.ui.plots.box.sides import behind_and_in_front
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.engine.wide_curves import draw_joined_segments


@per_state
def _surface(state: State) -> tuple[Orthographic, LiftedMap, Weights] | None:
    return (projection_of(state), lift, state.weights) if (lift := LiftedMap.of(state)) else None


def _wires_on(side: int, lift: LiftedMap, weights: Weights) -> Floats:
    scores = lift.wires.reshape(-1, 3) @ weights.w + weights.b
    return kept(lift.wires, side * scores.reshape(-1, 2, 1))


@behind_and_in_front(_surface)
def wires(canvas: Canvas, view: Orthographic, lift: LiftedMap, weights: Weights, side: int) -> None:
    if weights.vector.any() or side > 0:
        ends = canvas.cache.of(_wires_on)(side, lift, weights)
        is_curve = lift.samples.inputs.features == 1
        colour = faded(canvas.colours.muted, 0.8 if is_curve else 0.33)
        with canvas.legend_entry("data space, lifted", rank=10):
            canvas.segments(view.locate(ends), colour, canvas.sizes.hairline)


@per_state
def _cut(state: State) -> tuple[Orthographic, LiftedMap, ScoreField] | None:
    lift = LiftedMap.of(state) if state.scene.columns == 2 and state.lift == 1 else None
    return (projection_of(state), lift, state.score_field) if lift else None


@layer(_cut)
def cut(canvas: Canvas, view: Orthographic, lift: LiftedMap, field: ScoreField) -> None:
    ends = canvas.cache.of(LiftedMap.cut)(lift, field)
    with canvas.legend_entry("boundary"):
        draw_joined_segments(canvas, view.locate(ends), canvas.colours.weights, canvas.sizes.line)


@layer(_cut)
def cut_shadow(canvas: Canvas, view: Orthographic, lift: LiftedMap, field: ScoreField) -> None:
    ends = view.locate(on_floor(view, canvas.cache.of(LiftedMap.cut)(lift, field)))
    canvas.segments(ends, faded(canvas.colours.muted, 0.5), canvas.sizes.thin)
