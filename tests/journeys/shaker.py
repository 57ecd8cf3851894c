"""Does at random whatever a user can do, one event at a time, so that any may come in mid-drag."""

import random

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QSlider,
    QTabBar,
    QWidget,
)

from hyperplane_gui.ui.plots.engine.marks import Dots, Segments
from hyperplane_gui.ui.plots.engine.pane import ARROWS, Pane
from hyperplane_gui.ui.slides.controls import CONTROLS
from hyperplane_gui.ui.widgets.commands import commands_in
from tests.hand import LEFT, PLAIN, RIGHT
from tests.painted import painted_by

_NONE, _MIDDLE = Qt.MouseButton.NoButton, Qt.MouseButton.MiddleButton
_SHIFT = Qt.KeyboardModifier.ShiftModifier
_USUAL = ("cancel", "undo", "undo", "redo", "play", "step", "step", "back", "delete", "move")
_LESSON_COMMANDS = ("lesson_3", "practise", "next_step", "last_step", "show_me", "leave_lesson")
_SLIDE_COMMANDS = (
    *("add_slide", "add_slide", "next_slide", "last_slide", "last_slide", "lecture"),
    *("duplicate_slide", "delete_slide", "slide_up", "update_slide"),
)
_COMBINED = ("hold_out_25", "standardise", "no_bias", "add_class", "lift", "add_slide", "to_end")
_SLIDE_FIELDS = ("slide_title_field", "slide_text_field")
_WORDS = ("Margin", "$w_1$ <b>", r"$\frac{$", "$5")
_FILLED_MENUS = ("data_views", "third_views", "weight_views", "feature_map_menu", "lessons")
_TERMS = (
    "x1^2",
    "x1, x1*x2",
    "x1, log(x1 + 3), 1/x1",
    "sqrt(abs(x1)), exp(x1)",
    "poly3",
    "x9",
    "(",
)
_TYPED = ("0", "1", "-1", "0.5", "-2.75", "3", "40", "1e-9", "1e9", "-1e9", "", "x")
_PLACES = ((1, 0), (1, 0), (1e-9, 0), (1e9, 0), (1, 1e6), (1e-3, 1e9))
"""The spread of a generated table, and its distance from the origin."""
_BAD_FILES = {"empty.csv": "", "words.csv": "a,b\nc\n", "cut.hyperplane": '{"version": 1, "sc'}


class Shaker:
    def __init__(self, hand, seed, folder):
        self.hand, self.folder = hand, folder
        """The hand on the window that is being worked."""
        self.oracle = None
        self.random = random.Random(seed)
        self.log = []
        self._held = None
        """The pane on which a button is down, and that button."""
        self._pixel = np.zeros(2)
        exports = {one.name for one in commands_in(self._export_menu())}
        self._commands = sorted(set(self.window.commands.actions) - exports - {"quit"})

    @property
    def window(self):
        return self.hand.window

    def act(self):
        either = {self.command: 10, self.usual: 10, self.arrow: 3, self.tick: 8, self.wheel: 3}
        held = {self.move: 50, self.release: 25, self.other_button: 3, self.lose_release: 1}
        free = {self.press: 28, self.hover: 5, self.command: 20, self.menu: 4, self.load: 2}
        free |= {self.button: 6, self.tab: 3, self.type: 4, self.slide: 3, self.choose: 2}
        free |= {self.edit_samples: 6, self.example: 3, self.lesson: 3, self.export: 1}
        free |= {self.kernel: 2, self.type_terms: 2, self.combine: 8, self.own_steps: 1}
        free |= {self.export_picture: 1}
        free |= {self.slides: 8, self.write: 2, self.annotate: 3}
        odds = either | (held if self._held else free | {self.resize: 1})
        if not any(pane.isVisible() for pane in self.window.findChildren(Pane)):
            # A practice exercise may hide them all.
            odds |= dict.fromkeys(
                (self.press, self.hover, self.wheel, self.arrow, self.annotate), 0
            )
        (action,) = self.random.choices(list(odds), list(odds.values()))
        self.log.append(action.__name__)
        action()

    def answer_dialogs(self):
        for dialog in self.window.findChildren(QDialog):
            if dialog.isVisible():
                dialog.reject()
        if not self.window.isActiveWindow():
            self.window.activateWindow()

    def hover(self):
        self._mouse(self._aim(), QEvent.Type.MouseMove, _NONE, _NONE)

    def press(self):
        pane, button = self._aim(), self.one_of([LEFT] * 8 + [RIGHT, _MIDDLE])
        self._held = pane, button
        self._mouse(pane, QEvent.Type.MouseButtonPress, button, button)

    def move(self):
        pane, button = self._held
        reach = self.one_of([2, 20, 20, 80, 80, 600])
        self._pixel = self._pixel + [self.random.randint(-reach, reach) for _ in "xy"]
        self._mouse(pane, QEvent.Type.MouseMove, _NONE, button)

    def release(self):
        if self._held:
            (pane, button), self._held = self._held, None
            self._mouse(pane, QEvent.Type.MouseButtonRelease, button, _NONE)
        assert not self.hand.store.dragging

    def lose_release(self):
        (pane, _), self._held = self._held, None
        for _ in range(2):  # the mouse moves on, to somewhere other than where it was pressed
            self._pixel = self._pixel + 1
            self._mouse(pane, QEvent.Type.MouseMove, _NONE, _NONE)
        assert not self.hand.store.dragging

    def other_button(self):
        pane, held = self._held
        other = RIGHT if held == LEFT else LEFT
        self._mouse(pane, QEvent.Type.MouseButtonPress, other, held | other)
        self._mouse(pane, QEvent.Type.MouseButtonRelease, other, held)

    def wheel(self):
        pane = self._held[0] if self._held else self._aim()
        if not pane.isVisible():  # A key has closed it in the middle of the drag.
            return
        self.hand.wheel(
            pane, pane.current_viewport.points(self._pixel), self.one_of([-30, -3, -1, 1, 3, 30])
        )

    def arrow(self):
        pane = self._held[0] if self._held else self._visible(Pane)
        QTest.keyClick(pane, self.one_of(list(ARROWS)), self.one_of([PLAIN, _SHIFT]))

    def usual(self):
        self.hand.do(self.one_of(_USUAL))

    def command(self):
        """In a drag the menus are out of reach, but their keys are not."""
        actions = self.window.commands.actions
        names = [name for name in self._commands if not self._held or actions[name].shortcuts()]
        self.hand.do(self.one_of(names))

    def menu(self):
        menu = self.window.commands.menus[self.one_of(_FILLED_MENUS)]
        while menu:
            menu.aboutToShow.emit()
            action = self.one_of(menu.actions())
            menu = action.menu()
        action.trigger()

    def type_terms(self):
        self.hand.choose("feature_map_menu", "Type terms…")
        if not self.hand.context.in_lesson:
            self.hand.type("terms", self.one_of(_TERMS))

    def kernel(self):
        title = self.one_of(["Polynomial kernel", "RBF kernel"])
        self.hand.choose(
            "feature_map_menu", title + " (for two classes)" * self.hand.scene.multiclass
        )

    def combine(self):
        """Chance alone seldom has several of these on at once."""
        for name in self.random.sample(_COMBINED, self.one_of([2, 3, 4])):
            self.log[-1] += f" {name}"
            self.hand.do(name)

    def own_steps(self):
        rng = np.random.default_rng(self.random.getrandbits(32))
        rows = rng.integers(-3, 4, (self.one_of([1, 4]), len(self.hand.scene.all_weights.values)))
        if self.window.commands.actions["open_steps"].isEnabled():
            self.window.file_menu.opening.steps.open("\n".join(",".join(map(str, r)) for r in rows))

    def export_picture(self):
        """Any subject in any format, small and with few frames."""
        self.hand.do("export")
        if not QApplication.activeModalWidget():  # An exercise is open.
            return
        for name in "subject", "format", "background":
            box = self.hand.find(f"export_{name}")
            QTest.keyClick(box, Qt.Key.Key_Home)
            for _ in range(self.one_of(range(box.count()))):
                QTest.keyClick(box, Qt.Key.Key_Down)
        for name, value in {"width": 600, "height": 300, "scale": 1, "frames": 3}.items():
            self.hand.find(f"export_{name}").setValue(value)
        self.hand.find("export_save").click()
        self.answer_dialogs()

    def edit_samples(self):
        self.hand.do("next_sample", self.one_of(["flip", "flip", "delete"]))

    def example(self):
        self.hand.do(self.one_of(["example_xor", "example_two_clouds", "example_blank_canvas"]))

    def lesson(self):
        self.hand.do(self.one_of(_LESSON_COMMANDS))

    def slides(self):
        self.hand.do(self.one_of(_SLIDE_COMMANDS))

    def write(self):
        self.hand.do("write_slide")
        if field := self._visible(QWidget, lambda one: one.objectName() in _SLIDE_FIELDS):
            QTest.keyClicks(field, self.one_of(_WORDS))
            self.hand.find(f"control_{self.one_of(list(CONTROLS))}").trigger()

    def annotate(self):
        self.hand.do(self.one_of(["pen", "arrow", "label"]))
        self.press()
        if self.hand.state.tool != "label":
            self.move()
        self.release()
        if (field := self.hand.find("label_text")).isVisible():
            QTest.keyClicks(field, self.one_of(_WORDS))

    def export(self):
        self.hand.do(self.one_of(["export_samples", "save_steps_csv", "copy_equation"]))

    def tick(self):
        for _ in range(self.one_of([1, 1, 5])):
            self.hand.context.playback.tick(self.one_of([0.016, 0.1, 0.6]))

    def button(self):
        def opens_nothing(button):
            has_menu = hasattr(button, "menu") and button.menu()
            return not has_menu and not button.objectName().startswith(("export", "copy"))

        if button := self._visible(QAbstractButton, opens_nothing):
            if button.objectName().startswith("offer") and button.text() == "Discard":
                self.oracle.note_discard()
            button.click()

    def tab(self):
        if bar := self._visible(QTabBar):
            QTest.mouseClick(
                bar, LEFT, PLAIN, bar.tabRect(self.one_of(range(bar.count()))).center()
            )

    def type(self):
        # A run of a thousand million passes is allowed, but it is a long wait.
        if field := self._visible(QAbstractSpinBox, lambda one: "pass" not in one.objectName()):
            self.hand.type(field.objectName(), self.one_of(_TYPED))

    def slide(self):
        if slider := self._visible(QSlider):
            first, last = (
                QPointF(self.random.random() * slider.width(), slider.height() / 2).toPoint()
                for _ in range(2)
            )
            QTest.mousePress(slider, LEFT, PLAIN, first)
            QTest.mouseMove(slider, last)
            if self.random.random() < 0.3:
                self.usual()
            QTest.mouseRelease(slider, LEFT, PLAIN, last)

    def choose(self):
        if box := self._visible(QComboBox):
            QTest.keyClick(box, self.one_of([Qt.Key.Key_Up, Qt.Key.Key_Down]))

    def resize(self):
        self.window.resize(*self.one_of([(900, 600), (1280, 720), (1000, 900), (300, 200)]))

    def load(self):
        kind = self.one_of(["table"] * 4 + ["saved", "saved", "bad"])
        if kind == "table":
            path = self.new_table()
        elif kind == "saved":
            path = self.folder / "saved.hyperplane"
            self.oracle.note_reading(path)
        else:
            path = self.folder / self.one_of(list(_BAD_FILES))
            path.write_text(_BAD_FILES[path.name])
        self.window.file_menu.opening.open(path)

    def new_table(self):
        count, features = (
            self.one_of([2, 3, 5, 12, 12, 40, 40, 3000]),
            self.one_of([1, 2, 2, 2, 3, 6]),
        )
        (spread, offset), noise = self.one_of(_PLACES), self.one_of([0, 1])
        rng = np.random.default_rng(self.random.getrandbits(32))
        x = rng.normal(size=(count, features)).round(self.one_of([0, 3]))
        y = np.where(x.sum(axis=1) + noise * rng.normal(size=count) > 0, 1, -1)
        y[:2] = 1, -1
        if (classes := self.one_of([2, 2, 2, 3, 3, 10])) > 2:
            y = (
                (x.sum(axis=1) + noise * rng.normal(size=count)).argsort().argsort()
                * classes
                // count
            )
        path = self.folder / f"table {len(self.log)}.csv"
        np.savetxt(path, np.column_stack([x * spread + offset, y]), "%.17g", ",")
        return path

    def _aim(self):
        """Choose a pane, and put the pointer on something that it has drawn, or anywhere."""
        pane = self._visible(Pane)
        drawn = [
            (mark.centres if isinstance(mark, Dots) else mark.ends.mean(axis=-2)).reshape(-1, 2)
            for layer in pane.view.layers
            # Straight after a change of theme, a new pane has not been drawn yet.
            if layer.name != "axes" and pane.updatesEnabled()
            for mark in painted_by(pane, layer.name)
            if isinstance(mark, Dots | Segments)
        ]
        anywhere = [[self.random.random() * pane.width(), self.random.random() * pane.height()]]
        pixels = self.random.choice([one for one in (*drawn, anywhere, anywhere) if len(one)])
        self._pixel = np.rint(pixels[self.random.randrange(len(pixels))])
        self.log[-1] += f" {self._pixel}"
        return pane

    def _mouse(self, pane, kind, button, buttons):
        at, port = QPointF(*self._pixel), pane.viewport()
        keys = _SHIFT if self.random.random() < 0.1 else PLAIN
        QApplication.sendEvent(
            port, QMouseEvent(kind, at, port.mapToGlobal(at), button, buttons, keys)
        )

    def _visible(self, kind, suits=lambda _: True):
        found = self.window.findChildren(kind)
        usable = [one for one in found if one.isVisible() and one.isEnabled() and suits(one)]
        return self.one_of(usable) if usable else None

    def one_of(self, options):
        chosen = self.random.choice(options)
        self.log[-1] += f" {chosen.objectName() if hasattr(chosen, 'objectName') else chosen}"
        return chosen

    def _export_menu(self):
        items = self.window.commands.table[0].items
        return next(item for item in items if item and item.name.startswith("export"))
