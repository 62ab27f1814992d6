"""Writes the small models that darn evaluates in Go, as engines/internal/common/learned reads them."""

from __future__ import annotations

import gzip
import json
from pathlib import Path
from typing import Any

import torch

import head

Json = dict[str, Any]


def save(weights: Json, fit: str, path: Path) -> None:
    text = json.dumps({"fit": fit, "weights": weights}, separators=(",", ":"))
    head.replace(path, gzip.compress(text.encode(), mtime=0))


def load(path: Path) -> Json:
    weights: Json = json.loads(gzip.decompress(path.read_bytes()))["weights"]
    return weights


def layers(network: torch.nn.Sequential, digits: int) -> list[Json]:
    def rounded(tensor: torch.Tensor) -> Any:
        return (tensor.detach().double().numpy().round(digits) + 0.0).tolist()

    dense = [layer for layer in network if isinstance(layer, torch.nn.Linear)]
    return [{"weights": rounded(layer.weight.T), "bias": rounded(layer.bias)} for layer in dense]
