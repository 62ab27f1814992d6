"""Writes a value as Python would, in a few characters, without running any of the user's code."""

from __future__ import annotations

import collections
import enum
import io
import itertools
import types
from typing import Any, Iterable

MAX_TEXT = 80
MAX_DEPTH = 3
SCALARS = (int, float, complex, bool, str, bytes, range, type(None))
CONTAINERS = (str, bytes, list, tuple, range, dict, set, frozenset, collections.deque)
# These modules' values write themselves, and hold none of the user's.
PLAIN_MODULES = ("decimal", "fractions", "datetime", "pathlib")
VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))


def is_a(value: object, kinds: Any) -> bool:
    """Is isinstance, which however may ask the value for its class."""
    return issubclass(type(value), kinds)


def length(value: Any) -> int | None:
    for kind in CONTAINERS:
        if is_a(value, kind):
            try:
                return kind.__len__(value)
            except OverflowError:
                return None
    return None


def fields(value: object) -> dict[str, Any]:
    """Returns the attributes that an object itself holds."""
    held: dict[str, Any] = {}
    for owner in type(value).__mro__:
        for name, slot in vars(owner).items():
            try:
                if name == "__dict__" and is_a(slot, (types.GetSetDescriptorType, types.MemberDescriptorType)):
                    held.update(slot.__get__(value))
                elif is_a(slot, types.MemberDescriptorType) and "__slots__" in vars(owner):
                    held[name] = slot.__get__(value)
            except AttributeError:
                continue
    return held


def show(value: Any, depth: int = 0) -> str:
    text = write(value, depth)
    return text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 4] + "..." + text[-1]


def write(value: Any, depth: int) -> str:
    kind = type(value)
    if kind is int and value.bit_length() > 3 * MAX_TEXT:
        return f"a number of about {int(value.bit_length() * 0.30103) + 1} digits"
    if kind in (str, bytes):
        return repr(value[: MAX_TEXT + 1])
    if kind in SCALARS or kind.__module__ in PLAIN_MODULES:
        return repr(value)
    if is_a(value, enum.Enum):
        return f"{kind.__name__}.{fields(value).get('_name_')}"
    if is_a(value, type):
        return f"<class '{value.__name__}'>"
    if is_a(value, (types.FunctionType, types.BuiltinFunctionType, types.MethodType)):
        return f"<function {value.__name__}>"
    if kind is types.ModuleType:
        return f"<module '{value.__name__}'>"
    if kind is io.TextIOWrapper:
        return f"<{'closed ' if value.closed else ''}file {getattr(value, 'name', '')!r}>"
    if is_a(value, dict):
        pairs = (f"{show(key, depth + 1)}: {show(item, depth + 1)}" for key, item in dict.items(value))
        return listing("{", pairs, "}", depth)
    if kind in (set, frozenset) and not value:
        return kind.__name__ + "()"
    if kind is tuple and len(value) == 1 and depth < MAX_DEPTH:
        return f"({show(value[0], depth + 1)},)"
    brackets = {list: "[]", tuple: "()", set: "{}", frozenset: "{}"}
    for base, pair in brackets.items():
        if is_a(value, base):
            items = base.__iter__(value)  # type: ignore[attr-defined]
            return listing(pair[0], (show(item, depth + 1) for item in items), pair[1], depth)
    if kind is collections.deque or kind in VIEWS:
        return listing(kind.__name__ + "([", (show(item, depth + 1) for item in value), "])", depth)
    held = fields(value)
    if not held:
        return f"<{kind.__name__} object>"
    named = (f"{name}={show(item, depth + 2)}" for name, item in held.items())
    return listing(kind.__name__ + "(", named, ")", depth)


def listing(opening: str, items: Iterable[str], closing: str, depth: int) -> str:
    """Joins as many items as fit."""
    if depth >= MAX_DEPTH:
        return opening + "..." + closing
    shown: list[str] = []
    for item in itertools.islice(items, MAX_TEXT):
        if shown and len(opening + ", ".join([*shown, item, "..."]) + closing) > MAX_TEXT:
            shown.append("...")
            break
        shown.append(item)
    return opening + ", ".join(shown) + closing
