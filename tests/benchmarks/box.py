"""The 3-D views, turned and dragged, beside a redraw of matplotlib's mplot3d."""

from functools import partial

import numpy as np

from hyperplane_gui.model.mapping import with_terms
from hyperplane_gui.model.view.box import NormalLayout, projection_of
from tests.benchmarks import stage
from tests.benchmarks.rows import Row, described, milliseconds

_FRAME_MS = 16
_LEAST_RATIO = 10


def mplot3d(scene, corners, size):
    """The median time to turn and redraw the samples and the plane, in a figure of this size."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from mpl_toolkits.mplot3d.art3d import Poly3DCollection

    x, y = scene.problem.x, scene.problem.y
    figure = Figure(figsize=np.divide(size, 100), dpi=100)
    axes, canvas = figure.add_subplot(projection="3d"), FigureCanvasAgg(figure)
    for label, colour, marker in ((1, "green", "o"), (-1, "red", "s")):
        axes.scatter(*x[y == label].T, color=colour, marker=marker)
    axes.add_collection3d(Poly3DCollection([corners], alpha=0.3))

    def turn(degrees):
        axes.view_init(20, degrees)
        canvas.draw()

    repeats = 4 if len(x) > 10_000 else 15
    return float(np.median([milliseconds(partial(turn, -60 + step)) for step in range(repeats)]))


def _orbit(pane):
    corner = pane.current_viewport.rect.bottomLeft().toPoint()
    return stage.drag(pane, corner, [pane])


def _box_rows(hand, pane, name, data):
    state = hand.state
    view, arrow = projection_of(state), NormalLayout.of(state).normal()
    corners = view.cuboid.section(state.weights.w, state.weights.b)
    peer = mplot3d(state.scene, corners, pane.current_viewport.size)
    points = {"slide": corners[:2].mean(axis=0), "tilt": arrow.foot + arrow.vector}
    for verb, point in points.items():
        times = stage.drag(pane, hand.pixel(pane, view.locate(point)), [pane], reach=(20, 20))
        assert hand.scene.weights != state.scene.weights
        yield Row.of(f"{verb} the plane {name}", data, times, limit=_FRAME_MS)
        hand.do("undo")
        hand.settle()
    yield Row.of(
        f"orbit {name}", data, _orbit(pane), peer=peer, least_ratio=_LEAST_RATIO, limit=_FRAME_MS
    )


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
