#!/usr/bin/env python3
"""Tries a built `darn` on the small programs of a file of cases, and prints each that it gets wrong.

  cases.py slips cases/slips.txt --need 'right>=90' --need 'misleads<=3'

A case begins "== FILE", then perhaps " | STANDARD INPUT" with \\n for a new line.
slips    «bad→good» is the mistake and its fix, and «bad→?» one that has no safe fix.
         told: `check` gives an error or a mark. right: the first fix prints what the good program
         does, or there is none for a «→?». misleads: the first fix is wrong. damages: what
         --write left is. A case that this compiler accepts and that runs rightly is left out.
crashes  The line that ends in "HERE name=value" is where it crashes or loops.
         located: a `runtime` finding is on that line. values: it shows that value.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from accept import holds, summary
from bench import Figures

MISTAKE = re.compile(r"(?s)«(.*?)→(.*?)»")
PLACE = re.compile(r" *(?://|#) HERE(?: (\S+)=(.*))?")
RUN = {
    ".c": "${CC:-gcc} -w {} -lm && ./a.out",
    ".cpp": "${CXX:-g++} -w {} && ./a.out",
    ".py": "python3 {}",
    ".java": "java {}",
}


def output(name: str, code: str, stdin: str) -> str | None:
    """What the program prints, if it builds and ends well."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(code, encoding="utf-8")
        command = ["timeout", "10", "sh", "-c", RUN[Path(name).suffix].replace("{}", name) + " >printed"]
        done = subprocess.run(
            ["prlimit", f"--fsize={1 << 24}", *command], cwd=folder, input=stdin.encode(), capture_output=True
        )
        return None if done.returncode else Path(folder, "printed").read_text(errors="replace")


def darn(source: Path, *words: str) -> dict[str, Any]:
    done = subprocess.run(
        [os.environ["DARN"], *words, "--no-model", source.name], cwd=source.parent, capture_output=True
    )
    answer: dict[str, Any] = json.loads(done.stdout or "{}") if "--json" in words else {}
    return answer


def slips(source: Path, code: str, stdin: str) -> Figures:
    bad, good = MISTAKE.sub(r"\1", code), MISTAKE.sub(r"\2", code)
    fixable = "→?»" not in code
    wanted = output(source.name, good, stdin) if fixable else None
    assert wanted is not None or not fixable, f"the good {source.name} does not run"
    if fixable and output(source.name, bad, stdin) == wanted:
        return {}

    def works(text: str) -> bool:
        return fixable and output(source.name, text, stdin) == wanted

    def harms(text: str) -> bool:
        """A part of the right fix does no harm."""
        lines, known = text.splitlines(), (bad + good).splitlines()
        return not (set(lines) <= set(known) and len(lines) >= bad.count("\n")) and not works(text)

    source.write_text(bad, encoding="utf-8")
    told = any(f["kind"] in ("compile", "suspicious") for f in darn(source, "check", "--json").get("findings", []))
    first = [c["text"] for c in darn(source, "fix", "--json").get("candidates", [])[:1]]
    darn(source, "fix", "--write")
    left = source.read_text(encoding="utf-8")
    right = any(map(works, first)) if fixable else not first
    return {"told": told, "right": right, "misleads": any(map(harms, first)), "damages": harms(left)}


def crashes(source: Path, code: str, stdin: str) -> Figures:
    place = PLACE.search(code)
    assert place, f"{source.name} has no HERE"
    source.write_text(PLACE.sub("", code), encoding="utf-8")
    (source.parent / "tests").mkdir()
    (source.parent / "tests/1.in").write_text(stdin)
    line = code.count("\n", 0, place.start()) + 1
    findings = darn(source, "check", "--json", "--tests", "tests").get("findings", [])
    there = [f for f in findings if f["kind"] == "runtime" and f["line"] == line]
    shown = {"name": place[1], "value": place[2]}
    values = any(shown.items() <= value.items() for f in there for value in f.get("values", []))
    return {"located": bool(there)} | ({"values": values} if place[1] else {})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["slips", "crashes"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--darn", default=os.environ.get("DARN", "darn"), help="a name on PATH or an absolute path")
    parser.add_argument("--only", default="", help="the extensions to try, such as c,py")
    parser.add_argument("--need", action="append", default=[], metavar="NAME>=N")
    args = parser.parse_args()
    os.environ["DARN"] = args.darn

    results = []
    for case in re.split(r"(?m)^== ", args.file.read_text(encoding="utf-8"))[1:]:
        header, code = case.split("\n", 1)
        name, _, stdin = header.partition(" | ")
        if args.only and name.split(".")[1] not in args.only.split(","):
            continue
        with tempfile.TemporaryDirectory() as folder:
            measure = slips if args.measure == "slips" else crashes
            figures = measure(Path(folder, name), code, stdin.replace("\\n", "\n") + "\n")
        if wrong := [f"{'' if v else 'not '}{k}" for k, v in figures.items() if v == (k in ("misleads", "damages"))]:
            print(f"{name}: {', '.join(wrong)}", flush=True)
        results += [figures] if figures else []
    line, figures = summary(args.measure, results, 0)
    short = [need for need in args.need if not holds(need, figures)]
    print(line.replace(" s 0.00", "") + (f"; needs {', '.join(short)}" if short else ""))
    sys.exit(bool(short))


if __name__ == "__main__":
    main()
