"""The Train menu."""

from hyperplane_gui.model import edits
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.commands.table import Command, Menu
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.playback import SPEEDS


def train_menu(desk: Desk) -> Menu:
    play, store = desk.playback, desk.store

    def change_speed(steps: int) -> None:
        index = SPEEDS.index(desk.state.speed) + steps
        store.set(speed=SPEEDS[min(max(index, 0), len(SPEEDS) - 1)])

    def toggle_picking() -> None:
        store.end()
        store.set(
            tool="move" if desk.state.tool == "pick" else "pick", playing=False, hover=Hover()
        )

    def toggle_bias() -> None:
        scene = desk.state.scene
        store.edit(edits.set_bias(scene, not scene.settings.bias), "switch the bias")

    return Menu(
        "train_menu",
        "&Train",
        [
            Command(
                "play",
                lambda s: "Pause" if s.playing else "Play",
                play.toggle,
                "Space",
                "Train from what is on screen",
                _has_samples,
            ),
            Command("step", "Step", play.step, ".", "Take one step", _has_samples),
            Command("back", "Back", play.back, ",", "Go back one step", _has_run),
            Command("to_start", "To the start", play.to_start, "Home", enabled=_has_run),
            Command("to_end", "To the end", play.to_end, "End", "Finish the run", _has_samples),
            Command("faster", "Faster", lambda: change_speed(1), "+ ="),
            Command("slower", "Slower", lambda: change_speed(-1), "-"),
            None,
            Command("restart", "Restart", play.restart, "R", "Go back to the same start"),
            Command("new_start", "New random start", play.new_start, "Shift+R"),
            None,
            Command(
                "pick",
                "You pick the mistakes",
                toggle_picking,
                "P",
                "Click the mistake to update on",
                _by_sample,
                lambda s: s.tool == "pick",
            ),
            Command(
                "pick_selected",
                "Update on the selected sample",
                lambda: play.pick(desk.state.selected or 0),
                "U",
                enabled=lambda s: _by_sample(s) and s.selected is not None,
            ),
            Command(
                "no_bias",
                "No bias: through the origin",
                toggle_bias,
                checked=lambda s: not s.scene.settings.bias,
            ),
        ],
    )


def _has_samples(state: State) -> bool:
    return len(state.scene.samples) > 0


def _has_run(state: State) -> bool:
    return state.playhead is not None


def _by_sample(state: State) -> bool:
    return state.scene.settings.learner in ("perceptron", "pocket")
