"""The Train menu."""

from functools import partial

from hyperplane_gui.maths.training.settings import BY_SAMPLE, Learner
from hyperplane_gui.model import edits
from hyperplane_gui.model.commentary import LEARNERS, ghost_name
from hyperplane_gui.model.playhead import UNITS, Unit
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.commands.settings import choose_learner, set_bias
from hyperplane_gui.ui.commands.steps import has_run
from hyperplane_gui.ui.commands.table import Command, Item, Menu
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.playback import SPEEDS


def train_menu(desk: Desk) -> Menu:
    items = [*_transport(desk), None, *_picking(desk), None, *_settings(desk), None]
    return Menu("train_menu", "&Train", [*items, *_results(desk)])


def toggle_curve(desk: Desk) -> None:
    desk.store.show(curve="loss" if desk.state.display.curve == "mistakes" else "mistakes")


def _transport(desk: Desk) -> list[Item]:
    play = desk.playback

    def change_speed(steps: int) -> None:
        index = SPEEDS.index(desk.state.speed) + steps
        desk.store.set(speed=SPEEDS[min(max(index, 0), len(SPEEDS) - 1)])

    return [
        Command(
            "play",
            lambda s: "Pause" if s.playing else "Play",
            play.toggle,
            "Space",
            "Train from what is on screen",
            _has_samples,
        ),
        Command("step", "Step", play.step, ".", "Take one step", _has_samples),
        Command("back", "Back", play.back, ",", "Go back one step", has_run),
        Command("to_start", "To the start", play.to_start, "Home", enabled=has_run),
        Command("to_end", "To the end", play.to_end, "End", "Finish the run", _has_samples),
        Command("faster", "Faster", lambda: change_speed(1), "+ ="),
        Command("slower", "Slower", lambda: change_speed(-1), "-"),
        None,
        Command("restart", "Restart", play.restart, "R", "Go back to the same start"),
        Command("new_start", "New random start", play.new_start, "Shift+R"),
    ]


def _picking(desk: Desk) -> list[Item]:
    def toggle() -> None:
        desk.store.end()
        tool = "move" if desk.state.tool == "pick" else "pick"
        desk.store.set(tool=tool, playing=False, hover=Hover())

    return [
        Command(
            "pick",
            "You pick the mistakes",
            toggle,
            "P",
            "Click the mistake to update on",
            lambda s: _by_sample(s) or s.tool == "pick",
            lambda s: s.tool == "pick",
        ),
        Command(
            "pick_selected",
            "Update on the selected sample",
            lambda: desk.playback.pick(desk.state.selected or 0),
            "U",
            enabled=lambda s: _by_sample(s) and s.selected is not None,
        ),
    ]


def _settings(desk: Desk) -> list[Item]:
    def learner(name: Learner, text: str) -> Command:
        choose = partial(choose_learner, desk, name)
        return Command(
            f"learner_{name}", text, choose, checked=lambda s: s.scene.settings.learner == name
        )

    def unit(name: Unit, text: str) -> Command:
        return Command(
            f"step_by_{name}",
            text.capitalize(),
            lambda: desk.store.set(unit=name),
            enabled=_by_sample,
            checked=lambda s: s.unit == name,
        )

    return [
        Menu("learner_menu", "Learner", [learner(*one) for one in LEARNERS.items()]),
        Menu("unit_menu", "Step by", [unit(*one) for one in UNITS.items()]),
        Command(
            "no_bias",
            "No bias: through the origin",
            lambda: set_bias(desk, not desk.state.scene.settings.bias),
            checked=lambda s: not s.scene.settings.bias,
        ),
        Command("train_settings", "All the settings", lambda: desk.tab_wanted.emit("Train")),
    ]


def _results(desk: Desk) -> list[Item]:
    def pin() -> None:
        scene = desk.state.scene
        desk.store.edit(edits.pin(scene, ghost_name(desk.state), scene.weights), "pin a ghost")

    def unpin_all() -> None:
        scene = desk.state.scene
        desk.store.edit(edits.unpin(scene, *scene.ghosts), "remove the ghosts")

    return [
        Command("pin", "Pin as a ghost", pin, "Shift+P", "Keep these weights on show"),
        Command(
            "unpin_all", "Remove the ghosts", unpin_all, enabled=lambda s: bool(s.scene.ghosts)
        ),
        Command(
            "plot_loss",
            "Plot the loss on the timeline",
            lambda: toggle_curve(desk),
            checked=lambda s: s.display.curve == "loss",
        ),
    ]


def _has_samples(state: State) -> bool:
    return len(state.scene.samples) > 0


def _by_sample(state: State) -> bool:
    return state.scene.settings.learner in BY_SAMPLE
