"""Times darn's backbone and two builds of llama.cpp in turn, on two threads, and prints a table of tokens a second.

Usage: peers.py FOLDER, which holds darn-lab and a GGUF file for each precision
"""

from __future__ import annotations

import json
import random
import sqlite3  # noqa: F401 - llama_cpp would load it after the system's C++ library, which is too old for conda's
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import llama_cpp as llama

THREADS, PROMPT, SINGLES, ROUNDS = 2, 300, 128, 3
Speeds = tuple[float, float]  # for a prompt, and for one token at a time


def output(*words: object) -> str:
    return subprocess.run([str(word) for word in words], check=True, capture_output=True, text=True).stdout


def darn(lab: Path) -> Speeds:
    result = json.loads(output(lab, "devices", "--threads", THREADS))
    return result["Body"], result["Single"]


def packaged(model: Path, flash: bool) -> Speeds:
    sizes = ("-t", THREADS, "-p", PROMPT, "-n", SINGLES, "-r", 1, "-ngl", 0)
    prompt, single = json.loads(output("llama-bench", "-m", model, *sizes, "-fa", int(flash), "-o", "json"))
    return prompt["avg_ts"], single["avg_ts"]


def compiled(model: Path, flash: bool) -> Speeds:
    options = llama.llama_context_default_params()
    options.n_threads = options.n_threads_batch = THREADS
    options.n_ctx, options.flash_attn_type = 512, int(flash)
    weights = llama.llama_model_load_from_file(bytes(model), llama.llama_model_default_params())
    context = llama.llama_init_from_model(weights, options)

    def speed(size: int, steps: int) -> float:
        llama.llama_memory_clear(llama.llama_get_memory(context), False)
        ids = (llama.llama_token * size)(*random.choices(range(256), k=size))
        start = time.perf_counter()
        for _ in range(steps):
            if llama.llama_decode(context, llama.llama_batch_get_one(ids, size)):
                raise RuntimeError(f"llama.cpp cannot run {model}")
        return size * steps / (time.perf_counter() - start)

    speed(PROMPT, 1)  # a warm-up, as llama-bench has
    speeds = speed(PROMPT, 1), speed(1, SINGLES)
    llama.llama_free(context)
    llama.llama_model_free(weights)
    return speeds


def one_round(folder: Path) -> Iterator[tuple[str, bool, Speeds]]:
    yield "darn", False, darn(folder / "darn-lab")
    for precision in ("F16", "Q8_0", "Q4_0"):
        for build, run in (("conda-forge", packaged), ("llama-cpp-python", compiled)):
            for flash in (False, True):
                yield f"{precision}, {build}", flash, run(folder / f"{precision}.gguf", flash)


def main() -> None:
    quiet = llama.llama_log_callback(lambda *_: None)
    llama.llama_log_set(quiet, None)
    llama.llama_backend_init()
    runs: dict[str, dict[bool, list[Speeds]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(ROUNDS):
        for name, flash, speeds in one_round(Path(sys.argv[1])):
            runs[name][flash].append(speeds)

    # Each figure is a median, with flash attention on or off as suits it.
    best = {
        name: [max(statistics.median(speeds[i] for speeds in each) for each in ways.values()) for i in (0, 1)]
        for name, ways in runs.items()
    }
    print("| Engine | Prompt | darn's ratio | One at a time | darn's ratio |\n|---|--:|--:|--:|--:|")
    for name, figures in best.items():
        cells = [f"{theirs:.0f} | {ours / theirs:.2f}" for ours, theirs in zip(best["darn"], figures, strict=True)]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
