"""The geometry of linear classifiers, in two linked panes that you can grab."""

from typing import TYPE_CHECKING

from hyperplane_gui.errors import InputError

if TYPE_CHECKING:
    from hyperplane_gui.api import check, homework, inspect, render, show, train

__all__ = ["InputError", "check", "homework", "inspect", "render", "show", "train"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that importing the package, as `--help` does, costs nothing.
    if name in __all__:
        from hyperplane_gui import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
