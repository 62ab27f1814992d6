"""Runs the whole training command on a few made-up programs, through darn-lab and the real backbone."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import onnx
import torch

import appt
import examples
import llmao
import luck

PROGRAM = """#include <stdio.h>
int main() {{
int {0}, n = 6;
for ({0} = 0; {0} < n; {0}++)
n = n - {0};
printf("%d", n);
return n;
}}
"""
LIBRARY = """class Range:
    def size(self, low, high):
        if high < low:
            return 0
        size = high - low + 1
        self.last = size
        return size
"""
SLIPS = [("6;", "6"), ("0; ", "0, "), ("return n", "return z"), ("++)", "++))"), ("n = n", "n + 1 = n")]


def write(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("".join(json.dumps({"language": "c"} | row) + "\n" for row in rows).encode()))


def test_every_head_is_refitted(tmp_path):
    data, work, out = tmp_path / "data", tmp_path / "work", tmp_path / "out"
    programs = {name: PROGRAM.format(name) for name in "abcdefgh"}
    write(
        data / "compile/made_train.jsonl.gz",
        [{"group": g, "broken": p.replace(*slip), "fixed": p} for g, p in programs.items() for slip in SLIPS],
    )
    write(
        data / "bugs/made_train.jsonl.gz",
        [{"group": g, "buggy": programs[g].replace(" < ", " <= "), "fixed": programs[g]} for g in "abcd"],
    )
    cases = [{"stdin": "", "stdout": "3"}]
    write(data / "tests/made_train.jsonl.gz", [{"group": "a", "tests": cases}])
    (data / "bugs/made_dev.jsonl.gz").write_text("unreadable, so the run fails if it is opened")

    releases = tmp_path / "releases"
    for version, source in {"0-old": LIBRARY.replace("low + 1", "low"), "1-new": LIBRARY}.items():
        (releases / "made" / version).mkdir(parents=True)
        (releases / "made" / version / "ranges.py").write_text(source)

    script = Path(__file__).with_name("train.py")
    flags = ["--work", work, "--out", out, "--compilers", "gcc", "--releases", releases]
    subprocess.run([sys.executable, script, data, *flags], check=True)

    macer, ranker = (
        json.loads(gzip.decompress((out / f"{n}.json.gz").read_bytes()))["weights"] for n in ("macer-c", "ranker")
    )
    assert {"→ ;", ", → ;", "INVALID → VAR:int", ") →"} <= {repair["name"] for repair in macer["repairs"]}
    assert macer["ranker"]["network"] and ranker["network"]
    tweaks = json.loads(gzip.decompress((out / "tweaks.json.gz").read_bytes()))["weights"]
    assert tweaks["rules"] == [{"Language": "c", "Old": "<=", "New": "<"}]
    readings, facts, patches, rivals = (next((work / kind).iterdir()) for kind in ("llmao", "facts", "appt", "luck"))
    (released,) = (e for e in llmao.read(readings, facts) if e.about["origin"] == "released")
    assert released["labels"].tolist() == [0, 0, 0, 1, 0, 0]
    passes = luck.read(rivals)[0]
    judge = json.loads(gzip.decompress((out / "luck.json.gz").read_bytes()))
    assert passes.right.any() and judge["fit"] == passes.bug.about["fit"]
    assert len(judge["weights"]["network"][0]["weights"]) == passes.measures.shape[1]
    for name, bug in {"llmao": llmao.read(readings, facts)[0], "appt": appt.read(patches)[0]}.items():
        graph = onnx.load(out / f"{name}.onnx")
        assert {p.key: p.value for p in graph.metadata_props} == {"fit": bug.about["fit"]}
        assert {i.name for i in graph.graph.input} == set(bug.tensors) - {"labels"}
        assert bug["labels"].sum() == 1


def test_a_tie_counts_against_the_right_answer():
    assert examples.rank(torch.tensor([2.0, 1.0, 1.0]), torch.tensor([0, 0, 1])) == 3
