"""The groups of flags that the commands are made of, with their help."""

from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Callable
from pathlib import Path
from typing import get_args

from hyperplane_gui.maths.classifier.hyperplane import Ties
from hyperplane_gui.maths.classifier.kernel import KERNELS, MAX_SAMPLES
from hyperplane_gui.maths.classifier.losses import LOSSES
from hyperplane_gui.maths.learners import LEARNERS
from hyperplane_gui.maths.training.settings import Multiclass, Order, Settings
from hyperplane_gui.maths.weight_space.loss_maps import Measure
from hyperplane_gui.model.view.display import DataShading
from hyperplane_gui.model.view.export_options import PLAYER, Background, Options, PaneFlag
from hyperplane_gui.model.view.overlays import OVERLAYS

TAKE_A_MINUS = (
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
"""The flags whose value may begin with a minus sign."""


def add_data(parser: ArgumentParser) -> None:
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


def add_training(parser: ArgumentParser) -> None:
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
    add_no_bias(add)
    add("--max-passes", metavar="N", type=int, help=f"(default: {Settings.max_passes})")
    add(
        "--C",
        type=float,
        help="the SVM's price of slack (default: the widest margin, or 1 where there is none)",
    )
    add("--loss", choices=tuple(LOSSES), help=f"of gd and sgd (default: {Settings.loss})")
    add("--l2", metavar="λ", type=float, help="add ½·λ·‖w‖² to the mean loss (default: 0)")
    add("--l1", metavar="λ", type=float, help="add λ·Σ|wⱼ| to the mean loss (default: 0)")


def add_picture(parser: ArgumentParser) -> None:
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


def add_display(parser: ArgumentParser) -> None:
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


def add_no_bias(add: Callable[..., object]) -> None:
    meaning = "hold the boundary through the origin; W then has no b"
    add("--no-bias", dest="bias", action="store_false", default=None, help=meaning)


def add_weights(parser: ArgumentParser, meaning: str) -> None:
    parser.add_argument("--weights", metavar="W", help=f"w1,...,wn,b: {meaning}")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
