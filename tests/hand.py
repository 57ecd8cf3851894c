"""Works the window as a person does. Places are given in a pane's own coordinates."""

import numpy as np
from PySide6.QtCore import QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hyperplane_gui.ui.jobs import Job

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Hand:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot
        self.desk, self.store = window.desk, window.desk.store
        self.data, self.weight = window.data_card.pane, window.weight_card.pane

    @property
    def state(self):
        return self.store.state

    @property
    def scene(self):
        return self.state.scene

    @property
    def notices(self):
        return " ".join(self.window.notices.texts)

    def find(self, name):
        found = self.window.findChild(QObject, name)
        assert found is not None, f"nothing is named {name}"
        return found

    def text(self, name):
        return self.find(name).text()

    def do(self, *commands):
        """Choose commands from the menus, by name."""
        for name in commands:
            self.window.commands.actions[name].trigger()

    def push(self, name):
        """Click a button."""
        QTest.mouseClick(self.find(name), LEFT)

    def key(self, keys):
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))

    def type(self, name, text):
        field = self.find(name)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def pixel(self, pane, point):
        return QPoint(*np.rint(pane.frame.pixels(np.asarray(point, float))).astype(int).tolist())

    def hover(self, pane, point):
        QTest.mouseMove(pane.viewport(), self.pixel(pane, point) + QPoint(1, 0))
        QTest.mouseMove(pane.viewport(), self.pixel(pane, point))

    def click(self, pane, point, button=LEFT, modifier=PLAIN):
        self.hover(pane, point)
        QTest.mouseClick(pane.viewport(), button, modifier, self.pixel(pane, point))

    def drag(self, pane, start, end, before_release=None, steps=4):
        first, last = self.pixel(pane, start), self.pixel(pane, end)
        self.hover(pane, start)
        QTest.mousePress(pane.viewport(), LEFT, PLAIN, first)
        for step in range(1, steps + 1):
            QTest.mouseMove(pane.viewport(), first + (last - first) * (step / steps))
        if before_release:
            before_release()
        QTest.mouseRelease(pane.viewport(), LEFT, PLAIN, last)

    def wheel(self, pane, point, notches):
        at = QPointF(self.pixel(pane, point))
        event = QWheelEvent(
            at,
            pane.viewport().mapToGlobal(at),
            QPoint(),
            QPoint(0, 120 * notches),
            Qt.MouseButton.NoButton,
            PLAIN,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(pane.viewport(), event)

    def colour(self, pane, point):
        """What is really on screen there."""
        return pane.grab().toImage().pixelColor(self.pixel(pane, point))

    def drawn(self, pane, layer, kind):
        """A layer's marks of one kind."""
        return [mark for mark in pane.marks(layer) if isinstance(mark, kind)]

    def settle(self):
        """Wait until no background work is running or about to start."""

        def idle():
            due = (t for t in self.window.findChildren(QTimer) if t.isActive() and t.isSingleShot())
            working = any(job.busy for job in self.window.findChildren(Job))
            return not working and not any(timer.interval() <= 200 for timer in due)

        QApplication.processEvents()
        self.qtbot.waitUntil(idle, timeout=60_000)
