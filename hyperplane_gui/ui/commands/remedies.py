"""The commands that a verdict offers as buttons, when a run has not ended well."""

from functools import partial

from hyperplane_gui.model import edits
from hyperplane_gui.model.remedies import is_slowed_by_scale
from hyperplane_gui.ui.commands.data import toggle_standardised
from hyperplane_gui.ui.commands.settings import choose_learner, configure
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Command


def remedy_commands(context: AppContext) -> list[Command]:
    store = context.store

    def use_best() -> None:
        if (found := store.state.results.remedies) and found.best:
            scene = edits.set_weights(store.state.scene, found.best.weights)
            store.edit(scene, "use the best weights", by_hand=False)
            store.fit()

    def try_learner() -> None:
        if found := store.state.results.remedies:
            choose_learner(context, found.learner.key)
            store.show(weight_range=None)
            context.playback.to_end()

    def try_standardised() -> None:
        toggle_standardised(context)
        context.playback.to_end()

    def train_safely() -> None:
        configure(context, "the learning rate η", rate=None)
        store.fit()
        context.playback.to_end()

    offer = partial(Command, listed="never")
    return [
        offer(
            "use_best",
            "Use the best weights seen",
            use_best,
            enabled=lambda s: bool(s.results.remedies and s.results.remedies.best),
        ),
        offer(
            "try_learner",
            "Train a learner that can finish",
            try_learner,
            enabled=lambda s: s.results.remedies is not None,
        ),
        offer(
            "try_standardised",
            "Standardise and train again",
            try_standardised,
            enabled=lambda s: bool(
                (s.results.remedies and s.results.remedies.standardizing_helps)
                or (s.playhead and s.cache.of(is_slowed_by_scale)(s.playhead.run))
            ),
        ),
        offer("safe_rate", "Train with the safe η", train_safely),
        offer(
            "ties_are_mistakes",
            "Count 0 as a mistake",
            partial(configure, context, "the tie rule", ties="mistake"),
        ),
    ]
