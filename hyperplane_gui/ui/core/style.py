"""Applies the theme to Qt's widgets: font, palette and style sheet."""

from functools import cache
from importlib import resources
from string import Template

from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from hyperplane_gui.ui.core.theme import FONT, Theme, mixed

_ASSETS = resources.files("hyperplane_gui") / "assets"


@cache
def load_fonts() -> None:
    """The bundled font gives the same picture on every machine, even one with no fonts."""
    for weight in ("Regular", "SemiBold"):
        QFontDatabase.addApplicationFont(str(_ASSETS / "fonts" / f"Inter-{weight}.otf"))


@cache
def font(size: float, bold: bool = False) -> QFont:
    load_fonts()
    result = QFont(FONT)
    result.setPixelSize(round(size))
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    # Inter's alternates would turn a name's "->" into an arrow, and cannot be found in a PDF.
    result.setFeature(QFont.Tag("calt"), 0)
    return result


def app_icon() -> QIcon:
    return QIcon(str(_ASSETS / "hyperplane.svg"))


def apply_theme(window: QWidget, theme: Theme) -> None:
    """The application's style sheet would also style pyqtgraph's hundreds of unused controls."""
    sheet = _style_sheet(theme)
    if window.styleSheet() != sheet:
        # A widget that a sheet has styled keeps its font and its colours until the sheet goes.
        window.setStyleSheet("")
        QApplication.setFont(font(theme.sizes.text))
        QApplication.setPalette(_palette(theme))
        window.setStyleSheet(sheet)


def _palette(theme: Theme) -> QPalette:
    c, role = theme.colours, QPalette.ColorRole
    palette = QPalette(c.card, c.card)
    roles: list[tuple[QColor, tuple[QPalette.ColorRole, ...]]] = [
        (c.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (c.card, (role.Base, role.ToolTipBase)),
        (c.window, (role.AlternateBase,)),
        (c.weights, (role.Highlight, role.Link, role.Accent)),
        (c.on_accent, (role.HighlightedText,)),
        (c.muted, (role.PlaceholderText,)),
    ]
    for colour, parts in roles:
        for part in parts:
            palette.setColor(part, colour)
    for part in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, part, mixed(c.card, c.muted, 0.55))
    return palette


def _style_sheet(theme: Theme) -> str:
    """Widgets choose a look with the `role` property: see `widgets.with_role`."""
    c = theme.colours
    single = {name: one for name, one in vars(c).items() if isinstance(one, QColor)}
    colours = {name: colour.name() for name, colour in single.items()} | {
        "hover": mixed(c.card, c.weights, 0.08).name(),
        "pressed": mixed(c.card, c.weights, 0.18).name(),
        "disabled": mixed(c.card, c.muted, 0.55).name(),
    }
    s = theme.sizes
    sizes = {name: f"{round(size)}px" for name, size in vars(s).items()} | {
        "half_gap": f"{round(s.gap / 2)}px",
        "wide_gap": f"{round(s.gap * 1.4)}px",
        "card_radius": f"{round(s.radius * 1.5)}px",
        "knob_radius": f"{int(s.handle / 2)}px",
        "knob_overhang": f"{-round((s.handle - 4) / 2)}px",
    }
    chevron = str(_ASSETS / "chevron.svg").replace("\\", "/")
    template = (_ASSETS / "widgets.qss").read_text("utf-8")
    return Template(template).substitute(colours | sizes, chevron=chevron, font=FONT)
