"""The commands that add a class, remove one, and choose the one to work with."""

from functools import partial

from hyperplane_gui.maths.classes.samples import MAX_CLASSES
from hyperplane_gui.model import classes, edits
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.commands.conditions import has_selection, has_several_classes
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Command


def add_with(context: AppContext, k: int) -> None:
    """Take up the Add tool with class k. The key after the last class's makes a new class."""
    store = context.store
    store.end()
    if k == len(context.state.scene.names.classes):
        store.edit(classes.add_class(context.state.scene), "add a class")
        name = context.state.scene.names.titles[k]
        context.notify(f"Added the class {name}. Click in data space to give it samples.")
    if context.state.scene.multiclass:
        store.choose_class(k)
    brush = -1 if k and not context.state.scene.multiclass else 1
    store.set(brush=brush)
    store.choose_tool("add")


def class_commands(context: AppContext) -> list[Command]:
    def add() -> None:
        add_with(context, len(context.state.scene.names.classes))

    def remove() -> None:
        context.store.edit(classes.remove_class(context.state.scene), "remove a class")

    return [
        Command(
            "add_class",
            "Add a class",
            add,
            tip="Add one more class, and take up the Add tool with it",
            enabled=lambda s: len(s.scene.names.classes) < MAX_CLASSES and not context.in_lesson,
        ),
        Command(
            "remove_class",
            "Remove the chosen class",
            remove,
            tip="Remove the chosen class and its samples",
            enabled=lambda s: s.scene.multiclass and not context.in_lesson,
            listed="while_enabled",
        ),
    ]


def further_class_tools(context: AppContext) -> list[Command]:
    """The keys 3 to 0 do for further classes what 1 and 2 do for the first two."""

    def usable(k: int, state: State) -> bool:
        return k < len(state.scene.names.classes) + (not context.in_lesson)

    keys = [
        Command(
            f"add_class_{k + 1}",
            f"Add to class 3–{MAX_CLASSES}",
            partial(add_with, context, k),
            str((k + 1) % 10),
            enabled=partial(usable, k),
            listed="never",
        )
        for k in range(2, MAX_CLASSES)
    ]
    add_chosen = Command(
        "add_chosen",
        "Add",
        lambda: add_with(context, context.state.scene.classifier.chosen),
        tip="Click to add samples of the chosen class",
        enabled=has_several_classes,
        checked=lambda s: s.tool == "add" and s.scene.multiclass,
        listed="never",
    )
    return [add_chosen, *keys]


def give_class_command(context: AppContext) -> Command:
    def relabel() -> None:
        state = context.state
        scene = edits.set_class(state.scene, state.selected or 0, state.scene.classifier.chosen)
        context.store.edit(scene, "change the class")

    return Command(
        "give_class",
        "Give it the chosen class",
        relabel,
        "Shift+X",
        enabled=lambda s: has_several_classes(s) and has_selection(s),
        listed="while_enabled",
    )
