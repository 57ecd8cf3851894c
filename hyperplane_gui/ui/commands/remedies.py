"""The commands that the verdict offers when a learner could not finish."""

from hyperplane_gui.model import edits
from hyperplane_gui.model.remedies import is_slowed_by_scale
from hyperplane_gui.ui.commands.data import toggle_standardised
from hyperplane_gui.ui.commands.settings import choose_learner
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Command, Menu


def remedies_menu(context: AppContext) -> Menu:
    store = context.store

    def use_best() -> None:
        if (found := store.state.results.remedies) and found.best:
            scene = edits.set_weights(store.state.scene, found.best.weights)
            store.edit(scene, "use the best weights", by_hand=False)
            store.set(display=store.state.display.unfitted())

    def try_learner() -> None:
        if found := store.state.results.remedies:
            choose_learner(context, found.learner.key)
            store.show(weight_range=None)
            context.playback.to_end()

    def try_standardised() -> None:
        toggle_standardised(context)
        context.playback.to_end()

    return Menu(
        "remedies_menu",
        "If it cannot finish",
        [
            Command(
                "use_best",
                "Use the best weights seen",
                use_best,
                enabled=lambda s: bool(s.results.remedies and s.results.remedies.best),
            ),
            Command(
                "try_learner",
                "Train a learner that can finish",
                try_learner,
                enabled=lambda s: s.results.remedies is not None,
            ),
            Command(
                "try_standardised",
                "Standardise and train again",
                try_standardised,
                enabled=lambda s: bool(
                    (s.results.remedies and s.results.remedies.standardizing_helps)
                    or (s.playhead and s.cache.of(is_slowed_by_scale)(s.playhead.run))
                ),
            ),
        ],
    )
