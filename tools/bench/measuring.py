"""The photos to measure on, and what a process costs."""

import csv
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
Command = Sequence[str | Path]


@dataclass
class Case:
    template: Path
    photos: list[Path]

    @property
    def name(self) -> str:
        return self.template.parent.name


@dataclass
class Cost:
    cpu: float
    wall: float
    megabytes: float
    messages: str = ""


def labelled_cases(folder: Path) -> list[Case]:
    cases = []
    for template in sorted(folder.glob("*/template.json")):
        with open(template.with_name("labels.csv"), newline="") as labels:
            cases.append(Case(template, sorted({template.with_name(row["file"]) for row in csv.DictReader(labels)})))
    return cases


def sample_cases() -> list[Case]:
    with open(ROOT / "samples/expected.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    return [
        Case(
            path, sorted({ROOT / "samples/photos" / row["file"] for row in rows if row["template"] == path.parent.name})
        )
        for path in sorted(ROOT.glob("samples/templates/*/template.json"))
    ]


def measure(*commands: Command) -> Cost:
    """Runs the commands at the same time."""
    with tempfile.TemporaryFile("w+") as messages:
        start = time.monotonic()
        children = [subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=messages) for command in commands]
        endings = [os.wait4(child.pid, 0) for child in children]
        wall = time.monotonic() - start
        messages.seek(0)
        if any(status for _, status, _ in endings):
            raise SystemExit(f"{commands[0][0]} failed: {messages.read()[-500:]}")
        cpu = sum(usage.ru_utime + usage.ru_stime for *_, usage in endings)
        return Cost(cpu, wall, max(usage.ru_maxrss for *_, usage in endings) / 1024, messages.read())


def beyond(cost: Cost, start_up: Cost) -> Cost:
    return Cost(cost.cpu - start_up.cpu, cost.wall - start_up.wall, cost.megabytes, cost.messages)


def read_command(binary: Path, templates: list[Path], photos: list[Path], jobs: int = 1) -> Command:
    options = [part for template in templates for part in ("--template", str(template))]
    return [binary, "read", "--timing", "--jobs", str(jobs), *options, *photos]
