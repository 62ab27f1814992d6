#!/usr/bin/env python3
"""Puts one-line bugs into real projects, and gives darn only the test command. docs/results.md has the method.

Each result is kept in the work folder, so a run that was stopped goes on where it was.
"""

import argparse
import json
import os
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from real_projects import PROJECTS, default_work, environment, ready

BUGS = Path(__file__).with_suffix(".json")
TOP = 5
LISTED = 50


@dataclass(frozen=True)
class Bug:
    name: str
    project: str
    path: str
    line: int  # from 1
    column: int  # from 0, in bytes
    right: str  # the text that the release has there
    wrong: str
    origin: str

    def put_into(self, text: bytes) -> bytes:
        lines = text.splitlines(keepends=True)
        before, rest = lines[self.line - 1][: self.column], lines[self.line - 1][self.column :]
        if not rest.startswith(self.right.encode()):
            sys.exit(f"{self.path}:{self.line} of {self.project} is not as {self.name} expects")
        lines[self.line - 1] = before + self.wrong.encode() + rest.removeprefix(self.right.encode())
        return b"".join(lines)


@dataclass(frozen=True)
class Result:
    bug: str
    verb: str
    seconds: float
    rank: int | None = None  # of the faulty line, for find
    passes: bool = False  # the whole suite, with the first patch of fix
    exact: bool = False  # that patch gives the release's own code, apart from white space
    error: str = ""


def restore(folder: Path) -> None:
    """Undoes a change that a stopped run left."""
    saved = folder.with_suffix(".saved")
    if saved.exists():
        path, _, text = saved.read_bytes().partition(b"\n")
        (folder / path.decode()).write_bytes(text)
        saved.unlink()


@contextmanager
def injected(bug: Bug, folder: Path) -> Iterator[bytes]:
    """Changes the project in place, since a build knows its own path. It yields the file's right text."""
    restore(folder)
    right = (folder / bug.path).read_bytes()
    folder.with_suffix(".saved").write_bytes(bug.path.encode() + b"\n" + right)
    try:
        (folder / bug.path).write_bytes(bug.put_into(right))
        yield right
    finally:
        restore(folder)


def run_tests(project: str, folder: Path, limit: float = 600) -> tuple[int | None, str]:
    """Returns the command's status, or None if it does not end, and what it printed."""
    with subprocess.Popen(
        PROJECTS[project].command,
        shell=True,
        cwd=folder,
        env=environment(folder.parent),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=limit_memory,
    ) as tests:
        try:
            output, _ = tests.communicate(timeout=limit)
        except subprocess.TimeoutExpired:
            return None, ""
        finally:
            if tests.poll() is None:
                os.killpg(tests.pid, signal.SIGKILL)
    return tests.returncode, output.decode(errors="replace")


def limit_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (4 << 30, 4 << 30))


def ask(verb: str, bug: Bug, folder: Path, options: argparse.Namespace) -> tuple[list[Any], float, str]:
    """Returns darn's reports, its seconds, and why it failed if it did."""
    flags = ["--json", "--budget", f"{options.budget}s", "--top", str(LISTED if verb == "find" else 1)]
    command = [options.darn, verb, *flags, "--test-command", PROJECTS[bug.project].command]
    start = time.monotonic()
    run = subprocess.run(command, cwd=folder, env=environment(folder.parent), capture_output=True, text=True)
    seconds = round(time.monotonic() - start, 1)
    options.results.with_name(f"{bug.name}.{verb}.log").write_text(run.stderr + run.stdout)
    error = run.stderr.strip().rpartition("\n")[2] if run.returncode not in (0, 1) else ""
    return [json.loads(line) for line in run.stdout.splitlines()], seconds, error


def find(bug: Bug, folder: Path, options: argparse.Namespace) -> Result:
    reports, seconds, error = ask("find", bug, folder, options)
    findings = [finding for report in reports if report["path"] == bug.path for finding in report["findings"]]
    rank = next((finding.get("rank") for finding in findings if finding["line"] == bug.line), None)
    return Result(bug.name, "find", seconds, rank=rank, error=error)


def fix(bug: Bug, folder: Path, right: bytes, options: argparse.Namespace) -> Result:
    reports, seconds, error = ask("fix", bug, folder, options)
    patched = next((report for report in reports if report["candidates"]), None)
    if patched is None:
        return Result(bug.name, "fix", seconds, error=error)
    file, text = folder / patched["path"], patched["candidates"][0]["text"].encode()
    before = file.read_bytes()
    try:
        file.write_bytes(text)
        status, _ = run_tests(bug.project, folder)
    finally:
        file.write_bytes(before)
    exact = patched["path"] == bug.path and b"".join(text.split()) == b"".join(right.split())
    return Result(bug.name, "fix", seconds, passes=status == 0, exact=exact)


def measure(bug: Bug, verbs: list[str], options: argparse.Namespace) -> Iterator[Result]:
    folder = ready(bug.project, options.work)
    with injected(bug, folder) as right:
        if run_tests(bug.project, folder)[0] == 0:  # as its developer would, before asking darn
            yield from (Result(bug.name, verb, 0, error="the tests did not notice the bug this time") for verb in verbs)
            return
        for verb in verbs:
            yield find(bug, folder, options) if verb == "find" else fix(bug, folder, right, options)


def describe(result: Result) -> str:
    if result.error:
        outcome = "error"
    elif result.verb == "find":
        outcome = f"rank {result.rank}" if result.rank else "not listed"
    else:
        outcome = "exact" if result.exact else "passes" if result.passes else "no patch"
    return f"{result.verb} {outcome:10} {result.seconds:6.1f} s"


def summarise(bugs: list[Bug], results: dict[tuple[str, str], Result], budget: int) -> None:
    for bug in bugs:
        own = [describe(results[bug.name, verb]) for verb in ("find", "fix") if (bug.name, verb) in results]
        print(f"{bug.name:18} {bug.origin.split()[0]:9}", "    ".join(own))
    for language in [*dict.fromkeys(PROJECTS[bug.project].language for bug in bugs), "All"]:
        names = [bug.name for bug in bugs if language in (PROJECTS[bug.project].language, "All")]
        found, fixed = ([results[name, verb] for name in names if (name, verb) in results] for verb in ("find", "fix"))
        ranked = sum(r.rank is not None and r.rank <= TOP and r.seconds <= budget for r in found)
        passing = sum(r.passes and r.seconds <= budget for r in fixed)
        exact = sum(r.exact and r.seconds <= budget for r in fixed)
        print(
            f"{language}, within {budget} s: in the top {TOP} for {ranked} of {len(found)}; "
            f"a patch passes for {passing} of {len(fixed)}, and is the release's own code for {exact}"
        )


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the project is put back
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="bugs, projects or languages; all by default")
    parser.add_argument("--darn", default="darn", help="the program to measure")
    parser.add_argument("--only", choices=["find", "fix"])
    parser.add_argument("--budget", type=int, default=120, help="seconds for each question")
    parser.add_argument("--bugs", type=Path, default=BUGS)
    parser.add_argument("--work", type=Path, default=default_work(), help="where the projects are kept")
    parser.add_argument("--results", type=Path, help="the file of results; name a new one to start afresh")
    options = parser.parse_args()
    options.work = options.work.resolve()
    options.darn = os.path.abspath(options.darn) if os.sep in options.darn else options.darn
    options.results = options.results or options.work / "results" / "results.jsonl"
    options.results.parent.mkdir(parents=True, exist_ok=True)
    options.results.touch()

    bugs = [Bug(**entry) for entry in json.loads(options.bugs.read_text())]
    labels = {bug: {bug.name, bug.project, PROJECTS[bug.project].language} for bug in bugs}
    if unknown := set(options.names).difference(*labels.values()):
        parser.error(f"no bug, project or language is called {', '.join(sorted(unknown))}")
    bugs = [bug for bug in bugs if not options.names or labels[bug] & set(options.names)]
    earlier = (Result(**json.loads(line)) for line in options.results.read_text().splitlines())
    results = {(result.bug, result.verb): result for result in earlier}
    for bug in bugs:
        verbs = [verb for verb in ("find", "fix") if options.only in (None, verb) and (bug.name, verb) not in results]
        for result in measure(bug, verbs, options) if verbs else ():
            results[bug.name, result.verb] = result
            with options.results.open("a") as file:
                print(json.dumps(asdict(result)), file=file)
            print(bug.name, describe(result), result.error, file=sys.stderr)
    summarise(bugs, results, options.budget)


if __name__ == "__main__":
    main()
