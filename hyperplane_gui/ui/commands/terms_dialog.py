"""The dialog in which a feature map's terms are typed."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.terms.term_map import TermMap
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import button, column, label, named, row, with_role

_MOST_SHOWN = 12
_SYNTAX = (
    "Separate terms with commas. Use + − * / ^, abs, sqrt, exp, log, sin and cos, "
    "or poly2 to poly6 for every monomial up to that degree."
)

_Choose = Callable[[str, Callable[[], None], Callable[[str], None]], None]
"""Takes the terms, what to call when they are in use, and what to call with a refusal."""


class TermsDialog(QDialog):
    """It says how it reads the terms, or what is wrong with them, as they are typed."""

    def __init__(self, context: AppContext, choose: _Choose) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Feature map")
        named(self, "terms_dialog", "Feature map")
        self._context, self._choose = context, choose
        self._field = named(QLineEdit(), "terms", "The terms")
        self._field.textChanged.connect(self._read)
        self._inputs = named(label(wrap=True), "terms_inputs", "What the features are called")
        self._reading = named(label(wrap=True), "terms_reading", "How the terms are read")
        self._reading.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._use = button("Use these terms", "terms_use", self._accept)
        self._use.setDefault(True)
        sizes = context.store.theme.sizes
        self._reading.setMinimumHeight(round(3 * sizes.row))
        self._field.setMinimumWidth(round(24 * sizes.row))
        buttons = row(None, button("Cancel", "terms_cancel", self.reject), self._use)
        syntax = label(_SYNTAX, "caption", wrap=True)
        box = column(self._inputs, self._field, syntax, self._reading, buttons, gap=sizes.gap)
        box.setContentsMargins(*[round(2 * sizes.gap)] * 4)
        self.setLayout(box)

    def open(self) -> None:
        scene = self._context.state.scene
        names, plain = scene.names.features, Names.plain(scene.columns).features
        called = [
            f"x{i + 1}" + (f" ({name})" if name != plain[i] else "") for i, name in enumerate(names)
        ]
        self._inputs.setText(f"Terms in {_listed(called)}")
        columns = [f"x{i + 1}" for i in range(min(scene.columns, _MOST_SHOWN))]
        self._field.setText(scene.term_map.text if scene.term_map else ", ".join([*columns, ""]))
        self._read()
        super().open()
        self._field.setFocus()
        self._field.end(False)

    def _read(self) -> None:
        try:
            names = TermMap.parse(
                self._field.text(), self._context.state.scene.names.features
            ).names
        except InputError as error:
            self._refuse(str(error))
            return
        with_role(self._reading, "equation").setText(f"φ(x) = ({_listed(list(names))})")
        self._use.setEnabled(True)

    def _refuse(self, reason: str) -> None:
        with_role(self._reading, "bad").setText(reason)
        self._use.setEnabled(False)

    def _accept(self) -> None:
        self._choose(self._field.text(), self.accept, self._refuse)


def _listed(words: list[str]) -> str:
    rest = [f"… {len(words):,} in all"] if len(words) > _MOST_SHOWN else []
    return ", ".join([*words[:_MOST_SHOWN], *rest])
