"""The commands, and which flags each of them takes."""

import re
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn, get_args

from hyperplane_gui.cli import flags
from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.hyperplane import Ties
from hyperplane_gui.version import VERSION

_FILE = "a data table, a scene or slides (.hyperplane), a lesson (.toml), or - for standard input"
_OVERVIEW = """\
commands, which need no display (each has its own --help):
  hyperplane inspect FILE   facts about the data, and about weights
  hyperplane train FILE     train a classifier, and save its steps or the scene
  hyperplane check FILE CSV compare your own perceptron's steps with the textbook's
  hyperplane render FILE    draw the panes as a picture or an animation
  hyperplane homework       a different sheet of exercises for each student

examples:
  hyperplane homework.csv --weights -3,-5,-2
  hyperplane inspect age-salary.csv --label bought --json
  hyperplane train homework.csv --start zero --ties mistake --steps steps.md
  hyperplane render homework.csv --learner svm -o margin.svg
"""


class _Parser(ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        # Flags that some commands lack, and that all of them can then read.
        self.set_defaults(weights=None, bias=None, slide=None)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def parse(argv: Sequence[str]) -> tuple[str, Namespace]:
    """The command's name and its arguments. A flag that was not given is None, or else False."""
    # Not argparse's subcommands: with those, the window could not take a FILE in their place.
    if argv and argv[0] in _COMMANDS:
        return argv[0], _COMMANDS[argv[0]]().parse_args(_with_minus_attached(argv[1:]))
    return "window", _window().parse_args(_with_minus_attached(argv))


def _with_minus_attached(argv: Sequence[str]) -> list[str]:
    """`--weights -3,-5` as `--weights=-3,-5`, or argparse would take the value for a flag."""
    words: list[str] = []
    for word in argv:
        if words and words[-1] in flags.TAKE_A_MINUS and re.match("-(?!-)", word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


def _window() -> ArgumentParser:
    description = "Open a linear classifier in two linked panes: data space and weight space."
    parser = _Parser("hyperplane", description, _OVERVIEW)
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=_FILE)
    parser.add_argument("--version", action="version", version=f"Hyperplane {VERSION}")
    flags.add_weights(parser, "the weights to open with")
    flags.add_data(parser)
    flags.add_training(parser)
    return parser


def _inspect() -> ArgumentParser:
    parser = _command("inspect", "Print facts about the data, and about weights on them.")
    flags.add_weights(parser, "also report the mistakes, margins and losses of these weights")
    flags.add_no_bias(parser.add_argument)
    parser.add_argument("--seed", metavar="N", type=int, help="of --hold-out (default: 0)")
    flags.add_json(parser)
    return parser


def _train() -> ArgumentParser:
    parser = _command("train", "Train a classifier and print how the run ended.")
    parser.add_argument(
        "--steps", metavar="OUT", type=Path, help="write each update to a .csv, .md or .tex file"
    )
    parser.add_argument(
        "--save", metavar="OUT", type=Path, help="save the result as a .hyperplane scene"
    )
    flags.add_json(parser)
    flags.add_training(parser)
    return parser


def _check() -> ArgumentParser:
    description = (
        "Compare your own perceptron's steps with the textbook's, and name any slip.\n"
        "With no --start, the start is the first row, or zero. The exit status is 1 if they differ."
    )
    parser = _command("check", description)
    parser.add_argument(
        "steps", metavar="STEPS", type=Path, help="w1,...,wn,b after each update or each visit"
    )
    flags.add_json(parser)
    flags.add_training(parser)
    return parser


def _render() -> ArgumentParser:
    description = "Draw the panes to a file. A training flag, .gif, .html or --frames trains first."
    parser = _command("render", description)
    add = parser.add_argument
    add(
        "-o",
        "--output",
        metavar="OUT",
        type=Path,
        required=True,
        help=".png, .svg or .pdf; or for the run, .gif, or .html to scrub it in a browser",
    )
    add(
        "--slides",
        action="store_true",
        help="write every slide of FILE, or of a lesson (.toml), as a .pdf or .html handout",
    )
    flags.add_weights(parser, "the weights to draw, or to train from")
    flags.add_picture(parser)
    flags.add_display(parser)
    flags.add_training(parser)
    return parser


def _homework() -> ArgumentParser:
    from hyperplane_gui.model.exercises.sheets import FILES, MOST_SHEETS, Homework, Paper

    description = "Write a different sheet of exercises for each student, with solutions and a key."
    parser = _Parser("hyperplane homework", description)
    add, files = parser.add_argument, ", ".join(FILES)
    add("-o", "--output", metavar="FOLDER", type=Path, required=True, help=f"it gets {files}")
    add("--sheets", metavar="N", type=int, help=f"up to {MOST_SHEETS:,} (default: %(default)s)")
    add("--seed", metavar="N", type=int, help="it decides the numbers (default: %(default)s)")
    add(
        "--ties",
        choices=get_args(Ties),
        help="a score of 0 predicts +1, always updates, or predicts -1 (default: %(default)s)",
    )
    add("--paper", choices=get_args(Paper), help="(default: %(default)s)")
    parser.set_defaults(**vars(Homework()))
    return parser


_COMMANDS = {
    "homework": _homework,
    "inspect": _inspect,
    "train": _train,
    "check": _check,
    "render": _render,
}


def _command(name: str, description: str) -> ArgumentParser:
    parser = _Parser(f"hyperplane {name}", description)
    parser.add_argument("file", metavar="FILE", type=Path, help=_FILE)
    parser.add_argument("--slide", metavar="N", type=int, help="which slide of FILE (default: 1)")
    flags.add_data(parser)
    return parser
