"""From JSON or TOML values to typed frozen records and back, as the records' type hints say."""

import inspect
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.hyperplane import Weights

T = TypeVar("T")

Checks = Mapping[type, Callable[[Any, str], None]]
"""For a record type, a test of each such record that is given it and its place, and may raise."""

_SCALARS = {
    NoneType: "null",
    bool: "true or false",
    int: "a whole number",
    float: "a finite number",
    str: "text",
}


def read_record(kind: type[T], value: object, place: str = "", checks: Checks | None = None) -> T:
    """`value` as a `kind`, or an InputError that names the place, such as `scene.ghosts[2].name`.

    Fields may be scalars, literals, unions, tuples, frozen sets, dataclasses and named tuples.
    `Weights` are the list [w₁, …, wₙ, b]. A field with a default may be left out, and one
    that holds a ready record is taken as it is. So are the items of a `list`.
    """
    return cast(T, _read(kind, value, place, checks or {}))


def plain(value: object) -> Any:
    """The JSON value that `read_record` turns back into `value`."""
    if isinstance(value, Weights):
        return list(value.values)
    if fields := _fields(cast(Any, type(value))):
        return {name: plain(getattr(value, name)) for name in fields}
    if isinstance(value, frozenset):
        return sorted(map(plain, value))
    if isinstance(value, np.generic):
        return value.item()
    return list(map(plain, value)) if isinstance(value, tuple) else value


def require(condition: object, place: str, complaint: str) -> None:
    """Refuse the value at `place` unless `condition` holds."""
    if not condition:
        raise InputError(f"{place or 'The top level'} {complaint}.")


@contextmanager
def opening(path: Path) -> Iterator[None]:
    """Any failure to read the file at `path` becomes an InputError that names it."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot open {path}: {str(error.strerror).lower()}.") from error
    except InputError as error:
        raise InputError(f"Cannot open {path}: {error}") from error


def _read(hint: Any, value: Any, place: str, checks: Checks) -> Any:
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    for kind in options:
        if _has_shape(kind, value):
            result = _convert(kind, value, place, checks)
            if kind in checks:
                checks[kind](result, place)
            return result
    wanted = " or ".join(map(_describe, options))
    raise InputError(f"{place or 'The top level'} must be {wanted}, not {_quote(value)}.")


def _has_shape(kind: Any, value: Any) -> bool:
    """Whether the outermost type of `value` suits `kind`. This chooses the branch of a union."""
    if kind is float:
        return type(value) in (int, float) and abs(value) <= sys.float_info.max
    if kind in _SCALARS:
        return type(value) is kind
    if get_origin(kind) is Literal:
        return any(type(value) is type(choice) and value == choice for choice in get_args(kind))
    return _is_read(kind, value) or type(value) is (list if _is_list(kind) else dict)


def _is_read(kind: Any, value: Any) -> bool:
    """Whether `value` is a `kind` already, as samples are, which have a reader of their own."""
    return kind in type(value).__mro__


def _convert(kind: Any, value: Any, place: str, checks: Checks) -> Any:
    if kind is float:
        return float(value)
    if kind is str:
        # JSON can spell half of a surrogate pair, which nothing can print.
        return value.encode(errors="replace").decode()
    if _is_read(kind, value) or get_origin(kind) is list:
        return value
    if kind is Weights:
        return Weights(_read(tuple[float, ...], value, place, checks))
    if _is_list(kind):
        hints = get_args(kind)
        if get_origin(kind) is frozenset or hints[-1] is ...:
            hints = hints[:1] * len(value)
        require(len(value) == len(hints), place, f"must have {len(hints)} values, not {len(value)}")
        return get_origin(kind)(
            _read(hints[i], item, f"{place}[{i}]", checks) for i, item in enumerate(value)
        )
    return _record(kind, value, place, checks) if isinstance(value, dict) else value


_signature = cache(inspect.signature)


def _record(kind: Any, table: dict[str, Any], place: str, checks: Checks) -> Any:
    fields, prefix = _fields(kind), f"{place}." if place else ""
    for key in table:
        require(key in fields, prefix + key, f"is not a known key. The keys: {', '.join(fields)}")
    for key, parameter in _signature(kind).parameters.items():
        require(
            key in table or parameter.default is not parameter.empty, prefix + key, "is missing"
        )
    return kind(**{key: _read(fields[key], table[key], prefix + key, checks) for key in table})


@cache
def _fields(kind: Any) -> dict[str, Any]:
    """The hints of a dataclass or named tuple. Any other type has none."""
    return get_type_hints(kind) if is_dataclass(kind) or hasattr(kind, "_fields") else {}


def _is_list(kind: Any) -> bool:
    return kind is Weights or get_origin(kind) in (tuple, frozenset, list)


def _describe(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return " or ".join(map(_quote, get_args(kind)))
    return _SCALARS.get(kind) or _quote([] if _is_list(kind) else {})


def _quote(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a set of keys and values"
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 40 else text[:39] + "…"
