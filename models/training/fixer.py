"""Fits the compile fixer: MACER for each language, and then the ranker over all sources.

Each ranker learns from proposals made by weights that never saw the program, so all is fitted once for each
fold, and once more on everything.
"""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import torch

import examples
import learned
import macer
import ranker
from examples import Example
from lab import ROOT, Lab

FOLDS = 3
# The measures of a placing, as engines/internal/compilefix/macer/describe.go lays them out.
GROUPS = {"profile": range(6, 8), "position": range(8, 21), "fluency": range(21, 24), "words": range(28, 46)}
SCORE, TREE, FLAGGED = 0, 1, 7


def outside(group: str, held: int | None) -> bool:
    return examples.fold(group, FOLDS) != held


def train(lab: Lab, out: Path, ablate: bool, keep_placings: bool) -> None:
    pairs = macer.read(lab.export("cases"))
    fit, languages = pairs[0]["fit"], sorted({pair["language"] for pair in pairs})
    with tempfile.TemporaryDirectory() as folds:
        fitted = {}
        for language in languages:
            for held in [*range(FOLDS), None]:
                own = [pair for pair in pairs if pair["language"] == language and outside(pair["group"], held)]
                fitted[language, held] = macer.fit(own)
                if held is not None:
                    learned.save(fitted[language, held], fit, Path(folds, f"{language}-{held}.json.gz"))
        placings = None if keep_placings else lab.export("placings", "--folds", folds)

        for language in languages:
            rankers = placing_rankers(placings, language, ablate)
            for held in range(FOLDS) if ablate else [*range(FOLDS), None]:
                path = out / f"macer-{language}.json.gz" if held is None else Path(folds, f"{language}-{held}.json.gz")
                learned.save(fitted[language, held] | {"ranker": rankers(held)}, fit, path)
        lists, tags = ranker.read(lab.export("proposals", "--folds", folds), ranker.PROPOSALS)

    if not ablate:
        model = ranker.fit(lists, tags, ranker.PROPOSALS)
        learned.save(model.export(), lists[0].about["fit"], out / "ranker.json.gz")


def train_one(lab: Lab, out: Path, language: str, held: int | None) -> None:
    """Fits one language's classes alone, without a fold if one is held. Both rankers stay as darn ships them."""
    cases = macer.read(lab.export("cases", "--language", language))
    pairs = [pair for pair in cases if pair["language"] == language and outside(pair["group"], held)]
    weights = macer.fit(pairs) | {"ranker": placing_rankers(None, language, False)(None)}
    learned.save(weights, pairs[0]["fit"], out / f"macer-{language}.json.gz")


def placing_rankers(placings: Path | None, language: str, ablate: bool) -> Callable[[int | None], learned.Json]:
    """Gives the ranker inside MACER for each fold. With no examples, that is the one that darn ships."""
    if placings is None:
        shipped: learned.Json = learned.load(ROOT / f"models/weights/macer-{language}.json.gz")["ranker"]
        return lambda _: shipped
    lists, tags = ranker.read(placings, ranker.PLACINGS, f"{language}-")
    if ablate and language == "c":
        ablate_placings(lists, tags)

    def fitted(held: int | None) -> learned.Json:
        return ranker.fit([e for e in lists if outside(e.about["group"], held)], tags, ranker.PLACINGS).export()

    return fitted


def ablate_placings(lists: list[Example], tags: list[str]) -> None:
    """Prints where a student's own fix stands before any proposal is compiled, on one held-out fold."""
    fitting, held = examples.split(lists, 0, FOLDS)
    held = [e for e in held if e.about["synthetic"] == "false"]

    def report(label: str, score: Callable[[Example], torch.Tensor]) -> None:
        with torch.no_grad():
            # A falling ramp settles ties in the order in which the proposals were made.
            scores = [score(e).double() - 1e-9 * torch.arange(len(e["labels"])) for e in held]
        ranks = [examples.rank(s, e["labels"]) for s, e in zip(scores, held, strict=True)]
        print(f"| {label} | {examples.shares(ranks, (1, 5))} |", flush=True)

    def fitted(recipe: ranker.Recipe) -> Callable[[Example], torch.Tensor]:
        model = ranker.fit(fitting, tags, recipe)
        return lambda e: model(e["measures"], e["tags"])

    print(f"MACER, {len(held)} held-out errors of students whose fix it proposes: first / top 5")
    report("Class tree", lambda e: e["measures"][:, TREE])
    report("Class tree, prototypes", lambda e: e["measures"][:, SCORE])
    report("Class tree, prototypes, profiles", lambda e: e["measures"][:, SCORE] + 10 * e["measures"][:, FLAGGED])
    report("With the ranker", fitted(ranker.PLACINGS))
    report("The ranker without corrupted programs", fitted(replace(ranker.PLACINGS, synthetic_c=0)))
    for group, columns in GROUPS.items():
        report(f"The ranker without {group}", fitted(replace(ranker.PLACINGS, blind=columns)))
