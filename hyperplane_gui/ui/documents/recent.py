"""The files that were opened or saved last."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu

_MOST = 8


def recent_files(preferences: QSettings) -> list[Path]:
    names = preferences.value("recent", [], list)
    return [Path(str(name)) for name in names] if isinstance(names, list) else []


def last_folder(preferences: QSettings) -> Path:
    """The folder that was last chosen in a file dialog."""
    return Path(str(preferences.value("folder", "")))


def remember_folder(preferences: QSettings, folder: Path) -> None:
    preferences.setValue("folder", str(folder))


def recent_folders(preferences: QSettings) -> set[Path]:
    """Every folder in which a window may have been writing lately."""
    return {last_folder(preferences), *(path.parent for path in recent_files(preferences))}


def remember_file(preferences: QSettings, path: Path) -> None:
    paths = dict.fromkeys([path, *recent_files(preferences)])
    preferences.setValue("recent", [str(one) for one in paths][:_MOST])


def fill_recent(preferences: QSettings, open_file: Callable[[Path], None], menu: QMenu) -> None:
    paths = recent_files(preferences)
    for number, path in enumerate(paths, 1):
        ambiguous = sum(other.name == path.name for other in paths) > 1
        text = str(path) if ambiguous else path.name
        action = menu.addAction(f"&{number}  {text.replace('&', '&&')}", partial(open_file, path))
        action.setObjectName(f"recent_{number}")
        action.setStatusTip(str(path))
    menu.addSeparator()
    clear = menu.addAction("Clear the list", partial(preferences.remove, "recent"))
    clear.setObjectName("clear_recent")
    clear.setEnabled(bool(paths))
