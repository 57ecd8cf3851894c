"""A cache with an owner, for results that several layers and panels need in one frame."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


class Cache:
    """Remembers the latest results of pure functions.

    Each window and each export has its own, so they do not push out one another's results,
    and the memory is freed with the owner.
    """

    def __init__(self) -> None:
        self._memoised: dict[Callable[..., Any], Callable[..., Any]] = {}

    def of(self, function: F, size: int = 2) -> F:
        """`function`, remembering its results for the last `size` sets of arguments."""
        if function not in self._memoised:
            self._memoised[function] = lru_cache(size)(function)
        return cast(F, self._memoised[function])
