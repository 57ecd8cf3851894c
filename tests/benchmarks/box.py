"""The 3-D views, turned and dragged, beside a redraw of matplotlib's mplot3d."""

from functools import partial

import numpy as np

from hyperplane_gui.model.mapping import with_terms
from hyperplane_gui.model.view.box import NormalLayout, projection_of
from hyperplane_gui.model.view.lift import LiftedMap
from hyperplane_gui.ui.plots.box.points import on_floor
from hyperplane_gui.ui.plots.box.walls import tick_limits
from hyperplane_gui.ui.plots.data.cloud import is_cloud
from hyperplane_gui.ui.plots.engine.axes import ticks
from tests.benchmarks import stage
from tests.benchmarks.rows import Row, described, milliseconds

_FRAME_MS = 16
_LEAST_RATIO = 10


def _mplot3d(hand, pane):
    """A figure of the pane's size with what its box shows, but for the legend and the links."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from mpl_toolkits.mplot3d.art3d import Line3DCollection, Poly3DCollection

    state, viewport = hand.state, pane.current_viewport
    view, arrow = projection_of(state), NormalLayout.of(state).normal()
    x, y, cuboid = state.scene.problem.x, state.scene.problem.y, view.cuboid
    figure = Figure(figsize=np.divide(viewport.size, 100), dpi=100)
    FigureCanvasAgg(figure)
    axes = figure.add_axes((0.05, 0.05, 0.85, 0.9), projection="3d")
    for label, colour, marker in ((1, "green", "o"), (-1, "red", "s")):
        axes.scatter(*x[y == label].T, color=colour, marker=marker)
    if not is_cloud(state.scene.problem):
        axes.scatter(*on_floor(view, x).T, color="grey", s=10)
        axes.scatter(*x[state.assessment.wrong].T, facecolor="none", edgecolor="black", s=150)
    corners = cuboid.section(state.weights.w, state.weights.b)
    axes.add_collection3d(Poly3DCollection([corners], alpha=0.3, edgecolor="blue"))
    axes.quiver(*arrow.foot, *arrow.vector)
    axes.text(*arrow.foot + arrow.vector, "w")
    if lift := LiftedMap.of(state):
        cut = lift.cut(state.score_field)
        for ends, colour in ((lift.wires, "grey"), (cut, "blue"), (on_floor(view, cut), "grey")):
            axes.add_collection3d(Line3DCollection(_polylines(ends), color=colour, linewidth=1))
    limits = tick_limits(view, viewport, hand.store.theme.sizes)
    for name, low, high, most in zip("xyz", cuboid.low, cuboid.high, limits, strict=True):
        axes.set(**{f"{name}ticks": ticks(low, high, most), f"{name}label": name})
        axes.set(**{f"{name}lim": (low, high)})
    axes.set_proj_type("ortho")
    axes.set_box_aspect(view.sides)
    return axes


def _polylines(ends):
    """Segments (k, 2, 3) joined up, as one would give them to matplotlib, which is then quicker."""
    breaks = np.flatnonzero(~np.isclose(ends[1:, 0], ends[:-1, 1]).all(axis=1)) + 1
    return [np.vstack([run[:, 0], run[-1, 1]]) for run in np.split(ends, breaks)]


def _redraw(axes, repeats):
    """The median time. mplot3d draws everything again, whether the camera or the plane moved."""

    def turn(degrees):
        axes.view_init(20, degrees)
        axes.figure.canvas.draw()

    return float(np.median([milliseconds(partial(turn, -60 + step)) for step in range(repeats)]))


def _orbit(pane):
    corner = pane.current_viewport.rect.bottomLeft().toPoint()
    return stage.drag(pane, corner, [pane])


def _box_rows(hand, pane, name, data):
    state = hand.state
    view, arrow = projection_of(state), NormalLayout.of(state).normal()
    corners = view.cuboid.section(state.weights.w, state.weights.b)
    peer = partial(_redraw, _mplot3d(hand, pane), 3 if is_cloud(state.scene.problem) else 15)

    def row(work, times):
        return Row.of(work, data, times, peer=peer(), least_ratio=_LEAST_RATIO, limit=_FRAME_MS)

    points = {"slide": corners[:2].mean(axis=0), "tilt": arrow.foot + arrow.vector}
    for verb, point in points.items():
        times = stage.drag(pane, hand.pixel(pane, view.locate(point)), [pane], reach=(20, 20))
        assert hand.scene.weights != state.scene.weights
        hand.do("undo")
        hand.settle()
        yield row(f"{verb} the plane {name}", times)
    yield row(f"orbit {name}", _orbit(pane))


def rows(count):
    data = described(count, True)
    hand = stage.open_hand(stage.scene(count, True, 3))
    yield from _box_rows(hand, hand.data, "in the box", data)
    lifted = with_terms(stage.scene(count, True), "x1, x2, x1*x2")
    hand = stage.open_hand(lifted, third_view="feature_box")
    third = hand.window.cards["third"].pane
    yield from _box_rows(hand, third, "of a lift", data)
    hand.store.show(third_view="surface")
    hand.settle()
    yield Row.of("orbit the score surface", data, _orbit(third), limit=_FRAME_MS)
