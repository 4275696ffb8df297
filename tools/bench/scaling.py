"""How readout's cost grows with workers, templates and the size of photos."""

import statistics
import sys
from pathlib import Path

import cv2
from engines import readout
from measuring import ROOT, Case, beyond, measure, read_command


def workers(binary: Path, cases: list[Case]) -> None:
    templates, photos = [case.template for case in cases], [photo for case in cases for photo in case.photos]

    def rate(processes: int, jobs: int) -> float:
        start_up, whole = (
            measure(*[read_command(binary, templates, some * jobs, jobs)] * processes) for some in (photos[:1], photos)
        )
        return processes * jobs * (len(photos) - 1) / beyond(whole, start_up).wall

    turns = [(rate(1, 1), rate(1, 2), rate(2, 1)) for _ in range(3)]
    one, two, apart = map(statistics.median, zip(*turns, strict=True))
    print(f"photos a second: one worker {one:.1f}, two workers {two:.1f}, two processes {apart:.1f}")


def templates(binary: Path, cases: list[Case], scratch: Path) -> None:
    measure([sys.executable, ROOT / "tools/training/render_templates.py", scratch, str(100 - len(cases))])
    many = [case.template for case in cases] + sorted(scratch.glob("*/template.json"))
    photos = [photo for case in cases for photo in case.photos]
    one = sum(readout(binary, [case.template], case.photos)[0].cpu for case in cases) * 1000 / len(photos)
    hundred = readout(binary, many, photos)[0].cpu * 1000 / len(photos)
    print(f"CPU ms a photo: its own template {one:.1f}, {len(many)} templates {hundred:.1f}")


def enlarged(cases: list[Case], scratch: Path) -> list[Path]:
    """One photo of each case, with 16 megapixels."""
    photos = []
    for case in cases:
        image = cv2.imread(str(case.photos[0]))
        scale = (16e6 / image.shape[0] / image.shape[1]) ** 0.5
        photos.append(scratch / f"{case.name}.jpg")
        cv2.imwrite(str(photos[-1]), cv2.resize(image, None, fx=scale, fy=scale))
    return photos


def memory(binary: Path, cases: list[Case], scratch: Path) -> None:
    photos = enlarged(cases, scratch)
    for count in (60, 240):
        cost = measure(read_command(binary, [case.template for case in cases], (photos * count)[:count], jobs=2))
        print(f"peak MB with two workers, {count} photos of 16 MP: {cost.megabytes:.0f}")
