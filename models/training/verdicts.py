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

WIDTH, EPOCHS, BATCH, SEEDS = 64, 6, 32, 3


def batched(patches: list[Example]) -> tuple[torch.Tensor, ...]:
    starts = torch.tensor([0] + [len(e["states"]) for e in patches]).cumsum(0)[:-1, None]
    states, before, after = (torch.cat([e[name] for e in patches]) for name in ("states", "before", "after"))
    return states, (before + starts) * (before > 0), (after + starts) * (after > 0)


def predict(fitting: list[Example], testing: list[Example], seed: int) -> torch.Tensor:
    """The number of epochs is fixed, and not picked on the test fold."""
    torch.manual_seed(seed)
    scale, model = head.Standardise(fitting), reader.Reader(fitting[0]["states"].shape[1], WIDTH, reader.SHIPPED)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=EPOCHS * (len(fitting) // BATCH + 1))
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(fitting)).split(BATCH):
            batch = [fitting[i] for i in rows]
            states, before, after = batched(batch)
            logits = model(nn.functional.dropout(scale(states), 0.3), before, after)
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(logits, torch.cat([e["labels"] for e in batch])).backward()
            optimiser.step()
            schedule.step()
    states, before, after = batched(testing)
    with torch.no_grad():
        scores: torch.Tensor = model.eval()(scale(states), before, after)
    return scores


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
    folder = Lab(args.patches.resolve(), args.work.resolve(), "gcc").export("verdicts")
    patches = [reader.cut(e, reader.SHIPPED.truncation) for e in examples.read(folder)]
    print("| Folds | Accuracy | F1 | AUC |")
    for field in ("bug_fold", "appt_fold"):
        print(cross_validate(patches, field), flush=True)


if __name__ == "__main__":
    main()
