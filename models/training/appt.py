"""Fits the patch ranker, on lists of the patches at a bug's line, of which the author's is right."""

from __future__ import annotations

import random
from collections import defaultdict
from pathlib import Path

import torch
from torch import nn

import examples
import head
import reader
from examples import Example
from reader import Design, Reader

INPUTS = {"states": [0], "before": [0], "after": [0], "measures": [0]}
GAIN, CHANCE = 0, 1  # the columns of "measures" with the change in log-probability, and the mutation's log-chance
RARITY = -3.5  # about one patch in forty is right
FOLDS = 3


class Measurer(nn.Module):
    """Judges by likelihood and shape. It is fitted apart from the reader, since the two do worse together."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.classes, self.direct = reader.dense(width, 0.1), nn.Parameter(torch.zeros(width))

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return reader.log_odds(self.classes(inputs[-1])) + 4 * inputs[-1] @ self.direct


class Committee(nn.Module):
    """Both kinds of part, each from several seeds. With a few hundred bugs a reader overfits after three epochs."""

    readers, measurers = 2, 3

    def __init__(self, bugs: list[Example]) -> None:
        super().__init__()
        self.scale = head.Standardise(bugs)
        parts = [fit_reader(bugs, self.scale, reader.SHIPPED, seed) for seed in range(self.readers)]
        for seed in range(self.measurers):
            torch.manual_seed(seed)
            parts.append(fit(Measurer(bugs[0]["measures"].shape[1]), bugs, nn.Identity(), 8))
        self.parts = nn.ModuleList(parts)
        self.shares = torch.tensor([0.2 / self.readers] * self.readers + [0.9 / self.measurers] * self.measurers)

    def votes(self, states: torch.Tensor, *others: torch.Tensor) -> torch.Tensor:
        states = self.scale(states)
        return torch.stack([part(states, *others) for part in self.parts]) * self.shares[:, None]

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return self.votes(*inputs).sum(0) + RARITY


def read(folder: Path, design: Design = reader.SHIPPED) -> list[Example]:
    return [reader.cut(e, design.truncation) for e in examples.read(folder)]


def fit_reader(bugs: list[Example], scale: nn.Module, design: Design, seed: int) -> nn.Module:
    torch.manual_seed(seed)
    return fit(Reader(bugs[0]["states"].shape[1], 24, design), bugs, scale, 3)


def fit(model: nn.Module, bugs: list[Example], scale: nn.Module, epochs: int) -> nn.Module:
    shuffler = random.Random(torch.initial_seed())
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=epochs * len(bugs) + 4)
    for _ in range(epochs):
        for e in shuffler.sample(bugs, len(bugs)):
            logits, labels = model(scale(e["states"]), e["before"], e["after"], e["measures"]) + RARITY, e["labels"]
            loss = nn.functional.binary_cross_entropy_with_logits(logits, labels, reduction="sum") / 2
            if labels.any():  # the order within one bug is what users see
                loss = loss + logits.logsumexp(0) - logits[labels == 1].logsumexp(0)
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 2)
            optimiser.step()
            schedule.step()
    return model.eval()


def train(folder: Path, path: Path) -> None:
    bugs = read(folder)
    head.save(Committee(bugs), bugs[0], INPUTS, path)


class Table:
    """Where the right patch stands under each order."""

    def __init__(self) -> None:
        self.ranks: dict[str, list[float]] = defaultdict(list)

    def add(self, label: str, logits: torch.Tensor, e: Example) -> None:
        self.ranks[label].append(examples.rank(logits, e["labels"]))

    def print(self) -> None:
        print("| Order | Bugs | First / top 5 / top 20 / found at all |")
        for label, bugs in self.ranks.items():
            print(f"| {label} | {len(bugs)} | {examples.shares(bugs, (1, 5, 20, 10**6))} |", flush=True)


def ablate(folder: Path) -> None:
    bugs, table = read(folder), Table()
    for held in range(FOLDS):
        fitting, testing = examples.split(bugs, held, FOLDS)
        model = Committee(fitting).eval()
        for e in testing:
            with torch.no_grad():
                votes = model.votes(*(e[name] for name in INPUTS))
            table.add("Likelihood", 10 * e["measures"][:, GAIN] + RARITY, e)
            table.add("The small edits' chances", 5 * e["measures"][:, CHANCE], e)
            table.add("States alone, as published", 5 * votes[: model.readers].sum(0) + RARITY, e)
            table.add("Measures alone", votes[model.readers :].sum(0) + RARITY, e)
            table.add("Both (ours)", votes.sum(0) + RARITY, e)
    table.print()


def compare_designs(folder: Path, designs: list[Design]) -> None:
    """One reader alone, under each combination and each truncation."""
    table = Table()
    for design in designs:
        bugs = read(folder, design)
        for held in range(FOLDS):
            fitting, testing = examples.split(bugs, held, FOLDS)
            scale = head.Standardise(fitting)
            model = fit_reader(fitting, scale, design, 0)
            for e in testing:
                with torch.no_grad():
                    logits = model(scale(e["states"]), e["before"], e["after"])
                table.add(f"{design.combination}, {design.truncation}", logits + RARITY, e)
    table.print()
