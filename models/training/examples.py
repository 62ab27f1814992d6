"""Reads what darn-lab exports, and splits it by group."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open


@dataclass
class Example:
    """One program's tensors, and what is known about it."""

    tensors: dict[str, torch.Tensor]
    about: dict[str, str]
    name: str

    def __getitem__(self, name: str) -> torch.Tensor:
        return self.tensors[name]


def read(folder: Path, prefix: str = "") -> Iterator[Example]:
    """An empty file is an example that darn-lab found to be of no use."""
    for path in sorted(folder.glob(f"{prefix}*.safetensors")):
        if path.stat().st_size:
            with safe_open(path, "pt") as file:
                tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
                yield Example(tensors, file.metadata(), path.name)


def fold(group: str, folds: int) -> int:
    """A group is never on both sides of a split. engines/lab/rankings.go does the same sum."""
    return zlib.crc32(group.encode()) % folds


def split(examples: list[Example], held: int, folds: int) -> tuple[list[Example], list[Example]]:
    """The examples to fit on, and those held out."""
    inside = [fold(e.about["group"], folds) == held for e in examples]
    pairs = list(zip(examples, inside, strict=True))
    return [e for e, out in pairs if not out], [e for e, out in pairs if out]


def rank(scores: torch.Tensor, labels: torch.Tensor) -> float:
    """Where the best right answer stands, from 1. A tie counts against it."""
    if not labels.any():
        return float("inf")
    return 1 + int((scores[labels == 0] >= scores[labels == 1].max()).sum())


def shares(ranks: list[float], cuts: tuple[int, ...]) -> str:
    """The percentage of ranks within each cut."""
    return " / ".join(f"{100 * sum(r <= cut for r in ranks) / max(len(ranks), 1):.1f}" for cut in cuts)
