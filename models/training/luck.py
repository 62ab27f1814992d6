"""Fits the head that tells a right patch from one that passes the shown tests by luck.

It is a logistic regression in which most weights have a fixed sign. The data are a few hundred bugs in C, and the head
must make sense for any language. The ablation also fits APPT's classifier to the same patches.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import nn

import examples
import head
import learned
import reader
from examples import Example
from reader import Reader

FOLDS = 5  # for the classifier, which is slow to fit
PENALTY = 0.5  # on the squares of the weights, for measures of unit spread
LEANING = 0.15  # what a weight with a fixed sign is drawn towards, where the data say nothing
FLOOR = 0.5  # below this a patch is likelier lucky than right, and a wrong answer costs more than none
FLOORS = (0.3, 0.5, 0.7)
GAIN = 0  # the column of a reading's "measures" with the change in log-probability


@dataclass
class Rivals:
    """The patches that pass one choice of a bug's tests, likeliest first."""

    bug: Example
    measures: torch.Tensor
    right: torch.Tensor  # passes the other tests too
    agrees: torch.Tensor  # and does what the solutions do on new inputs
    readings: torch.Tensor  # each patch's place among those that the backbone read, or -1
    is_half: bool

    @property
    def group(self) -> str:
        return self.bug.about["group"]

    def shares(self) -> torch.Tensor:
        """Each patch's part in the loss. A list counts once, and mostly by the patches that might be offered."""
        return (self.measures[:, 0] / 2).softmax(0)

    def first(self, count: int) -> Rivals:
        columns = (self.measures, self.right, self.agrees, self.readings)
        measures, right, agrees, readings = (column[:count] for column in columns)
        return Rivals(self.bug, measures, right, agrees, readings, self.is_half)


def read(folder: Path) -> list[Rivals]:
    lists = []
    for e in examples.read(folder):
        for number in e["list"].unique():
            own = e["list"] == number
            measures, right, agrees = e["measures"][own], e["labels"][own], e["agrees"][own]
            lists.append(Rivals(e, measures, right, agrees, e["reading"][own].long(), bool(e["half"][own][0])))
    return lists


def fit(lists: list[Rivals], used: torch.Tensor, penalty: float = PENALTY) -> nn.Sequential:
    """A patch that passes every test and yet differs from the solutions counts as partly lucky, but only in the
    comparison within its list. So the chance stays that of passing the other tests."""
    rows = torch.cat([r.measures for r in lists])
    right, agrees = torch.cat([r.right for r in lists]), torch.cat([r.agrees for r in lists])
    shares = torch.cat([r.shares() for r in lists])
    owners = torch.cat([torch.full((len(r.right),), i) for i, r in enumerate(lists)])
    signs = nn.functional.pad(lists[0].bug["signs"], (0, rows.shape[1] - len(lists[0].bug["signs"])))
    mean, spread = rows.mean(0), rows.std(0, correction=0).clamp(min=0.15)
    scaled = (rows - mean) / spread * used
    weights, bias = torch.zeros(rows.shape[1], requires_grad=True), torch.zeros(1, requires_grad=True)

    def by_list(values: torch.Tensor) -> torch.Tensor:
        return torch.zeros(len(lists)).index_add(0, owners, values)

    merit = (right + agrees) / 2
    best = torch.zeros(len(lists)).scatter_reduce(0, owners, merit, "amax")[owners]
    optimiser = torch.optim.Adam([weights, bias], lr=0.05)
    for _ in range(80):
        logits = scaled @ weights + bias
        loss = (nn.functional.binary_cross_entropy_with_logits(logits, right, reduction="none") * shares).sum()
        odds = logits.clamp(-20, 20).exp()
        loss = loss + (by_list(odds).log() - by_list(odds * (merit == best)).log()).sum()
        optimiser.zero_grad()
        (loss / len(lists) + penalty * (weights - LEANING * signs).square().sum()).backward()
        optimiser.step()
        with torch.no_grad():
            weights[weights * signs < 0] = 0
    layer = nn.Linear(len(weights), 1).requires_grad_(False)
    layer.weight[0] = weights.detach() * used / spread
    layer.bias[0] = bias.detach()[0] - layer.weight[0] @ mean
    return nn.Sequential(layer)


def save(network: nn.Sequential, lists: list[Rivals], path: Path) -> None:
    learned.save({"network": learned.layers(network, 3), "floor": FLOOR}, lists[0].bug.about["fit"], path)


def train(folder: Path, path: Path) -> None:
    lists = read(folder)
    network = fit(lists, torch.ones(lists[0].measures.shape[1]))
    save(network, lists, path)
    weights = learned.layers(network, 2)[0]["weights"]
    for name, (weight,) in zip(lists[0].bug.about["names"].split("\n"), weights, strict=True):
        print(f"| {name} | {weight} |")


def held_out(lists: list[Rivals], used: torch.Tensor, penalty: float = PENALTY) -> list[torch.Tensor]:
    """Each list's logits, from a head that was fitted to all the other problems."""
    heads = {held: fit([r for r in lists if r.group != held], used, penalty) for held in {r.group for r in lists}}
    return [heads[r.group](r.measures)[:, 0] for r in lists]


def area(scores: torch.Tensor, right: torch.Tensor) -> float:
    """The chance that a right patch scores above a lucky one."""
    gaps = scores[right == 1][:, None] - scores[right == 0][None]
    return float(((gaps > 0) + (gaps == 0) / 2).mean())


def print_row(label: str, lists: list[Rivals], logits: list[torch.Tensor], floor: float = 0) -> None:
    cells = []
    for wanted in (lambda r: r.is_half, lambda _: True):
        picks = [(own.max(), r.right[own.argmax()]) for r, own in zip(lists, logits, strict=True) if wanted(r)]
        scores, right = (torch.stack(column) for column in zip(*picks, strict=True))
        offered = right[scores.sigmoid() >= floor]
        cells += [f"{offered.sum():.0f}", f"{(1 - offered).sum():.0f}", f"{area(scores, right):.2f}"]
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def print_heading(lists: list[Rivals]) -> None:
    halves = [r for r in lists if r.is_half]
    print(f"\n{len({r.bug.name for r in lists})} bugs, {sum(len(r.right) for r in lists)} patches")
    for label, some in {"of half of the tests": halves, "in all": lists}.items():
        print(f"{len(some)} lists {label}, of which {sum(bool(r.right.any()) for r in some)} have a right patch")
    print("| Order | Halves: solved | Lucky | AUC of the first | All lists: solved | Lucky | AUC of the first |")


def print_calibration(lists: list[Rivals], logits: list[torch.Tensor]) -> None:
    chances = torch.stack([own.max().sigmoid() for own in logits])
    right = torch.stack([r.right[own.argmax()] for r, own in zip(lists, logits, strict=True)])
    print("\n| The first patch's chance | Lists | Right |")
    for low in range(0, 100, 20):
        inside = (100 * chances >= low) & (100 * chances < low + 20)
        print(f"| {low} to {low + 20}% | {inside.sum()} | {100 * right[inside].mean():.0f}% |")


def fit_classifier(bugs: list[Example], epochs: int = 6) -> nn.Module:
    """APPT's classifier, as its paper has it, on the states of patches with their labels."""
    torch.manual_seed(0)
    model = Classifier(bugs)
    optimiser = torch.optim.AdamW(model.parameters(), lr=1e-3, weight_decay=0.05)
    for _ in range(epochs):
        for i in torch.randperm(len(bugs)).tolist():
            e = bugs[i]
            loss = nn.functional.binary_cross_entropy_with_logits(model(*inputs_of(e)), e["labels"])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
    return model.eval()


class Classifier(nn.Module):
    def __init__(self, bugs: list[Example]) -> None:
        super().__init__()
        self.scale, self.reader = head.Standardise(bugs), Reader(bugs[0]["states"].shape[1], 24, reader.SHIPPED)

    def forward(self, states: torch.Tensor, before: torch.Tensor, after: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.reader(self.scale(states), before, after)
        return logits


def inputs_of(e: Example) -> tuple[torch.Tensor, ...]:
    return e["states"], e["before"], e["after"]


def with_readings(lists: list[Rivals], folder: Path) -> tuple[list[Rivals], dict[str, Example]]:
    """The lists cut to the patches that the backbone read, and each bug's states with their labels."""
    bugs = {e.name: reader.cut(e, reader.SHIPPED.truncation) for e in examples.read(folder)}
    lists = [r.first(4) for r in lists if r.bug.name in bugs]
    for r in lists:
        e = bugs[r.bug.name]
        e.tensors.setdefault("labels", torch.zeros(len(e["before"])))[r.readings] = r.right
    return lists, {r.bug.name: bugs[r.bug.name] for r in lists}


def compare(lists: list[Rivals], add: Callable[[str, list[torch.Tensor]], None]) -> list[torch.Tensor]:
    behavioural = lists[0].bug["behavioural"]
    add("The search's", [r.measures[:, 0] - 1e-4 * torch.arange(len(r.right)) for r in lists])
    add("Measures", held_out(lists, 1 - behavioural))
    both = held_out(lists, torch.ones_like(behavioural))
    add("Measures and behaviour", both)
    return both


def ablate(folder: Path, readings: Path, out: Path) -> None:
    """Prints the card's tables, and writes the heads that `darn-lab orders` compares."""
    out.mkdir(parents=True, exist_ok=True)
    lists = read(folder)
    behavioural = lists[0].bug["behavioural"]
    print_heading(lists)
    both = compare(lists, lambda label, logits: print_row(label, lists, logits))
    for floor in FLOORS:
        print_row(f"Measures and behaviour, with a floor of {floor}", lists, both, floor)
    print_calibration(lists, both)
    save(fit(lists, 1 - behavioural), lists, out / "measures.json.gz")
    save(fit(lists, torch.ones_like(behavioural)), lists, out / "behaviour.json.gz")

    short, bugs = with_readings(lists, readings)
    print_heading(short)
    compare(short, lambda label, logits: print_row(label, short, logits))
    votes: dict[str, torch.Tensor] = {}
    for held in {examples.fold(r.group, FOLDS) for r in short}:
        fitting, testing = examples.split(list(bugs.values()), held, FOLDS)
        model = fit_classifier(fitting)
        votes |= {e.name: model(*inputs_of(e)).detach() for e in testing}
    print_row("The paper's classifier alone", short, [votes[r.bug.name][r.readings] for r in short])
    for r in short:  # the classifier's votes are those of folds that never saw the list
        more = torch.stack([votes[r.bug.name], bugs[r.bug.name]["measures"][:, GAIN]], 1)
        r.measures = torch.cat([r.measures, more[r.readings]], 1)
    every = torch.ones(short[0].measures.shape[1])
    print_row("Measures, behaviour and the classifier", short, held_out(short, every))
    save(fit(short, every), short, out / "all.json.gz")
    sample = next(iter(bugs.values()))
    free = {"states": [0], "before": [0], "after": [0]}
    head.save(fit_classifier(list(bugs.values())), sample, free, out / "reader.onnx")
