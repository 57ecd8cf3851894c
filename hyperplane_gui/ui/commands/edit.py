"""The Edit menu: undo, the tools, and the selected sample."""

import numpy as np

from hyperplane_gui.model import edits
from hyperplane_gui.model.state import Tool
from hyperplane_gui.model.undo import Entry
from hyperplane_gui.ui.commands.classes import (
    add_with,
    further_class_tools,
    give_class_command,
)
from hyperplane_gui.ui.commands.conditions import has_one_w, has_samples, has_selection
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Command, Menu

TOOLS = ("move", "add_positive", "add_negative", "spray", "erase", "measure")


def edit_menu(context: AppContext) -> Menu:
    store = context.store

    def tool(name: str, text: str, keys: str, tip: str, kind: Tool, brush: int = 0) -> Command:
        def choose() -> None:
            if brush:
                add_with(context, int(brush < 0))
            else:
                store.choose_tool(kind)

        return Command(
            name,
            text,
            choose,
            keys,
            tip,
            enabled=has_one_w if kind == "measure" else None,
            checked=lambda s: s.tool == kind and brush in (0, s.brush),
        )

    def select(step: int) -> None:
        state = context.state
        first = min(step, 0) if state.selected is None else state.selected + step
        store.set(selected=first % len(state.scene.problem))

    def delete() -> None:
        rows = np.array([context.state.selected])
        store.edit(edits.remove_samples(context.state.scene, rows), "delete a sample")

    def flip() -> None:
        store.edit(
            edits.flip_sample(context.state.scene, context.state.selected or 0), "flip the class"
        )

    def escape() -> None:
        state = context.state
        if store.dragging:
            store.cancel()
        elif (state.selected, state.selected_held_out) != (None, None) or state.tool != "move":
            store.set(selected=None, tool="move")
        else:
            store.set(theme_choice=state.theme_choice._replace(lecture=False))

    def normalise() -> None:
        store.edit(edits.normalise(context.state.scene), "normalise")

    def normalise_margin() -> None:
        store.edit(edits.normalise_margin(context.state.scene), "normalise")

    return Menu(
        "edit_menu",
        "&Edit",
        [
            Command(
                "undo",
                "Undo",
                store.undo,
                "Ctrl+Z",
                enabled=lambda _: bool(store.history.past),
                current_text=lambda _: _naming("Undo", store.history.past),
            ),
            Command(
                "redo",
                "Redo",
                store.redo,
                "Ctrl+Shift+Z Ctrl+Y",
                enabled=lambda _: bool(store.history.future),
                current_text=lambda _: _naming("Redo", store.history.future),
            ),
            Command(
                "cancel",
                "Cancel the drag, or deselect",
                escape,
                "Esc",
                listed="never",
                commits_typing=False,
            ),
            None,
            tool("move", "Move", "V", "Drag samples, the boundary and the weights", "move"),
            tool("add_positive", "Add +1", "1", "Click to add +1 samples", "add", 1),
            tool("add_negative", "Add −1", "2", "Click to add −1 samples", "add", -1),
            *further_class_tools(context),
            tool("spray", "Spray", "S", "Paint samples of the class last added", "spray"),
            tool("erase", "Erase", "E", "Rub samples out", "erase"),
            tool("measure", "Measure", "M", "Derive a point's distance to the boundary", "measure"),
            None,
            Command(
                "next_sample",
                "Select the next sample",
                lambda: select(1),
                "J ]",
                enabled=has_samples,
            ),
            Command(
                "last_sample",
                "Select the previous sample",
                lambda: select(-1),
                "K [",
                enabled=has_samples,
            ),
            Command("flip", "Flip its class", flip, "X", enabled=has_selection),
            give_class_command(context),
            Command("delete", "Delete it", delete, "Del Backspace", enabled=has_selection),
            None,
            Command("normalise", "Normalise to ‖w‖ = 1", normalise, "N", enabled=has_one_w),
            Command(
                "normalise_margin",
                "Normalise to functional margin 1",
                normalise_margin,
                "Shift+N",
                enabled=has_one_w,
            ),
        ],
    )


def _naming(verb: str, entries: tuple[Entry, ...]) -> str:
    return f"{verb}: {entries[-1].label}" if entries else verb
