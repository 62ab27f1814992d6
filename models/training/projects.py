"""Fetches releases of real, permissively licensed projects, from which the line scorer learns long code.

None of them is in Defects4J or in darn's own benchmarks, so that those still measure code that training never saw.
"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

# Each package has its releases, oldest first. What changed between two of them holds the maintainers' own fixes.
MAVEN = {
    "commons-io:commons-io": "2.2 2.4 2.5 2.6",
    "commons-net:commons-net": "3.1 3.3 3.6",
    "org.apache.httpcomponents:httpcore": "4.3.3 4.4.1 4.4.6 4.4.16",
    "org.apache.httpcomponents:httpclient": "4.3.6 4.5.2 4.5.14",
    "org.apache.pdfbox:pdfbox": "2.0.1 2.0.8 2.0.15 2.0.24",
    "org.apache.pdfbox:fontbox": "2.0.1 2.0.8 2.0.15 2.0.24",
    "com.google.zxing:core": "3.0.0 3.3.0 3.5.1",
    "io.netty:netty-buffer": "4.1.8.Final 4.1.42.Final 4.1.100.Final",
    "io.netty:netty-codec-http": "4.1.8.Final 4.1.42.Final 4.1.100.Final",
    "org.yaml:snakeyaml": "1.12 1.17 1.26",
    "org.antlr:antlr4-runtime": "4.5 4.7.2 4.13.1",
}
PYPI = {
    "werkzeug": "0.12.2 0.14.1 0.16.1 1.0.1",
    "jinja2": "2.8 2.10 2.11.3",
    "sqlparse": "0.2.4 0.3.1 0.4.4",
    "python-dateutil": "2.5.3 2.7.5 2.8.2",
    "docutils": "0.16 0.18.1 0.20.1",
    "networkx": "2.6.3 2.8.8 3.1",
}
# These Go modules carry the C sources of Zstandard, libwebp and tree-sitter.
GO = {
    "github.com/DataDog/zstd": "v1.4.0 v1.4.5 v1.5.2",
    "github.com/chai2010/webp": "v1.1.0 v1.4.0",
    "github.com/tree-sitter/go-tree-sitter": "v0.23.1 v0.24.0 v0.25.0",
}


def run(scratch: Path, *words: str) -> str:
    return subprocess.run(words, cwd=scratch, check=True, stdout=subprocess.PIPE, text=True).stdout


def from_maven(package: str, version: str, scratch: Path) -> Path:
    run(scratch, "mvn", "-B", "dependency:copy", f"-Dartifact={package}:{version}:jar:sources", "-DoutputDirectory=.")
    return next(scratch.glob("*.jar"))


def from_pypi(package: str, version: str, scratch: Path) -> Path:
    run(scratch, sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", f"{package}=={version}")
    return next(scratch.glob("*.whl"))


def from_go(package: str, version: str, scratch: Path) -> Path:
    return Path(json.loads(run(scratch, "go", "mod", "download", "-json", f"{package}@{version}"))["Dir"])


def place(download: Callable[[str, str, Path], Path], package: str, version: str, release: Path) -> None:
    """A release's folder appears only once it is whole."""
    release.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=release.parents[2]) as scratch:
        source = download(package, version, Path(scratch))
        unpacked = Path(scratch, "unpacked")
        if source.is_dir():
            shutil.copytree(source, unpacked, copy_function=shutil.copyfile)
        else:
            shutil.unpack_archive(source, unpacked, "zip")
        unpacked.chmod(0o755)
        unpacked.rename(release)


def fetch(folder: Path) -> Path:
    """Fills the folder with PROJECT/NUMBER-VERSION for each release that it lacks."""
    for download, packages in ((from_maven, MAVEN), (from_pypi, PYPI), (from_go, GO)):
        for package, versions in packages.items():
            project = folder / package.replace(":", "-").replace("/", "-")
            for number, version in enumerate(versions.split()):
                release = project / f"{number}-{version}"
                if not release.exists():
                    place(download, package, version, release)
    return folder
