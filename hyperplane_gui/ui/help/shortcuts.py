"""The sheet of keys, made from the command table, and of gestures."""

from collections.abc import Iterable, Sequence
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLayout

from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.help.sheet import show_sheet
from hyperplane_gui.ui.widgets.basic import column, label, row
from hyperplane_gui.ui.widgets.commands import Command, Menu, commands_in

_MOST_COLUMNS = 4


class _Entry(NamedTuple):
    effect: str
    keys: tuple[str, ...] = ()
    gesture: str = ""


class _Section(NamedTuple):
    title: str
    entries: Sequence[_Entry]


def _gestures(title: str, effects: dict[str, str]) -> _Section:
    return _Section(title, [_Entry(effect, gesture=how) for how, effect in effects.items()])


_GESTURE_SECTIONS = (
    _Section(
        "Arrow keys",
        [
            _Entry("Nudge the selected sample", ("←↑↓→",)),
            _Entry("With none, turn the boundary", ("←", "→")),
            _Entry("or slide it", ("↑", "↓")),
            _Entry("In weight space, move the point", ("←↑↓→",)),
            _Entry("Go ten times as far", ("Shift",)),
        ],
    ),
    _gestures(
        "Mouse in data space",
        {
            "drag the line": "Slide the boundary",
            "drag the arrow's tip": "Set w",
            "Shift+drag the tip": "Turn w only",
            "drag it": "Move a sample",
            "Shift+click": "Add the other class",
        },
    ),
    _gestures(
        "Mouse in weight space",
        {
            "drag the blue point": "Set the weights",
            "drag along the rail": "Set b",
            "select, drag its line": "Move a sample",
            "click a purple point": "Adopt a solution",
            "drag the background": "Turn the globe",
        },
    ),
    _gestures(
        "Mouse in both",
        {
            "click": "Select a sample",
            "right-click": "Flip its class",
            "wheel, or pinch": "Zoom",
            "drag the background": "Pan",
            "two fingers": "Pan on a trackpad",
        },
    ),
)


def show_shortcuts(context: AppContext, table: Sequence[Menu]) -> None:
    groups = [group for menu in table if (group := _keys_of(menu)).entries]
    sizes = context.store.theme.sizes
    fitting = int(context.window.screen().availableSize().width() / sizes.side_panel)
    columns = [
        column(*map(_laid_out, part), None, gap=1.5 * sizes.gap)
        for part in _balanced([*groups, *_GESTURE_SECTIONS], min(max(fitting, 1), _MOST_COLUMNS))
    ]
    show_sheet(context, "shortcuts_sheet", "Keys and gestures", row(*columns, gap=3 * sizes.gap))


def _keys_of(menu: Menu) -> _Section:
    """Commands that have the same text share a row."""
    with_keys = (command for command in commands_in(menu) if command.keys)
    rows = groupby(with_keys, lambda command: _plain(command.text))
    return _Section(_plain(menu.title), [_Entry(text, _keys(same)) for text, same in rows])


def _keys(commands: Iterable[Command]) -> tuple[str, ...]:
    native = QKeySequence.SequenceFormat.NativeText
    return tuple(keys.toString(native) for command in commands for keys in command.shortcuts)


def _plain(text: str) -> str:
    return text.replace("&", "").removesuffix("…")


def _balanced(groups: Sequence[_Section], columns: int) -> list[Sequence[_Section]]:
    """The groups in order, in columns of which the longest is as short as it can be."""
    splits = (
        [groups[start:end] for start, end in pairwise((0, *cuts, len(groups)))]
        for cuts in combinations(range(1, len(groups)), columns - 1)
    )
    return min(splits, key=lambda parts: sorted(map(_length, parts), reverse=True))


def _length(groups: Sequence[_Section]) -> float:
    return sum(len(group.entries) + 1.5 for group in groups)


def _laid_out(group: _Section) -> QLayout:
    lines = []
    for effect, keys, gesture in group.entries:
        how = [label(key, "key") for key in keys] or [label(gesture, "muted")]
        lines.append(row(label(effect), None, row(*how, gap=3), gap=12))
    return column(label(group.title, "heading"), *lines, gap=3)
