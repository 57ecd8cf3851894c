"""The Data menu: examples, and standardising."""

import re
from collections.abc import Callable
from functools import partial

from hyperplane_gui.model.datasets.examples import EXAMPLES, RECIPES, generate
from hyperplane_gui.model.datasets.presets import PRESETS
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import standardized, unstandardized
from hyperplane_gui.ui.commands.generator_dialog import GeneratorDialog
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Command, Menu


def toggle_standardised(context: AppContext) -> None:
    scene = context.state.scene
    change = unstandardized if scene.standardization else standardized
    context.store.edit(change(scene), "standardise")


def data_menu(context: AppContext) -> Menu:
    def example(title: str, make: Callable[[], Scene]) -> Command:
        name = "example_" + re.sub(r"\W+", "_", title.lower()).strip("_")
        return Command(name, title, lambda: context.store.edit(make(), "load an example"))

    def type_samples() -> None:
        context.open_tab("data")
        context.typing_wanted.emit()

    return Menu(
        "data_menu",
        "&Data",
        [
            *(example(title, partial(generate, recipe)) for title, recipe in RECIPES.items()),
            Command("generate", "Count, gap and noise…", lambda: GeneratorDialog(context).show()),
            None,
            *(example(title, make) for title, make in EXAMPLES.items()),
            Menu("presets", "Textbook exercises", [example(*preset) for preset in PRESETS.items()]),
            None,
            Command("type_samples", "Type in samples", type_samples, "T"),
            Command(
                "standardise",
                "Standardise the features",
                lambda: toggle_standardised(context),
                tip="Give every feature mean 0 and deviation 1",
                enabled=lambda s: len(s.scene.problem) > 1,
                checked=lambda s: s.scene.standardization is not None,
            ),
        ],
    )
