"""The Slide tab: the slide's text and controls, under the fields that change them."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget

from hyperplane_gui.model.deck import OpenSlide
from hyperplane_gui.model.document import LONGEST_TEXT, LONGEST_TITLE, SlideControl
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.slides.controller import SlideController
from hyperplane_gui.ui.slides.controls import CONTROLS, SlideControls
from hyperplane_gui.ui.slides.prose import Prose
from hyperplane_gui.ui.widgets.basic import Panel, column, menu_button, named, row

_TEXT_HEIGHT = 120


class SlideTab(Panel):
    def __init__(self, controller: SlideController) -> None:
        context = controller.context
        super().__init__(context)
        self._controller = controller
        self._title = named(QLineEdit(maxLength=LONGEST_TITLE), "slide_title_field", "Title")
        self._title.setPlaceholderText("Title")
        self._title.textEdited.connect(lambda title: controller.write(title=title))
        self._field = named(QPlainTextEdit(tabChangesFocus=True), "slide_text_field", "Text")
        self._field.setPlaceholderText("Text, with maths such as $w \\cdot x + b$")
        self._field.setFixedHeight(_TEXT_HEIGHT)
        self._field.textChanged.connect(self._write_text)
        self._title.returnPressed.connect(self._field.setFocus)
        menu = named(QMenu(self), "slide_controls_menu", "Controls to keep on show")
        self._ticks = {name: menu.addAction(one.title) for name, one in CONTROLS.items()}
        for name, tick in self._ticks.items():
            tick.setObjectName(f"control_{name}")
            tick.setCheckable(True)
            tick.triggered.connect(partial(self._toggle, name))
        choose = menu_button("Controls to keep on show", "slide_controls_button", menu, "menu")
        self._editor = QWidget()
        self._editor.setLayout(column(self._title, self._field, row(choose, None)))
        self._text = Prose(context, "slide_text", "heading")
        self._controls = SlideControls(context, "slide")
        self.setLayout(column(self._editor, self._text, self._controls, None, gap=12))
        self._shown = "", ""
        for field in (self._title, self._field):
            field.installEventFilter(self)
        controller.title_wanted.connect(self._title.setFocus)
        controller.title_wanted.connect(self._title.selectAll)

    def present(self, state: State) -> None:
        slide = self._slide
        self._editor.setHidden(state.theme_choice.lecture)
        if (slide.title, slide.text) != self._shown:
            self._shown = slide.title, slide.text
            if self._title.text() != slide.title:
                self._title.setText(slide.title)
                self._title.home(False)
            if self._field.toPlainText() != slide.text:
                self._field.setPlainText(slide.text)
            self._text.set_text(slide.text)
        self._controls.present(slide.controls)
        for name, tick in self._ticks.items():
            tick.setChecked(name in slide.controls)
            tick.setEnabled(name in slide.controls or CONTROLS[name].applies(state))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Esc gives the keyboard back, so that letters are commands again."""
        if not (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape):
            return False
        if event.type() == QEvent.Type.KeyPress and isinstance(watched, QWidget):
            watched.clearFocus()
        event.accept()
        return True

    @property
    def _slide(self) -> OpenSlide:
        return self.context.documents.slide or OpenSlide(self.context.state)

    def _write_text(self) -> None:
        text = self._field.toPlainText()
        if len(text) > LONGEST_TEXT:
            self.context.notify_error(f"A slide has room for {LONGEST_TEXT:,} characters.")
            self._field.setPlainText(self._slide.text)
        elif text != self._slide.text:
            self._controller.write(text=text)

    def _toggle(self, name: SlideControl, _checked: bool = False) -> None:
        wanted = set(self._slide.controls) ^ {name}
        self._controller.write(controls=tuple(one for one in CONTROLS if one in wanted))
