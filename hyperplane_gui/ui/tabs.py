"""The side panel's tabs. Each is imported and built when it is first opened."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hyperplane_gui.ui.core.context import AppContext, Tab
from hyperplane_gui.ui.lessons.controller import LessonController
from hyperplane_gui.ui.panels.inspect.tab import InspectTab
from hyperplane_gui.ui.slides.controller import SlideController
from hyperplane_gui.ui.widgets.commands import Commands


def tabs(
    context: AppContext, commands: Commands, lessons: LessonController, slides: SlideController
) -> dict[Tab, Callable[[], QWidget]]:
    def train() -> QWidget:
        from hyperplane_gui.ui.panels.train.tab import TrainTab

        return TrainTab(context, commands)

    def compare() -> QWidget:
        from hyperplane_gui.ui.panels.compare.tab import compare_tab

        return compare_tab(context, commands)

    def data() -> QWidget:
        from hyperplane_gui.ui.panels.data.tab import DataTab

        return DataTab(context, commands)

    def lesson() -> QWidget:
        from hyperplane_gui.ui.lessons.tab import LessonTab

        return LessonTab(lessons)

    def slide() -> QWidget:
        from hyperplane_gui.ui.slides.tab import SlideTab

        return SlideTab(slides)

    return {
        "inspect": lambda: InspectTab(context, commands),
        "train": train,
        "compare": compare,
        "data": data,
        "lesson": lesson,
        "slide": slide,
    }
