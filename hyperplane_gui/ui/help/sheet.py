"""A page to read, in a window of its own that blocks nothing."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLayout, QScrollArea, QWidget

from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import button, column, label, named, row

_SHARE_OF_SCREEN = 0.96


def show_sheet(context: AppContext, name: str, title: str, content: QLayout) -> None:
    """It takes the place of an open sheet of this name, and scrolls if the screen is too small."""
    for old in context.window.findChildren(QDialog, name):
        old.close()
    sheet = named(QDialog(context.window), name, title)
    sheet.setWindowTitle(title)
    sheet.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # `setWidget` measures the page, so by then it must be under the window's style sheet.
    page, area = QWidget(), named(QScrollArea(sheet, widgetResizable=True), f"{name}_page", title)
    page.setLayout(content)
    area.setWidget(page)
    gap = round(context.store.theme.sizes.gap)
    header = row(label(title, "equation"), None, button("Close", f"close_{name}", sheet.close))
    box = column(header, area, gap=gap)
    box.setContentsMargins(2 * gap, 2 * gap, 2 * gap, 2 * gap)
    sheet.setLayout(box)
    sheet.ensurePolished()
    # The margins, and room for a scroll bar.
    whole = page.sizeHint() + QSize(5 * gap, 5 * gap + header.sizeHint().height())
    sheet.resize(whole.boundedTo(context.window.screen().availableSize() * _SHARE_OF_SCREEN))
    sheet.show()
    area.setFocus()
