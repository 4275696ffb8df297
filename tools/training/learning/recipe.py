"""A recipe: the file under recipes/ that says all there is to say about how one model is trained."""

import hashlib
import subprocess
import tomllib
from dataclasses import asdict, dataclass
from pathlib import Path

from sources.materials import ARCHIVES

FOLDER = Path(__file__).resolve().parents[1]


@dataclass
class Start:
    """A built-in model in the project's history."""

    commit: str
    model: str


@dataclass
class Recipe:
    seed: int
    # How many lots of examples it learns from. Nothing else depends on it, so raising it carries a finished run on.
    lots: int
    batch: int
    rate: float
    # The share of the examples that each of the task's sources gives.
    shares: dict[str, float]
    # None if the network starts from nothing.
    start: Start | None = None

    def leads_to(self, other: "Recipe") -> bool:
        """Whether a run of this recipe is the beginning of a run of the other."""
        return {**asdict(self), "lots": other.lots} == asdict(other) and self.lots <= other.lots


def parsed(entries: dict) -> Recipe:
    start = entries.get("start")
    return Recipe(**{**entries, "start": Start(**start) if start else None})


def load(model: str) -> Recipe:
    return parsed(tomllib.loads((FOLDER / "recipes" / f"{model}.toml").read_text()))


def commit() -> str:
    """The last commit that changed the training code. It is marked if the code has changed since."""

    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", *arguments, "--", "*.py"], cwd=FOLDER, text=True).strip()

    return git("log", "-1", "--format=%H") + ("-changed" if git("status", "--porcelain") else "")


def data_hashes(data: Path) -> dict[str, str]:
    return {name: hashlib.sha256((data / f"{name}.tar.gz").read_bytes()).hexdigest() for name in ARCHIVES}
