"""The projects of the benchmark on real code. Each is fetched as a package, built, and shown to pass its own tests."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Fetch = Callable[[Path, Path], None]


@dataclass(frozen=True)
class Project:
    language: str
    fetch: Fetch  # is given an empty folder for downloads, and the folder to make
    sources: str  # a glob for the files in which a fault may be seeded
    command: str  # all that darn is told
    prepare: str = "true"  # what a developer would have run once


def call(*args: str | Path, cwd: Path) -> str:
    return subprocess.run(args, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def unpack(archive: Path, folder: Path) -> None:
    with tarfile.open(archive) as tar:
        tar.extractall(archive.parent / "unpacked", filter="data")
    (top,) = (archive.parent / "unpacked").iterdir()
    shutil.move(top, folder)


def debian(name: str, version: str, suite: str) -> Fetch:
    """Takes the upstream archive of a source package, from the mirror that apt is set to use."""

    def fetch(downloads: Path, folder: Path) -> None:
        mirrors = call("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)", cwd=downloads)
        mirror = next(uri for uri in mirrors.split() if uri.endswith("/debian/"))
        keyring = "/usr/share/keyrings/debian-archive-keyring.gpg"
        (downloads / "sources.list").write_text(f"deb-src [signed-by={keyring}] {mirror} {suite} main\n")
        (downloads / "lists/partial").mkdir(parents=True)
        folders = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "none", "State::Lists": "lists", "Cache": "."}
        apt = ["apt-get", "-qq", *(f"-oDir::{key}={downloads / value}" for key, value in folders.items())]
        call(*apt, "update", cwd=downloads)
        call(*apt, "source", "--download-only", name, cwd=downloads)
        (archive,) = downloads.glob(f"{name}_{version}.orig.tar.?z")
        unpack(archive, folder)

    return fetch


def pypi(name: str, version: str) -> Fetch:
    def fetch(downloads: Path, folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", name]
        call(*pip, f"{name}=={version}", cwd=downloads)
        (archive,) = downloads.glob("*.tar.gz")
        unpack(archive, folder)

    return fetch


POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>benchmark</groupId>
  <artifactId>project</artifactId>
  <version>1</version>
  <properties>
    <maven.compiler.source>8</maven.compiler.source>
    <maven.compiler.target>8</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>{}</dependencies>
  <build><plugins>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version></plugin>
  </plugins></build>
</project>
"""
DEPENDENCY = """
    <dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version><scope>test</scope></dependency>"""


def maven(artifact: str, libraries: list[str], without: tuple[str, ...] = ()) -> Fetch:
    """Lays out the jars of sources and of tests, with a pom that has none of the project's release checks."""

    def fetch(downloads: Path, folder: Path) -> None:
        for kind, part in {"sources": "main", "test-sources": "test"}.items():
            copy = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy"
            call(
                "mvn", "-q", "-B", copy, f"-Dartifact={artifact}:jar:{kind}", f"-DoutputDirectory={kind}", cwd=downloads
            )
            (archive,) = (downloads / kind).iterdir()
            with zipfile.ZipFile(archive) as jar:
                for name in jar.namelist():
                    if not name.startswith("META-INF") and not name.endswith(("/", *without)):
                        jar.extract(name, folder / "src" / part / ("java" if name.endswith(".java") else "resources"))
        dependencies = "".join(DEPENDENCY.format(*library.split(":")) for library in libraries)
        (folder / "pom.xml").write_text(POM.format(dependencies))

    return fetch


JUNIT = ["org.junit.jupiter:junit-jupiter:5.10.2", "commons-io:commons-io:2.11.0", "org.mockito:mockito-core:4.11.0"]
CSV_LIBRARIES = ["org.apache.commons:commons-lang3:3.12.0", "com.h2database:h2:2.1.214", "org.hamcrest:hamcrest:2.2"]
CTEST = "cmake --build build && ctest --test-dir build"

PROJECTS = {
    "cjson": Project(
        "C", debian("cjson", "1.7.18", "trixie"), "cJSON*.c", CTEST, "cmake -B build -DENABLE_CJSON_UTILS=On"
    ),
    "jansson": Project(
        "C", debian("jansson", "2.14", "trixie"), "src/*.c", CTEST, "cmake -B build -DJANSSON_BUILD_DOCS=Off"
    ),
    "more-itertools": Project("Python", pypi("more-itertools", "10.8.0"), "more_itertools/*.py", "python3 -m unittest"),
    "boltons": Project("Python", pypi("boltons", "24.0.0"), "boltons/*.py", "python3 -m pytest -q --noconftest tests"),
    "commons-cli": Project(
        "Java", maven("commons-cli:commons-cli:1.9.0", JUNIT), "src/main/**/*.java", "mvn -q -o test", "mvn -q -B test"
    ),
    "commons-csv": Project(
        "Java",
        maven(
            "org.apache.commons:commons-csv:1.10.0",
            JUNIT + CSV_LIBRARIES,
            without=("CSVBenchmark.java", "PerformanceTest.java", "CSVPrinterTest.java"),  # which take long
        ),
        "src/main/**/*.java",
        "mvn -q -o test",
        "mvn -q -B test",
    ),
}


def default_work() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "darn-benchmark"


def environment(work: Path) -> dict[str, str]:
    """No history may give a bug away, and Python must not take one version's bytecode for another's."""
    return os.environ | {"GIT_CEILING_DIRECTORIES": str(work), "PYTHONDONTWRITEBYTECODE": "1"}


def ready(name: str, work: Path) -> Path:
    """Returns a project's folder. Unless that has been done, it fetches the project and runs its tests."""
    project, folder, done = PROJECTS[name], work / name, work / f"{name}.ready"
    if done.exists():
        return folder
    print(f"fetching and building {name}", file=sys.stderr)
    work.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as downloads:
        project.fetch(Path(downloads), folder)
    log = work / f"{name}.log"
    with log.open("w") as output:
        line = f"{project.prepare} && {project.command}"
        run = subprocess.run(line, shell=True, cwd=folder, env=environment(work), stdout=output, stderr=output)
    if run.returncode != 0:
        sys.exit(f"{name} does not pass its own tests; see {log}")
    done.touch()
    return folder
