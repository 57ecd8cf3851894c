"""The main window. It builds the menus, panes and panels, and lays them out."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QMainWindow, QSplitter, QWidget

from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.fitting import PANES, shown_panes
from hyperplane_gui.ui.appearance import Appearance
from hyperplane_gui.ui.commands.data import data_menu
from hyperplane_gui.ui.commands.edit import edit_menu
from hyperplane_gui.ui.commands.held_out import held_out_menu
from hyperplane_gui.ui.commands.pane_views import pane_menus
from hyperplane_gui.ui.commands.train import train_menu
from hyperplane_gui.ui.commands.view import view_items
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.core.style import app_icon
from hyperplane_gui.ui.documents.file_menu import FileMenu
from hyperplane_gui.ui.documents.prompts import TABLES, file_to_open, steps_to_open
from hyperplane_gui.ui.export.menu import export_menu, homework_command
from hyperplane_gui.ui.help.menu import help_menu
from hyperplane_gui.ui.lessons.controller import LessonController
from hyperplane_gui.ui.lessons.question_card import QuestionCard
from hyperplane_gui.ui.panels.notices import Notices
from hyperplane_gui.ui.panels.pane_card import PaneCard
from hyperplane_gui.ui.panels.side import SidePanel
from hyperplane_gui.ui.panels.status import StatusBar
from hyperplane_gui.ui.panels.talk_bar import TalkBar
from hyperplane_gui.ui.panels.toolbar import ToolBar
from hyperplane_gui.ui.panels.train.timeline import TimelinePane
from hyperplane_gui.ui.panels.train.training_bar import TrainingBar
from hyperplane_gui.ui.slides.controller import SlideController
from hyperplane_gui.ui.slides.heading import Heading
from hyperplane_gui.ui.slides.label_editor import LabelEditor
from hyperplane_gui.ui.slides.strip import SlideStrip
from hyperplane_gui.ui.slides.transition import Transition
from hyperplane_gui.ui.tabs import tabs
from hyperplane_gui.ui.widgets.basic import column, named, row
from hyperplane_gui.ui.widgets.commands import Commands, Menu, commands_in

_MENUS_WITHOUT_A_SCENE = ("file_menu", "lessons", "help_menu")
_PANE_SHARES = [1000, 1000, 1060]
"""Weight space has a rail beside its plot."""


class Window(QMainWindow):
    def __init__(self, state: State) -> None:
        super().__init__()
        named(self, "window", "Hyperplane").setWindowIcon(app_icon())
        context = self.context = AppContext(state, self)
        self.appearance = Appearance(context)
        self.file_menu = FileMenu(context)
        self.lessons = LessonController(context, self.file_menu.saving)
        self.slides = SlideController(context, self.file_menu.opening)
        commands = self.commands = Commands(context, self._menus())
        for menu in commands.table:
            self.menuBar().addMenu(commands.menus[menu.name])

        self.toolbar = ToolBar(context, commands)
        self.addToolBar(self.toolbar)
        self.notices = Notices(context)
        self._status = StatusBar(context, self.notices, TalkBar(context, commands))
        self.setStatusBar(self._status)
        # This comes before the cards, so that none is asked to follow a view that has closed.
        self._shown_panes: list[str] = []
        context.store.changed.connect(self._show_panes)
        self.cards = {
            pane.key: PaneCard(context, pane, commands.menus[f"{pane.key}_views"]) for pane in PANES
        }
        self.training_bar = TrainingBar(context, commands, TimelinePane(context))
        self._lay_out()
        self._show_panes()
        self.appearance.manage([self.menuBar(), self.toolbar])
        self._first_card.pane.setFocus()

    @property
    def _first_card(self) -> PaneCard:
        return self.cards[shown_panes(self.context.state.display)[0]]

    def _menus(self) -> list[Menu]:
        context = self.context
        view = [*view_items(context), None, *pane_menus(context), *self.appearance.items()]
        return [
            self.file_menu.menu(export_menu(context, self.file_menu.export_samples())),
            edit_menu(context),
            data_menu(context, held_out_menu(context, lambda: file_to_open(context, TABLES))),
            Menu("view_menu", "&View", view),
            train_menu(
                context, self.file_menu.opening.steps.commands(lambda: steps_to_open(context))
            ),
            self.slides.menu(),
            self.lessons.menu(homework_command(context)),
            help_menu(context, lambda: self.commands),
        ]

    def _lay_out(self) -> None:
        """From the outside in, since Qt styles a widget again each time that an ancestor moves."""
        gap = round(self.context.store.theme.sizes.gap)
        stage, left, main_area = QWidget(), QWidget(), QWidget()
        self.setCentralWidget(stage)
        whole = _splitter("columns", "Width of the side panel", gap)
        slides = row(SlideStrip(self.slides, self.commands), whole, gap=0)
        box = column(Heading(self.context, lambda: self.lessons.asking), slides, gap=gap / 2)
        box.setStretchFactor(slides, 1)
        box.setContentsMargins(gap, gap, gap, 0)
        stage.setLayout(box)
        whole.addWidget(left)
        left.setLayout(
            column(main_area, QuestionCard(self.lessons, main_area, self._scene_actions()))
        )
        self.context.documents.switched.connect(self._follow_question)
        self._panes = _splitter("main_panes", "Width of the panes", gap)
        main_area.setLayout(rows := column(self._panes, gap=gap))
        for card in self.cards.values():
            self._panes.addWidget(card)
        rows.addWidget(self.training_bar)
        pages = tabs(self.context, self.commands, self.lessons, self.slides)
        self.side = SidePanel(self.context, pages, whole)
        whole.addWidget(self.side)
        whole.setStretchFactor(0, 1)
        whole.setSizes([10_000, 1])
        Transition(self.context, stage)
        LabelEditor(self.context)

    def _scene_actions(self) -> list[QAction]:
        """Those that act on the scene or the panes, which an open exercise does not show."""
        commands = self.commands
        menus = [menu for menu in commands.table if menu.name not in _MENUS_WITHOUT_A_SCENE]
        names = {command.name for menu in menus for command in commands_in(menu)}
        kept = {command.name for command in commands_in(Menu("", "", self.appearance.items()))}
        kept.add("cancel")  # Esc also leaves lecture mode.
        actions = [commands.actions[name] for name in (names - kept) | {"save", "save_as"}]
        export = commands.menus["export_menu"]
        return [*actions, export.menuAction(), *export.actions()]

    def _follow_question(self) -> None:
        self.toolbar.setEnabled(not self.lessons.asking)
        self._status.give_hints(not self.lessons.asking)
        self.side.confine_to("lesson" if self.lessons.asking else None)

    def _show_panes(self) -> None:
        shown = shown_panes(self.context.state.display)
        if shown != self._shown_panes:
            self._shown_panes, focus = shown, self.focusWidget()
            for key, card in self.cards.items():
                card.set_open(key in shown)
            self._panes.setSizes(_PANE_SHARES)
            # Qt would hand the keyboard to the next control, which may be a text field.
            if focus and not focus.isVisible():
                self._first_card.pane.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus, enter = self.focusWidget(), event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and isinstance(focus, QAbstractButton):
            focus.click()  # Space, which would press it, plays.
        else:
            event.setAccepted(not self.lessons.asking and self._first_card.pane.nudge(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.file_menu.may_close():
            event.ignore()
            return
        self.context.store.set(playing=False)
        self.appearance.remember()
        for job in self.findChildren(Job):
            job.close()


def _splitter(name: str, accessible_name: str, gap: int) -> QSplitter:
    splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=gap)
    return named(splitter, name, accessible_name)
