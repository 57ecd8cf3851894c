"""The errors that end work early, and the callback through which slow work reports progress."""

from collections.abc import Callable

BAD_INPUT = 2
"""The exit status of a command that an `InputError` ends."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is shown to the user as it is."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""


Progress = Callable[[float], None]
"""Slow work calls this often with the fraction done. It may raise `Cancelled`."""


def no_progress(fraction: float) -> None:
    """The progress callback for work whose progress is not shown."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The callback for the part of some work that lies between these fractions of it."""
    return lambda fraction: progress(start + fraction * (end - start))
