"""The strip of thumbnails, which is on show once there are two slides."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QDropEvent, QImage, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QListWidget, QMenu, QStyledItemDelegate, QStyleOptionViewItem

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.model.analyses import with_results
from hyperplane_gui.model.state import State, ThemeChoice
from hyperplane_gui.model.text.inline_maths import as_plain_text
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.core.style import font
from hyperplane_gui.ui.slides.controller import SlideController
from hyperplane_gui.ui.widgets.basic import named, with_role
from hyperplane_gui.ui.widgets.commands import Commands

_THUMBNAIL = QSize(104, 52)
_DRAWN = (624, 312)
_ITEM = QSize(112, 78)
_PAUSE_MS = 400
_PICTURE = Qt.ItemDataRole.UserRole
_DELETE = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_MENU = ("duplicate_slide", "slide_up", "slide_down", "delete_slide")


class SlideStrip(QListWidget):
    def __init__(self, controller: SlideController, commands: Commands) -> None:
        super().__init__()
        context = self._context = controller.context
        self._controller = controller
        named(with_role(self, "strip"), "slide_strip", "Slides")
        self.setItemDelegate(_Thumbnails(context, self))
        self.setFixedWidth(_ITEM.width() + round(context.store.theme.sizes.gap))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self._menu = named(QMenu(self), "slide_strip_menu", "This slide")
        self._menu.addActions([commands.actions[name] for name in _MENU])
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self._pictures: dict[object, tuple[object, QImage]] = {}
        """By the id of each slide, what its thumbnail was drawn from, and that thumbnail."""
        self._listed: object = None
        self._listing = False
        self._job = Job(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._draw_next)
        self.currentRowChanged.connect(self._turn)
        context.store.panels.add(self._follow)
        self.hide()

    def _follow(self) -> None:
        documents = self._context.documents
        shown = documents.current is documents.own and documents.slide_count > 1
        self.setVisible(shown and not self._context.state.theme_choice.lecture)
        if self.isHidden():
            return
        self._pause.start()
        if (deck := documents.own.history.present.deck) is not self._listed:
            self._listed = deck
            self._list()

    def _list(self) -> None:
        deck, self._listing = self._context.documents.deck(), True
        self.addItems([""] * (len(deck) - self.count()))
        while self.count() > len(deck):
            self.takeItem(self.count() - 1)
        for row, slide in enumerate(deck.slides):
            item = self.item(row)
            item.setText(f"{row + 1}  {as_plain_text(slide.title)}")
            item.setData(_PICTURE, self._pictures.get(slide.id, (None, None))[1])
        self.setCurrentRow(deck.index)
        self._listing = False

    def _turn(self, row: int) -> None:
        if not self._listing and row >= 0:
            self._context.commit_typing()
            self._context.documents.turn_to(row)

    def _draw_next(self) -> None:
        if self.isHidden() or self._context.store.dragging:
            return
        deck, dark = self._context.documents.deck(), self._context.state.theme_choice.dark
        self._pictures = {s.id: self._pictures[s.id] for s in deck.slides if s.id in self._pictures}
        for slide in deck.slides:
            state = slide.state
            source = state.scene, state.display, state.playhead, dark
            if self._pictures.get(slide.id, (None,))[0] != source:
                self._job.start(
                    partial(_thumbnail, state, dark), partial(self._keep, slide.id, source)
                )
                return

    def _keep(self, slide_id: object, source: object, picture: QImage) -> None:
        self._pictures[slide_id] = source, picture
        if not self.isHidden():
            self._list()
            self._draw_next()

    def _show_menu(self, at: QPoint) -> None:
        self._menu.popup(self.mapToGlobal(at))

    def dropEvent(self, event: QDropEvent) -> None:
        at = event.position().toPoint()
        target, gap = self.indexAt(at), self.count()
        if target.isValid():
            gap = target.row() + (at.y() > self.visualRect(target).center().y())
        # The deck is moved, and the list follows it. Qt must not move the row as well.
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.stopAutoScroll()
        self.setState(QListWidget.State.NoState)
        self._controller.move_to(gap - (gap > self.currentRow()))

    def event(self, event: QEvent) -> bool:
        """Here Del is for the slide, and not for a selected sample."""
        if isinstance(event, QKeyEvent) and event.key() in _DELETE:
            if event.type() == QEvent.Type.KeyPress:
                self._controller.delete()
            event.accept()
            return True
        return super().event(event)


class _Thumbnails(QStyledItemDelegate):
    def __init__(self, context: AppContext, strip: SlideStrip) -> None:
        super().__init__(strip)
        self._store, self._strip = context.store, strip

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return _ITEM

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        theme, current = self._store.theme, index.row() == self._strip.currentRow()
        colours, frame = theme.colours, QRect(option.rect.topLeft() + QPoint(3, 2), _THUMBNAIL)
        painter.save()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        painter.fillRect(frame, colours.card)
        if picture := index.data(_PICTURE):
            painter.drawImage(frame, picture)
        painter.setPen(QPen(colours.weights, 2) if current else QPen(colours.border, 1))
        painter.drawRoundedRect(frame, 3, 3)
        painter.setFont(font(theme.sizes.small_text - 1, current))
        painter.setPen(colours.ink if current else colours.muted)
        title = painter.fontMetrics().elidedText(
            index.data(), Qt.TextElideMode.ElideRight, frame.width()
        )
        painter.drawText(frame.bottomLeft() + QPoint(0, 15), title)
        painter.restore()


def _thumbnail(state: State, dark: bool, progress: Progress) -> QImage:
    from hyperplane_gui.ui.export.figure import figure

    options = Options(
        subject="panes", size=_DRAWN, scale=1, titles=False, legend=False, equation=False
    )
    state = replace(state, theme_choice=ThemeChoice(), cache=Cache())
    if state.display.third_view:  # A chart may be empty without them.
        state = with_results(state, progress)
    picture = figure(state, replace(options, background="dark") if dark else options, progress)
    image = QImage(*_DRAWN, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        picture.paint(painter, _DRAWN)
    return image.scaled(_THUMBNAIL * 2, mode=Qt.TransformationMode.SmoothTransformation)
