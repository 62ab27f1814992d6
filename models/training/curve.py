"""Plots how many bugs darn marks against how many fixed programs it marks, beside what a threshold on scores would do.

It runs the darn on the PATH over the one-line bugs of some sets, and needs their faulty_lines and fix_kind.
"""

from __future__ import annotations

import argparse
import gzip
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure

from learned import Json

EXTENSIONS = {"c": "c", "python": "py", "java": "java", "cpp": "cpp"}


@dataclass
class Verdict:
    marked: set[int]
    top: int  # the line with the highest score
    score: float

    def lines(self, evidence: bool, threshold: float) -> set[int]:
        return (self.marked if evidence else set()) | ({self.top} if self.score >= threshold else set())


def check(rows: list[Json], field: str) -> list[Verdict]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(i), f"Main.{EXTENSIONS[row['language']]}") for i, row in enumerate(rows)]
        for path, row in zip(paths, rows, strict=True):
            path.parent.mkdir()
            path.write_text(row[field], encoding="utf-8")
        done = subprocess.run(["darn", "check", "--json", *paths], stdout=subprocess.PIPE, check=False)
    verdicts = []
    for answer in map(json.loads, done.stdout.splitlines()):
        best = max(answer["lines"], key=lambda line: line["score"])
        marked = {f["line"] for f in answer["findings"] if f["kind"] in ("compile", "suspicious")}
        verdicts.append(Verdict(marked, best["line"], best["score"]))
    return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("svg", type=Path)
    parser.add_argument("sets", type=Path, nargs="+")
    args = parser.parse_args()
    rows = [json.loads(line) for path in args.sets for line in gzip.decompress(path.read_bytes()).splitlines()]
    rows = [r for r in rows if r["fix_kind"] in ("replace1", "insert1", "delete1") and not r["string_only"]]
    buggy, fixed = check(rows, "buggy"), check(rows, "fixed")

    def point(evidence: bool, threshold: float) -> tuple[float, float]:
        found = [bool(v.lines(evidence, threshold) & set(r["faulty_lines"])) for v, r in zip(buggy, rows, strict=True)]
        false = [bool(v.lines(evidence, threshold)) for v in fixed]
        return 100 * sum(false) / len(rows), 100 * sum(found) / len(rows)

    figure = Figure(figsize=(6, 3.6), layout="tight")
    axes = figure.subplots()
    thresholds = [2.0, *sorted((v.score for v in fixed), reverse=True)[::3]]
    for label, evidence in {"Top line, if its score passes a threshold": False, "The same, and evidence": True}.items():
        points = [point(evidence, threshold) for threshold in thresholds]
        axes.plot(*zip(*points, strict=True), label=label)
        print(label, {limit: round(max(y for x, y in points if x <= limit), 1) for limit in (5, 10, 25, 50)})
    axes.plot(*point(True, 2), "ko", label="Evidence alone (darn)")
    axes.set(xlabel="False: fixed programs with a mark (%)", ylabel="Found: faulty lines marked (%)")
    axes.legend()
    figure.savefig(args.svg, metadata={"Date": None})


if __name__ == "__main__":
    main()
