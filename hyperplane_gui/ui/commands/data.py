"""The Data menu: examples, and standardising."""

import re
from collections.abc import Callable
from functools import partial

from hyperplane_gui.model.examples import EXAMPLES, RECIPES, generate
from hyperplane_gui.model.presets import PRESETS
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import standardized, unstandardized
from hyperplane_gui.ui.commands.table import Command, Menu
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.panels.generator import GeneratorDialog


def toggle_standardised(desk: Desk) -> None:
    scene = desk.state.scene
    change = unstandardized if scene.standardization else standardized
    desk.store.edit(change(scene), "standardise")


def data_menu(desk: Desk) -> Menu:
    def example(title: str, make: Callable[[], Scene]) -> Command:
        name = "example_" + re.sub(r"\W+", "_", title.lower()).strip("_")
        return Command(name, title, lambda: desk.store.edit(make(), "load an example"))

    def type_samples() -> None:
        desk.tab_wanted.emit("Data")
        desk.typing_wanted.emit()

    return Menu(
        "data_menu",
        "&Data",
        [
            *(example(title, partial(generate, recipe)) for title, recipe in RECIPES.items()),
            Command("generate", "Count, gap and noise…", lambda: GeneratorDialog(desk).show()),
            None,
            *(example(title, make) for title, make in EXAMPLES.items()),
            Menu("presets", "Textbook exercises", [example(*preset) for preset in PRESETS.items()]),
            None,
            Command("type_samples", "Type in samples", type_samples, "T"),
            Command(
                "standardise",
                "Standardise the features",
                lambda: toggle_standardised(desk),
                tip="Give every feature mean 0 and deviation 1",
                enabled=lambda s: len(s.scene.samples) > 1,
                checked=lambda s: s.scene.standardization is not None,
            ),
        ],
    )
