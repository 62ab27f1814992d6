"""Fits MACER's repair classes, class tree, prototypes and profiles to darn-lab's lessons."""

from __future__ import annotations

import json
import math
import warnings
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import torch
from scipy.sparse import csr_matrix
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

import learned
from learned import Json

EXAMPLES_PER_PROTOTYPE = 25
NGRAM_ORDER = 4
# Smaller weights of the linear classifiers are dropped, which takes most of the file away.
MIN_WEIGHT = 0.15


def read(folder: Path) -> list[Json]:
    """Each fixed program, with the lessons of its cases."""
    pairs = [json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json")) if path.stat().st_size]
    return [pair | {"lessons": [case["lesson"] for case in pair.pop("cases") if case["lesson"]]} for pair in pairs]


def name(steps: list[Json]) -> str:
    return " … ".join(f"{' '.join(s['delete'])} → {' '.join(s['insert'])}".strip() for s in steps)


def kind(steps: list[Json]) -> str:
    if not any(s["delete"] for s in steps):
        return "insert"
    if not any(s["insert"] for s in steps):
        return "delete"
    return "replace" if all(len(s["delete"]) == len(s["insert"]) for s in steps) else "mixed"


def mine(pairs: list[Json]) -> dict[str, Json]:
    """The repairs that two students made, and those of one that are too small to be a quirk."""
    repairs: dict[str, Json] = {}
    for pair in pairs:
        for key, steps in {name(x["steps"]): x["steps"] for x in pair["lessons"]}.items():
            repairs.setdefault(key, {"name": key, "kind": kind(steps), "steps": steps, "count": 0})["count"] += 1

    def size(repair: Json) -> int:
        return sum(len(s["delete"]) + len(s["insert"]) for s in repair["steps"])

    return {key: r for key, r in sorted(repairs.items()) if r["count"] > 1 or size(r) <= 2}


def encode(lessons: list[Json], features: dict[str, int]) -> csr_matrix:
    rows = [[features[f] for f in lesson["features"] if f in features] for lesson in lessons]
    columns = [column for row in rows for column in row]
    starts = np.cumsum([0, *map(len, rows)])
    return csr_matrix((np.ones(len(columns)), columns, starts), shape=(len(rows), len(features)))


def sparse(values: np.ndarray, floor: float) -> Json:
    kept = np.flatnonzero(np.abs(values) > floor)
    return {"index": kept.tolist(), "value": values[kept].round(2).tolist()}


def linear(x: csr_matrix, y: np.ndarray) -> Json:
    """One class against the rest."""
    if y.all() or not y.any():
        return {"weights": sparse(np.zeros(0), 0), "bias": 10 if y.any() else -10}
    model = LogisticRegression(C=5, solver="liblinear", intercept_scaling=5, tol=1e-3, random_state=0).fit(x, y)
    weights = model.coef_[0]
    # What the dropped weights added on average moves into the bias.
    dropped = float((x @ np.where(np.abs(weights) > MIN_WEIGHT, 0, weights)).mean())
    return {"weights": sparse(weights, MIN_WEIGHT), "bias": round(float(model.intercept_[0]) + dropped, 2)}


def root(x: csr_matrix, y: np.ndarray) -> list[Json]:
    """The network that tells replacements from the rest."""
    torch.manual_seed(0)
    nn = torch.nn
    network = nn.Sequential(nn.Linear(x.shape[1], 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU(), nn.Linear(128, 1))
    inputs, targets = torch.tensor(x.toarray(), dtype=torch.float32), torch.tensor(y, dtype=torch.float32)
    optimiser = torch.optim.Adam(network.parameters(), lr=2e-3, weight_decay=5e-4)
    for _ in range(5):
        for batch in torch.randperm(len(y)).split(64):
            logits = network(nn.functional.dropout(inputs[batch], 0.1))[:, 0]
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(logits, targets[batch]).backward()
            optimiser.step()
    return learned.layers(network, 3)


def prototypes(x: csr_matrix) -> list[Json]:
    count = math.ceil(x.shape[0] / EXAMPLES_PER_PROTOTYPE)
    if count == 1:
        return [sparse(x.toarray().mean(0), 0.04)]
    with warnings.catch_warnings(action="ignore"):  # a class may have fewer distinct lines than clusters
        return [sparse(centre, 0.04) for centre in KMeans(count, n_init=1, random_state=0).fit(x).cluster_centers_]


def profile(lessons: list[Json], x: csr_matrix) -> dict[str, list[list[float]]]:
    """For each bigram that the class edits, a tree fitted to the lines that have it."""
    trees = {}
    for bigram in sorted({b for lesson in lessons for b in lesson["bigrams"]}):
        rows = [i for i, lesson in enumerate(lessons) if bigram in lesson["features"]]
        edited = [bigram in lessons[i]["bigrams"] for i in rows]
        if all(edited):
            trees[bigram] = [[1.0]]
            continue
        t = DecisionTreeClassifier(max_depth=4, random_state=0).fit(x[rows], edited).tree_
        trees[bigram] = [
            [round(float(t.value[i, 0, 1]), 2)]
            if t.children_left[i] < 0
            else [int(t.feature[i]), int(t.children_left[i]), int(t.children_right[i])]
            for i in range(t.node_count)
        ]
    return trees


def fluency(programs: list[str]) -> dict[str, float]:
    """The log-probability of each n-gram's last token, for those that three programs have."""
    counts: Counter[tuple[str, ...]] = Counter()
    spread: Counter[tuple[str, ...]] = Counter()
    for program in programs:
        tokens = program.split(" ")
        grams = [tuple(tokens[i : i + n]) for n in range(1, NGRAM_ORDER + 1) for i in range(len(tokens) - n + 1)]
        counts.update(grams)
        spread.update(set(grams))
        counts[()] += len(tokens)
    return {" ".join(g): round(math.log(counts[g] / counts[g[:-1]]), 1) for g in sorted(spread) if spread[g] >= 3}


def fit(pairs: list[Json]) -> Json:
    """Everything but the ranker."""
    repairs = mine(pairs)
    lessons = [x for pair in pairs for x in pair["lessons"] if name(x["steps"]) in repairs]
    counts = Counter(feature for lesson in lessons for feature in lesson["features"])
    features = {f: i for i, f in enumerate(sorted(f for f, n in counts.items() if n > 2 or f.startswith("error: ")))}
    x = encode(lessons, features)
    kinds = np.array([kind(lesson["steps"]) for lesson in lessons])

    members: dict[tuple[str, str], list[int]] = defaultdict(list)
    for i, lesson in enumerate(lessons):
        members[lesson["error"], name(lesson["steps"])].append(i)
    siblings = {k: (np.flatnonzero(kinds == k), x[kinds == k]) for k in set(kinds)}
    indexes = {key: i for i, key in enumerate(repairs)}
    classes = []
    for (error, repair), rows in sorted(members.items()):
        among, lines = siblings[repairs[repair]["kind"]]
        classes.append(
            {
                "error": error,
                "repair": indexes[repair],
                "count": len(rows),
                "score": linear(lines, np.isin(among, rows)),
                "prototypes": prototypes(x[rows]),
                "profile": profile([lessons[i] for i in rows], x[rows]),
            }
        )
    rest = kinds != "replace"
    return {
        "features": features,
        "repairs": list(repairs.values()),
        "classes": classes,
        "root": root(x, ~rest),
        "kinds": {k: linear(x[rest], kinds[rest] == k) for k in ("insert", "delete", "mixed")},
        "fluency": fluency([pair["program"] for pair in pairs]),
    }
