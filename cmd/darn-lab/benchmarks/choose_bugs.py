#!/usr/bin/env python3
"""Chooses the bugs of real_bugs.py, with no help from darn, and adds them to a file that may have some already.

A project gets those of its past fixes that its tests notice when they are undone. The rest are slips at random places,
of which it keeps the first that build, end, and fail a test.
"""

import argparse
import json
import random
import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

from real_bugs import BUGS, Bug, injected, restore, run_tests
from real_projects import PROJECTS, default_work, ready

# Each is one line that differs between two releases: the file, the text before the change, the fix's own text, what
# stood in its place, and the last release that is known to have had that.
PAST_FIXES = {
    "cjson": [
        ("cJSON.c", "if (which < 0", " || newitem == NULL", "", "1.7.15"),
        ("cJSON.c", "if ((parent == NULL) || ", "(parent->child == NULL) || ", "", "1.7.15"),
    ],
    "more-itertools": [
        (
            "more_itertools/more.py",
            "if ",
            "getattr(iterable, '__reversed__', None)",
            "hasattr(iterable, '__reversed__')",
            "10.7.0",
        ),
    ],
    "boltons": [
        ("boltons/cacheutils.py", "if ", "not n or n <= 0", "n <= 0", "23.1.1"),
        ("boltons/urlutils.py", "sorted(self.iteritems(", "multi=True", "", "23.1.1"),
    ],
    "commons-cli": [
        (
            "src/main/java/org/apache/commons/cli/Option.java",
            "this.type = ",
            "Builder.toType(type)",
            "type",
            "1.6.0",
        ),
    ],
    "commons-csv": [
        (
            "src/main/java/org/apache/commons/csv/Lexer.java",
            "isEndOfFile(lastChar) || !",
            "isLastTokenDelimiter",
            "isDelimiter(lastChar)",
            "1.9.0",
        ),
    ],
}

SLIPS = {
    " < ": " <= ",
    " <= ": " < ",
    " > ": " >= ",
    " >= ": " > ",
    " == ": " != ",
    " != ": " == ",
    " && ": " || ",
    " || ": " && ",
    " and ": " or ",
    " or ": " and ",
    " + 1": "",
    " - 1": "",
    " + ": " - ",
    " - ": " + ",
    " += ": " = ",
    " = 0": " = 1",
    "if not ": "if ",
    "if (!": "if (",
}
SLIP = re.compile(b"|".join(re.escape(text.encode()) + (rb"\b" if text[-1].isdigit() else b"") for text in SLIPS))
NOT_CODE = re.compile(
    rb'""".*?"""|\'\'\'.*?\'\'\'|/\*.*?\*/|(?://|#)[^\n]*|"(?:\\.|[^"\n])*"|\'(?:\\.|[^\'\n])*\'', re.DOTALL
)
UNBUILT = re.compile(r"COMPILATION ERROR|\d: error:|SyntaxError|during collection|Failed to import")


def bug_at(project: str, path: str, text: bytes, offset: int, right: str, wrong: str, origin: str) -> Bug:
    before = text[:offset]
    return Bug("", project, path, before.count(b"\n") + 1, len(before.rpartition(b"\n")[2]), right, wrong, origin)


def past_fixes(project: str, folder: Path) -> Iterator[Bug]:
    for path, before, right, wrong, release in PAST_FIXES.get(project, []):
        text = (folder / path).read_bytes()
        offset = text.index((before + right).encode()) + len(before)
        yield bug_at(project, path, text, offset, right, wrong, f"reverted to {release}")


def slips(project: str, folder: Path, seed: int) -> list[Bug]:
    found = []
    for file in sorted(folder.glob(PROJECTS[project].sources)):
        code = NOT_CODE.sub(lambda match: re.sub(rb"[^\n]", b"_", match[0]), file.read_bytes())
        for match in SLIP.finditer(code):
            path, right = file.relative_to(folder).as_posix(), match[0].decode()
            found.append(bug_at(project, path, code, match.start(), right, SLIPS[right], "seeded"))
    random.Random(seed).shuffle(found)
    return found


def is_noticed(bug: Bug, folder: Path, limit: float) -> bool:
    with injected(bug, folder):
        status, output = run_tests(bug.project, folder, limit)
    return status not in (0, None) and not UNBUILT.search(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="*", default=list(PROJECTS))
    parser.add_argument("--each", type=int, default=3, help="bugs for each project")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bugs", type=Path, default=BUGS)
    parser.add_argument("--work", type=Path, default=default_work())
    options = parser.parse_args()
    chosen = json.loads(options.bugs.read_text()) if options.bugs.exists() else []
    for project in options.projects:
        own = [replace(Bug(**entry), name="") for entry in chosen if entry["project"] == project]
        folder = ready(project, options.work.resolve())
        restore(folder)
        for bug in [*past_fixes(project, folder), *slips(project, folder, options.seed)]:
            if len(own) >= options.each:
                break
            if bug not in own and is_noticed(bug, folder, limit=240):
                own.append(bug)
                chosen.append(asdict(replace(bug, name=f"{project}-{len(own)}")))
                options.bugs.write_text("[\n" + ",\n".join(json.dumps(entry) for entry in chosen) + "\n]\n")


if __name__ == "__main__":
    main()
