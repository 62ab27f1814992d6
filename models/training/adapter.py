"""LLMAO's adapter: backbone states in, a logit for each line out."""

from __future__ import annotations

import math
from dataclasses import dataclass

import torch
from torch import nn

import head
from examples import Example

INPUTS = {"states": [0], "tokens": [0], "members": [0, 1], "lines": [0], "facts": [0]}
BARE, POSITION, LENGTH, SURPRISAL = 0, 1, 4, 6  # columns of "lines"
MARKED = 0  # a column of "facts"
USUAL_LENGTH = 2.5  # as a logarithm
HEADS = 4


@dataclass(frozen=True)
class Recipe:
    states: bool = True  # without them, an adapter has only surprisal, syntax and facts
    pooled: bool = True  # a line is all its tokens under learned attention, not its newline alone
    features: bool = True  # surprisal and syntax go in beside the states
    facts: bool = True  # so do data flow and evidence
    ranking: bool = True  # a softmax over the lines is added to the binary cross-entropy
    injected: bool = True  # made-up faults are fitted too
    # Two weights that are added afterwards. Length carries over to new problems better than the adapter does,
    # and marks are too rare for it to learn their worth.
    length: float = 0.5
    marked: float = 3
    width: int = 96
    epochs: int = 4
    repeats: int = 2  # of the scarce bugs, which are students' C and projects' own fixes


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
        columns = sample["lines"].shape[1] + sample["facts"].shape[1]
        self.line = nn.Sequential(nn.Linear(columns, width), nn.GELU(), nn.Linear(width, width))
        self.layers = nn.ModuleList([Layer(width), Layer(width)])
        self.score = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 1))

    def forward(
        self,
        states: torch.Tensor,
        tokens: torch.Tensor,
        members: torch.Tensor,
        lines: torch.Tensor,
        facts: torch.Tensor,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Takes a padded batch with standardised states. Gives lines' logits, and tokens' shares of their lines."""
        x = self.token(tokens) * float(self.recipe.features)
        if self.recipe.states:
            x = x + nn.functional.dropout(self.state(states), 0.3, self.training)
        if self.recipe.pooled:
            x = self.token_mix(x)
            x, shares = x[..., 1:], (x[:, None, :, 0] + (members - 1) * 1e4).softmax(-1)
        else:
            shares = members * (members.cumsum(-1) == members.sum(-1, keepdim=True))
        x = shares @ x
        if self.recipe.features:
            x = x + self.line(torch.cat([lines, facts * float(self.recipe.facts)], -1))
        padding = (members.sum(-1).clamp(max=1) - 1) * 1e4
        for layer in self.layers:
            x = layer(x, padding)
        return self.score(x)[..., 0] + padding, shares.sum(1)


class Committee(nn.Module):
    """Adapters, averaged. It takes one program, and gives the lines' logits followed by the tokens' shares."""

    def __init__(self, scale: head.Standardise, adapters: list[Adapter]) -> None:
        super().__init__()
        self.scale, self.adapters, self.recipe = scale, nn.ModuleList(adapters), adapters[0].recipe

    def forward(
        self,
        states: torch.Tensor,
        tokens: torch.Tensor,
        members: torch.Tensor,
        lines: torch.Tensor,
        facts: torch.Tensor,
    ) -> torch.Tensor:
        inputs = [x[None] for x in (self.scale(states), tokens, members, lines, facts)]
        outputs = [adapter(*inputs) for adapter in self.adapters]
        logits, shares = (torch.cat(part).mean(0) for part in zip(*outputs, strict=True))
        prior = self.recipe.length * (lines[:, LENGTH] - USUAL_LENGTH) + self.recipe.marked * facts[:, MARKED]
        return torch.cat([logits + prior, shares])
