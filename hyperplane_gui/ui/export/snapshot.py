"""What is on screen at one moment, in a form that a worker can draw."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRect

from hyperplane_gui.errors import Progress
from hyperplane_gui.model.analyses import with_results
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.model.view.fitting import showing_subject
from hyperplane_gui.ui.core.theme import theme_for
from hyperplane_gui.ui.export.figure import figure, target_for
from hyperplane_gui.ui.export.picture import Part, Picture, Plot
from hyperplane_gui.ui.plots.engine.view import View


class PlacedView(NamedTuple):
    """A pane of the window, yet to be drawn."""

    view: View
    place: QRect


@dataclass(frozen=True)
class Snapshot:
    state: State
    window: tuple[Part | PlacedView, ...] = ()
    """The window's widgets, from back to front. Only a picture of the whole window has any."""

    def picture(self, options: Options, progress: Progress) -> Picture:
        state = with_results(showing_subject(self.state, options.subject), progress)
        if options.subject != "window":
            return figure(state, options, progress)
        theme = theme_for(state.theme_choice)
        target = target_for(theme, options)

        def drawn(view: View, place: QRect) -> Plot:
            size = (place.width(), place.height())
            return Plot(place.topLeft(), *view.drawings(state, size, target, progress))

        parts = tuple(drawn(*one) if isinstance(one, PlacedView) else one for one in self.window)
        return Picture(options.size, theme.colours.window, parts)
