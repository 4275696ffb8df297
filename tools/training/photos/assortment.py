"""An endless assortment of rendered devices, each known by a number."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from drawing.shapes import Chance
from sources.materials import Crops

from photos import devices
from photos.devices import Face

FONTS = sorted(Path("/usr/share/fonts/truetype/dejavu").glob("*.ttf"))
# A field's true value, and how far off it may be read.
Truths = dict[str, tuple[str, float]]


def device(number: int, chance: Chance, real_drums: Sequence[Crops] = ()) -> tuple[Face, Truths]:
    """The device with this number, showing some value."""
    style, font = Chance(1000 + number), FONTS[number // 8 % len(FONTS)]
    if number % 8 < 2:
        litres, serial = chance.randrange(10**8 - 1) + chance.random(), f"W-{chance.digits(7)}"
        real = real_drums[number // 8 % len(real_drums)] if real_drums and number % 8 else None
        truths = {"reading": (f"{litres / 1000:.4f}", 0.00125), "serial": (serial, 0)}
        return devices.water_meter(style, font, litres, serial, real), truths
    if number % 8 < 5:
        decimals = style.randint(0, 2)
        shown = f"{chance.randrange(10 ** chance.randint(3, 6)) / 10**decimals:.{decimals}f}"
        return devices.power_meter(style, font, shown, style.choice([decimals, None])), {"reading": (shown, 0)}
    if number % 8 == 5:
        texts = [f"{chance.ratio(1, 10**5) * chance.choice([1, 1, -1]):.{place % 3}f}" for place in range(4)]
        rows: list[tuple[str, str, dict[str, Any]]] = [
            (f"Value {name}", text, {"name": name}) for name, text in zip("abcd", texts, strict=True)
        ]
        return devices.panel(style, font, "Line 2", rows), {row[2]["name"]: (row[1], 0) for row in rows}
    if number % 8 == 6:
        pressure = chance.uniform(0, 10)
        return devices.gauge(style, font, pressure), {"pressure": (f"{pressure:.3f}", 0.2)}
    volume = chance.uniform(0, 99_999)
    return devices.dial_meter(style, font, volume), {"reading": (f"{volume:.4f}", 0.00125)}
