"""Results that many layers ask of one state."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from hyperplane_gui.model.state import State

T = TypeVar("T")


def per_state(compute: Callable[[State], T]) -> Callable[[State], T]:
    """Keep the result in the state, as `cached_property` would."""
    key = f"{compute.__module__}.{compute.__qualname__}"

    @wraps(compute)
    def kept(state: State) -> T:
        known: dict[str, T] = state.__dict__
        if key not in known:
            known[key] = compute(state)
        return known[key]

    return kept
