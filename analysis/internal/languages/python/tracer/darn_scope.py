"""Works out the parts of a statement that have no side effects, in a frame that has stopped."""

from __future__ import annotations

import ast
import collections
import operator
import sys
import types
from typing import Any, Callable, Dict, Iterable, Iterator

from darn_show import SCALARS, fields, is_a, length, show

Value = Dict[str, Any]

MAX_VALUES = 8
MAX_ITEMS = 100_000
SEQUENCES = (list, tuple, str, bytes, range, collections.deque)
CODE = (types.FunctionType, types.BuiltinFunctionType, types.MethodType, types.ModuleType, type)
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
}
PURE_FUNCTIONS = (int, float, str, abs, ord, chr, round)
PURE_METHODS = ("split", "strip", "lstrip", "rstrip", "lower", "upper", "find", "count", "replace")


class UnknownError(Exception):
    """A part cannot be worked out, or not without running the user's code."""


def is_plain(value: Any) -> bool:
    """Says whether hashing and comparing a value run only Python's own code."""
    return type(value) in SCALARS or (type(value) is tuple and all(map(is_plain, value)))


def index_of(node: ast.Subscript) -> ast.expr:
    """Returns what is between the brackets, which Python 3.8 wraps in another node."""
    index: Any = node.slice
    return index.value if type(index).__name__ == "Index" else index  # type: ignore[no-any-return]


def shape(node: ast.AST) -> str:
    """Returns the same for two parts that are written the same."""
    return ast.dump(node).replace("Store()", "Load()").replace("Del()", "Load()")


def walk(node: ast.AST) -> Iterator[ast.AST]:
    """Yields a statement's parts, each after its own parts, and none from the statements inside it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (ast.stmt, ast.ExceptHandler)):
            yield from walk(child)
    yield node


class Scope:
    """The variables of a frame, and the text of its file."""

    def __init__(self, frames: list[types.FrameType], text: str, statement: ast.AST) -> None:
        """The frames are the innermost, and those that it shares its variables with."""
        self.text = text
        self.variables: dict[str, Any] = {}
        inner = frames[0]
        self.variables.update(inner.f_builtins)
        self.variables.update(inner.f_globals)
        for frame in reversed(frames):
            for name in frame.f_code.co_varnames + frame.f_code.co_cellvars:
                self.variables.pop(name, None)
            self.variables.update(frame.f_locals)
        if sys.version_info >= (3, 12) and len(frames) == 1:
            self.forget_comprehensions(statement)

    def forget_comprehensions(self, statement: ast.AST) -> None:
        """A comprehension with no frame of its own has given its variables their old values back."""
        for node in walk(statement):
            if isinstance(node, ast.comprehension):
                for name in ast.walk(node.target):
                    self.variables.pop(getattr(name, "id", ""), None)

    def evaluate(self, node: ast.AST) -> Any:
        try:
            return self.compute(node)
        except Exception as error:
            raise UnknownError from error

    def compute(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Name):
            return self.variables[node.id]
        if isinstance(node, ast.Tuple):
            return tuple(map(self.compute, node.elts))
        if isinstance(node, ast.Attribute):
            return attribute(self.compute(node.value), node.attr)
        if isinstance(node, ast.Subscript):
            return item(self.compute(node.value), self.compute(index_of(node)))
        if isinstance(node, ast.BinOp):
            return OPERATORS[type(node.op)](self.number(node.left), self.number(node.right))
        if isinstance(node, ast.UnaryOp):
            return OPERATORS[type(node.op)](self.number(node.operand))
        if isinstance(node, ast.Call) and not node.keywords:
            return self.call(node.func, [self.compute(argument) for argument in node.args])
        raise UnknownError

    def number(self, node: ast.AST) -> Any:
        value = self.compute(node)
        if type(value) not in (int, float, bool):
            raise UnknownError
        return value

    def call(self, callee: ast.expr, arguments: list[Any]) -> Any:
        are_plain = all(map(is_plain, arguments))
        if isinstance(callee, ast.Attribute) and callee.attr in PURE_METHODS and are_plain:
            owner = self.compute(callee.value)
            if type(owner) is str and len(owner) <= MAX_ITEMS:
                return getattr(owner, callee.attr)(*arguments)
        function = self.compute(callee)
        if function is len and length(arguments[0]) is not None:
            return length(arguments[0])
        if are_plain and any(function is pure for pure in PURE_FUNCTIONS):
            return function(*arguments)
        raise UnknownError

    def name(self, node: ast.AST) -> str:
        """Returns a part's text, or nothing if that is not known. Older Pythons misplace the parts of an f-string."""
        if isinstance(node, ast.Name):
            return node.id
        source = ast.get_source_segment(self.text, node) or ""
        try:
            is_right = shape(ast.parse(f"({source})", mode="eval").body) == shape(node)
        except SyntaxError:
            return ""
        return " ".join(line.strip() for line in source.splitlines()) if is_right else ""

    def describe(self, node: ast.AST, value: Any) -> Value:
        return {"Name": self.name(node), "Text": show(value), "Type": type(value).__name__, "Length": length(value)}

    def value(self, node: ast.AST) -> Value | None:
        try:
            return self.describe(node, self.evaluate(node))
        except UnknownError:
            return None

    def values(self, parts: Iterable[ast.AST]) -> list[Value]:
        """Returns the variables, attributes and items that some parts read, in the order of the text."""
        found: dict[str, Value] = {}
        for part in parts:
            for node in sorted(self.read(part), key=lambda n: (n.lineno, n.col_offset, n.end_col_offset)):
                value = self.value(node)
                if value and not is_a(self.evaluate(node), CODE):
                    found.setdefault(value["Name"], value)
        return list(found.values())[:MAX_VALUES]

    def read(self, part: ast.AST) -> Iterator[ast.expr]:
        nodes = list(walk(part))
        # With `self.items` shown, `self` would only say the same again.
        owners = [node.value for node in nodes if isinstance(node, ast.Attribute) and self.value(node)]
        updated = part.target if isinstance(part, ast.AugAssign) else None
        for node in nodes:
            if not isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)) or node in owners:
                continue
            if isinstance(node.ctx, ast.Load) or node is updated:
                yield node


def attribute(owner: Any, name: str) -> Any:
    if type(owner) is types.ModuleType:
        return vars(owner)[name]
    held = {} if is_a(owner, type) else fields(owner)
    classes = owner.__mro__ if is_a(owner, type) else type(owner).__mro__
    for base in classes:
        private = f"_{base.__name__.lstrip('_')}{name}" if name.startswith("__") else name
        if private in held:
            return held[private]
    for base in classes:
        if name in vars(base):
            if hasattr(type(vars(base)[name]), "__get__"):
                break  # a method or a property
            return vars(base)[name]
    raise UnknownError


def item(container: Any, index: Any) -> Any:
    if type(container) in SEQUENCES and type(index) in (int, bool):
        return container[index]
    if is_a(container, dict) and is_plain(index) and dict.__contains__(container, index):
        return dict.__getitem__(container, index)
    raise UnknownError
