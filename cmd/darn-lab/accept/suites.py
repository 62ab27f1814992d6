"""The test suites of the data's tests folder: running a program against one, and laying one out for darn."""

from __future__ import annotations

import ast
import re
import shlex
import subprocess
import sys
import tempfile
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Compiled under its own name, so that tracebacks and coverage point into the file.
LOAD = "exec(compile(open('main.py').read(), 'main.py', 'exec'))"

# The end of a traceback: the innermost frame's line, what is quoted of it, and the name.
NAME_ERROR = re.compile(r"main\.py\", line (\d+).*\n(?:    .*\n)*NameError: name ('\w+')")

EXTENSIONS = {"c": ".c", "cpp": ".cpp", "python": ".py", "java": ".java"}


def build(source: Path) -> list[str] | None:
    """The command that runs a C, C++ or Python program, if it builds."""
    if source.suffix == ".py":
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(source.read_text(encoding="utf-8"), source.name, "exec")
        except SyntaxError:
            return None
        return [sys.executable, "-S", str(source)]
    compiler = ["gcc", "-std=c99"] if source.suffix == ".c" else ["g++", "-std=c++17"]
    done = subprocess.run(
        [*compiler, "-w", source.name, "-lm", "-o", "program"], cwd=source.parent, capture_output=True
    )
    return None if done.returncode else [str(source.with_name("program"))]


def trimmed(output: str) -> list[str]:
    return [line.rstrip() for line in output.rstrip().split("\n")]


@dataclass
class Suite(ABC):
    row: dict[str, Any]
    folder: Path
    complaint: str = ""  # the standard error of the last run

    @abstractmethod
    def results(self, code: str) -> Iterator[bool]:
        """Whether the code passes each test."""

    def crashes(self, code: str) -> Iterator[bool]:
        """Whether the code crashes or never ends on each test."""
        sys.exit("this set's tests cannot tell a crash from a wrong answer")

    def unknown_name(self) -> tuple[int, str] | None:
        """The line and the quoted name, if the last run ended in a NameError."""
        found = NAME_ERROR.search(self.complaint)
        return (int(found[1]), found[2]) if found else None

    @abstractmethod
    def lay_out(self, code: str, shown: list[int]) -> tuple[Path, list[str]]:
        """Writes the code and the shown tests; gives the code's path and darn's flags."""

    def whole(self, code: str) -> str:
        """The code with whatever must stand before it in its file."""
        return code

    def write(self, name: str, content: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
        return path

    def run(self, command: list[str], seconds: int, stdin: str = "") -> tuple[int, str]:
        """The exit status (negative after a signal) and the output, under limits."""
        limits = ["prlimit", f"--as={1 << 30}", f"--fsize={1 << 20}", f"--cpu={seconds}"]
        with (
            open(self.folder / "output", "w+", errors="replace") as output,
            tempfile.TemporaryFile("w+", errors="replace") as errors,
        ):
            status = subprocess.run(
                [*limits, *command],
                input=stdin.encode(),
                stdout=output,
                stderr=errors,
                cwd=self.folder,
            ).returncode
            output.seek(0)
            printed = output.read()
            errors.seek(0)
            self.complaint = errors.read()
        (self.folder / "output").unlink()
        return status, printed


class Examples(Suite):
    """A program's standard input and output. White space at the ends of lines is ignored."""

    @property
    def name(self) -> str:
        return "main" + EXTENSIONS[self.row["language"]]

    def results(self, code: str) -> Iterator[bool]:
        command = build(self.write(f"build/{self.name}", code))
        for test, (crashed, printed) in zip(self.row["tests"], self.runs(command), strict=True):
            yield not crashed and trimmed(printed) == trimmed(test["stdout"])

    def crashes(self, code: str) -> Iterator[bool]:
        command = build(self.write(f"build/{self.name}", code))
        return (crashed and command is not None for crashed, _ in self.runs(command))

    def runs(self, command: list[str] | None) -> Iterator[tuple[bool, str]]:
        for test in self.row["tests"]:
            status, printed = self.run(command, 1, test["stdin"]) if command else (-1, "")
            yield status != 0 if self.row["language"] == "python" else status < 0, printed

    def lay_out(self, code: str, shown: list[int]) -> tuple[Path, list[str]]:
        for i in shown:
            self.write(f"tests/{i}.in", self.row["tests"][i]["stdin"])
            self.write(f"tests/{i}.out", self.row["tests"][i]["stdout"])
        return self.write(self.name, code), ["--tests", "tests"]


class Calls(Suite):
    """Python expressions and their values."""

    def results(self, code: str) -> Iterator[bool]:
        for i in range(len(self.row["tests"])):
            yield self.run(shlex.split(Calls.lay_out(self, code, [i])[1][1]), 1)[0] == 0

    def crashes(self, code: str) -> Iterator[bool]:
        builds = build(self.write("main.py", code)) is not None
        for test in self.row["tests"]:
            self.write("call.py", f"{self.row['prelude']}\n{LOAD}\n{test['call']}\n")
            yield builds and self.run([sys.executable, "-S", "call.py"], 1)[0] != 0

    def lay_out(self, code: str, shown: list[int]) -> tuple[Path, list[str]]:
        tests = [self.row["tests"][i] for i in shown]
        checks = "".join(f"assert ({t['call']}) == ({t['expected']})\n" for t in tests)
        self.write("check.py", f"{self.row['prelude']}\n{LOAD}\n{checks}")
        return self.write("main.py", code), ["--test-command", f"{sys.executable} -S check.py"]


class Doctests(Calls):
    """The same calls, given to darn as a file that Python's doctest reads."""

    def whole(self, code: str) -> str:
        return self.row["prelude"].strip() + "\n" + code if self.row["prelude"] else code

    def lay_out(self, code: str, shown: list[int]) -> tuple[Path, list[str]]:
        tests = [self.row["tests"][i] for i in shown]
        examples = (f">>> {t['call']}\n{ast.literal_eval(t['expected'])!r}\n" for t in tests)
        self.write("tests/calls.doctest", "".join(examples))
        return self.write("main.py", self.whole(code)), ["--tests", "tests"]


class Project(Suite):
    """A Python program with test files of its own, which count as one test."""

    def results(self, code: str) -> Iterator[bool]:
        yield self.run(shlex.split(self.lay_out(code, [0])[1][1]), 10)[0] == 0

    def lay_out(self, code: str, shown: list[int]) -> tuple[Path, list[str]]:
        if "test_code" in self.row:
            self.write("check.py", f"{LOAD}\n{self.row['test_code']}")
            return self.write("main.py", code), ["--test-command", f"{sys.executable} -S check.py"]
        for name, content in self.row["files"].items():
            self.write(name, content)
        command = f"{sys.executable} -B -m pytest -x -q -p no:cacheprovider {self.row['test_path']}"
        return self.write(self.row["program_path"], code), ["--test-command", command]


def of(row: dict[str, Any], folder: Path, doctest: bool) -> Suite:
    if row["language"] == "java":
        sys.exit("Java suites are not supported here")
    if "tests" not in row:
        return Project(row, folder)
    if "stdin" in row["tests"][0]:
        return Examples(row, folder)
    return (Doctests if doctest else Calls)(row, folder)
