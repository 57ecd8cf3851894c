"""Works the window as a person does. Places are given in a pane's own coordinates."""

import warnings

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.model.view.box import projection_of
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.plots.box.view import BOX_VIEW
from hyperplane_gui.ui.plots.data.arrow import arrow_of
from hyperplane_gui.ui.plots.engine.canvas import RenderTarget
from hyperplane_gui.ui.plots.engine.marks import Dots, Segments, Text
from hyperplane_gui.ui.plots.engine.pane import Pane
from hyperplane_gui.ui.plots.engine.view import paint
from tests.painted import painted_by

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier


def _words(marks):
    return {(mark.text, mark.rect.getRect()) for mark in marks if isinstance(mark, Text)}


class Hand:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot
        self.context, self.store = window.context, window.context.store
        self.data, self.weight = window.cards["data"].pane, window.cards["weight"].pane

    @property
    def state(self):
        return self.store.state

    @property
    def scene(self):
        return self.state.scene

    @property
    def notices(self):
        return " ".join(self.window.notices.texts)

    def pause(self):
        """Keep still for the moment that the panels take to follow a motion."""
        if self.store.panels._owed:
            self.store.panels.call_now()

    def find(self, name):
        self.pause()
        found = self.window.findChild(QObject, name)
        assert found is not None, f"nothing is named {name}"
        return found

    def text(self, name):
        return self.find(name).text()

    def do(self, *commands):
        """Choose commands from the menus, by name."""
        for name in commands:
            self.pause()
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
        return QPoint(
            *np.rint(pane.current_viewport.pixels(np.asarray(point, float))).astype(int).tolist()
        )

    def hover(self, pane, point):
        QTest.mouseMove(pane.viewport(), self.pixel(pane, point) + QPoint(1, 0))
        QTest.mouseMove(pane.viewport(), self.pixel(pane, point))
        self.pause()

    def click(self, pane, point, button=LEFT, modifier=PLAIN):
        self.hover(pane, point)
        QTest.mouseClick(pane.viewport(), button, modifier, self.pixel(pane, point))

    def drag(self, pane, start, end, before_release=None, steps=4, modifier=PLAIN):
        first, last = self.pixel(pane, start), self.pixel(pane, end)
        self.hover(pane, start)
        QTest.mousePress(pane.viewport(), LEFT, PLAIN, first)
        for step in range(1, steps + 1):
            at = QPointF(first + (last - first) * (step / steps))
            # QTest.mouseMove cannot hold a key down.
            move = QMouseEvent(
                QEvent.Type.MouseMove,
                at,
                pane.viewport().mapToGlobal(at),
                Qt.MouseButton.NoButton,
                LEFT,
                modifier,
            )
            QApplication.sendEvent(pane.viewport(), move)
        if before_release:
            self.pause()
            before_release()
        QTest.mouseRelease(pane.viewport(), LEFT, PLAIN, last)

    def drop(self, data, actions=Qt.DropAction.CopyAction, modifier=PLAIN):
        for kind in QDragEnterEvent, QDropEvent:
            # Qt 6.11 takes only a QPoint, which 6.12 deprecates.
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                event = kind(QPoint(99, 99), actions, data, LEFT, modifier)
            QApplication.sendEvent(self.data.viewport(), event)
        self.settle()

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
        self.pause()

    def colour(self, pane, point):
        """What is really on screen there."""
        return pane.grab().toImage().pixelColor(self.pixel(pane, point))

    def drawn(self, pane, layer, kind):
        """A layer's marks of one kind."""
        return [mark for mark in painted_by(pane, layer) if isinstance(mark, kind)]

    def places(self, pane, layer, kind):
        """The centres of a layer's dots or the ends of its segments, in the pane's coordinates."""
        marks = self.drawn(pane, layer, kind)
        pixels = [(mark.centres if kind is Dots else mark.ends).reshape(-1, 2) for mark in marks]
        return pane.current_viewport.points(np.vstack([np.zeros((0, 2)), *pixels]))

    @property
    def normal(self):
        return arrow_of(self.state, self.data.current_viewport, self.store.theme.sizes)

    def choose(self, menu_name, text):
        """Pick an entry of a menu that is filled when it opens."""
        menu = self.find(menu_name)
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text() == text).trigger()

    def assert_consistent(self):
        """Both panes and the readouts show the scene, by a count made afresh here."""
        samples = self.scene.problem
        assert self.find("b").value() == pytest.approx(self.scene.weights.b, rel=1e-12, abs=1e-100)
        if self.scene.multiclass:
            self._assert_classes_drawn()
            return
        wrong = Assessment(samples, self.scene.weights, self.scene.settings.ties).wrong
        if self.find("mistakes").isVisible():
            assert self.text("mistakes").split(" (")[0] == f"{wrong.sum():,} of {len(samples):,}"
            assert self.find("held_out_mistakes").isVisible() == bool(self.scene.held_out)
            if test := self.scene.test_problem:
                missed = Assessment(test, self.scene.weights, self.scene.settings.ties).mistakes
                assert self.text("held_out_mistakes").startswith(f"{missed:,} of {len(test):,} (")
        if self.data.isVisible() and self.data.view.viewport is BOX_VIEW.viewport:
            self.assert_box_drawn(self.data, wrong)
        elif self.data.isVisible():
            self._assert_data_drawn(wrong)
        if (
            third := self.window.cards["third"].pane
        ).isVisible() and third.view.viewport is BOX_VIEW.viewport:
            self.assert_box_drawn(third, wrong)
        if self.weight.isVisible() and self.scene.kernel_map:
            self._assert_alpha_drawn()
        elif self.weight.isVisible() and self.state.display.weight_view != "globe":
            self._assert_weight_point_drawn()

    def _assert_classes_drawn(self):
        """Each class's point is where its weights are, and rings are on the samples that lose."""
        scene, state = self.scene, self.state
        rows = np.array([weights.values for weights in state.class_weights])
        scores = scene.problem.x @ rows[:, :-1].T + rows[:, -1]
        # Far from the origin a score is a small difference of large terms, and rounds as they do.
        values = np.abs(scene.problem.x) + scene.problem.centring_error_scale
        sizes = values @ np.abs(rows[:, :-1]).max(axis=0) + np.abs(rows[:, -1]).max()
        best, second = np.sort(scores, axis=1)[:, :-3:-1].T
        clear = best - second > 1e-9 * np.abs(scores).max(axis=1) + 1e-14 * sizes
        wrong = scores.argmax(axis=1) != scene.dataset.labels
        assert (state.assessment.wrong == wrong)[clear].all()
        if self.data.isVisible() and len(wrong) < 2000:
            points, viewport = state.positions[state.assessment.wrong], self.data.current_viewport
            rings = self.places(self.data, "mistakes", Dots)
            assert viewport.box.holds(points).sum() <= len(rings) <= len(points)
        if self.weight.isVisible():
            viewport, drawn = self.weight.current_viewport, self.places(self.weight, "points", Dots)
            points = rows[:, list(state.display.slice_axes)]
            for point in points[viewport.box.holds(points)]:
                assert (np.abs(drawn - point) <= viewport.per_pixel).all(axis=1).any()

    def in_box(self, pane, layer):
        """The centres of the dots of a layer of the 3-D box, behind its plane and in front."""
        return np.vstack([self.places(pane, f"{layer}_{s}", Dots) for s in ("behind", "in_front")])

    def assert_box_drawn(self, pane, wrong):
        """Each ring is on a mistake."""
        state, viewport = self.state, pane.current_viewport
        if state.glide is None and state.lift == 1 and len(wrong) < 2000:
            points = projection_of(state).locate(self.scene.problem.x[wrong])
            marks = [
                m for s in ("behind", "in_front") for m in self.drawn(pane, f"mistakes_{s}", Dots)
            ]
            rings = [ring for mark in marks if mark.fill is None for ring in mark.centres]
            assert viewport.box.holds(points).sum() <= len(rings) <= len(points)
            for ring in rings:
                assert (np.abs(viewport.pixels(points) - ring) <= 1).all(axis=1).any()

    def _assert_data_drawn(self, wrong):
        state, (w, b) = self.state, (self.state.weights.w, self.state.weights.b)
        samples, viewport = self.scene.problem, self.data.current_viewport
        has_boundary = state.display.data_view != "cut" and not self.scene.curved_map
        ends = self.places(self.data, "boundary", Segments) if has_boundary else np.zeros((0, 2))
        for end in state.plane.lift(ends):
            slack = viewport.per_pixel.max() * np.abs(w).sum() + 1e-12 * abs(b)
            assert abs(end @ w + b) <= slack
        if state.glide is None and len(samples) < 2000:
            points = state.plane.place(samples, wrong)
            rings = self.places(self.data, "mistakes", Dots)
            assert viewport.box.holds(points).sum() <= len(rings) <= len(points)
            for ring in rings:
                assert (np.abs(points - ring) <= viewport.per_pixel).all(axis=1).any()

    def _assert_alpha_drawn(self):
        bars = sum(len(mark.ends) for mark in self.drawn(self.weight, "bars", Segments))
        assert bars == np.count_nonzero(self.scene.weights.w)

    def _assert_weight_point_drawn(self):
        point = self.state.weights.vector[list(self.state.display.slice_axes)]
        if self.weight.current_viewport.box.holds(point):
            knob = self.places(self.weight, "weight_point", Dots)[-1]
            assert (np.abs(knob - point) <= self.weight.current_viewport.per_pixel).all()

    def assert_freshly_drawn(self):
        """Once settled, every pane shows what a drawing of the state from nothing would."""
        theme = self.store.theme
        for pane in filter(Pane.isVisible, self.window.findChildren(Pane)):
            shown = pane.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
            fresh = shown.copy()
            fresh.fill(theme.colours.card)
            target = RenderTarget(theme, pane.devicePixelRatioF(), live=True)
            viewport, drawings = pane.view.drawings(self.state, pane.current_viewport.size, target)
            with QPainter(fresh) as painter:
                paint(painter, viewport, drawings)
            plot = viewport.rect.toRect()
            assert shown.copy(plot) == fresh.copy(plot), f"{pane.objectName()} is stale"
            # Around the plot, words that collide may lie in either order.
            for layer, drawing in zip(pane.view.layers, drawings[1:-1], strict=True):
                assert _words(drawing.above) <= _words(painted_by(pane, layer.name)), layer.name

    def timers_due(self):
        """The short pauses that are running, after each of which some work follows."""
        timers = self.window.findChildren(QTimer)
        return [t for t in timers if t.isActive() and t.isSingleShot() and t.interval() <= 200]

    def settle(self):
        """Wait until no background work is running or about to start."""

        def idle():
            working = any(job.busy for job in self.window.findChildren(Job))
            return not working and not self.timers_due()

        self.context.glides.finish()
        self.pause()
        QApplication.processEvents()
        self.qtbot.waitUntil(idle, timeout=60_000)
