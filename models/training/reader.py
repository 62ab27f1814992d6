"""APPT's classifier as its paper has it: the states of a snippet before and after a patch in, a logit out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import nn

from examples import Example

COMBINATIONS: dict[str, Callable[[torch.Tensor, torch.Tensor], list[torch.Tensor]]] = {
    "concatenation": lambda old, new: [old, new],
    "sum": lambda old, new: [old + new],
    "difference": lambda old, new: [new - old],
    "product": lambda old, new: [old * new],
    "mix": lambda old, new: [old, new, old + new, new - old, old * new],
}
TRUNCATIONS = ["head", "tail", "middle", "hybrid", "change"]  # engines/internal/patching/appt lays them out


@dataclass(frozen=True)
class Design:
    combination: str = "mix"
    truncation: str = "change"


SHIPPED = Design()
DESIGNS = list(dict.fromkeys([Design(c) for c in COMBINATIONS] + [Design(truncation=t) for t in TRUNCATIONS]))


class Reader(nn.Module):
    def __init__(self, states: int, width: int, design: Design) -> None:
        super().__init__()
        self.project, self.combine = nn.Linear(states, width), COMBINATIONS[design.combination]
        parts = len(self.combine(torch.zeros(1), torch.zeros(1)))
        self.lstm = nn.LSTM(parts * width, width, num_layers=2, bidirectional=True, batch_first=True, dropout=0.5)
        self.classes = dense(2 * width, 0.5)

    def forward(
        self, states: torch.Tensor, before: torch.Tensor, after: torch.Tensor, *_: torch.Tensor
    ) -> torch.Tensor:
        return self.judge(torch.tanh(self.project(states) / 2), before, after)

    def judge(self, vectors: torch.Tensor, before: torch.Tensor, after: torch.Tensor) -> torch.Tensor:
        table = nn.functional.pad(vectors, (0, 0, 1, 0))  # row 0 is a gap
        sequence = self.lstm(torch.cat(self.combine(table[before.long()], table[after.long()]), -1))[0]
        real = (before + after).clamp(max=1)[..., None]  # padding takes no part in the pool
        return log_odds(self.classes((sequence * real).sum(1) / real.sum(1).clamp(min=1)))


def dense(width: int, dropout: float) -> nn.Module:
    return nn.Sequential(nn.Dropout(dropout), nn.Linear(width, 64), nn.GELU(), nn.Dropout(0.3), nn.Linear(64, 2))


def log_odds(classes: torch.Tensor) -> torch.Tensor:
    """Of the softmax's "correct" class."""
    return classes[:, 1] - classes[:, 0]


def cut(e: Example, truncation: str) -> Example:
    """The example under one truncation, with only the states that it uses."""
    before, after = e[f"before {truncation}"], e[f"after {truncation}"]
    used, rows = torch.cat([torch.zeros_like(before[:1]), before, after]).unique(return_inverse=True)
    before, after = rows[1:].float().chunk(2)
    others = {name: tensor for name, tensor in e.tensors.items() if " " not in name}
    kept = {name: e[name][used[1:].long() - 1] for name in ("states", "tokens") if name in others}
    return Example(others | kept | {"before": before, "after": after}, e.about, e.name)
