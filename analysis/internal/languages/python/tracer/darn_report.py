"""Writes the facts of a crash as JSON, with the fields of Go's crash.Crash."""

from __future__ import annotations

import ast
import collections
import dis
import importlib.util
import itertools
import json
import os
import traceback
import warnings
from types import FrameType, TracebackType
from typing import Any, NamedTuple

from darn_cause import Facts, cause, is_shrunk
from darn_scope import Scope, Value, is_plain, walk
from darn_show import show
from darn_watch import Sampler, Watch, conditions, loop_around

MAX_CALLS = 20
MAX_MESSAGE = 300
# These frames are parts of a statement, and share its variables.
INNER_FRAMES = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<lambda>")


class Call(NamedTuple):
    frame: FrameType
    line: int
    instruction: int = -1

    def place(self) -> tuple[str, int]:
        return self.frame.f_code.co_filename, self.line


class Reporter:
    """Knows the user's files, and where the report goes."""

    def __init__(self, path: str, text: bytes, destination: str) -> None:
        self.path = path
        self.text = text
        self.destination = destination
        self.facts: Facts = {}

    def is_users(self, frame: FrameType) -> bool:
        file = frame.f_code.co_filename
        folder = os.path.join(os.path.dirname(os.path.realpath(self.path)), "")
        is_foreign = "-packages" in file or os.path.dirname(file) == os.path.dirname(__file__)
        is_library = file.startswith(os.path.join(os.path.dirname(os.__file__), ""))
        return file == self.path or (file.startswith(folder) and not is_foreign and not is_library)

    def source(self, frame: FrameType) -> tuple[str, ast.AST]:
        data = self.text
        if frame.f_code.co_filename != self.path:
            with open(frame.f_code.co_filename, "rb") as file:
                data = file.read()
        text = importlib.util.decode_source(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the user has seen them once
            return text, ast.parse(text)

    def note_ended_read(self, frame: FrameType, line: int) -> None:
        if self.is_users(frame):
            self.facts["FailedRead"] = {**listed([Call(frame, line)])[0], "Ended": True}

    def crashed(self, error: BaseException, trace: TracebackType | None) -> None:
        everything: list[Call] = []
        while trace:
            everything.append(Call(trace.tb_frame, trace.tb_lineno, trace.tb_lasti))
            trace = trace.tb_next
        everything.reverse()
        calls = [call for call in everything if self.is_users(call.frame)]
        words = wording(error)
        self.facts.update(Kind="crash", Message=f"{type(error).__name__}: {words}" if words else type(error).__name__)
        if not calls and isinstance(error, (SyntaxError, ValueError)):
            self.write({"Unbuilt": "".join(traceback.format_exception_only(type(error), error))})
            return
        if isinstance(error, RecursionError) and self.recursion(calls):
            return
        if calls:
            self.facts.update(self.callee(everything[: everything.index(calls[0])]), Calls=listed(calls))
            scope, statement = self.scope(calls)
            self.facts["Values"] = scope.values([statement])
            self.facts["Thrown"] = isinstance(statement, ast.Raise) and is_raising(calls[0])
            if not self.facts["Thrown"]:
                self.facts.update(cause(error, words, scope, suspects(statement, calls[0])))
            if self.facts["Kind"] == "index-out-of-range" and self.facts.get("Subject"):
                tree = self.source(calls[0].frame)[1]
                self.facts["Shrunk"] = is_shrunk(scope, tree, calls[0].line, self.facts["Subject"]["Name"])
        self.write(self.facts)

    def callee(self, inside: list[Call]) -> Facts:
        """Names the library's function that the user's line called."""
        if not inside or inside[-1].frame.f_code.co_name.startswith(("<", "_")):
            return {}
        return {"Callee": inside[-1].frame.f_code.co_name}

    def recursion(self, calls: list[Call]) -> bool:
        """Reports the call that repeats, which need not be the one that found the stack full."""
        counts = collections.Counter(call.place() for call in calls)
        most = max(counts.values(), default=0)
        repeats = [i for i, call in enumerate(calls) if counts[call.place()] > max(most // 2, 2)]
        if not repeats:
            return False
        last = repeats[0]
        earlier = next(i for i in repeats[1:] if calls[i].place() == calls[last].place())
        scope, statement = self.scope(calls[last:])
        before = {value["Name"]: value for value in self.scope(calls[earlier:])[0].values([statement])}
        values = [{**value, "Changing": value != before.get(value["Name"])} for value in scope.values([statement])]
        self.write({**self.facts, "Kind": "endless-recursion", "Calls": listed(calls[last:]), "Values": values})
        return True

    def scope(self, calls: list[Call]) -> tuple[Scope, ast.AST]:
        text, tree = self.source(calls[0].frame)
        statement = statement_at(tree, calls[0])
        frames = [calls[0].frame]
        for inner, outer in zip(calls, calls[1:]):
            is_same_statement = outer.place()[0] == inner.place()[0] and statement_at(tree, outer) is statement
            if inner.frame.f_code.co_name not in INNER_FRAMES or not is_same_statement:
                break
            frames.append(outer.frame)
        return Scope(frames, text, statement), statement

    def watch(self, frame: FrameType) -> None:
        frames = [outer for outer, _ in traceback.walk_stack(frame) if self.is_users(outer)]

        def choose(lasting: FrameType, lines: set[int]) -> Sampler:
            text, tree = self.source(lasting)
            loop = loop_around(tree, lines)
            calls = [Call(outer, outer.f_lineno) for outer in frames[frames.index(lasting) :]]
            # A function that was called from a loop and has yet to return is slow, whatever the loop does.
            self.facts["Kind"] = "endless-loop" if loop else "still-running"
            if loop:
                calls[0] = Call(lasting, loop.lineno)
            self.facts["Calls"] = listed(calls)
            read = conditions(loop) if loop else [statement_at(tree, calls[0])]
            return lambda: Scope([lasting], text, ast.Pass()).values(read)

        def report(values: list[Value]) -> None:
            self.write({**self.facts, "Values": values, "Interrupted": True})

        Watch(frames, choose, report).start()

    def write(self, facts: Facts) -> None:
        with open(self.destination, "w", encoding="ascii") as file:
            json.dump(facts, file)


def wording(error: BaseException) -> str:
    """Returns an exception's message, without asking a class of the user's for it."""
    writer: Any = type(error).__str__
    is_library = getattr(writer, "__module__", "") != "__main__" and not hasattr(writer, "__code__")
    if is_library and (isinstance(error, (OSError, SyntaxError)) or all(map(is_plain, error.args))):
        return str(error)[:MAX_MESSAGE]
    return ", ".join(part if type(part) is str else show(part) for part in error.args)[:MAX_MESSAGE]


def listed(calls: list[Call]) -> list[dict[str, Any]]:
    """Returns the calls that have names, with those that repeat counted. Of very many, the middle is left out."""
    frames = []
    named = [call for call in calls if call.frame.f_code.co_name not in INNER_FRAMES] or calls
    if named[0] is not calls[0]:
        named[0] = Call(named[0].frame, calls[0].line) if named[0].place()[0] == calls[0].place()[0] else calls[0]
    for (path, line), group in itertools.groupby(named, Call.place):
        same = list(group)
        function = same[0].frame.f_code.co_name.replace("<module>", "")
        frames.append({"Path": path, "Line": line - 1, "Function": function, "Repeats": len(same) - 1})
    return frames if len(frames) <= MAX_CALLS else frames[: MAX_CALLS - 2] + frames[-2:]


def is_raising(call: Call) -> bool:
    """Says whether a raise statement got as far as raising its own exception."""
    return dis.opname[call.frame.f_code.co_code[call.instruction]] == "RAISE_VARARGS"


def extent(node: Any) -> tuple[Any, ...]:
    return tuple(getattr(node, name, None) for name in ("lineno", "end_lineno", "col_offset", "end_col_offset"))


def position(call: Call) -> tuple[Any, ...] | None:
    """Returns the extent of the part that was running, which Python keeps from 3.11 on."""
    positions = getattr(call.frame.f_code, "co_positions", None)
    if positions is None or call.instruction < 0:
        return None
    found: tuple[Any, ...] | None = next(itertools.islice(positions(), call.instruction // 2, None), None)
    return found if found and None not in found else None


def statement_at(tree: ast.AST, call: Call) -> ast.AST:
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
    around = [node for node in statements if node.lineno <= call.line <= (node.end_lineno or 0)]
    running = position(call)
    exact = [node for node in around if any(extent(part) == running for part in walk(node))]
    return (exact or around or [ast.Pass()])[-1]


def suspects(statement: ast.AST, call: Call) -> list[ast.AST]:
    """Returns the parts of a statement that may have failed, in the order that they run."""
    nodes = list(walk(statement))
    running = position(call)
    exact = [node for node in nodes if extent(node) == running and not isinstance(node, ast.Expr)]
    # A name or a tuple fails only for what its statement does with it, such as looping over it or unpacking.
    is_operation = exact and not isinstance(exact[0], (ast.Name, ast.Tuple, ast.List))
    if is_operation and isinstance(statement, ast.For) and exact[0] is statement.iter:
        return [exact[0], statement]
    return exact[:1] if is_operation else nodes
