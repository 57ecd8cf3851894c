"""Makes room for annotations in a pane that is narrower than the one that they were made in."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.annotation import Annotation
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.annotated import annotations_in
from hyperplane_gui.model.view.export_options import Size
from hyperplane_gui.model.view.fitting import open_panes
from hyperplane_gui.ui.core.theme import Sizes, theme_for
from hyperplane_gui.ui.plots.annotations.drawing import label_reach
from hyperplane_gui.ui.plots.engine.canvas import RenderTarget
from hyperplane_gui.ui.plots.views import view_in

_SHAPES = ((1500, 500), (400, 1000))
"""The widest and the tallest pane of a window. What neither would show was out of view."""
_ROUNDS = 4
"""A wider range makes a label cover more of the plane, so it is widened again."""


def with_annotations_in_view(state: State, size: Size) -> State:
    """`size` is that of one pane."""
    target = RenderTarget(theme_for(state.theme_choice))
    for pane in open_panes(state.display):
        view = view_in(pane, state)
        if not (view.with_range and (all_of_them := annotations_in(pane, state))):
            continue
        boxes = [view.viewport(state, shape, target).box for shape in _SHAPES]
        shown = [one for one in all_of_them if any(_holds(box, one.points) for box in boxes)]
        # The range as it was saved is what both shapes show.
        wanted = Box(boxes[1].left, boxes[1].right, boxes[0].bottom, boxes[0].top)
        for _ in range(_ROUNDS if shown else 0):
            viewport = view.viewport(state, size, target)
            edges = np.vstack(
                [_edges(one, viewport.per_pixel, target.theme.sizes) for one in shown]
            )
            if viewport.box.holds(edges).all():
                break
            wanted = Box.around(np.vstack([wanted.corners, edges]))
            state = replace(state, display=view.with_range(state.display, wanted))
    return state


def _holds(box: Box, points: tuple[tuple[float, float], ...]) -> bool:
    return bool(box.holds(np.array(points)).all())


def _edges(one: Annotation, per_pixel: Floats, sizes: Sizes) -> Floats:
    reach = label_reach(one.text, sizes.formula) if one.text else 0
    margin = (reach + sizes.gap) * per_pixel
    return np.vstack([one.points - margin, one.points + margin])
