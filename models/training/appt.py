"""Fits APPT's classifier: the states of a snippet before and after a patch in, a logit out."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch import nn

import examples
import head
from examples import Example

INPUTS = {"states": [0], "before": [0], "after": [0], "measures": [0]}
GAIN = 0  # the column of "measures" that holds the change in log-probability
MEMBERS = 5
FOLDS = 3


@dataclass(frozen=True)
class Recipe:
    states: bool = True  # the paper's path: combination, LSTM
    measures: bool = True  # likelihood and shape go to the dense layers too
    width: int = 24
    epochs: int = 8


class Classifier(nn.Module):
    def __init__(self, sample: Example, recipe: Recipe) -> None:
        super().__init__()
        self.recipe, width = recipe, recipe.width
        self.project = nn.Linear(sample["states"].shape[1], width)
        self.lstm = nn.LSTM(4 * width, width, num_layers=2, bidirectional=True, batch_first=True, dropout=0.5)
        self.from_states = nn.Sequential(nn.Dropout(0.5), nn.Linear(2 * width, 64))
        self.from_measures = nn.Sequential(nn.Dropout(0.1), nn.Linear(sample["measures"].shape[1], 64))
        self.classes = nn.Sequential(nn.GELU(), nn.Dropout(0.3), nn.Linear(64, 2))

    def read(self, states: torch.Tensor, before: torch.Tensor, after: torch.Tensor) -> torch.Tensor:
        table = nn.functional.pad(torch.tanh(self.project(states) / 2), (0, 0, 1, 0))  # row 0 is a gap
        old, new = table[before.long()], table[after.long()]
        sequence, _ = self.lstm(torch.cat([old, new, new - old, new * old], -1))
        real = (before + after).clamp(max=1)[..., None]  # padding takes no part in the pool
        return (sequence * real).sum(1) / real.sum(1).clamp(min=1)  # type: ignore[no-any-return]

    def forward(
        self, states: torch.Tensor, before: torch.Tensor, after: torch.Tensor, measures: torch.Tensor
    ) -> torch.Tensor:
        """The log-odds of the softmax's "correct" class. The states are already standardised."""
        hidden = self.from_measures(measures * self.recipe.measures)
        if self.recipe.states:
            hidden = hidden + self.from_states(self.read(states, before, after))
        logits: torch.Tensor = self.classes(hidden)
        return logits[:, 1] - logits[:, 0] - 3  # about one patch in forty is right


class Committee(nn.Module):
    """Classifiers from different seeds, averaged."""

    def __init__(self, scale: head.Standardise, members: list[Classifier]) -> None:
        super().__init__()
        self.scale, self.members = scale, nn.ModuleList(members)

    def forward(
        self, states: torch.Tensor, before: torch.Tensor, after: torch.Tensor, measures: torch.Tensor
    ) -> torch.Tensor:
        states = self.scale(states)
        return torch.stack([member(states, before, after, measures) for member in self.members]).mean(0)


def read(folder: Path) -> list[Example]:
    """Only darn's own patches are kept. A fix that the search missed is unlike them in being improbable,
    and would teach the classifier to like whatever is."""
    bugs = list(examples.read(folder))
    for e in bugs:
        if e.about["found"] == "no":
            e.tensors |= {name: e[name][:-1] for name in ("before", "after", "measures", "labels")}
        used, rows = torch.cat([torch.zeros_like(e["before"][:1]), e["before"], e["after"]]).unique(return_inverse=True)
        before, after = rows[1:].float().chunk(2)
        e.tensors |= {"states": e["states"][used[1:].long() - 1], "before": before, "after": after}
    return bugs


def fit_one(bugs: list[Example], scale: head.Standardise, recipe: Recipe, seed: int) -> Classifier:
    torch.manual_seed(seed)
    shuffler = random.Random(seed)
    model = Classifier(bugs[0], recipe)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=recipe.epochs * len(bugs) + 4)
    for _ in range(recipe.epochs):
        for e in shuffler.sample(bugs, len(bugs)):
            logits, labels = model(scale(e["states"]), e["before"], e["after"], e["measures"]), e["labels"]
            loss = nn.functional.binary_cross_entropy_with_logits(logits, labels, reduction="sum") / 2
            if labels.any():  # the order within one bug is what users see
                loss = loss + logits.logsumexp(0) - logits[labels == 1].logsumexp(0)
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 2)
            optimiser.step()
            schedule.step()
    return model


def fit(bugs: list[Example], recipe: Recipe, members: int) -> Committee:
    scale = head.Standardise(bugs)
    return Committee(scale, [fit_one(bugs, scale, recipe, seed) for seed in range(members)]).eval()


def train(folder: Path, path: Path) -> None:
    bugs = read(folder)
    head.save(fit(bugs, Recipe(), MEMBERS), bugs[0], INPUTS, path)


def cross_validate(bugs: list[Example], recipe: Recipe) -> list[float]:
    ranks = []
    for held in range(FOLDS):
        fitting, testing = examples.split(bugs, held, FOLDS)
        model = fit(fitting, recipe, 1)
        with torch.no_grad():
            ranks += [examples.rank(model(*(e[name] for name in INPUTS)), e["labels"]) for e in testing]
    return ranks


def ablate(folder: Path) -> None:
    def report(label: str, ranks: list[float]) -> None:
        print(f"| {label} | {examples.shares(ranks, (1, 3, 5, 20, 10**6))} |", flush=True)

    bugs, ours = read(folder), Recipe()
    print(f"APPT, {len(bugs)} bugs in {FOLDS} folds by group: first / top 3 / top 5 / top 20 / found at all")
    report("Likelihood", [examples.rank(e["measures"][:, GAIN], e["labels"]) for e in bugs])
    report("AlphaRepair's order", [examples.rank(-torch.arange(len(e["labels"])), e["labels"]) for e in bugs])
    for label, recipe in {
        "States alone, as published": replace(ours, measures=False),
        "Measures alone": replace(ours, states=False),
        "States and measures (ours)": ours,
    }.items():
        report(label, cross_validate(bugs, recipe))
