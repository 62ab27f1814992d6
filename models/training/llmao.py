"""Fits LLMAO's adapter: backbone states in, a logit for each line out."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

import examples
import head
from examples import Example

INPUTS = {"states": [0], "tokens": [0], "members": [0, 1], "lines": [0]}
BARE, LENGTH, SURPRISAL = 0, 4, 6  # columns of "lines"
USUAL_LENGTH = 2.5  # as a logarithm
HEADS = 4
MEMBERS = 3
FOLDS = 3


@dataclass(frozen=True)
class Recipe:
    pooled: bool = True  # a line is all its tokens under learned attention, not its newline alone
    features: bool = True  # surprisal and syntax go in beside the states
    ranking: bool = True  # a softmax over the lines is added to the binary cross-entropy
    # The weight of a line's length, added afterwards. It carries over to new problems better than the adapter does.
    length: float = 1
    width: int = 96
    epochs: int = 4
    c_repeats: int = 2  # C is scarce


class Layer(nn.Module):
    """A Transformer layer with no causal mask. PyTorch's own does not export with a free length."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.mix = nn.Sequential(nn.Linear(width, width), nn.Dropout(0.2))
        self.feed = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width), nn.Dropout(0.2)
        )
        self.size = width // HEADS

    def forward(self, x: torch.Tensor, padding: torch.Tensor) -> torch.Tensor:
        q, k, v = self.project(x).reshape(x.shape[0], -1, 3, HEADS, self.size).permute(2, 0, 3, 1, 4).unbind(0)
        attention = (q @ k.transpose(2, 3) / math.sqrt(self.size) + padding[:, None, None]).softmax(-1)
        x = x + self.mix((attention @ v).transpose(1, 2).flatten(2))
        return x + self.feed(x)  # type: ignore[no-any-return]


class Adapter(nn.Module):
    def __init__(self, sample: Example, recipe: Recipe) -> None:
        super().__init__()
        self.recipe, width = recipe, recipe.width
        self.state = nn.Linear(sample["states"].shape[1], width)
        self.token = nn.Linear(sample["tokens"].shape[1], width)
        self.token_mix = nn.Sequential(nn.GELU(), nn.Dropout(0.2), nn.Linear(width, width + 1))
        self.line = nn.Sequential(nn.Linear(sample["lines"].shape[1], width), nn.GELU(), nn.Linear(width, width))
        self.layers = nn.ModuleList([Layer(width), Layer(width)])
        self.score = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 1))

    def forward(
        self, states: torch.Tensor, tokens: torch.Tensor, members: torch.Tensor, lines: torch.Tensor
    ) -> torch.Tensor:
        """Takes a padded batch, whose states are already standardised."""
        x = nn.functional.dropout(self.state(states), 0.3, self.training)
        if self.recipe.features:
            x = x + self.token(tokens)
        if self.recipe.pooled:
            x = self.token_mix(x)
            x = (x[:, None, :, 0] + (members - 1) * 1e4).softmax(-1) @ x[..., 1:]
        else:
            x = (members * (members.cumsum(-1) == members.sum(-1, keepdim=True))) @ x
        if self.recipe.features:
            x = x + self.line(lines)
        padding = (members.sum(-1).clamp(max=1) - 1) * 1e4
        for layer in self.layers:
            x = layer(x, padding)
        return self.score(x)[..., 0] + padding  # type: ignore[no-any-return]


class Committee(nn.Module):
    """Adapters from different seeds, averaged. It takes one program, as darn gives it."""

    def __init__(self, scale: head.Standardise, adapters: list[Adapter]) -> None:
        super().__init__()
        self.scale, self.adapters, self.length = scale, nn.ModuleList(adapters), adapters[0].recipe.length

    def forward(
        self, states: torch.Tensor, tokens: torch.Tensor, members: torch.Tensor, lines: torch.Tensor
    ) -> torch.Tensor:
        inputs = [x[None] for x in (self.scale(states), tokens, members, lines)]
        logits = torch.stack([adapter(*inputs)[0] for adapter in self.adapters]).mean(0)
        return logits + self.length * (lines[:, LENGTH] - USUAL_LENGTH)


def collate(batch: list[Example], scale: head.Standardise) -> list[torch.Tensor]:
    longest = max(len(e["states"]) for e in batch)
    columns = [
        [scale(e["states"]) for e in batch],
        [e["tokens"] for e in batch],
        [nn.functional.pad(e["members"], (0, longest - len(e["states"]))) for e in batch],
        [e["lines"] for e in batch],
        [e["labels"] for e in batch],
    ]
    return [pad_sequence(column, batch_first=True) for column in columns]


def fit_one(bugs: list[Example], scale: head.Standardise, recipe: Recipe, seed: int) -> Adapter:
    torch.manual_seed(seed)
    shuffler = random.Random(seed)
    bugs = bugs + [e for e in bugs if e.about["language"] == "c"] * (recipe.c_repeats - 1)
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
            *inputs, labels = collate(batch, scale)
            logits = adapter(*inputs)
            loss = nn.functional.binary_cross_entropy_with_logits(logits, labels, reduction="sum") / len(batch)
            if recipe.ranking:
                loss = 0.3 * loss + nn.functional.cross_entropy(logits, labels.argmax(1))
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(adapter.parameters(), 1)
            optimiser.step()
            schedule.step()
    return adapter


def fit(bugs: list[Example], recipe: Recipe, members: int) -> Committee:
    scale = head.Standardise(bugs)
    return Committee(scale, [fit_one(bugs, scale, recipe, seed) for seed in range(members)]).eval()


def train(folder: Path, path: Path) -> None:
    bugs = list(examples.read(folder))
    head.save(fit(bugs, Recipe(), MEMBERS), bugs[0], INPUTS, path)


def report(label: str, scored: list[tuple[Example, torch.Tensor]]) -> None:
    def cell(language: str, origins: tuple[str, ...] = ("whole",)) -> str:
        chosen = [(e, s) for e, s in scored if e.about["language"] == language and e.about["origin"] in origins]
        return examples.shares([examples.rank(s, e["labels"]) for e, s in chosen], (1, 3, 5))

    print(
        f"| {label} | {cell('c')} | {cell('c', ('whole', 'separated'))} | {cell('python')} | {cell('java')} |",
        flush=True,
    )


def cross_validate(bugs: list[Example], recipe: Recipe) -> list[tuple[Example, torch.Tensor]]:
    scored = []
    for held in range(FOLDS):
        fitting, testing = examples.split(bugs, held, FOLDS)
        model = fit(fitting, recipe, 1)
        with torch.no_grad():
            scored += [(e, model(*(e[name] for name in INPUTS))) for e in testing]
    return scored


def ablate(folder: Path) -> None:
    bugs, ours = list(examples.read(folder)), Recipe()
    print(f"LLMAO, {len(bugs)} bugs in {FOLDS} folds by group. Top 1 / 3 / 5 on whole C fixes, all C, Python, Java")
    for label, column in {"Longest line": LENGTH, "Mean surprisal": SURPRISAL}.items():
        report(label, [(e, e["lines"][:, column] - 10 * e["lines"][:, BARE] - 1e-4 * e["lines"][:, 1]) for e in bugs])
    for label, recipe in {
        "As published": replace(ours, pooled=False, features=False, ranking=False, length=0),
        "With pooling": replace(ours, features=False, ranking=False, length=0),
        "With features and a ranking loss too": replace(ours, length=0),
        "With the length prior too (ours)": ours,
    }.items():
        report(label, cross_validate(bugs, recipe))
