"""Writes labelled photos that no network has learnt from, for fitting the judge: the held-back odometers, and drawn
devices with templates, photographed well and badly. Usage: render_trials.py DATA OUT."""

import csv
import sys
from pathlib import Path

from drawing.parts import DRUMS, Row
from drawing.shapes import Chance
from photos.assortment import device
from photos.photography import Conditions, photograph, write_template
from sources import materials
from sources.materials import Materials

DEVICES, SHOTS = 48, 10
# Odometers that follow each other are mostly of one vehicle, so this many count as one source.
ODOMETERS_OF_A_SOURCE = 25


def conditions(chance: Chance) -> Conditions:
    zoom = chance.uniform(0.35, 0.9)
    return Conditions(
        tilt=chance.uniform(0, 0.1),
        turn=chance.choice([10, 180]),
        zoom=zoom,
        blur=zoom * chance.ratio(0.8, 9),
        noise=chance.ratio(1, 14),
        exposure=chance.ratio(0.25, 1.7),
        glare=chance.choice([0, chance.uniform(0, 1.3)]),
        quality=chance.randint(20, 90),
    )


def write_labels(folder: Path, rows: list[dict[str, object]]) -> None:
    with open(folder / "labels.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def write_device(folder: Path, number: int, held_back: Materials) -> None:
    chance, rows = Chance(number), list[dict[str, object]]()
    write_template(folder, device(number, chance, held_back.drums)[0], chance, sloppiness=5)
    for shot in range(SHOTS):
        face, truths = device(number, chance, held_back.drums)
        (folder / f"{shot}.jpg").write_bytes(photograph(face, chance, conditions(chance))[0])
        for field, (value, tolerance) in truths.items():
            rows.append({"file": f"{shot}.jpg", "field": field, "value": value, "tolerance": tolerance})
    write_labels(folder, rows)


def shown(row: Row) -> str:
    return "".join(str(int(mark.position)) if row.kind == DRUMS else mark.character for mark in row.marks)


def write_odometers(folder: Path, held_back: Materials) -> None:
    """Only those that show one value besides a clock, since of several any may be read."""
    folder.mkdir(parents=True, exist_ok=True)
    rows: list[dict[str, object]] = []
    for number, odometer in enumerate(held_back.odometers):
        values = [row for row in odometer.rows if row.marks and ":" not in shown(row)]
        if len(values) != 1 or values[0] is not odometer.rows[0]:
            continue
        (folder / f"{number}.jpg").write_bytes(odometer.jpeg)
        is_drums = values[0].kind == DRUMS
        rows.append(
            {
                "file": f"{number}.jpg",
                "kind": "drums" if is_drums else "segments",
                "value": shown(values[0]),
                "tolerance": int(is_drums),
                "repo": f"odometers-{number // ODOMETERS_OF_A_SOURCE}",
            }
        )
    write_labels(folder, rows)


if __name__ == "__main__":
    kept_out, output = materials.load(Path(sys.argv[1]))[1], Path(sys.argv[2])
    write_odometers(output / "odometers", kept_out)
    for index in range(DEVICES):
        write_device(output / "devices" / f"device{index}", index, kept_out)
