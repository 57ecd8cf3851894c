"""`hyperplane homework`: write a different sheet for each student, with solutions and a key."""

import sys
from argparse import Namespace

from hyperplane_gui.errors import Progress
from hyperplane_gui.model.exercises.sheets import Homework


def run(arguments: Namespace) -> None:
    homework = Homework(arguments.sheets, arguments.seed, arguments.ties, arguments.paper)
    homework.check()

    # Qt is loaded last, so that bad input is refused at once.
    from hyperplane_gui.ui.core.application import application
    from hyperplane_gui.ui.export.homework import write_homework

    application(headless=True)
    print(write_homework(homework, arguments.output, _progress_line()))


def _progress_line() -> Progress:
    """On a terminal, a percentage that counts up in place. In a log, a line for each quarter."""
    terminal, shown = sys.stderr.isatty(), 0

    def report(fraction: float) -> None:
        nonlocal shown
        percent = int(100 * fraction)
        if percent >= shown + (1 if terminal else 25):
            shown, end = percent, "\r" if terminal and percent < 100 else "\n"
            print(f"Writing homework: {percent}%", end=end, file=sys.stderr, flush=True)

    return report
