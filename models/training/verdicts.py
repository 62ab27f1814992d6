"""Cross-validates APPT's classifier on the 1,183 Defects4J patches of its paper. No weights are kept.

Give it that set's file, whose rows have id, group, buggy, patched, correct, appt_fold and bug_fold.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import torch
from sklearn.metrics import accuracy_score, f1_score, roc_auc_score
from torch import nn

import examples
import head
import reader
from examples import Example
from lab import Lab

WIDTH, EPOCHS, BATCH, BUCKETS = 32, 4, 32, 8192
PAIRS, SEEDS = 32749, 3


class Classifier(nn.Module):
    """The paper fine-tunes its encoder. Ours is frozen, so each state gains a learned vector for its token, and
    one for that token with the one before."""

    def __init__(self, states: int) -> None:
        super().__init__()
        self.reader, self.tokens = reader.Reader(states, WIDTH, reader.SHIPPED), nn.Embedding(BUCKETS + PAIRS, WIDTH)
        nn.init.zeros_(self.tokens.weight)

    def forward(self, patches: list[Example]) -> torch.Tensor:
        starts = torch.tensor([0] + [len(e["states"]) for e in patches]).cumsum(0)[:-1, None]
        states, tokens, before, after = (
            torch.cat([e[name] for e in patches]) for name in ("states", "tokens", "before", "after")
        )
        ids = tokens.long()
        pairs = torch.cat([nn.functional.pad(e["tokens"].long(), (1, -1)) for e in patches]) * 65537 + ids
        vectors = torch.tanh(self.reader.project(states) / 2) / 4
        vectors = vectors + self.tokens(ids % BUCKETS) + self.tokens(BUCKETS + pairs % PAIRS)
        vectors = nn.functional.dropout(vectors, 0.3, self.training)
        return self.reader.judge(vectors, (before + starts) * (before > 0), (after + starts) * (after > 0))


def predict(fitting: list[Example], testing: list[Example], seed: int) -> torch.Tensor:
    """The number of epochs is fixed, and not picked on the test fold."""
    torch.manual_seed(seed)
    model = Classifier(fitting[0]["states"].shape[1])
    optimiser = torch.optim.AdamW([{"params": part.parameters()} for part in model.children()], weight_decay=0.05)
    steps = EPOCHS * (len(fitting) // BATCH + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [3e-3, 0.1], total_steps=steps)
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(fitting)).split(BATCH):
            batch = [fitting[i] for i in rows]
            labels = torch.cat([e["labels"] for e in batch])
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(model(batch), labels).backward()
            optimiser.step()
            schedule.step()
    with torch.no_grad():
        scores: torch.Tensor = model.eval()(testing)
    return scores


def read(folder: Path) -> list[Example]:
    """The scaling uses no label."""
    patches = [reader.cut(e, reader.SHIPPED.truncation) for e in examples.read(folder)]
    scale = head.Standardise(patches)
    for e in patches:
        e.tensors["states"] = scale(e["states"])
    return patches


def cross_validate(patches: list[Example], field: str) -> str:
    """As in the paper, a patch that overfits is the positive class."""
    scores, wrong = [], []
    for held in sorted({e.about[field] for e in patches}):
        fitting, testing = ([e for e in patches if (e.about[field] == held) == out] for out in (False, True))
        scores += (-torch.stack([predict(fitting, testing, seed) for seed in range(SEEDS)]).mean(0)).tolist()
        wrong += [not e["labels"].item() for e in testing]
    verdicts = [score > 0 for score in scores]
    accuracy, f1 = accuracy_score(wrong, verdicts), f1_score(wrong, verdicts)
    return f"| {field} | {100 * accuracy:.1f} | {100 * f1:.1f} | {roc_auc_score(wrong, scores):.3f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patches", type=Path)
    parser.add_argument("--work", type=Path, default=Path.home() / ".cache/darn-training")
    args = parser.parse_args()
    patches = read(Lab(args.patches.resolve(), args.work.resolve(), "gcc").export("verdicts"))
    print("| Folds | Accuracy | F1 | AUC |")
    for field in ("bug_fold", "appt_fold"):
        print(cross_validate(patches, field), flush=True)


if __name__ == "__main__":
    main()
