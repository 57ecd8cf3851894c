"""The commands, their flags and their help."""

import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn, get_args

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.hyperplane import Ties
from hyperplane_gui.maths.classifier.kernel import KERNELS, MAX_SAMPLES
from hyperplane_gui.maths.classifier.losses import LOSSES
from hyperplane_gui.maths.learners import LEARNERS
from hyperplane_gui.maths.training.settings import Multiclass, Order, Settings
from hyperplane_gui.maths.weight_space.loss_maps import Measure
from hyperplane_gui.model.view.display import DataShading
from hyperplane_gui.model.view.export_options import PLAYER, Background, Options, PaneFlag
from hyperplane_gui.model.view.overlays import OVERLAYS
from hyperplane_gui.version import VERSION

_TAKE_A_MINUS = (
    "--weights",
    "--map",
    "--gamma",
    "--coef0",
    "--start",
    "--positive",
    "--negative",
    "--rate",
    "--C",
    "--l2",
    "--l1",
)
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
        if words and words[-1] in _TAKE_A_MINUS and re.match("-(?!-)", word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


def _window() -> ArgumentParser:
    description = "Open a linear classifier in two linked panes: data space and weight space."
    parser = _Parser("hyperplane", description, _OVERVIEW)
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=_FILE)
    parser.add_argument("--version", action="version", version=f"Hyperplane {VERSION}")
    _add_weights(parser, "the weights to open with")
    _add_data(parser)
    _add_training(parser)
    return parser


def _inspect() -> ArgumentParser:
    parser = _command("inspect", "Print facts about the data, and about weights on them.")
    _add_weights(parser, "also report the mistakes, margins and losses of these weights")
    _add_no_bias(parser.add_argument)
    parser.add_argument("--seed", metavar="N", type=int, help="of --hold-out (default: 0)")
    _add_json(parser)
    return parser


def _train() -> ArgumentParser:
    parser = _command("train", "Train a classifier and print how the run ended.")
    parser.add_argument(
        "--steps", metavar="OUT", type=Path, help="write each update to a .csv, .md or .tex file"
    )
    parser.add_argument(
        "--save", metavar="OUT", type=Path, help="save the result as a .hyperplane scene"
    )
    _add_json(parser)
    _add_training(parser)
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
    _add_json(parser)
    _add_training(parser)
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
    _add_weights(parser, "the weights to draw, or to train from")
    _add_picture(parser)
    _add_display(parser)
    _add_training(parser)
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
    _add_data(parser)
    return parser


def _add_data(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("data", "COL is a column's name or number from 1.")
    add, add_one = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add_one("--label", metavar="COL", help="the column that holds the classes")
    add_one("--labels", metavar="FILE", type=Path, help="a second file that holds the classes")
    add("--transpose", action="store_true", default=None, help="each sample is a column of FILE")
    add("--positive", metavar="VALUE", help="the class that is +1; alone, it is against the rest")
    add("--negative", metavar="VALUE", help="the class that is -1")
    add("--features", metavar="COL,COL", help="the columns to use, in this order")
    add(
        "--map",
        metavar="TERMS",
        help='the features that the weights see, such as "x1, x2, x1^2 + x2^2", or poly2 to poly6; '
        "none takes a scene's map or kernel off",
    )
    add(
        "--kernel",
        choices=tuple(KERNELS),
        help="in place of a map: (γ x·x' + coef0)^degree or exp(-γ|x - x'|²), "
        f"for the perceptron or the SVM on up to {MAX_SAMPLES:,} samples",
    )
    add("--degree", metavar="D", type=int, help=f"of poly (default: {Settings.degree})")
    add("--gamma", metavar="γ", type=float, help=f"of either kernel (default: {Settings.gamma:g})")
    add("--coef0", metavar="R", type=float, help=f"of poly (default: {Settings.coef0:g})")
    add_split = group.add_mutually_exclusive_group().add_argument
    add_split(
        "--hold-out",
        metavar="SHARE",
        type=float,
        help="keep this share of each class from training, such as 0.25; --seed draws it",
    )
    add_split("--test", metavar="FILE", type=Path, help="hold out the samples of a second table")
    add("--test-labels", metavar="FILE", type=Path, help="a file that holds that table's classes")
    add(
        "--standardize",
        action=BooleanOptionalAction,
        help="give each feature mean 0 and deviation 1; weights are then in those units "
        "(default: only the window does, for a badly scaled table of over 50 rows)",
    )


def _add_training(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("training", "For a scene, the defaults are its own settings.")
    add = group.add_argument
    add("--learner", choices=tuple(LEARNERS), help=f"(default: {Settings.learner})")
    add(
        "--multiclass",
        choices=get_args(Multiclass),
        help="train three or more classes together, or each against the rest "
        "(default: joint, if the learner has that form)",
    )
    add("--start", metavar="{zero,random,W}", help=f"W is w1,...,wn,b (default: {Settings.start})")
    add(
        "--seed",
        metavar="N",
        type=int,
        help=f"of the random start, the shuffle and --hold-out (default: {Settings.seed})",
    )
    add(
        "--rate",
        metavar="η",
        type=float,
        help="the learning rate (default: 1; for gd and sgd, one that is safe for the data)",
    )
    add(
        "--ties",
        choices=get_args(Ties),
        help=f"a score of 0 predicts +1, always updates, or predicts -1 (default: {Settings.ties})",
    )
    add(
        "--order",
        choices=get_args(Order),
        help="after an update go on, or go back to the first sample; or shuffle each pass "
        f"(default: {Settings.order})",
    )
    _add_no_bias(add)
    add("--max-passes", metavar="N", type=int, help=f"(default: {Settings.max_passes})")
    add(
        "--C",
        type=float,
        help="the SVM's price of slack (default: the widest margin, or 1 where there is none)",
    )
    add("--loss", choices=tuple(LOSSES), help=f"of gd and sgd (default: {Settings.loss})")
    add("--l2", metavar="λ", type=float, help="add ½·λ·‖w‖² to the mean loss (default: 0)")
    add("--l1", metavar="λ", type=float, help="add λ·Σ|wⱼ| to the mean loss (default: 0)")


def _add_picture(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("picture").add_argument
    default = "(default: %(default)s)"
    add("--pane", choices=get_args(PaneFlag), help="(default: window, the panes as they are shown)")
    sizes = "{}x{}, or {}x{} for .html".format(*Options.size, *PLAYER.size)
    add("--size", metavar="WxH", help=f"in pixels (default: {sizes})")
    add("--scale", metavar="K", type=float, default=1, help=f"magnify it all {default}")
    add("--background", choices=get_args(Background), default=Options.background, help=default)
    add(
        "--no-legend", dest="legend", action="store_false", help="leave out legends and colour bars"
    )
    add("--no-titles", dest="titles", action="store_false", help="leave out titles and notes")
    add(
        "--no-boundary",
        dest="boundary",
        action="store_false",
        help="leave out the boundary, with its tints, arrow, mistakes and trail",
    )
    add("--equation", action="store_true", help="write the boundary's equation below")
    add(
        "--frames",
        metavar="N",
        type=int,
        help=f"thin the run to at most N frames (default: {Options.frames} for .gif, "
        f"{PLAYER.frames} for .html); with a .png, write them as OUT-001.png and so on",
    )
    add("--speed", metavar="FPS", type=float, default=2, help=f"a run's frames a second {default}")


def _add_display(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        "display", "For a scene, the defaults are its own."
    ).add_argument
    add("--overlays", metavar="A,B", help=f"none, or any of {', '.join(OVERLAYS)}")
    add("--shading", dest="data_shading", choices=get_args(DataShading), help="of data space")
    add("--weight-shading", choices=(*get_args(Measure), "none"), help="of weight space")
    add("--globe", action="store_true", default=None, help="show weight space as a globe")
    add(
        "--stretch",
        action=BooleanOptionalAction,
        help="give each axis its own scale (default: where 1:1 would flatten the samples)",
    )


def _add_no_bias(add: Callable[..., object]) -> None:
    meaning = "hold the boundary through the origin; W then has no b"
    add("--no-bias", dest="bias", action="store_false", default=None, help=meaning)


def _add_weights(parser: ArgumentParser, meaning: str) -> None:
    parser.add_argument("--weights", metavar="W", help=f"w1,...,wn,b: {meaning}")


def _add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
