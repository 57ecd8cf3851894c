"""The layers of the box, from the back to the front."""

from dataclasses import replace

from hyperplane_gui.maths.geometry.cuboid import Orthographic
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.box import BOX_ORBIT, box_notes, projection_of
from hyperplane_gui.model.view.lift import placed_samples
from hyperplane_gui.ui.plots.box import gestures, lifted, orbit, planes, sides
from hyperplane_gui.ui.plots.box.points import draw_drop_lines, draw_shadows, roominess
from hyperplane_gui.ui.plots.box.walls import draw_walls, viewport_of
from hyperplane_gui.ui.plots.data import samples, street, update
from hyperplane_gui.ui.plots.data.held_out import highlights_at
from hyperplane_gui.ui.plots.engine.axes import TickUnits
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.notes import draw_notes
from hyperplane_gui.ui.plots.engine.view import Layer, View, layer


def _projected(flat: Layer) -> Layer:
    """A layer of the flat views that only marks samples, with the camera's plane for theirs."""

    def inputs(state: State) -> tuple[object, ...] | None:
        if state.lift < 1 or flat.inputs(state) is None:
            return None
        return flat.inputs(replace(state, plane=projection_of(state).plane))

    return replace(flat, inputs=inputs)


def _if_roomy(wordy: Layer) -> Layer:
    """Leave the layer out of a small box, which its words would cover. The caption has them too."""

    def inputs(state: State) -> tuple[object, ...] | None:
        found = wordy.inputs(state)
        return found and (projection_of(state), *found)

    def draw(canvas: Canvas, view: Orthographic, *found: object) -> None:
        if roominess(canvas, view) >= 1:
            wordy.draw(canvas, *found)

    return Layer(wordy.name, inputs, draw)


def _names(state: State) -> tuple[str, ...]:
    scene = state.scene
    return scene.term_map.names if scene.term_map else scene.names.features


def _tick_units(state: State) -> tuple[TickUnits, ...]:
    units = state.scene.standardization
    return tuple(map(TickUnits, units.mean, units.deviation)) if units else (TickUnits(),) * 3


_SIDES = (
    lifted.wires,
    sides.mistake_distances,
    sides.mistakes,
    sides.held_out_mistakes,
    sides.samples,
    sides.cloud_mistakes,
    sides.held_out,
    sides.measure,
    sides.normal,
)

BOX_VIEW = View(
    (
        layer(lambda s: (projection_of(s), _names(s), _tick_units(s)))(draw_walls),
        layer(lambda s: (projection_of(s), placed_samples(s)))(draw_shadows),
        layer(
            lambda s: (
                (projection_of(s), placed_samples(s), s.highlighted) if s.highlighted else None
            )
        )(draw_drop_lines),
        lifted.cut_shadow,
        *map(_projected, (update.summed_mistakes, street.alpha_halos, samples.dual)),
        planes.levels,
        *(behind for behind, _ in _SIDES),
        planes.slab,
        planes.other_planes,
        planes.old_plane,
        planes.plane,
        lifted.cut,
        *(in_front for _, in_front in _SIDES),
        sides.vector_sum,
        *map(_projected, (samples.scores, samples.highlights)),
        _if_roomy(_projected(update.score_change)),
        highlights_at(lambda held, rows: projection_of(held).locate(placed_samples(held).x[rows])),
        orbit.links_layer(gestures.links),
        layer(lambda s: (box_notes(s),))(draw_notes),
    ),
    lambda state, size, target: viewport_of(projection_of(state), state, size, target),
    gestures.handle_at,
    nudge=gestures.nudge,
    zoom=orbit.zoomer(BOX_ORBIT),
)
