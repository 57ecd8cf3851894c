"""What takes the panes' place while an exercise is open, and at the end of a set."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from hyperplane_gui.model.exercises.exercise import Exercise
from hyperplane_gui.ui.core.style import font
from hyperplane_gui.ui.lessons.controller import LessonController
from hyperplane_gui.ui.widgets.basic import named, with_role
from hyperplane_gui.ui.widgets.diagram import HEIGHT, WIDTH, DiagramPainter

_SHARE = 0.94
_MOST_SCALE = 2.2
_SCORE_SCALE = 5


class QuestionCard(QFrame):
    """The figure as a sheet would print it. Live panes would work the answer out on hover."""

    def __init__(
        self, controller: LessonController, panes: QWidget, actions: Iterable[QAction]
    ) -> None:
        """While it shows, the `actions` are disabled."""
        super().__init__()
        named(with_role(self, "card"), "question_card", "The exercise's figure").hide()
        self._controller, self._panes = controller, panes
        self._actions = QActionGroup(self)
        self._actions.setExclusionPolicy(QActionGroup.ExclusionPolicy.None_)
        for action in actions:
            self._actions.addAction(action)
        controller.context.documents.switched.connect(self._follow)

    def _follow(self) -> None:
        asking = self._controller.asking
        self._actions.setEnabled(not asking)
        self._panes.setHidden(asking)
        self.setVisible(asking)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        current, attempt = self._controller.current, self._controller.attempt
        if not (current and attempt):
            return
        theme = self._controller.context.store.theme
        with QPainter(self) as painter:
            if isinstance(exercise := current.slide.task, Exercise):
                most = _MOST_SCALE * theme.sizes.hairline
                scale = min(_SHARE * self.width() / WIDTH, _SHARE * self.height() / HEIGHT, most)
                painter.translate(self.rect().center())
                painter.scale(scale, scale)
                painter.translate(-WIDTH / 2, -HEIGHT / 2)
                DiagramPainter(exercise.diagram, theme.colours, painter).paint()
            else:
                from hyperplane_gui.model.exercises.practice import right_count

                painter.setPen(theme.colours.ink)
                painter.setFont(font(_SCORE_SCALE * theme.sizes.equation, bold=True))
                score = f"{right_count(attempt.results)} / {current.index}"
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, score)
