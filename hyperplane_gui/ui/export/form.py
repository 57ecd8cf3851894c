"""The controls of the Export dialog. They report changes, and `present` sets them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QGridLayout

from hyperplane_gui.model.view.export_options import (
    FRAME_COUNTS,
    LONGEST_SIDE,
    SMALLEST,
    Background,
    Format,
    Options,
    Subject,
)
from hyperplane_gui.ui.export.choices import STILL_SCALE, ExportChoices, Preset
from hyperplane_gui.ui.widgets.basic import label, named, row
from hyperplane_gui.ui.widgets.fields import ComboBox

_STILLS: dict[Format, str] = {"png": "PNG", "svg": "SVG", "pdf": "PDF"}
_ANIMATIONS: dict[Format, str] = {
    "gif": "The run as a GIF",
    "frames": "The run as PNG frames",
    "html": "The run as a web page",
}
_FORMATS: dict[Subject, dict[Format, str]] = {
    "window": _STILLS,
    "lift": {"gif": "GIF", "frames": "PNG frames"},
}
"""For the subjects that cannot take every format."""
_PRESETS: dict[Preset, str] = {
    "wide": "Wide",
    "slide": "Slide, 16:9",
    "column": "Paper column",
    "page": "Paper, full width",
    "custom": "Custom",
}
_BACKGROUNDS: dict[Background, str] = {
    "light": "Light",
    "dark": "Dark",
    "transparent": "Transparent",
}


class ExportForm(QFormLayout):
    def __init__(self, choices: ExportChoices, changed: Callable[[ExportChoices], None]) -> None:
        super().__init__()
        self._choices, self._changed = choices, changed
        self._subject: ComboBox[Subject] = ComboBox(
            "export_subject", "Show", (), self._setter("subject")
        )
        self._format = ComboBox("export_format", "Format", _STILLS.items(), self._set_format)
        self._preset = ComboBox("export_size", "Size", _PRESETS.items(), self._set_preset)
        self._width = _number("export_width", "Width", SMALLEST[0], LONGEST_SIDE, self._set_size)
        self._height = _number("export_height", "Height", SMALLEST[1], LONGEST_SIDE, self._set_size)
        self._scale = _number("export_scale", "Scale", 0.1, 50, self._setter("scale"), decimals=2)
        self._scale.setSuffix(" ×")
        self._frames = _number(
            "export_frames",
            "Most frames",
            FRAME_COUNTS[0],
            FRAME_COUNTS[-1],
            lambda value: self._set(frames=round(value)),
        )
        self._background = ComboBox(
            "export_background", "Background", _BACKGROUNDS.items(), self._setter("background")
        )
        self._titles, self._legend = self._switch("titles"), self._switch("legend")
        self._boundary, self._equation = self._switch("boundary"), self._switch("equation")
        self._titles.setToolTip("The titles above the plots, and the notes below them")
        self._boundary.setToolTip("With the boundary go its tints, arrow, mistakes and trail")

        self._sides = row(self._width, label("×", "muted"), self._height)
        for field in (self._width, self._height):
            self._sides.setStretchFactor(field, 1)
        for control in (self._subject, self._format, self._frames, self._preset):
            self.addRow(control.accessibleName(), control)
        self.addRow("", self._sides)
        self.addRow("Scale", self._scale)
        self.addRow("Background", self._background)
        switches = QGridLayout()
        for index, box in enumerate((self._legend, self._titles, self._equation, self._boundary)):
            switches.addWidget(box, *divmod(index, 2))
        self.addRow("With", switches)

    def present(
        self, choices: ExportChoices, size: tuple[int, int], subjects: dict[Subject, str]
    ) -> None:
        self._choices, options = choices, choices.options
        figure = options.subject != "window"
        self._format.offer(_FORMATS.get(options.subject, _STILLS | _ANIMATIONS).items())
        self._background.offer(
            one
            for one in _BACKGROUNDS.items()
            if options.may_be_transparent or one[0] != "transparent"
        )
        self._subject.offer(subjects.items())
        self._subject.present(options.subject)
        self._format.present(options.format)
        self._preset.present(choices.preset)
        self._background.present(options.background)
        numbers = (self._width, self._height, self._scale, self._frames)
        for field, value in zip(numbers, (*size, options.scale, options.frames), strict=True):
            # Setting the value that is being typed would move the cursor.
            if field.value() != value:
                with QSignalBlocker(field):
                    field.setValue(value)
        self._titles.setChecked(options.titles)
        self._boundary.setChecked(options.boundary)
        self._legend.setChecked(options.legend)
        self._equation.setChecked(options.equation)
        self.setRowVisible(self._frames, options.animated)
        self.setRowVisible(self._scale, not options.vector)
        self._equation.setVisible(figure)
        self._titles.setVisible(figure)
        self._boundary.setVisible(not options.needs_boundary)
        for control in (self._preset, self._background):
            self.setRowVisible(control, figure)
        self.setRowVisible(self._sides, figure)

    def _switch(self, name: str) -> QCheckBox:
        box = named(QCheckBox(name.capitalize()), f"export_{name}", name.capitalize())
        box.clicked.connect(lambda: self._set(**{name: box.isChecked()}))
        return box

    def _setter(self, name: str) -> Callable[[Any], None]:
        return lambda value: self._set(**{name: value})

    def _set(self, **changes: Any) -> None:
        options = _compatible(replace(self._choices.options, **changes))
        self._changed(self._choices._replace(options=options))

    def _set_format(self, kind: Format) -> None:
        """A GIF starts at scale 1, since a sharp one is slow to make and too big to send."""
        before = self._choices.options
        crossing = (kind == "gif") != (before.format == "gif")
        usual = 1.0 if kind == "gif" else STILL_SCALE
        if kind == "html" and self._choices.preset == "wide":  # too tall for a laptop's browser
            self._choices = self._choices._replace(preset="slide")
        self._set(format=kind, scale=usual if crossing else before.scale)

    def _set_preset(self, preset: Preset) -> None:
        self._changed(self._choices._replace(preset=preset))

    def _set_size(self, _: float) -> None:
        size = round(self._width.value()), round(self._height.value())
        self._changed(ExportChoices(replace(self._choices.options, size=size), "custom"))


def _compatible(options: Options) -> Options:
    """Change the choices that the others have ruled out."""
    if options.subject == "window" and options.animated:
        options = replace(options, format="png")
    if options.subject == "lift" and options.format not in _FORMATS["lift"]:
        options = replace(options, format="gif", scale=1.0)
    if options.background == "transparent" and not options.may_be_transparent:
        options = replace(options, background="light")
    if options.needs_boundary:
        options = replace(options, boundary=True)
    if options.subject == "window":
        options = replace(options, titles=True)
    return options


def _number(
    name: str,
    accessible_name: str,
    low: float,
    high: float,
    entered: Callable[[float], None],
    decimals: int = 0,
) -> QDoubleSpinBox:
    field = QDoubleSpinBox(decimals=decimals, minimum=low, maximum=high)
    field.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
    field.valueChanged.connect(entered)
    return named(field, name, accessible_name)
