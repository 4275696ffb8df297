"""Renders samples/ and the recognition tests' fixtures. It needs the package fonts-dejavu-core."""

import csv
from functools import partial
from pathlib import Path
from typing import Any

from drawing import paint
from drawing.shapes import Chance
from photos import devices, special_devices
from photos.devices import Face
from photos.photography import Conditions, photograph, write_template

ROOT = Path(__file__).resolve().parents[2]
FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
SERIAL = "W-2604815"
SHIFT_FIELDS: list[tuple[str, dict[str, Any]]] = [
    ("Total parts", {"name": "total", "decimals": 0}),
    ("Good parts", {"name": "good", "decimals": 0}),
    ("Rejected parts", {"name": "rejected", "decimals": 0}),
    ("Oil temperature", {"name": "temperature", "decimals": 1, "unit": "°C"}),
]
LIMIT_LABELS = ["Batch size", "Warn after", "Stop after", "Highest speed"]
PRINT_FIELDS: list[tuple[str, dict[str, Any]]] = [
    ("Offset", {"name": "offset"}),
    ("Pressure", {"name": "pressure", "unit": "bar"}),
    ("Energy", {"name": "energy", "decimals": 2}),
    ("Strokes", {"name": "strokes", "decimals": 0}),
    ("Batch", {"name": "batch", "kind": "text", "pattern": "[A-Z]{2}-[0-9]{4}"}),
    ("State", {"name": "state", "kind": "text"}),
]


def water(litres: float) -> Face:
    return devices.water_meter(Chance(1), FONT, litres, SERIAL)


def power(shown: str, decimals: int | None = 1) -> Face:
    return devices.power_meter(Chance(1), FONT, shown, decimals)


def screen(title: str, fields: list[tuple[str, dict[str, Any]]], *texts: str) -> Face:
    return devices.panel(
        Chance(1), FONT, title, [(label, text, keys) for (label, keys), text in zip(fields, texts, strict=True)]
    )


def shift(*texts: str) -> Face:
    return screen("Press 4: shift report", SHIFT_FIELDS, *texts)


def settings(*texts: str) -> Face:
    return screen("Line settings", PRINT_FIELDS, *texts)


def write_samples(folder: Path, chance: Chance) -> None:
    for name, face in (
        ("water", water(482_116)),
        ("power", power("20418.6")),
        ("panel", shift("1204", "1188", "16", "47.5")),
    ):
        write_template(folder / "templates" / name, face, chance)
    shots: list[tuple[str, str, Face, dict[str, str], Conditions]] = []
    for day, litres in (("0105", 483_507), ("0112", 485_962), ("0119", 488_340), ("0126", 490_771)):
        conditions = Conditions(blur=8) if day == "0126" else Conditions()
        shots.append(
            (
                f"IMG_2026{day}_081500.jpg",
                "water",
                water(litres),
                {"reading": f"{litres / 1000:.3f}", "serial": SERIAL},
                conditions,
            )
        )
    for day, shown in (("0105", "20467.3"), ("0112", "20531.9"), ("0119", "20598.4")):
        shots.append((f"IMG_2026{day}_082200.jpg", "power", power(shown), {"reading": shown}, Conditions()))
    for day, texts in (("0105", ("1317", "1296", "21", "48.2")), ("0106", ("958", "953", "5", "45.9"))):
        values = {keys["name"]: text for (_, keys), text in zip(SHIFT_FIELDS, texts, strict=True)}
        shots.append((f"IMG_2026{day}_140000.jpg", "panel", shift(*texts), values, Conditions()))
    (folder / "photos").mkdir(exist_ok=True)
    with open(folder / "expected.csv", "w", newline="") as file:
        expected = csv.writer(file, lineterminator="\n")
        expected.writerow(["file", "template", "field", "value"])
        for name, template, face, values, conditions in shots:
            (folder / "photos" / name).write_bytes(photograph(face, chance, conditions)[0])
            expected.writerows([name, template, *item] for item in values.items())


def write_fixtures(folder: Path, chance: Chance) -> None:
    write_template(folder / "dials", devices.dial_meter(Chance(2), FONT, 1187.253), chance)
    write_template(folder / "gauge", devices.gauge(Chance(2), FONT, 2.5), chance)
    write_template(folder / "scale", power("12.50", None), chance)
    write_template(folder / "settings", settings("3.5", "4,20 bar", "987.65", "830", "AB-1234", "Provoz"), chance)
    covered = water(483_507)
    paint.box(covered.image, 384, 312, 448, 424, (214, 190, 120))
    faces = {
        "water-carry": water(489_999.6),
        "water-covered": covered,
        "power-blank": power(""),
        "power-eights": power("8.8.8.8.8.8."),
        "power-error": power("Err 07"),
        "scale-negative": power("-7.694"),
        "dials-carry": devices.dial_meter(Chance(2), FONT, 1189.9645),
        "gauge-low": devices.gauge(Chance(2), FONT, 0.7),
        "gauge-high": devices.gauge(Chance(2), FONT, 8.6),
        "settings": settings("-12.75", "6,35 bar", "12,408.50", "1 204 337", "OI-1050", "Přehřátý čítač"),
    }
    for name, face in faces.items():
        (folder / f"{name}.jpg").write_bytes(photograph(face, chance, Conditions(noise=2, quality=70))[0])


def write_untaught(sample: Path, fixtures: Path, chance: Chance) -> None:
    """Gas meters, for which there is no template."""
    shots = {
        sample: devices.gas_meter(Chance(5), FONT, 7_352_418, "40718263"),
        fixtures / "gas-later.jpg": devices.gas_meter(Chance(5), FONT, 7_391_056, "40718263"),
        fixtures / "gas-barcode.jpg": devices.gas_meter(Chance(5), FONT, 214_670, "40718264", as_barcode=True),
    }
    for path, face in shots.items():
        path.write_bytes(photograph(face, chance, Conditions(noise=2, quality=75))[0])


def write_special(folder: Path, chance: Chance) -> None:
    """Registers, other units and pages, notations, dials and damaged digits."""
    instrument, with_hand = partial(special_devices.instrument, FONT), special_devices.with_hand
    write_template(folder / "volts", instrument("7.246", "V"), chance)
    write_template(folder / "oven", instrument("63.5", "°C", shines=True), chance)
    write_template(folder / "clock", special_devices.clock_meter(FONT, 30_472.4), chance)
    faces = {
        "volts-later": instrument("11.08", "V"),
        "volts-milli": instrument("384.0", "mV"),
        "volts-hertz": instrument("49.97", "Hz"),
        "volts-changing": instrument("7.249", "V", fading="7.250"),
        "oven-later": instrument("207.4", "°C", shines=True),
        "oven-dark-middle": instrument("2 7.4", "°C", shines=True),
        "oven-dark-end": instrument("20.7 ", "°C", shines=True),
        "day-1": instrument("04127.5", "kWh", code="1.8.1"),
        "day-2": instrument("04139.2", "kWh", code="1.8.1"),
        "night-1": instrument("01863.0", "kWh", code="1.8.2"),
        "night-2": instrument("01870.6", "kWh", code="1.8.2"),
        "register-other": instrument("05990.5", "kWh", code="1.8.0"),
        "hours-1": instrument("872:45", "h"),
        "hours-2": instrument("880:15", "h"),
        "vacuum-1": instrument("4.7E-2", "mbar"),
        "vacuum-2": instrument("3.6E-10", "mbar"),
        "clock-later": special_devices.clock_meter(FONT, 30_996.3),
        "water-hand": with_hand(water(483_807), (520, 560), (530, 230), 56),
        "gauge-set-pointer": with_hand(devices.gauge(Chance(2), FONT, 3.1), (450, 450), (740, 270), 20),
        "panel-thousands": shift("1.3k", "1296", "21", "48.2"),
        "panel-other-page": screen(
            "Press 4: limits",
            [(label, keys) for label, (_, keys) in zip(LIMIT_LABELS, SHIFT_FIELDS, strict=True)],
            *("5000", "250", "12", "85.0"),
        ),
    }
    for name, face in faces.items():
        (folder / f"{name}.jpg").write_bytes(photograph(face, chance, Conditions(noise=2, quality=60))[0])


def write_surroundings(folder: Path, chance: Chance) -> None:
    """Values that only what stands round them explains."""
    table = partial(special_devices.table_meter, FONT)
    faces = {
        "table-one-tariff": table([("", "14:35", ""), ("T1", "0.0", "kWh"), ("T2", "5217.4", "kWh")]),
        "table-two-tariffs": table([("T1", "3046.2", "kWh"), ("T2", "5217.4", "kWh"), ("Total", "8263.6", "kWh")]),
        "gauge-other-range": devices.gauge(Chance(2), FONT, 6.4, factor=2.5),
        "panel-thousands-mark": shift("1.317", "1296", "21", "48.2"),
        "value-beside-clock": special_devices.value_beside_clock(FONT, "48", "14:35"),
        "gauge-two-scales": special_devices.two_scale_gauge(FONT, 34),
    }
    for name, face in faces.items():
        (folder / f"{name}.jpg").write_bytes(photograph(face, chance, Conditions(noise=2, quality=60))[0])


if __name__ == "__main__":
    write_samples(ROOT / "samples", Chance(1))
    write_fixtures(ROOT / "Tests/RecognitionTests/Fixtures", Chance(2))
    write_special(ROOT / "Tests/RecognitionTests/Fixtures", Chance(4))
    write_surroundings(ROOT / "Tests/RecognitionTests/Fixtures", Chance(5))
    write_untaught(
        ROOT / "samples/untaught/IMG_20260105_083000.jpg", ROOT / "Tests/RecognitionTests/Fixtures", Chance(3)
    )
