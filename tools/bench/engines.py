"""readout beside general OCR engines, each on one thread."""

import re
import sys
from collections import Counter
from pathlib import Path

from measuring import Case, Cost, beyond, measure, read_command

ROUNDS = 3
# RapidOCR takes seconds a photo, so it reads only one in this many.
RIVAL_STEP = 6


def stages(cost: Cost) -> Counter[str]:
    return Counter({stage: int(time) for stage, time in re.findall(r"([a-z][a-z ]+): (\d+) ms", cost.messages)})


def readout(binary: Path, templates: list[Path], photos: list[Path]) -> tuple[Cost, Counter[str]]:
    """The mean of further rounds of the photos, after the first has loaded whatever they need."""
    first, whole = (measure(read_command(binary, templates, photos * rounds)) for rounds in (1, 1 + ROUNDS))
    cost, spent = beyond(whole, first), stages(whole) - stages(first)
    cost.cpu, cost.wall = cost.cpu / ROUNDS, cost.wall / ROUNDS
    return cost, Counter({stage: time // ROUNDS for stage, time in spent.items()})


def other(name: str, photos: list[Path]) -> Cost:
    some = photos[::RIVAL_STEP] if name == "RapidOCR" else photos
    cost = measure([sys.executable, Path(__file__).with_name("others.py"), name, *some])
    cost.cpu, cost.wall = (float(seconds) * len(photos) / len(some) for seconds in cost.messages.split()[-2:])
    return cost


def compare(binary: Path, cases: list[Case], fixed_camera: str) -> None:
    count = sum(len(case.photos) for case in cases)
    # The fixed camera comes first. The engines take turns, so that a machine's slow spells hit all alike.
    cases = sorted(cases, key=lambda case: case.name != fixed_camera)
    costs: dict[str, list[Cost]] = {name: [] for name in ("readout", "Tesseract", "RapidOCR", "decoding")}
    by_stage: Counter[str] = Counter()
    for case in cases:
        cost, spent = readout(binary, [case.template], case.photos)
        by_stage += spent
        for name, parts in costs.items():
            parts.append(cost if name == "readout" else other(name, case.photos))
    print(f"{count} photos   CPU ms a photo  photos a second  peak MB  CPU ms on {fixed_camera}")
    for name, parts in costs.items():
        cpu, wall = sum(part.cpu for part in parts), sum(part.wall for part in parts)
        peak, own_share = max(part.megabytes for part in parts), 1000 * parts[0].cpu / len(cases[0].photos)
        print(f"{name:12} {1000 * cpu / count:14.1f} {count / wall:16.1f} {peak:8.0f} {own_share:10.1f}")
    print("readout's ms by stage: " + ", ".join(f"{stage} {time / count:.1f}" for stage, time in by_stage.items()))
    own = zip(cases, costs["readout"], strict=True)
    print("by case: " + ", ".join(f"{case.name} {1000 * cost.cpu / len(case.photos):.0f}" for case, cost in own))
