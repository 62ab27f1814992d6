"""Fits LLMAO's adapter, and measures the worth of its parts."""

from __future__ import annotations

import math
import random
from dataclasses import replace
from pathlib import Path

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

import examples
import head
from adapter import BARE, INPUTS, LENGTH, POSITION, SURPRISAL, Adapter, Committee, Recipe
from examples import Example

# An adapter that never sees the states does nearly as well, and errs on other lines.
STATELESS = Recipe(states=False, epochs=8)
FOLDS = 3


def read(readings: Path, facts: Path) -> list[Example]:
    """Joins the two halves of each example."""
    halves = {e.name: e for e in examples.read(facts)}
    return [
        Example(e.tensors | halves[e.name].tensors, halves[e.name].about, e.name)
        for e in examples.read(readings)
        if e.name in halves
    ]


def collate(batch: list[Example], scale: head.Standardise, with_states: bool) -> list[torch.Tensor]:
    """Scaling the states takes most of the time, so an adapter that never reads them gets none."""
    longest = max(len(e["states"]) for e in batch)
    columns = [
        [scale(e["states"]) if with_states else torch.zeros(1) for e in batch],
        [e["tokens"] for e in batch],
        [nn.functional.pad(e["members"], (0, longest - len(e["states"]))) for e in batch],
        [e["lines"] for e in batch],
        [e["facts"] for e in batch],
        [e["labels"] for e in batch],
    ]
    return [pad_sequence(column, batch_first=True) for column in columns]


def fit_one(bugs: list[Example], scale: head.Standardise, recipe: Recipe, seed: int) -> Adapter:
    torch.manual_seed(seed)
    shuffler = random.Random(seed)
    real = [e for e in bugs if e.about["origin"] != "injected"]
    scarce = [e for e in real if e.about["language"] == "c" or e.about["origin"] == "released"]
    bugs = (bugs if recipe.injected else real) + scarce * (recipe.repeats - 1)
    size = 16
    adapter = Adapter(bugs[0], recipe)
    optimiser = torch.optim.AdamW(adapter.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 1e-3, total_steps=recipe.epochs * math.ceil(len(bugs) / size) + 4
    )
    for _ in range(recipe.epochs):
        # Programs of about one length share a batch, so that little of it is padding.
        bugs = sorted(bugs, key=lambda e: len(e["states"]) * shuffler.uniform(0.8, 1.25))
        batches = [bugs[i : i + size] for i in range(0, len(bugs), size)]
        for batch in shuffler.sample(batches, len(batches)):
            *inputs, labels = collate(batch, scale, recipe.states)
            logits, _ = adapter(*inputs)
            loss = nn.functional.binary_cross_entropy_with_logits(logits, labels, reduction="sum") / len(batch)
            if recipe.ranking:
                loss = 0.3 * loss + nn.functional.cross_entropy(logits, labels.argmax(1))
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(adapter.parameters(), 1)
            optimiser.step()
            schedule.step()
    return adapter


def fit(bugs: list[Example], recipes: list[Recipe]) -> Committee:
    scale = head.Standardise(bugs)
    return Committee(scale, [fit_one(bugs, scale, recipe, seed) for seed, recipe in enumerate(recipes)]).eval()


def train(bugs: list[Example], path: Path) -> None:
    head.save(fit(bugs, [Recipe(), STATELESS] * 2), bugs[0], INPUTS, path)


def report(label: str, scored: list[tuple[Example, torch.Tensor]]) -> None:
    def cell(language: str, origins: tuple[str, ...] = ("whole",)) -> str:
        chosen = [(e, s) for e, s in scored if e.about["language"] == language and e.about["origin"] in origins]
        return examples.shares([examples.rank(s, e["labels"]) for e, s in chosen], (1, 3, 5))

    cells = [cell("c"), cell("c", ("whole", "separated")), cell("python"), cell("java"), cell("cpp")]
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def cross_validate(bugs: list[Example], recipes: list[Recipe]) -> list[tuple[Example, torch.Tensor]]:
    scored = []
    for held in range(FOLDS):
        fitting, testing = examples.split(bugs, held, FOLDS)
        model = fit(fitting, recipes)
        with torch.no_grad():
            scored += [(e, model(*(e[name] for name in INPUTS))[: len(e["lines"])]) for e in testing]
    return scored


def ablate(bugs: list[Example]) -> None:
    ours = Recipe()
    print(f"LLMAO, {len(bugs)} bugs in {FOLDS} folds by group.")
    print("Top 1 / 3 / 5 on whole C fixes, all C, Python, Java, C++")
    for label, column in {"Longest line": LENGTH, "Mean surprisal": SURPRISAL}.items():
        report(
            label,
            [(e, e["lines"][:, column] - 10 * e["lines"][:, BARE] - 1e-4 * e["lines"][:, POSITION]) for e in bugs],
        )
    plain = replace(ours, facts=False, injected=False, length=0, marked=0)
    for label, recipes in {
        "As published": [replace(plain, pooled=False, features=False, ranking=False)],
        "Add pooling": [replace(plain, features=False, ranking=False)],
        "Add surprisal, syntax and a ranking loss": [plain],
        "Add data flow and evidence": [replace(ours, injected=False, length=0)],
        "Add injected faults": [replace(ours, length=0)],
        "Add a stateless adapter and the length prior (ours)": [ours, STATELESS],
    }.items():
        report(label, cross_validate(bugs, recipes))
