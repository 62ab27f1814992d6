"""Puts one slip at a time into real projects, and asks "darn check" about the file. The script "slips" runs this.

A slip counts as reported if darn exits with 1 and has an error on the line that the slip breaks.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from real_projects import Fetch, call, pypi, unpack


class Slip(NamedTuple):
    """The first `old` in a file becomes `new`. That breaks its own line, or else the first that has `breaks`."""

    path: str
    old: str
    new: str
    breaks: str = ""


CLI = "src/main/java/org/apache/commons/cli/"
CLI_TESTS = "src/test/java/org/apache/commons/cli/"

# These were chosen before darn was run on any of them.
SLIPS = {
    "cjson": [
        Slip("cJSON.c", "input_buffer->offset += 4;", "input_buffer->ofset += 4;"),
        Slip("cJSON.c", "suffix_object(child->prev, item);", "sufix_object(child->prev, item);"),
        Slip("cJSON.c", "suffix_object(p, n);", "suffix_object(p);"),
        Slip("cJSON.c", "output_buffer->offset += output_buffer->depth;", "output_buffer.offset += 1;"),
        Slip("cJSON_Utils.c", "if (cJSON_IsArray(object))", "if (cJSON_IsAray(object))"),
        Slip("cJSON_Utils.c", "length = strlen((const char*)string)", "size = strlen((const char*)string)"),
        Slip("tests/parse_number.c", "integer, item->valueint);", "integer, item->value_int);"),
    ],
    "more-itertools": [
        Slip("tests/test_more.py", "mi.take(3, D[1])", "mi.tkae(3, D[1])"),
        Slip("tests/test_more.py", "mi.chunked('ABCDEF', 3)", "mi.chunks('ABCDEF', 3)"),
        Slip("more_itertools/more.py", "    unique_everseen,\n", "    unique_everseen, powersett,\n"),
        Slip("more_itertools/more.py", "from .recipes import (", "from .recipe import ("),
        Slip("more_itertools/more.py", "def ilen(iterable):", "def ilen(iterable: Iterable) -> int:"),
        Slip("more_itertools/recipes.py", "def take(n, iterable):", "def take(n: Optional[int], iterable):"),
    ],
    "commons-cli": [
        Slip(CLI + "Options.java", "shortOpts = new LinkedHashMap<>()", "shortOpts = new HashMap<>()"),
        Slip(CLI + "CommandLine.java", "import java.util.LinkedList;", "", "new LinkedList<>()"),
        Slip(CLI + "DefaultParser.java", "Util.stripLeadingHyphens(token)", "Utils.stripLeadingHyphens(token)"),
        Slip(CLI + "DefaultParser.java", "options.hasLongOption(prefix)", "options.hasLongOpton(prefix)"),
        Slip(CLI + "CommandLine.java", "final List<String> values = new", "final List<Strng> values = new"),
        Slip(CLI_TESTS + "OptionsTest.java", "import java.util.HashSet;", "", "new HashSet<>("),
        Slip(CLI_TESTS + "OptionsTest.java", 'options.getMatchingOptions("foo")', 'options.getMatchingOption("foo")'),
    ],
}


def from_debian(package: str) -> Fetch:
    """Fetches a source package from the system's own mirrors, with lists that are kept apart from the system's."""

    def fetch(scratch: Path, project: Path) -> None:
        (scratch / "lists/partial").mkdir(parents=True)
        (scratch / "sources").mkdir()
        for path in [*Path("/etc/apt").glob("sources.list"), *Path("/etc/apt/sources.list.d").glob("debian.*")]:
            text = re.sub(r"(?m)^(Types: )?deb\b(?!-).*?( |$)", r"\1deb-src\2", path.read_text())
            (scratch / "sources" / path.name).write_text(text)
        places = {"Etc::SourceList": "none", "Etc::SourceParts": "sources", "State::Lists": "lists", "Cache": "."}
        apt = ["apt-get", "-qq", *(f"-oDir::{key}={scratch / place}" for key, place in places.items())]
        call(*apt, "update", cwd=scratch)
        call(*apt, "source", "--download-only", package, cwd=scratch)
        unpack(next(scratch.glob("*.orig.tar.?z")), project)

    return fetch


def from_maven(artifact: str) -> Fetch:
    def fetch(scratch: Path, project: Path) -> None:
        for part in ("pom", "jar:sources", "jar:test-sources"):
            call(
                "mvn",
                "-q",
                "-B",
                "dependency:copy",
                f"-Dartifact={artifact}:{part}",
                "-DoutputDirectory=.",
                cwd=scratch,
            )
        for jar in scratch.glob("*.jar"):
            shutil.unpack_archive(jar, project / "src" / ("test" if "-test-" in jar.name else "main") / "java", "zip")
        next(scratch.glob("*.pom")).rename(project / "pom.xml")

    return fetch


# Those that have no slips are only checked as they are.
PROJECTS = {
    "cjson": from_debian("cjson"),
    "more-itertools": pypi("more-itertools", "10.5.0"),
    "commons-cli": from_maven("commons-cli:commons-cli:1.9.0"),
    "jansson": from_debian("jansson"),
    "tinyxml2": from_debian("tinyxml2"),
    "rich": pypi("rich", "13.9.4"),
    "commons-text": from_maven("org.apache.commons:commons-text:1.12.0"),
}


def check(darn: str, project: Path, trusted: bool, path: str) -> tuple[int, list[Any]]:
    """Returns the exit status, and the report on each file."""
    command = [darn, "check", "--json", "--no-model", *["--trust"] * trusted, path]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def is_reported(darn: str, project: Path, trusted: bool, slip: Slip) -> bool:
    file = project / slip.path
    right = file.read_bytes()
    text = right.decode()
    wrong = text.replace(slip.old, slip.new, 1)
    at = wrong.index(slip.breaks) if slip.breaks else text.index(slip.old)
    line = wrong.count("\n", 0, at) + 1
    try:
        file.write_bytes(wrong.encode())
        status, reports = check(darn, project, trusted, slip.path)
    finally:
        file.write_bytes(right)
    return status == 1 and any(f["kind"] == "compile" and f["line"] == line for f in reports[0]["findings"])


def describe_unchanged(darn: str, project: Path, trusted: bool) -> None:
    _, reports = check(darn, project, trusted, ".")
    findings = [(report["path"], f) for report in reports for f in report["findings"]]
    errors, marks = (sum(f["kind"] == kind for _, f in findings) for kind in ("compile", "suspicious"))
    partly, failed = (sum(key in report for report in reports) for key in ("unchecked", "error"))
    print(
        f"  unchanged: {len(reports)} files, {errors} errors, {marks} marks, {partly} partly checked, {failed} failed"
    )
    for path, f in findings:
        print(f"    {path}:{f['line']}: {f['kind']}: {f['message']} [{f['code']}]")


def measure(darn: str, source: Path, trusted: bool, slips: list[Slip]) -> int:
    """Works in a copy, and returns how many slips are reported. With trust, CMake first writes its database."""
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(shutil.copytree(source, Path(scratch, source.name)))
        if trusted and (project / "CMakeLists.txt").exists():
            options = ["-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DENABLE_CJSON_UTILS=ON", "--no-warn-unused-cli"]
            call("cmake", "-Wno-dev", "-B", "build", *options, cwd=project)
            (project / "build/.gitignore").write_text("*\n")
        describe_unchanged(darn, project, trusted)
        missed = [slip for slip in slips if not is_reported(darn, project, trusted, slip)]
    for slip in missed:
        print(f"  missed: {slip.path}: {slip.new or 'no ' + slip.old}")
    return len(slips) - len(missed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("darn")
    parser.add_argument("work", type=Path)
    parser.add_argument("--trust", action="store_true", help="use CMake's database and Maven's class path")
    parser.add_argument("--projects", nargs="+", choices=PROJECTS, default=list(SLIPS))
    args = parser.parse_args()
    reported = total = 0
    for name in args.projects:
        print(name, flush=True)
        if not (args.work / name).exists():
            with tempfile.TemporaryDirectory(dir=args.work) as scratch:
                PROJECTS[name](Path(scratch), Path(scratch, "project"))
                Path(scratch, "project").rename(args.work / name)
        slips = SLIPS.get(name, [])
        reported += measure(args.darn, args.work / name, args.trust, slips)
        total += len(slips)
    print(f"{reported} of {total} slips are reported")


if __name__ == "__main__":
    main()
