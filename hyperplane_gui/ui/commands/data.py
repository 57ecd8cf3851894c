"""The Data menu: examples, and standardising."""

import re
from collections.abc import Callable
from functools import partial

from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.model.datasets.examples import EXAMPLES, RECIPES, generate, trained_with
from hyperplane_gui.model.datasets.opening import at_first_guess
from hyperplane_gui.model.datasets.presets import PRESETS
from hyperplane_gui.model.remedies import is_slowed_by_scale
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import badly_scaled, standardized, unstandardized
from hyperplane_gui.ui.commands.classes import class_commands
from hyperplane_gui.ui.commands.feature_map import feature_map_menu, lift_command
from hyperplane_gui.ui.commands.generator_dialog import GeneratorDialog
from hyperplane_gui.ui.commands.settings import show_loss
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Command, Menu

_FIRST = ("Two clouds", "Narrow gap", "Overlap", "One outlier", "Far from the origin")
_GROUPS = {
    ("truth_tables", "Truth tables"): ("AND", "OR", "XOR"),
    ("curved_examples", "Needing a curve"): (
        *("Rings", "Moons", "Spirals"),
        "An interval, on one feature",
    ),
    ("larger_examples", "More features or classes"): (
        *("Three features", "Three clouds"),
        *(title for title in EXAMPLES if title.startswith("Iris")),
    ),
}
"""By each submenu's name and title. An example that is in none follows them."""


def toggle_standardised(context: AppContext) -> None:
    """The boundary stays, unless it is from a learner that has not finished on the raw numbers.

    Such weights are often so large that no update in standardised units could mend them.
    """
    scene, head = context.state.scene, context.state.playhead
    if scene.standardization:
        context.store.edit(unstandardized(scene), "use the numbers as given")
        return
    unsolved = learner_of(scene.settings).mistake_driven and context.state.scene_assessment.mistakes
    restart = head and ((unsolved and badly_scaled(scene.problem)) or is_slowed_by_scale(head.run))
    scene = standardized(scene)
    context.store.edit(at_first_guess(scene) if restart else scene, "standardise")


def data_menu(context: AppContext, held_out: Menu) -> Menu:
    def example(title: str, make: Callable[[], Scene]) -> Command:
        name = "example_" + re.sub(r"\W+", "_", title.lower()).strip("_")
        return Command(name, title, lambda: load(make()))

    def plain(title: str, make: Callable[[], Scene]) -> Command:
        """Unlike a worked example, it has no learner of its own."""
        return example(title, lambda: trained_with(make(), context.state.scene.settings))

    def load(scene: Scene) -> None:
        before = context.state.scene.settings
        context.store.edit(scene, "load an example")
        if learner_of(before) is not learner_of(scene.settings):
            show_loss(context, before)

    def type_samples() -> None:
        context.open_tab("data")
        context.typing_wanted.emit()

    examples = {title: plain(title, partial(generate, one)) for title, one in RECIPES.items()}
    examples |= {title: plain(title, make) for title, make in EXAMPLES.items()}
    return Menu(
        "data_menu",
        "&Data",
        [
            *(examples.pop(title) for title in _FIRST),
            Command("generate", "Count, gap and noise…", lambda: GeneratorDialog(context).show()),
            None,
            *(
                Menu(name, title, [examples.pop(one) for one in members])
                for (name, title), members in _GROUPS.items()
            ),
            Menu("presets", "Worked examples", [example(*preset) for preset in PRESETS.items()]),
            *examples.values(),
            None,
            feature_map_menu(context),
            lift_command(context),
            None,
            *class_commands(context),
            Command("type_samples", "Type in samples", type_samples, "T"),
            Command(
                "standardise",
                "Standardise the features",
                lambda: toggle_standardised(context),
                tip="Give every feature mean 0 and deviation 1",
                enabled=lambda s: len(s.scene.problem) > 1,
                checked=lambda s: s.scene.standardization is not None,
            ),
            held_out,
        ],
    )
