"""Fits the ranker of small edits, and packs it with the rules that darn-lab mined."""

from __future__ import annotations

import json
from collections import defaultdict
from pathlib import Path

import torch

import examples
import learned
import ranker
from examples import Example

RECIPE = ranker.Recipe(epochs=10, min_spread=25, real_c=2)
FOLDS = 3
CUTS = (1, 5, 20, 100, 10**6)


def save(model: ranker.Ranker, folder: Path, path: Path) -> None:
    mined = json.loads((folder / "rules.json").read_text(encoding="utf-8"))
    learned.save({"rules": mined["rules"], "ranker": model.export()}, mined["fit"], path)


def train(folder: Path, path: Path) -> None:
    save(ranker.fit(*ranker.read(folder, RECIPE), RECIPE), folder, path)


def rank(scores: torch.Tensor, e: Example) -> float:
    """The last row stands for "none of these", and each other for as many edits as its count."""
    scores, labels, counts = scores[:-1], e["labels"][:-1], e["counts"][:-1]
    if not labels.any():
        return float("inf")
    return 1 + float(counts[(labels == 0) & (scores >= scores[labels == 1].logsumexp(0))].sum())


def cross_validate(folder: Path) -> Path:
    """Prints the model card's table. Returns a folder of each fold's weights, for APPT's examples."""
    lists, tags = ranker.read(folder, RECIPE)
    ranks: dict[tuple[str, str], list[float]] = defaultdict(list)
    folds = folder / "folds"
    folds.mkdir(exist_ok=True)
    for held in range(FOLDS):
        fitting, testing = examples.split(lists, held, FOLDS)
        model = ranker.fit(fitting, tags, RECIPE)
        save(model, folder, folds / f"{held}.json.gz")
        for e in testing:
            with torch.no_grad():
                ranks[e.about["language"], e.about["origin"]].append(rank(model(e["measures"], e["tags"].long()), e))
    print(f"Small edits, in {FOLDS} folds by group: first / top 5 / top 20 / top 100 / found at all")
    for (language, origin), found in sorted(ranks.items()):
        print(f"| {language}, {origin} | {len(found)} | {examples.shares(found, CUTS)} |")
    return folds
