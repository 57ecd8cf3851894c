"""`hyperplane render`: draw the panes to a file, with no display."""

import math
import re
from argparse import Namespace

from hyperplane_gui.cli.report import data_facts, print_text
from hyperplane_gui.cli.source import adjusted, protect_input, read_source
from hyperplane_gui.cli.training import trained, training_flags
from hyperplane_gui.errors import InputError

_SUFFIXES = (".png", ".svg", ".pdf", ".gif")


def run(arguments: Namespace) -> None:
    output, size = arguments.output, _size(arguments.size)
    protect_input(arguments.file, output)
    if output.suffix.lower() not in _SUFFIXES:
        raise InputError(f"Cannot write {output}: the name must end in .png, .svg, .pdf or .gif.")
    if not 0 < arguments.scale < math.inf:
        raise InputError(f"--scale must be a finite number above 0, not {arguments.scale:g}.")
    source = read_source(arguments)
    if training_flags(arguments) or output.suffix.lower() == ".gif":
        document, result = trained(source.document, arguments)
    else:
        document, result = adjusted(source.document, arguments), None

    from hyperplane_gui.ui.export.headless import render

    render(document, result, output, arguments.pane, size, arguments.scale)
    print_text([data_facts(source, document.scene)], source.notes)


def _size(text: str) -> tuple[int, int]:
    if not (size := re.fullmatch(r"([1-9]\d{0,8})[xX×]([1-9]\d{0,8})", text)):
        raise InputError(f"--size takes a width and a height, such as 1400x700: not “{text}”.")
    return int(size[1]), int(size[2])
