"""Refits darn's heads from a folder of data sets, and writes them to models/weights.

The data are public: TRACER and DeepFix for compile errors; ITSP, IntroClass, ConDefects and DebugBench
for bugs. docs/training.md has their repositories, commits and licences, and the folder's layout.
Only files whose names end in _train.jsonl.gz are read.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import appt
import fixer
import llmao
import luck
import projects
import reader
import tweaks
from lab import ROOT, Lab

HEADS = ["macer", "llmao", "tweaks", "appt", "luck"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--heads", nargs="+", choices=HEADS, default=HEADS)
    parser.add_argument("--ablate", action="store_true", help="print the model cards' tables, and write no weights")
    parser.add_argument(
        "--work", type=Path, default=Path.home() / ".cache/darn-training", help="where examples are kept"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "models/weights")
    parser.add_argument("--compilers", default="gcc,clang-14", help="whose messages MACER learns; they take turns")
    parser.add_argument("--keep-placings", action="store_true", help="keep the ranker inside MACER, which saves time")
    parser.add_argument("--macer-language", help="fit only this language's MACER, and keep both rankers")
    parser.add_argument("--macer-without", type=int, metavar="FOLD", help="leave out one fold of that fit, to test it")
    parser.add_argument("--llmao-bugs", default="5100", help="how many to use, C and short ones first; 0 for all")
    parser.add_argument("--releases", type=Path, help="projects' sources, in place of those that are fetched")
    parser.add_argument("--appt-bugs", default="480", help="how many to use, small fixes first; 0 for all")
    parser.add_argument("--luck-bugs", default="0", help="how many to search with tests; 0 for all")
    args = parser.parse_args()

    lab = Lab(args.data.resolve(), args.work.resolve(), args.compilers)
    args.out.mkdir(parents=True, exist_ok=True)
    if "macer" in args.heads and args.macer_language:
        fixer.train_one(lab, args.out, args.macer_language, args.macer_without)
    elif "macer" in args.heads:
        fixer.train(lab, args.out, args.ablate, args.keep_placings)
    if "llmao" in args.heads:
        releases = args.releases or projects.fetch(lab.work / "releases")
        lab.export("projects", "--releases", str(releases.resolve()))
        bugs = llmao.read(*(lab.export(kind, "--limit", args.llmao_bugs) for kind in ("llmao", "facts")))
        if args.ablate:
            llmao.ablate(bugs)
        else:
            llmao.train(bugs, args.out / "llmao.onnx")
    if {"tweaks", "appt", "luck"} & set(args.heads):
        edits = lab.export("tweaks")
        folds = str(tweaks.cross_validate(edits))
        if "tweaks" in args.heads and not args.ablate:
            tweaks.train(edits, args.out / "tweaks.json.gz")
    if "appt" in args.heads:
        lists = lab.export("appt", "--folds", folds, "--limit", args.appt_bugs)
        if args.ablate:
            appt.ablate(lists)
            appt.compare_designs(lists, reader.DESIGNS)
        else:
            appt.train(lists, args.out / "appt.onnx")
    if "luck" in args.heads:
        lab.export("passes", "--folds", folds, "--limit", args.luck_bugs)
        lab.export("rivals")
        if args.ablate:
            luck.ablate(lab.export("luck"), lab.export("readings"), lab.work / "heads")
        else:
            luck.train(lab.export("luck"), args.out / "luck.json.gz")


if __name__ == "__main__":
    main()
