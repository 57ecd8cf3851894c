"""A page to read, in a window of its own that blocks nothing."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLayout, QScrollArea, QWidget

from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.widgets import button, column, label, named, row

_SHARE_OF_SCREEN = 0.96


def show_sheet(desk: Desk, name: str, title: str, content: QLayout) -> None:
    """It takes the place of an open sheet of this name, and scrolls if the screen is too small."""
    for old in desk.window.findChildren(QDialog, name):
        old.close()
    sheet = named(QDialog(desk.window), name, title)
    sheet.setWindowTitle(title)
    sheet.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page, area = QWidget(), named(QScrollArea(widgetResizable=True), f"{name}_page", title)
    page.setLayout(content)
    area.setWidget(page)
    gap = round(desk.store.theme.sizes.gap)
    header = row(label(title, "equation"), None, button("Close", f"close_{name}", sheet.close))
    box = column(header, area, gap=gap)
    box.setContentsMargins(2 * gap, 2 * gap, 2 * gap, 2 * gap)
    sheet.setLayout(box)
    sheet.ensurePolished()
    # The margins, and room for a scroll bar.
    whole = page.sizeHint() + QSize(5 * gap, 5 * gap + header.sizeHint().height())
    sheet.resize(whole.boundedTo(desk.window.screen().availableSize() * _SHARE_OF_SCREEN))
    sheet.show()
    area.setFocus()
