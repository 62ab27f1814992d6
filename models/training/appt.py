"""Fits APPT's classifier: the states of a snippet before and after a patch in, a logit out."""

from __future__ import annotations

import random
from collections import defaultdict
from pathlib import Path

import torch
from torch import nn

import examples
import head
from examples import Example

INPUTS = {"states": [0], "before": [0], "after": [0], "measures": [0]}
GAIN = 0  # the column of "measures" that holds the change in log-probability
FOLDS = 3


class Reader(nn.Module):
    """The paper's classifier. With a few hundred bugs it overfits after three epochs."""

    epochs, members, share = 3, 2, 0.2

    def __init__(self, sample: Example, width: int = 24) -> None:
        super().__init__()
        self.project = nn.Linear(sample["states"].shape[1], width)
        self.lstm = nn.LSTM(4 * width, width, num_layers=2, bidirectional=True, batch_first=True, dropout=0.5)
        self.classes = dense(2 * width, 0.5)

    def forward(
        self, states: torch.Tensor, before: torch.Tensor, after: torch.Tensor, *_: torch.Tensor
    ) -> torch.Tensor:
        table = nn.functional.pad(torch.tanh(self.project(states) / 2), (0, 0, 1, 0))  # row 0 is a gap
        old, new = table[before.long()], table[after.long()]
        sequence = self.lstm(torch.cat([old, new, new - old, new * old], -1))[0]
        real = (before + after).clamp(max=1)[..., None]  # padding takes no part in the pool
        return log_odds(self.classes((sequence * real).sum(1) / real.sum(1).clamp(min=1)))


class Measurer(nn.Module):
    """Judges by likelihood and shape. It is fitted apart, since the two do worse when fitted together."""

    epochs, members, share = 8, 3, 0.85

    def __init__(self, sample: Example) -> None:
        super().__init__()
        self.classes = dense(sample["measures"].shape[1], 0.1)

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return log_odds(self.classes(inputs[-1]))


Part = Reader | Measurer


def dense(width: int, dropout: float) -> nn.Module:
    return nn.Sequential(nn.Dropout(dropout), nn.Linear(width, 64), nn.GELU(), nn.Dropout(0.3), nn.Linear(64, 2))


def log_odds(classes: torch.Tensor) -> torch.Tensor:
    """Of the softmax's "correct" class. About one patch in forty is."""
    return classes[:, 1] - classes[:, 0] - 3


class Committee(nn.Module):
    """Both kinds of part, each from several seeds."""

    def __init__(self, bugs: list[Example]) -> None:
        super().__init__()
        self.scale = head.Standardise(bugs)
        parts = [fit(kind, bugs, self.scale, seed) for kind in (Reader, Measurer) for seed in range(kind.members)]
        self.parts, self.shares = nn.ModuleList(parts), torch.tensor([p.share / p.members for p in parts])

    def votes(self, states: torch.Tensor, *others: torch.Tensor) -> torch.Tensor:
        states = self.scale(states)
        return torch.stack([part(states, *others) for part in self.parts]) * self.shares[:, None]

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return self.votes(*inputs).sum(0)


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


def fit(kind: type[Part], bugs: list[Example], scale: head.Standardise, seed: int) -> Part:
    torch.manual_seed(seed)
    shuffler = random.Random(seed)
    model = kind(bugs[0])
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=kind.epochs * len(bugs) + 4)
    for _ in range(kind.epochs):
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


def train(folder: Path, path: Path) -> None:
    bugs = read(folder)
    head.save(Committee(bugs), bugs[0], INPUTS, path)


def ablate(folder: Path) -> None:
    bugs = read(folder)
    ranks: dict[str, list[float]] = defaultdict(list)
    for held in range(FOLDS):
        fitting, testing = examples.split(bugs, held, FOLDS)
        model = Committee(fitting).eval()
        for e in testing:
            with torch.no_grad():
                votes = model.votes(*(e[name] for name in INPUTS))
            for label, scores in {
                "Likelihood": e["measures"][:, GAIN],
                "AlphaRepair's order": -torch.arange(len(e["labels"])),
                "States alone, as published": votes[: Reader.members].sum(0),
                "Measures alone": votes[Reader.members :].sum(0),
                "Both (ours)": votes.sum(0),
            }.items():
                ranks[label].append(examples.rank(scores, e["labels"]))
    print(f"APPT, {len(bugs)} bugs in {FOLDS} folds by group: first / top 3 / top 5 / top 20 / found at all")
    for label, found in ranks.items():
        print(f"| {label} | {examples.shares(found, (1, 3, 5, 20, 10**6))} |")
