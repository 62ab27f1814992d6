"""What the heads over the backbone's states share: their input scaling, and their export to ONNX."""

from __future__ import annotations

import io
import warnings
from pathlib import Path

import onnx
import torch

from examples import Example


class Standardise(torch.nn.Module):
    """A few channels of the backbone's states are huge, and would drown the others."""

    mean: torch.Tensor
    deviation: torch.Tensor

    def __init__(self, sample: list[Example]) -> None:
        super().__init__()
        states = torch.cat([e["states"] for e in sample[:: 1 + len(sample) // 100]])
        self.register_buffer("mean", states.mean(0))
        self.register_buffer("deviation", states.std(0))

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        return ((states - self.mean) / self.deviation).clamp(-6, 6)


def save(model: torch.nn.Module, sample: Example, free: dict[str, list[int]], path: Path) -> None:
    """`free` lists the inputs in order, each with the dimensions that vary."""
    axes = {name: {axis: f"{name}{axis}" for axis in dims} for name, dims in free.items()}
    traced = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model.eval(),
            tuple(sample[name] for name in free),
            traced,  # type: ignore[arg-type]
            input_names=list(free),
            output_names=["scores"],
            dynamic_axes=axes | {"scores": {0: "count"}},
            opset_version=17,
            dynamo=False,
        )
    graph = onnx.load_from_string(traced.getvalue())
    onnx.helper.set_model_props(graph, {"fit": sample.about["fit"]})
    replace(path, graph.SerializeToString())


def replace(path: Path, data: bytes) -> None:
    partial = path.with_suffix(".partial")
    partial.write_bytes(data)
    partial.replace(path)
