"""`hyperplane render`: draw the panes to a file, with no display."""

import math
import re
from argparse import Namespace
from dataclasses import replace

from hyperplane_gui.cli.handout import render_handout
from hyperplane_gui.cli.report import print_text
from hyperplane_gui.cli.source import is_table, protect_input, read_source, scene_options
from hyperplane_gui.cli.verdict import verdict_lines
from hyperplane_gui.errors import InputError
from hyperplane_gui.files.export.facts import data_facts
from hyperplane_gui.files.export.frames import frame_path
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.remedies import needs_remedies, remedies
from hyperplane_gui.model.scene_options import adjusted, trained
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.animation import ended
from hyperplane_gui.model.view.display import DisplayChanges
from hyperplane_gui.model.view.export_options import (
    PLAYER,
    Format,
    Options,
    Size,
    Subject,
    format_of,
)
from hyperplane_gui.model.view.fitting import panes_on_show, showing_subject, state_of
from hyperplane_gui.model.view.overlays import OVERLAYS
from hyperplane_gui.model.view.weight_views import GLOBE


def run(arguments: Namespace) -> None:
    protect_input(arguments, arguments.output)
    options, shown = _options(arguments), _display_flags(arguments)
    if arguments.slides:
        render_handout(arguments, options)
        return
    if options.format == "frames":
        for index in range(options.frames):
            protect_input(arguments, frame_path(arguments.output, index))
    if not 0.1 <= arguments.speed < math.inf:
        raise InputError(f"--speed must be at least 0.1, and finite: not {arguments.speed:g}.")
    source = read_source(arguments)
    slide = replace(source.slide, display=replace(source.slide.display, **shown))
    options = replace(options, subject=_subject(arguments) or panes_on_show(slide.display))
    state, verdict = _state_and_verdict(slide, options, arguments)
    if unused := shown.get("overlays", frozenset()) - state.display.overlays:
        which = "several classes" if state.scene.multiclass else "a kernel"
        raise InputError(f"The overlay {min(unused)} cannot be drawn for {which}.")

    # Qt is loaded last, so that bad input is refused at once.
    from hyperplane_gui.ui.export.writing import render

    written = render(replace(state, speed=arguments.speed), options, arguments.output)
    print_text([data_facts(state.scene, source.skipped_rows)], [*source.notes, *verdict])
    print(written)


def _state_and_verdict(
    slide: Slide, options: Options, arguments: Namespace
) -> tuple[State, list[str]]:
    """What to draw, and the verdict's lines if the flags ask for training."""
    asked = scene_options(arguments).for_picture_of(arguments.pane, is_table(arguments))
    if options.shows_run or asked.asks_for_training:
        slide, result = trained(slide, asked, is_table(arguments))
        state = ended(_state(replace(slide, bookmark=None), arguments), result)
        # The picture and the verdict share this search.
        found = remedies(result) if needs_remedies(result) else None
        state = replace(state, results=replace(state.results, remedies=found))
        return state, asked.unused_by(result.settings) + verdict_lines(result, found)
    return _state(adjusted(slide, asked), arguments), []


def _state(slide: Slide, arguments: Namespace) -> State:
    """These flags are applied last, since standardising and the SVM make choices of their own."""
    if shading := arguments.weight_shading:
        slide = replace(slide, display=replace(slide.display, weight_shading=shading))
    if arguments.stretch not in (None, slide.display.stretch):
        slide = replace(slide, display=replace(slide.display.unfitted(), stretch=arguments.stretch))
    return showing_subject(state_of(slide), arguments.pane)


def _options(arguments: Namespace) -> Options:
    kind = _format(arguments)
    usual = PLAYER if kind == "html" else Options()
    options = Options(
        subject=_subject(arguments) or Options.subject,
        format=kind,
        size=usual.size if arguments.size is None else _size(arguments.size),
        scale=arguments.scale,
        background=arguments.background,
        titles=arguments.titles,
        legend=arguments.legend,
        boundary=arguments.boundary,
        equation=arguments.equation,
        frames=usual.frames if arguments.frames is None else arguments.frames,
    )
    options.check()
    return options


def _subject(arguments: Namespace) -> Subject | None:
    subject: Subject | None = "panes" if arguments.pane == "window" else arguments.pane
    return subject


def _format(arguments: Namespace) -> Format:
    kind = format_of(arguments.output)
    if arguments.frames is None or kind in ("gif", "html"):
        return kind
    if kind != "png":
        raise InputError("--frames needs a name that ends in .html, .gif or .png.")
    return "frames"


def _size(text: str) -> Size:
    if not (size := re.fullmatch(r"([1-9]\d{0,8})[xX×]([1-9]\d{0,8})", text)):
        raise InputError(f"--size takes a width and a height, such as 1400x700: not “{text}”.")
    return int(size[1]), int(size[2])


def _display_flags(arguments: Namespace) -> DisplayChanges:
    """The fields of the display that were given. They take the place of a scene's own."""
    flags = DisplayChanges()
    if arguments.data_shading:
        flags["data_shading"] = arguments.data_shading
    if arguments.globe:
        flags["weight_view"] = GLOBE.key
    if arguments.overlays is not None:
        overlays = flags["overlays"] = frozenset(arguments.overlays.split(",")) - {"none"}
        if unknown := overlays - set(OVERLAYS):
            known = ", ".join(OVERLAYS)
            raise InputError(
                f"--overlays has no “{min(unknown)}”. It takes none, or any of {known}."
            )
    return flags
