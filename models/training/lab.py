"""The training's way to darn-lab, where all features are computed."""

from __future__ import annotations

import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Lab:
    """Runs darn-lab, which keeps each example that it makes, so that a stopped run goes on where it was."""

    data: Path
    work: Path
    compilers: str

    def export(self, kind: str, *flags: str) -> Path:
        words = ["export", kind, str(self.data), str(self.work), "--compilers", self.compilers, *flags]
        done = subprocess.run(
            ["go", "run", "./cmd/darn-lab", *words], cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False
        )
        if done.returncode:
            raise SystemExit(f"the export of {kind} examples failed")
        return Path(done.stdout.strip())
