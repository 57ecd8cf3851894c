"""The Train menu."""

from functools import partial

from hyperplane_gui.maths.learners import LEARNERS, learner_of, learners_for
from hyperplane_gui.model import edits
from hyperplane_gui.model.playhead import UNITS, Unit
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.training_bar import ghost_name
from hyperplane_gui.ui.commands.conditions import (
    has_kernel,
    has_one_w,
    has_run,
    has_samples,
    has_selection,
)
from hyperplane_gui.ui.commands.remedies import remedy_commands
from hyperplane_gui.ui.commands.settings import choose_learner, set_bias
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.playback import SPEEDS
from hyperplane_gui.ui.widgets.commands import Command, Item, Menu


def train_menu(context: AppContext, own_steps: list[Command]) -> Menu:
    items = [*_transport(context), None, *_picking(context), None, *_settings(context), None]
    items += [*remedy_commands(context), *own_steps, None, *_results(context)]
    return Menu("train_menu", "&Train", items)


def toggle_curve(context: AppContext) -> None:
    context.store.show(curve="loss" if context.state.display.curve == "mistakes" else "mistakes")


def _transport(context: AppContext) -> list[Item]:
    play = context.playback

    def change_speed(steps: int) -> None:
        index = SPEEDS.index(context.state.speed) + steps
        context.store.set(speed=SPEEDS[min(max(index, 0), len(SPEEDS) - 1)])

    return [
        Command(
            "play",
            "Play",
            play.toggle,
            "Space",
            "Train from what is on screen",
            has_samples,
            current_text=lambda s: "Pause" if s.playing else "Play",
        ),
        Command("step", "Step", play.step, ".", "Take one step", has_samples),
        Command("back", "Back", play.back, ",", "Go back one step", has_run),
        Command("to_start", "To the start", play.to_start, "Home", enabled=has_run),
        Command("to_end", "To the end", play.to_end, "End", "Finish the run", has_samples),
        Command("faster", "Faster", lambda: change_speed(1), "+ ="),
        Command("slower", "Slower", lambda: change_speed(-1), "-"),
        None,
        Command("restart", "Restart", play.restart, "R", "Go back to the same start"),
        Command(
            "new_start",
            "New random start",
            play.new_start,
            "Shift+R",
            enabled=lambda s: not has_kernel(s),
        ),
    ]


def _picking(context: AppContext) -> list[Item]:
    def toggle() -> None:
        context.store.set(playing=False)
        context.store.toggle_tool("pick")

    return [
        Command(
            "pick",
            "You pick the mistakes",
            toggle,
            "P",
            "Click the mistake to update on",
            lambda s: _can_pick(s) or s.tool == "pick",
            lambda s: s.tool == "pick",
        ),
        Command(
            "pick_selected",
            "Update on the selected sample",
            lambda: context.playback.pick(context.state.selected or 0),
            "U",
            enabled=lambda s: _can_pick(s) and has_selection(s),
            listed="while_enabled",
        ),
    ]


def _settings(context: AppContext) -> list[Item]:
    def learner(name: str, text: str) -> Command:
        choose = partial(choose_learner, context, name)
        return Command(
            f"learner_{name}",
            text,
            choose,
            enabled=lambda s: name in learners_for(s.scene.settings),
            current_text=lambda s: learners_for(s.scene.settings).get(name, LEARNERS[name]).title,
            checked=lambda s: s.scene.settings.learner == name,
        )

    def unit(name: Unit, text: str) -> Command:
        return Command(
            f"step_by_{name}",
            text.capitalize(),
            lambda: context.store.set(unit=name),
            enabled=_is_online,
            checked=lambda s: s.unit == name,
        )

    return [
        Menu("learner_menu", "Learner", [learner(key, one.title) for key, one in LEARNERS.items()]),
        Menu("unit_menu", "Step by", [unit(*one) for one in UNITS.items()]),
        Command(
            "no_bias",
            "No bias: through the origin",
            lambda: set_bias(context, not context.state.scene.settings.bias),
            checked=lambda s: not s.scene.settings.bias,
        ),
        Command("train_settings", "All the settings", lambda: context.open_tab("train")),
    ]


def _results(context: AppContext) -> list[Item]:
    def pin() -> None:
        scene = context.state.scene
        context.store.edit(
            edits.pin(scene, ghost_name(context.state), scene.weights), "pin a ghost"
        )

    def unpin_all() -> None:
        scene = context.state.scene
        context.store.edit(edits.unpin(scene, *scene.ghosts), "remove the ghosts")

    return [
        Command(
            "pin",
            "Pin as a ghost",
            pin,
            "Shift+P",
            "Keep these weights on show",
            has_one_w,
            listed="while_enabled",
        ),
        Command(
            "unpin_all",
            "Remove the ghosts",
            unpin_all,
            enabled=lambda s: bool(s.scene.ghosts),
            listed="while_enabled",
        ),
        Command(
            "plot_loss",
            "Plot the loss on the timeline",
            lambda: toggle_curve(context),
            checked=lambda s: s.display.curve == "loss",
        ),
    ]


def _can_pick(state: State) -> bool:
    return learner_of(state.scene.settings).can_pick


def _is_online(state: State) -> bool:
    return learner_of(state.scene.settings).online is not None
