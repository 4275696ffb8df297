"""readout beside general OCR engines, each on one thread."""

import re
import sys
from collections import Counter
from pathlib import Path

from measuring import Case, Cost, beyond, measure, read_command


def stages(cost: Cost) -> Counter[str]:
    return Counter({stage: int(time) for stage, time in re.findall(r"([a-z][a-z ]+): (\d+) ms", cost.messages)})


def readout(binary: Path, templates: list[Path], photos: list[Path]) -> tuple[Cost, Counter[str]]:
    """A second round of the photos, after the first has loaded whatever they need."""
    first, both = (measure(read_command(binary, templates, photos * rounds)) for rounds in (1, 2))
    return beyond(both, first), stages(both) - stages(first)


def other(name: str, photos: list[Path]) -> Cost:
    cost = measure([sys.executable, Path(__file__).with_name("others.py"), name, *photos])
    cost.cpu, cost.wall = map(float, cost.messages.split()[-2:])
    return cost


def compare(binary: Path, cases: list[Case], fixed_camera: str) -> None:
    count = sum(len(case.photos) for case in cases)
    own = {case.name: readout(binary, [case.template], case.photos) for case in cases}
    fixed = [photo for case in cases if case.name == fixed_camera for photo in case.photos]
    rest = [photo for case in cases if case.name != fixed_camera for photo in case.photos]
    # The fixed camera's share comes first.
    costs = {"readout": [own[name][0] for name in sorted(own, key=lambda name: name != fixed_camera)]}
    costs |= {name: [other(name, fixed), other(name, rest)] for name in ("Tesseract", "RapidOCR", "decoding")}
    print(f"{count} photos   CPU ms a photo  photos a second  peak MB  CPU ms on {fixed_camera}")
    for name, parts in costs.items():
        cpu, wall = sum(part.cpu for part in parts), sum(part.wall for part in parts)
        peak, own_share = max(part.megabytes for part in parts), 1000 * parts[0].cpu / len(fixed)
        print(f"{name:12} {1000 * cpu / count:14.1f} {count / wall:16.1f} {peak:8.0f} {own_share:10.1f}")
    by_stage = sum((spent for _, spent in own.values()), Counter())
    print("readout's ms by stage: " + ", ".join(f"{stage} {time / count:.1f}" for stage, time in by_stage.items()))
    print(
        "by case: " + ", ".join(f"{case.name} {1000 * own[case.name][0].cpu / len(case.photos):.0f}" for case in cases)
    )
