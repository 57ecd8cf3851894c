"""The status bar: a hint or a notice, and the progress of slow work."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QWidget

from hyperplane_gui.model.state import Tool
from hyperplane_gui.ui.core.context import AppContext, BackgroundTask
from hyperplane_gui.ui.panels.notices import Notices
from hyperplane_gui.ui.panels.talk_bar import TalkBar
from hyperplane_gui.ui.widgets.basic import LiveLabel, button, label, named, row

_HINTS: dict[Tool, str] = {
    "move": "Drag anything blue to change the weights, or a sample to move it. F1 lists the keys.",
    "add": "Click in data space to add a sample.",
    "spray": "Drag in data space to spray samples.",
    "erase": "Drag over samples in data space to erase them.",
    "measure": "Point at a sample, or click in data space, to measure a distance.",
    "pick": "Click a mistake, in either pane, to update on it.",
    "pen": "Drag on any pane to draw. Esc puts the pen down.",
    "arrow": "Drag on any pane to draw an arrow.",
    "label": "Click on any pane to write a label, with maths between dollar signs.",
}
_HEIGHT = 37
"""Room for a notice of two lines. It is fixed, so that no notice moves the panes."""
_NOTICE_STRETCH = 1000
_POLL_MS = 200
"""Work that ends before the first poll never shows a progress bar."""


class StatusBar(QStatusBar):
    def __init__(self, context: AppContext, notices: Notices, talk_bar: TalkBar) -> None:
        super().__init__(sizeGripEnabled=False)
        self._context, self._notices, self._hinting = context, notices, True
        self._talk_bar = talk_bar
        sizes = context.store.theme.sizes
        self.setContentsMargins(round(sizes.gap), 0, round(sizes.gap), 0)
        self._hint = named(LiveLabel("caption"), "hint", "Hint")
        self.addWidget(self._hint, 1)
        self.addPermanentWidget(notices, _NOTICE_STRETCH)
        notices.hide()
        notices.changed.connect(self._show_notices)
        self.messageChanged.connect(self._show_notices)
        self._title = label(role="caption")
        self._bar = named(QProgressBar(textVisible=False), "progress", "Progress")
        self._bar.setFixedWidth(round(sizes.slider))
        self._work = QWidget()
        cancel = button("Cancel", "cancel_task", self._cancel, "quiet")
        self._work.setLayout(row(self._title, self._bar, cancel))
        self.addPermanentWidget(self._work)
        self.addPermanentWidget(talk_bar)
        talk_bar.hide()
        self._work.hide()
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._show_work)
        context.working.connect(self._watch)
        context.store.panels.add(self._show_hint)
        self._show_hint()

    def give_hints(self, hinting: bool) -> None:
        """They are about the panes, so there are none while the panes are hidden."""
        self._hinting = hinting
        self._show_hint()

    def _show_hint(self) -> None:
        state = self._context.state
        choice = state.theme_choice
        self.setFixedHeight(round(_HEIGHT * (choice.zoom if choice.lecture else 1)))
        hint = state.hover.hint or _HINTS[state.tool]
        self._hint.setText(hint if self._hinting and not state.theme_choice.lecture else "")
        self._share_room()

    def _show_notices(self) -> None:
        self._notices.setVisible(bool(self._notices.texts))
        self._hint.setHidden(bool(self._notices.texts or self.currentMessage()))
        self._share_room()

    def _share_room(self) -> None:
        """The talk bar's drawing tools give way to a notice that would not fit beside them."""
        bar, wanted = self._talk_bar, self._notices.wanted_width
        bar.tools.setHidden(wanted > 0 and wanted + bar.full_width > self.contentsRect().width())

    def _busy(self) -> BackgroundTask | None:
        return next((task for task in self._context.tasks.values() if task.job.busy), None)

    def _watch(self) -> None:
        if not self._poll.isActive():
            self._poll.start()

    def _show_work(self) -> None:
        busy = self._busy()
        self._work.setVisible(busy is not None)
        if busy:
            self._title.setText(f"{busy.title}…")
            self._bar.setValue(round(100 * busy.job.fraction))
        else:
            self._poll.stop()

    def _cancel(self) -> None:
        if busy := self._busy():
            busy.job.cancel()
        self._show_work()
