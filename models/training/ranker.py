"""Fits the ranker that orders MACER's proposals: a softmax over all those for one error."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import torch
from torch import nn

import examples
import macer
from examples import Example

# The measures, as engines/internal/macer/ranker.go lays them out.
GROUPS = {"classes": 6, "profile": 2, "position": 13, "fluency": 3, "brackets": 4, "words": 18}
SCORE, TREE, FLAGGED = 0, 1, 7
# Most proposals are hopeless. Each step sees the hardest wrong ones, and a weighted sample of the others.
HARDEST, SAMPLED = 48, 48
EPOCHS = 8


class Ranker(nn.Module):
    def __init__(self, tags: int, without: str) -> None:
        super().__init__()
        width = sum(GROUPS.values())
        self.network = nn.Sequential(nn.Linear(width, 64), nn.ReLU(), nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 1))
        self.tags = nn.Parameter(torch.zeros(tags + 1))  # the first stands for any unknown tag
        self.used = torch.cat([torch.full((size,), float(group != without)) for group, size in GROUPS.items()])
        self.tagged = without != "tags"

    def forward(self, measures: torch.Tensor, tags: torch.Tensor) -> torch.Tensor:
        scores: torch.Tensor = self.network(measures * self.used)[..., 0]
        return scores + (self.tags[tags] * (tags > 0)).sum(-1) * self.tagged


def read(folder: Path) -> tuple[list[Example], list[str]]:
    """The examples, with their tags numbered from 1 in one list, which is also returned."""
    lists = list(examples.read(folder))
    spread = Counter(tag for e in lists for tag in e.about["tags"].split("\n"))
    names = sorted(tag for tag, count in spread.items() if count >= 40)
    numbers = {tag: i for i, tag in enumerate(names, 1)}
    for e in lists:
        own = torch.tensor([numbers.get(tag, 0) for tag in e.about.pop("tags").split("\n")], dtype=torch.int32)
        e.tensors["tags"] = own[e["tags"].long()]
    return lists, names


def shortlist(model: Ranker, e: Example) -> tuple[torch.Tensor, ...]:
    """A fixed number of proposals: their measures, tags and labels, and the log of how many each stands for."""
    size = HARDEST + SAMPLED
    with torch.no_grad():
        order = (model(e["measures"], e["tags"]) + 1e3 * e["labels"]).argsort(descending=True)
    rest = order[HARDEST:]
    rows = torch.cat([order[:HARDEST], rest[torch.randperm(len(rest))[:SAMPLED]]])
    counts = torch.zeros(size)
    counts[: len(rows)] = 1
    counts[HARDEST : len(rows)] = max(len(rest) / SAMPLED, 1)
    rows = nn.functional.pad(rows, (0, size - len(rows)))
    return e["measures"][rows], e["tags"][rows], e["labels"][rows], counts.log()


def fit(lists: list[Example], tags: int, without: str = "") -> Ranker:
    torch.manual_seed(0)
    lists = [e for e in lists if e["labels"].any()]
    model = Ranker(tags, without)
    optimiser = torch.optim.AdamW(model.network.parameters(), lr=5e-3)
    optimiser.add_param_group({"params": [model.tags], "lr": 2e-2, "weight_decay": 0.1})
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, EPOCHS)
    for _ in range(EPOCHS):
        measures, numbers, labels, counts = map(torch.stack, zip(*(shortlist(model, e) for e in lists), strict=True))
        for batch in torch.randperm(len(lists)).split(32):
            scores = model(measures[batch], numbers[batch].long()) + counts[batch]
            loss = scores.logsumexp(1) - scores.masked_fill(labels[batch] == 0, -1e4).logsumexp(1)
            optimiser.zero_grad()
            (loss.mean() + 3e-4 * model.tags.square().sum()).backward()
            optimiser.step()
        schedule.step()
    return model.eval()


def export(model: Ranker, names: list[str]) -> macer.Json:
    weights = dict(zip(names, model.tags.tolist()[1:], strict=True))
    return {
        "network": macer.layers(model.network, 4),
        "tags": {tag: round(weight, 2) for tag, weight in weights.items() if abs(weight) >= 0.03},
    }


def ablate(lists: list[Example], tags: int, folds: int) -> None:
    """Prints where the student's own fix stands before any proposal is compiled, on one held-out fold."""
    fitting, held = examples.split(lists, 0, folds)

    def report(label: str, score: Callable[[Example], torch.Tensor]) -> None:
        with torch.no_grad():
            # A falling ramp settles ties in the order in which the proposals were made.
            ranks = [
                examples.rank(score(e).double() - 1e-9 * torch.arange(len(e["labels"])), e["labels"]) for e in held
            ]
        print(f"| {label} | {examples.shares(ranks, (1, 5, 10**6))} |", flush=True)

    def fitted(without: str) -> Callable[[Example], torch.Tensor]:
        model = fit(fitting, tags, without)
        return lambda e: model(e["measures"], e["tags"])

    print(f"MACER, {len(held)} held-out errors: first / top 5 / proposed at all")
    report("Class tree", lambda e: e["measures"][:, TREE])
    report("Class tree, prototypes", lambda e: e["measures"][:, SCORE])
    report("Class tree, prototypes, profiles", lambda e: e["measures"][:, SCORE] + 10 * e["measures"][:, FLAGGED])
    report("Ranker", fitted(""))
    for group in [*GROUPS, "tags"]:
        report(f"Ranker without {group}", fitted(group))
