"""The main window. It lays the parts out; what they do is their own business."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QMainWindow, QSplitter, QWidget

from hyperplane_gui.model.state import State
from hyperplane_gui.ui.appearance import Appearance
from hyperplane_gui.ui.commands.aspects import aspect_menus
from hyperplane_gui.ui.commands.data import data_menu
from hyperplane_gui.ui.commands.edit import edit_menu
from hyperplane_gui.ui.commands.table import Commands, Menu
from hyperplane_gui.ui.commands.train import train_menu
from hyperplane_gui.ui.commands.view import view_items
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.export.menu import export_menu
from hyperplane_gui.ui.filing.filing import Filing
from hyperplane_gui.ui.help.menu import help_menu
from hyperplane_gui.ui.jobs import Job
from hyperplane_gui.ui.lessons.teacher import Teacher
from hyperplane_gui.ui.panels.card import Card
from hyperplane_gui.ui.panels.compare_tab import compare_tab
from hyperplane_gui.ui.panels.data_tab import DataTab
from hyperplane_gui.ui.panels.inspect_tab import inspect_tab
from hyperplane_gui.ui.panels.notices import Notices
from hyperplane_gui.ui.panels.side import SidePanel
from hyperplane_gui.ui.panels.status import StatusBar
from hyperplane_gui.ui.panels.strip import Strip
from hyperplane_gui.ui.panels.timeline import timeline_panel
from hyperplane_gui.ui.panels.toolbar import ToolBar
from hyperplane_gui.ui.panels.train_tab import train_tab
from hyperplane_gui.ui.plots.spaces import DATA_SPACE, WEIGHT_SPACE
from hyperplane_gui.ui.style import app_icon
from hyperplane_gui.ui.widgets import column, named


class Window(QMainWindow):
    def __init__(self, state: State) -> None:
        super().__init__()
        named(self, "window", "Hyperplane").setWindowIcon(app_icon())
        desk = self.desk = Desk(state, self)
        self.appearance = Appearance(desk)
        self.filing = Filing(desk)
        self.teacher = Teacher(desk)
        commands = self.commands = Commands(desk, self._menus())
        for menu in commands.table:
            self.menuBar().addMenu(commands.menus[menu.name])

        self.toolbar = ToolBar(desk, commands)
        self.addToolBar(self.toolbar)
        self.setStatusBar(StatusBar(desk))
        self.data_card = Card(desk, DATA_SPACE, commands.menus["data_aspects"])
        self.weight_card = Card(desk, WEIGHT_SPACE, commands.menus["weight_aspects"])
        self.strip = Strip(desk, commands, timeline_panel(desk))
        self.side = SidePanel(
            desk,
            {
                "Inspect": lambda: inspect_tab(desk, commands),
                "Train": lambda: train_tab(desk, commands),
                "Compare": lambda: compare_tab(desk, commands),
                "Data": lambda: DataTab(desk, commands),
                "Lesson": self.teacher.tab,
            },
        )
        self._lay_out()
        self.notices = Notices(desk, self._stage)
        self.appearance.manage([self.menuBar(), self.toolbar, self.statusBar()])
        self.teacher.manage(self.weight_card)
        self.data_card.pane.setFocus()

    def _menus(self) -> list[Menu]:
        desk = self.desk
        view = [*view_items(desk), *aspect_menus(desk), None, *self.appearance.items()]
        return [
            self.filing.menu(export_menu(desk, self.filing.export_samples())),
            edit_menu(desk),
            data_menu(desk),
            Menu("view_menu", "&View", view),
            train_menu(desk),
            self.teacher.menu(),
            help_menu(desk, lambda: self.commands),
        ]

    def _lay_out(self) -> None:
        gap = round(self.desk.store.theme.sizes.gap)
        panes = _splitter("panes", "Width of the panes", gap, self.data_card, self.weight_card)
        panes.setSizes([1000, 1060])
        self._stage = QWidget()
        self._stage.setLayout(column(panes, self.strip, gap=gap))
        whole = _splitter("columns", "Width of the side panel", gap, self._stage, self.side)
        whole.setStretchFactor(0, 1)
        whole.setSizes([10_000, 1])
        whole.setContentsMargins(gap, gap, gap, 0)
        self.setCentralWidget(whole)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus, enter = self.focusWidget(), event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and isinstance(focus, QAbstractButton):
            focus.click()  # Space, which would press it, plays.
        else:
            event.setAccepted(self.data_card.pane.nudge(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.filing.may_close():
            event.ignore()
            return
        self.desk.store.set(playing=False)
        self.appearance.remember()
        for job in self.findChildren(Job):
            job.close()


def _splitter(name: str, spoken: str, gap: int, *parts: QWidget) -> QSplitter:
    splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=gap)
    for part in parts:
        splitter.addWidget(part)
    return named(splitter, name, spoken)
