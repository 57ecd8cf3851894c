"""The two panes as one would first write them, in plain pyqtgraph and in matplotlib."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtTest import QTest

from tests.benchmarks import stage
from tests.benchmarks.rows import milliseconds

_COLOURS = {1: "green", -1: "red"}


def _ends(normals, offset, box):
    """Two points of each line n·p + offset = 0, a view's width to either side, (k, 2, 2)."""
    length = np.hypot(*normals.T)[:, None]
    foot, along = -offset * normals / length**2, normals[:, ::-1] * (1, -1) / length
    return foot[:, None] + np.array([[-1], [1]]) * along[:, None] * box.size.max()


def plain_pyqtgraph(scene, data_box, weight_box):
    """The median frame of a drag of w and of b: two scatter items and two curves of pairs."""
    x, y, w, b = scene.problem.x, scene.problem.y, scene.weights.w, scene.weights.b
    view = pg.GraphicsLayoutWidget(size=stage.SIZE)
    left, right = view.addPlot(), view.addPlot()
    for plot, box in ((left, data_box), (right, weight_box)):
        plot.setRange(xRange=box[:2], yRange=box[2:], padding=0)
    curves = {label: pg.PlotCurveItem(pen=colour) for label, colour in _COLOURS.items()}
    for label, colour in _COLOURS.items():
        left.addItem(pg.ScatterPlotItem(pos=x[y == label], brush=colour, pen=None, size=6))
        right.addItem(curves[label])
    boundary, point = pg.PlotCurveItem(pen="blue"), pg.ScatterPlotItem(size=14)
    left.addItem(boundary)
    right.addItem(point)

    def set_w(w, b=b):
        boundary.setData(*_ends(w[None], b, data_box)[0].T)
        point.setData(pos=w[None])

    def set_b(b):
        set_w(w, b)
        for label, curve in curves.items():
            curve.setData(*_ends(x[y == label], b, weight_box).reshape(-1, 2).T, connect="pairs")

    set_b(b)
    view.show()
    QTest.qWaitForWindowExposed(view)
    steps = np.linspace(0.01, 0.2, 12)
    return {
        "w": float(np.median(stage.frames([lambda s=s: set_w(w + s) for s in steps], view))),
        "b": float(np.median(stage.frames([lambda s=s: set_b(b + s) for s in steps], view))),
    }


def matplotlib_redraw(scene, data_box, weight_box):
    """The median time to redraw the samples, their lines, the boundary and the point."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.collections import LineCollection
    from matplotlib.figure import Figure

    x, y, w, b = scene.problem.x, scene.problem.y, scene.weights.w, scene.weights.b
    figure = Figure(figsize=np.divide(stage.SIZE, 100), dpi=100)
    left, right = figure.subplots(1, 2)
    for label, colour in _COLOURS.items():
        left.scatter(*x[y == label].T, color=colour)
        right.add_collection(LineCollection(_ends(x[y == label], b, weight_box), colors=colour))
    left.plot(*_ends(w[None], b, data_box)[0].T)
    right.plot(*w, "o")
    left.axis(data_box)
    right.axis(weight_box)
    canvas = FigureCanvasAgg(figure)
    return float(np.median([milliseconds(canvas.draw) for _ in range(9)]))
