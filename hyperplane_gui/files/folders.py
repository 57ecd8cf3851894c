"""Where each system keeps a program's own files."""

from pathlib import Path

from platformdirs import PlatformDirs

_FOLDERS = PlatformDirs("hyperplane", appauthor=False)


def recovery_folder() -> Path:
    return _FOLDERS.user_state_path / "recovery"


def error_log() -> Path:
    return _FOLDERS.user_log_path / "errors.log"
