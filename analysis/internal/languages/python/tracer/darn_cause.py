"""Finds the part of a statement that raised an exception, and the kind of crash that it is."""

from __future__ import annotations

import ast
import difflib
import re
from typing import Any, Dict

from darn_scope import SEQUENCES, Scope, UnknownError, Value, index_of, is_plain
from darn_show import fields, is_a, length

Facts = Dict[str, Any]

NOT_A_NUMBER = re.compile(r"(?:invalid literal for int\(\) with base \d+|could not convert string to float): (.*)")
UNKNOWN_NAME = re.compile(r"(?:name|has no attribute) '(\w+)'")


def cause(error: BaseException, words: str, scope: Scope, suspects: list[ast.AST]) -> Facts:
    """Returns the crash's Kind and what goes with it. The suspects are the parts that may have failed."""
    facts: Facts = {"Kind": "crash", "Operands": operands(scope, suspects)}
    kind = type(error)
    number = NOT_A_NUMBER.match(words)
    if kind is IndexError and "index out of range" in words and not words.startswith(("pop", "Replacement")):
        facts.update(out_of_range(scope, suspects), Kind="index-out-of-range")
    elif kind is KeyError and len(error.args) == 1:
        facts.update(missing_key(scope, suspects, error.args[0]))
    elif kind is ZeroDivisionError:
        facts.update(Kind="division-by-zero", Subject=divisor(scope, suspects))
    elif kind is ValueError and number:
        facts.update(Kind="bad-input", Subject=unconverted(scope, suspects, number[1]))
        facts["Callee"] = "float" if words.startswith("could") else "int"
    elif kind in (AttributeError, TypeError) and "NoneType" in words:
        nothing = [value for value in facts["Operands"] if value["Type"] == "NoneType"]
        facts.update(Kind="null-value", Subject=nothing[0] if nothing else unnamed_none(scope, suspects))
    elif kind is EOFError and "reading a line" in words:
        facts.update(Kind="input-ended", Callee="input")
    elif kind is MemoryError:
        facts["Kind"] = "out-of-memory"
    elif kind in (NameError, AttributeError):
        facts["Similar"] = similar(scope, suspects, words)
    return facts


def parts(node: ast.AST) -> list[ast.expr]:
    """Returns what an operation works on."""
    if isinstance(node, ast.Subscript):
        return [node.value, index_of(node)]
    if isinstance(node, ast.Call):
        owner = node.func.value if isinstance(node.func, ast.Attribute) else node.func
        return [owner, *node.args]
    if isinstance(node, ast.Assign):
        return [node.value]
    if isinstance(node, (ast.For, ast.comprehension)):
        return [node.iter]
    return [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]


def operands(scope: Scope, suspects: list[ast.AST]) -> list[Value]:
    values = [scope.value(part) for node in suspects for part in parts(node)]
    return list({value["Name"]: value for value in values if value}.values())


def out_of_range(scope: Scope, suspects: list[ast.AST]) -> Facts:
    partly: Facts = {}
    for node in suspects:
        if not isinstance(node, ast.Subscript):
            continue
        facts = {"Subject": scope.value(node.value), "Index": scope.value(index_of(node))}
        try:
            sequence = scope.evaluate(node.value)
            index = scope.evaluate(index_of(node))
        except UnknownError:
            partly = partly or facts
            continue
        size = length(sequence) or 0
        if is_a(sequence, SEQUENCES) and type(index) is int and not -size <= index < size:
            return facts
    return partly


def is_shrunk(scope: Scope, tree: ast.AST, line: int, name: str) -> bool:
    """Says whether a for loop around a line counts to a list's length, and removes items from that list."""
    removal = re.compile(rf"\b{re.escape(name)}\.(?:remove|pop)\(|\bdel {re.escape(name)}\[")
    loops = [n for n in ast.walk(tree) if isinstance(n, ast.For) and n.lineno <= line <= (n.end_lineno or 0)]
    counting = [loop for loop in loops if f"len({name})" in scope.name(loop.iter)]
    return any(removal.search(ast.get_source_segment(scope.text, loop) or "") for loop in counting)


def missing_key(scope: Scope, suspects: list[ast.AST], key: Any) -> Facts:
    for node in suspects:
        if not isinstance(node, (ast.Subscript, ast.Call)) or len(parts(node)) < 2:
            continue
        mapping, index = parts(node)[:2]
        try:
            container = scope.evaluate(mapping)
        except UnknownError:
            continue
        if not is_a(container, (dict, set)):
            continue
        holds = dict.__contains__ if is_a(container, dict) else set.__contains__
        wanted = scope.describe(index, key)
        is_other_key = (scope.value(index) or wanted)["Text"] != wanted["Text"]
        if not is_other_key and not (is_plain(key) and holds(container, key)):
            return {"Kind": "missing-key", "Subject": scope.value(mapping), "Index": wanted}
    return {}


def divisor(scope: Scope, suspects: list[ast.AST]) -> Value | None:
    unknown = []
    for node in suspects:
        if isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(node.op, (ast.Div, ast.FloorDiv, ast.Mod)):
            right = parts(node)[1]
            value = scope.value(right)
            if value is None:
                unknown.append(right)
            elif value["Text"] in ("0", "0.0", "-0.0", "False"):
                return value
    return scope.describe(unknown[0], 0) if len(unknown) == 1 else None


def unconverted(scope: Scope, suspects: list[ast.AST], literal: str) -> Value:
    """Returns the text that is not a number. It has no name if it is one word of several, as under `map`."""
    try:
        text = ast.literal_eval(literal)
    except (SyntaxError, ValueError):
        text = literal[1:]  # Python has cut it short
    nameless = scope.describe(ast.Pass(), text)
    for node in suspects:
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("int", "float") and node.args:
            argument = scope.describe(node.args[0], text)
            if (scope.value(node.args[0]) or argument)["Text"] == argument["Text"]:
                return argument
    return nameless


def unnamed_none(scope: Scope, suspects: list[ast.AST]) -> Value | None:
    """Returns the call that must have given None, if only one can have."""
    users = [node for node in suspects if not isinstance(node, ast.Expr)]
    calls = [part for node in users for part in parts(node) if isinstance(part, ast.Call)]
    if not calls and len(suspects) == 1 and isinstance(suspects[0], ast.Call):
        calls = [suspects[0]]
    unknown = [call for call in calls if scope.value(call) is None]
    return scope.describe(unknown[0], None) if len(unknown) == 1 else None


def similar(scope: Scope, suspects: list[ast.AST], words: str) -> str:
    """Returns a name that exists and is spelled much like the one that does not."""
    missing = UNKNOWN_NAME.search(words)
    if not missing:
        return ""
    names = set(scope.variables) if words.startswith("name") else set()
    for node in suspects:
        if isinstance(node, ast.Attribute) and node.attr == missing[1]:
            try:
                owner = scope.evaluate(node.value)
            except UnknownError:
                continue
            names.update(fields(owner), type.__dir__(type(owner)))
    public = {name.lower(): name for name in sorted(names) if not name.startswith("__") and name != missing[1]}
    close = difflib.get_close_matches(missing[1].lower(), public, n=1, cutoff=0.75)
    return public[close[0]] if close else ""
