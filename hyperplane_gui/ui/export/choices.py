"""What the Export dialog was last set to, and what that means for the window as it is now."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from hyperplane_gui.files.records import plain, read_record
from hyperplane_gui.model.view.export_options import Options, Size, Subject
from hyperplane_gui.model.view.fitting import panes_on_show
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.export.subjects import subject_titles, subplots

Preset = Literal["wide", "slide", "column", "page", "custom"]

STILL_SCALE = 2.0
"""The scale that a still picture starts with."""

_KEY = "export/choices"
_SIZES: dict[Preset, Size] = {"wide": Options.size, "slide": (960, 540), "page": (840, 420)}
"""A slide is half of full HD each way, so that its type is large when it fills a screen."""
_COLUMN = (420, 400)
"""For each plot. Printed 3.5 inches wide, the smallest type is 7 points."""


class ExportChoices(NamedTuple):
    options: Options
    preset: Preset = "wide"


def remembered(context: AppContext) -> ExportChoices:
    """The last choices. "Both panes" is stored for whichever panes are on show."""
    usual = panes_on_show(context.state.display)
    return with_offered_subject(context, _with_subject(_stored(context), "both", usual))


def with_offered_subject(context: AppContext, choices: ExportChoices) -> ExportChoices:
    """`choices`, with the panes on show in place of a subject that the scene does not have."""
    subject = choices.options.subject
    if subject in subject_titles(context.state):
        return choices
    return _with_subject(choices, subject, panes_on_show(context.state.display))


def _with_subject(choices: ExportChoices, old: Subject, new: Subject) -> ExportChoices:
    if choices.options.subject != old:
        return choices
    return choices._replace(options=replace(choices.options, subject=new))


def _stored(context: AppContext) -> ExportChoices:
    """The choices in the preferences, unless there are none or they make no picture."""
    with suppress(ValueError):
        choices = read_record(ExportChoices, json.loads(str(context.preferences.value(_KEY))))
        resolved(context, choices).check()
        return choices
    return ExportChoices(
        Options(
            scale=STILL_SCALE, background="dark" if context.state.theme_choice.dark else "light"
        )
    )


def remember(context: AppContext, choices: ExportChoices) -> None:
    choices = _with_subject(choices, panes_on_show(context.state.display), "both")
    context.preferences.setValue(_KEY, json.dumps(plain(choices)))


def resolved(context: AppContext, choices: ExportChoices) -> Options:
    """The options with their real size. The whole window has the size that it has on screen."""
    options, preset = choices
    if options.subject == "window":
        size = (context.window.width(), context.window.height())
    elif preset == "column":
        size = (_COLUMN[0], _COLUMN[1] * len(subplots(options.subject, context.state)))
    else:
        size = _SIZES.get(preset, options.size)
    # A page keeps the size that its preset stands for.
    return replace(options, size=size, scale=1.0 if options.vector else options.scale)
