"""Adds this Python's standard library to index.txt. Run it with an old Python (3.10 or later) and a new one.

A line is "module: the names that it exports | its other public attributes". A few classes have a line too.
"""

from __future__ import annotations

import importlib
import pkgutil
import sys
import warnings
from pathlib import Path
from types import ModuleType

INDEX = Path(__file__).with_name("index.txt")
# These do something when they are imported, or are for no program to use.
LEFT_OUT = {"antigravity", "this", "idlelib", "turtledemo", "lib2to3", "distutils", "encodings", "pydoc_data", "test"}
PACKAGES = {"collections", "concurrent", "email", "html", "http", "importlib", "logging", "tkinter", "urllib", "xml"}
CLASSES = ["builtins.str", "builtins.list", "builtins.dict", "builtins.set", "builtins.tuple", "turtle.Turtle"]

Entry = tuple[set[str], set[str]]


def public(owner: object) -> set[str]:
    return {name for name in dir(owner) if not name.startswith("_")}


def describe(module: ModuleType) -> Entry:
    def is_own(name: str) -> bool:
        value = getattr(module, name, None)
        home = getattr(value, "__module__", None) or module.__name__
        return not isinstance(value, ModuleType) and home.lstrip("_").startswith(module.__name__)

    exported = set(getattr(module, "__all__", None) or filter(is_own, public(module)))
    parts = {found.name for found in pkgutil.iter_modules(getattr(module, "__path__", []))}
    return exported & public(module), public(module) | {part for part in parts if not part.startswith("_")}


def modules() -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    names = [name for name in sys.stdlib_module_names if not name.startswith("_") and name not in LEFT_OUT]
    names += ["os.path", "unittest.mock"]
    for name in names:
        try:
            module = importlib.import_module(name)
        except ImportError:  # it is for another system
            found[name] = (set(), set())
            continue
        found[name] = describe(module)
        if name.split(".")[0] in PACKAGES:
            parts = pkgutil.iter_modules(getattr(module, "__path__", []), name + ".")
            names += [part.name for part in parts if "._" not in part.name and ".test" not in part.name]
    return found


def main() -> None:
    warnings.simplefilter("ignore")
    index = modules()
    for name in CLASSES:
        module, _, attribute = name.partition(".")
        index[name] = (set(), public(getattr(importlib.import_module(module), attribute)))
    for line in INDEX.read_text().splitlines() if INDEX.exists() else []:
        name, _, names = line.partition(":")
        exported, _, others = names.partition("|")
        entry = index.setdefault(name, (set(), set()))
        entry[0].update(exported.split())
        entry[1].update(others.split())
    lines = [" ".join([name + ":", *sorted(own), "|", *sorted(rest - own)]) for name, (own, rest) in index.items()]
    INDEX.write_text("\n".join(sorted(lines)) + "\n")


if __name__ == "__main__":
    main()
