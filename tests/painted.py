"""Records the marks that are really painted, so that no test passes on a mark that is dropped."""

import threading
from functools import wraps
from typing import get_args

from hyperplane_gui.ui.plots.engine import backdrop, layer_cache
from hyperplane_gui.ui.plots.engine.canvas import Drawing
from hyperplane_gui.ui.plots.engine.marks import Mark, Text
from hyperplane_gui.ui.plots.engine.wide_curves import SteppedCurves, SteppedSegments

_current = threading.local()


def _noting(paint):
    @wraps(paint)
    def noted(mark, painter):
        paint(mark, painter)
        if hasattr(_current, "marks"):
            _current.marks.append(mark)

    return noted


def _recording(paint, name):
    """Keeps the marks that one call of `paint` paints, as its object's attribute `name`."""

    @wraps(paint)
    def recorded(owner, *arguments):
        _current.marks = []
        setattr(owner, name, _current.marks)
        try:
            paint(owner, *arguments)
        finally:
            del _current.marks

    return recorded


def record_painting(monkeypatch):
    for kind in (*get_args(Mark), SteppedCurves, SteppedSegments):
        monkeypatch.setattr(kind, "paint", _noting(kind.paint))
    for owner, method, name in (
        (layer_cache.LayerCache, "paint", "painted"),
        (backdrop.Backdrop, "_repaint_plot", "painted_inside"),
        (backdrop.Backdrop, "_repaint_margins", "painted_around"),
    ):
        monkeypatch.setattr(owner, method, _recording(getattr(owner, method), name))


def painted(pane):
    """Every mark that is on screen in `pane`, once it is up to date."""
    pane._draw()
    layers = pane._layers
    if getattr(layers, "recorded", None) is not layers._front:
        layers.recorded = layers._front
        pane.viewport().grab()
    return [*layers._backdrop.painted_inside, *layers._backdrop.painted_around, *layers.painted]


def painted_by(pane, layer_name):
    """Those marks on screen that come from the layer of this name, its placed labels included."""
    marks = painted(pane)
    (layer,) = (layer for layer in pane.view.layers if layer.name == layer_name)
    drawn = pane._layers._drawn.get(layer)
    drawing = drawn.drawing if drawn else Drawing()
    shown = set(marks)
    texts = [mark for mark in marks if isinstance(mark, Text)]
    labels = [
        text
        for label in drawing.labels
        for text in texts
        if (text.text, text.colour) == (label.text, label.colour) and text.backing is label.backing
    ]
    notes = [
        text
        for text in _footer(pane)
        if text.colour == pane._target.theme.colours.ink
        and any(text.text in note for note in drawing.notes)
    ]
    return [mark for mark in (*drawing.inside, *drawing.above) if mark in shown] + labels + notes


def legend_of(pane):
    """The words of the legend on screen in `pane`, in order."""
    muted = pane._target.theme.colours.muted
    return [mark.text for mark in _footer(pane) if mark.colour == muted]


def _footer(pane):
    """The texts below the plot that belong to no layer, in reading order."""
    marks, bottom = painted(pane), pane.current_viewport.rect.bottom()
    own = {mark for one in pane._layers._drawn.values() for mark in one.drawing.above}
    texts = [m for m in marks if isinstance(m, Text) and m not in own and m.rect.top() > bottom - 1]
    return sorted(texts, key=lambda text: (text.rect.top(), text.rect.left()))
