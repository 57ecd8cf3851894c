"""The errors that end work early, and the callback through which slow work reports progress."""

from collections.abc import Callable


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is shown to the user as it is."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""


Progress = Callable[[float], None]
"""Slow work calls this often with the fraction done. It may raise `Cancelled`."""


def no_progress(fraction: float) -> None:
    """The progress callback for work whose progress is not shown."""
