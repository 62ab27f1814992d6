"""Watches an interrupted program for a moment, to find the loop that it does not leave."""

from __future__ import annotations

import ast
import signal
import sys
import time
from types import FrameType
from typing import Any, Callable

from darn_scope import Value

# The first look finds the loop, and the second sees which of its values change.
FIRST_SECONDS = 0.25
FIRST_LINES = 50_000
SECOND_SECONDS = 0.15
SECOND_LINES = 200
# A program that runs fewer lines than this is waiting, and not looping.
BUSY_LINES = 50


def loop_around(tree: ast.AST, lines: set[int]) -> ast.While | ast.For | None:
    """Returns the innermost loop that holds all of some lines."""
    loops = [node for node in ast.walk(tree) if isinstance(node, (ast.While, ast.For))]
    around = [loop for loop in loops if loop.lineno <= min(lines) and max(lines) <= (loop.end_lineno or 0)]
    return max(around, key=lambda loop: loop.lineno, default=None)


def conditions(loop: ast.While | ast.For) -> list[ast.AST]:
    """Returns what decides whether a loop goes on. For `while True`, that is what guards its ways out."""
    if isinstance(loop, ast.For):
        return [loop.iter]
    if not isinstance(loop.test, ast.Constant):
        return [loop.test]
    choices = [node for node in ast.walk(loop) if isinstance(node, ast.If)]
    return [node.test for node in choices if any(isinstance(n, (ast.Break, ast.Return)) for n in ast.walk(node))]


Sampler = Callable[[], "list[Value]"]


class Watch:
    """Traces some frames, reports what they were doing, and then raises the KeyboardInterrupt that it held back."""

    def __init__(
        self,
        frames: list[FrameType],
        choose: Callable[[FrameType, set[int]], Sampler],
        report: Callable[[list[Value]], None],
    ) -> None:
        """The frames come innermost first. `choose` is given the innermost that lasts, and the lines that it ran."""
        self.lines = {frame: {frame.f_lineno} for frame in frames}
        self.choose = choose
        self.report = report
        self.count = 0
        self.deadline = time.monotonic() + FIRST_SECONDS
        self.began = time.process_time()
        self.sample: Sampler | None = None
        self.values: dict[str, Value] = {}
        self.is_over = False

    def start(self) -> None:
        for frame in self.lines:
            frame.f_trace = self.trace
        if hasattr(signal, "setitimer"):  # for a program that runs no more lines
            signal.signal(signal.SIGALRM, lambda *_: self.end())
            signal.setitimer(signal.ITIMER_REAL, 2 * FIRST_SECONDS)
        sys.settrace(lambda *_: None)

    def trace(self, frame: FrameType, event: str, _argument: object) -> Any:
        if event == "return":
            self.lines.pop(frame, None)
        elif event == "line" and frame in self.lines:
            self.lines[frame].add(frame.f_lineno)
            self.count += 1
            self.step()
        return self.trace

    def step(self) -> None:
        is_late = time.monotonic() > self.deadline
        if self.sample:
            self.compare(self.sample())
            if is_late or self.count > SECOND_LINES:
                self.end()
        elif is_late or self.count > FIRST_LINES:
            self.settle()
            if not self.sample:
                self.end()

    def settle(self) -> None:
        is_busy = self.count >= BUSY_LINES or time.process_time() - self.began > FIRST_SECONDS / 10
        if is_busy and self.lines:
            self.sample = self.choose(*next(iter(self.lines.items())))
            self.compare(self.sample())
        self.count = 0
        self.deadline = time.monotonic() + SECOND_SECONDS

    def compare(self, values: list[Value]) -> None:
        for value in values:
            before = self.values.get(value["Name"], value)
            differs = (before["Text"], before["Length"]) != (value["Text"], value["Length"])
            self.values[value["Name"]] = {**value, "Changing": differs or before.get("Changing", False)}

    def end(self) -> None:
        if self.is_over:
            return
        self.is_over = True
        sys.settrace(None)
        if not self.sample:
            self.settle()
        if self.sample:
            self.report(list(self.values.values()))
        raise KeyboardInterrupt
