"""Fits a ranker: a softmax over all the proposals for one error or one line.

darn has three. One, inside MACER, chooses among a class's places and names. Another orders what every source
proposes, and the third a line's small edits. Those two have a last row that stands for "none of these", so that
their scores are probabilities.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import nn

import examples
import learned
from examples import Example

# Most proposals are hopeless. Each step sees the hardest wrong ones, and a weighted sample of the others.
HARDEST, SAMPLED = 40, 24


@dataclass(frozen=True)
class Recipe:
    epochs: int
    min_spread: int  # the lists that a tag must be in to get a weight
    synthetic_c: float = 0.3  # the weight of a corrupted C program, beside a student's own
    real_c: float = 1  # of a student's own, beside a program in another language
    blind: range = range(0)  # measures to do without, for ablations


PLACINGS, PROPOSALS = Recipe(epochs=6, min_spread=40), Recipe(epochs=12, min_spread=12)


class Ranker(nn.Module):
    def __init__(self, width: int, tags: list[str], blind: range) -> None:
        super().__init__()
        self.network = nn.Sequential(nn.Linear(width, 64), nn.ReLU(), nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 1))
        self.names, self.tags = tags, nn.Parameter(torch.zeros(len(tags) + 1))  # the first is any unknown tag
        self.used = torch.tensor([column not in blind for column in range(width)])

    def forward(self, measures: torch.Tensor, tags: torch.Tensor) -> torch.Tensor:
        scores: torch.Tensor = self.network(measures * self.used)[..., 0]
        return scores + (self.tags[tags] * (tags > 0)).sum(-1)

    def export(self) -> learned.Json:
        weights = zip(self.names, self.tags.tolist()[1:], strict=True)
        return {
            "network": learned.layers(self.network, 4),
            "tags": {tag: round(weight, 2) for tag, weight in weights if abs(weight) >= 0.03},
        }


def read(folder: Path, recipe: Recipe, prefix: str = "") -> tuple[list[Example], list[str]]:
    """The examples, with their tags numbered from 1 in one list, which is also returned."""
    lists = list(examples.read(folder, prefix))
    spread = Counter(tag for e in lists for tag in e.about["tags"].split("\n"))
    names = sorted(tag for tag, count in spread.items() if count >= recipe.min_spread)
    numbers = {tag: i for i, tag in enumerate(names, 1)}
    for e in lists:
        own = torch.tensor([numbers.get(tag, 0) for tag in e.about.pop("tags").split("\n")], dtype=torch.int32)
        e.tensors["tags"] = own[e["tags"].long()]
    return lists, names


def shortlist(model: Ranker, e: Example) -> tuple[torch.Tensor, ...]:
    """A fixed number of proposals: their measures, tags and labels, and the log of how many each stands for."""
    size = HARDEST + SAMPLED
    rows, counts = torch.arange(len(e["labels"])), torch.zeros(size)
    counts[: len(rows)] = 1
    if len(rows) > size:
        with torch.no_grad():
            order = (model(e["measures"], e["tags"]) + 1e3 * e["labels"]).argsort(descending=True)
        rest = order[HARDEST:]
        rows = torch.cat([order[:HARDEST], rest[torch.randperm(len(rest))[:SAMPLED]]])
        counts[HARDEST:] = len(rest) / SAMPLED
    rows = nn.functional.pad(rows, (0, size - len(rows)))
    if "counts" in e.tensors:  # the list is itself a sample
        counts *= e["counts"][rows]
    return e["measures"][rows], e["tags"][rows], e["labels"][rows], counts.log()


def fit(lists: list[Example], tags: list[str], recipe: Recipe) -> Ranker:
    torch.manual_seed(0)
    model = Ranker(lists[0]["measures"].shape[1], tags, recipe.blind)
    special = {("c", "true"): recipe.synthetic_c, ("c", "false"): recipe.real_c}
    weights = torch.tensor([special.get((e.about["language"], e.about["synthetic"]), 1) for e in lists])
    optimiser = torch.optim.AdamW(model.network.parameters(), lr=5e-3, weight_decay=0.05)
    optimiser.add_param_group({"params": [model.tags], "lr": 2e-2, "weight_decay": 0.1})
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, recipe.epochs)
    for _ in range(recipe.epochs):
        measures, numbers, labels, counts = map(torch.stack, zip(*(shortlist(model, e) for e in lists), strict=True))
        for batch in torch.randperm(len(lists)).split(32):
            scores = model(measures[batch], numbers[batch].long()) + counts[batch]
            loss = scores.logsumexp(1) - scores.masked_fill(labels[batch] == 0, -1e4).logsumexp(1)
            optimiser.zero_grad()
            ((loss * weights[batch]).mean() + 3e-4 * model.tags.square().sum()).backward()
            optimiser.step()
        schedule.step()
    return model.eval()
