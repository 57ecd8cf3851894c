"""The side panel and its tabs."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget, QWidget

from hyperplane_gui.ui.core.context import AppContext, Tab
from hyperplane_gui.ui.widgets.basic import column, named, scrolling, with_role

_TITLES: dict[Tab, str] = {
    "inspect": "Inspect",
    "train": "Train",
    "compare": "Compare",
    "data": "Data",
    "lesson": "Lesson",
    "slide": "Slide",
}
_LECTURE_SHARE = 0.84
"""The panel grows less than its type does, to leave a small projector room for the panes."""


class SidePanel(QFrame):
    """Each tab is built when it is first opened, to keep start-up short."""

    def __init__(
        self, context: AppContext, pages: dict[Tab, Callable[[], QWidget]], parent: QWidget
    ) -> None:
        super().__init__(parent)
        with_role(self, "card")
        self._context = context
        self._pages, self._keys = dict(pages), list(pages)
        self._gap = gap = round(context.store.theme.sizes.gap)
        self.tabs = named(QTabWidget(), "tabs", "Side panel")
        named(self.tabs.tabBar(), "tab_bar", "Tabs").setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for tab in pages:
            self.tabs.addTab(scrolling(), _TITLES[tab])
        box = column(self.tabs)
        box.setContentsMargins(gap // 2, gap // 2, gap // 2, gap // 2)
        self.setLayout(box)
        self.tabs.currentChanged.connect(self._build)
        context.tab_wanted.connect(self._open)
        context.store.panels.add(self._follow)
        self._build(0)
        self._follow()

    def _follow(self) -> None:
        """In lecture mode the panel is hidden, unless a lesson or a slide has something in it."""
        context = self._context
        lecture, slide = context.state.theme_choice.lecture, context.documents.slide
        has_page = context.in_lesson or bool(
            slide and slide.needs_side_panel(context.state.display)
        )
        if lecture and has_page:
            self._open("lesson" if context.in_lesson else "slide")
        self._offer_lesson_or_slide()
        has_table = slide and "steps" in slide.controls
        share = _LECTURE_SHARE if lecture and not has_table else 1
        self.setMinimumWidth(round(share * context.store.theme.sizes.side_panel))
        # The pages' own margins are for ordinary type.
        padding = round(context.store.theme.sizes.gap) - self._gap
        self.setContentsMargins(padding, padding, padding, padding)
        self.tabs.tabBar().setHidden(lecture)
        self.setHidden(lecture and not has_page)

    def _offer_lesson_or_slide(self) -> None:
        """There is room for only one of the two tabs. The Lessons menu is always there."""
        slide, lesson = self._keys.index("slide"), self._keys.index("lesson")
        is_open = self.tabs.currentIndex() == slide and not self._context.in_lesson
        has_slides = is_open or self._context.documents.slide is not None
        for index, visible in ((slide, has_slides), (lesson, not has_slides)):
            if self.tabs.isTabVisible(index) != visible:
                self.tabs.setTabVisible(index, visible)

    def confine_to(self, tab: Tab | None) -> None:
        """Disable every other tab, or with None enable them all."""
        if tab:
            self._open(tab)
        for index, key in enumerate(self._keys):
            self.tabs.setTabEnabled(index, tab in (None, key))

    def _open(self, tab: Tab) -> None:
        if self.tabs.currentIndex() != (index := self._keys.index(tab)):
            self.tabs.setTabVisible(index, True)
            self.tabs.setCurrentIndex(index)

    def _build(self, index: int) -> None:
        build, area = self._pages.pop(self._keys[index], None), self.tabs.widget(index)
        if build and isinstance(area, QScrollArea):
            page = build()
            page.setContentsMargins(self._gap, self._gap, self._gap, self._gap // 2)
            area.setWidget(page)
