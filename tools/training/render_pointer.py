"""Gauges and the pointer dials of water meters, centred, with the scale at a known radius."""

import math

import cv2
import numpy as np
import paint
from materials import Materials
from shapes import Array, Chance, Colour

SIZE, RADIUS = 160, 64
MIDDLE = SIZE * paint.OVERSIZE / 2


def heading(turn: float) -> Array:
    """The direction that lies this fraction of a turn clockwise from straight up."""
    return np.array([math.sin(turn * math.tau), -math.cos(turn * math.tau)])


def draw_face(
    materials: Materials, chance: Chance, centre: Array, radius: float, is_dial: bool
) -> tuple[Array, Colour]:
    face = chance.choices(
        [paint.tinted(chance, 150, 255), paint.tinted(chance, 0, 60), paint.any_colour(chance)], [70, 15, 15]
    )[0]
    print_colour = paint.contrasting(chance, face, 80)
    image = paint.canvas(int(MIDDLE * 2), int(MIDDLE * 2), face)

    def write(text: str, at: Array, size: float) -> None:
        mask = paint.lettering(materials.atlas, chance, text, size)
        paint.ink(image, mask, at[0] - mask.shape[1] / 2, at[1] - len(mask) / 2, print_colour)

    start, sweep = (
        (chance.choice([0, chance.random()]), 1)
        if is_dial
        else (chance.random(), chance.choice([0.75, 0.75, 0.25, chance.uniform(0.2, 0.9)]))
    )
    for _ in range(chance.choice([0, 0, 1, 3]) * (not is_dial)):
        reach, first = radius * chance.uniform(0.6, 1), start + chance.random() * sweep
        band = [centre + reach * heading(turn) for turn in np.linspace(first, first + chance.uniform(0.03, 0.3), 16)]
        paint.line(
            image,
            band,
            chance.choice([paint.red(chance), paint.any_colour(chance)]),
            radius * chance.uniform(0.03, 0.14),
        )
    for reach in [radius] + [radius * chance.uniform(0.5, 0.75)] * (not is_dial and chance.odds(0.3)):
        major, minor = (
            (10, chance.choice([1, 1, 2, 5])) if is_dial else (chance.randint(4, 12), chance.choice([2, 5, 5, 10]))
        )
        length, pen = radius * chance.uniform(0.06, 0.24), radius * chance.ratio(0.008, 0.05)
        size = radius * (chance.uniform(0.14, 0.3) if is_dial else chance.uniform(0.07, 0.16))
        label_reach, step = (
            chance.choice([reach - length - size, reach - length - size, reach + size]),
            chance.choice([1, 2, 10, 20, 50]),
        )
        for tick in range(major * minor + (not is_dial)):
            direction, is_major = heading(start + sweep * tick / (major * minor)), tick % minor == 0
            paint.line(
                image,
                [centre + direction * reach, centre + direction * (reach - length * (1 if is_major else 0.6))],
                print_colour,
                pen * (1 if is_major else 0.5),
            )
            if is_major:
                write(str(tick // minor * (1 if is_dial else step)), centre + direction * label_reach, size)
        if chance.odds(0.55):
            paint.disc(image, centre, reach, print_colour, max(1, round(pen)))
    for _ in range(chance.randint(0, 4)):
        reach = chance.uniform(1.1, 1.5) if is_dial else chance.uniform(0.25, 0.8)
        write(
            paint.gibberish(chance, chance.randint(2, 14)),
            centre + heading(chance.random()) * radius * reach * 1.1,
            radius * chance.uniform(0.05, 0.16),
        )
    for _ in range(chance.choice([0, 0, 2, 3])):
        spot = centre + heading(chance.random()) * radius * (
            chance.uniform(1.3, 1.8) if is_dial else chance.uniform(0.3, 0.9)
        )
        paint.disc(
            image,
            spot,
            radius * (chance.uniform(0.2, 0.5) if is_dial else chance.uniform(0.02, 0.07)),
            paint.any_colour(chance),
            chance.choice([-1, 2]),
        )
    if chance.odds(0.15 if is_dial else 0.7):
        for _ in range(2):
            rim = chance.randint(4, 70)
            paint.disc(image, centre, radius * chance.uniform(1.03, 1.3) + rim / 2, paint.any_colour(chance), rim)
    return image, face


def pointer_mask(chance: Chance, hub: Array, turn: float, radius: float, is_dial: bool) -> Array:
    mask = np.zeros((int(MIDDLE * 2), int(MIDDLE * 2)), np.uint8)
    axes = np.array([heading(turn), heading(turn + 0.25)]) * radius

    def blade(*profile: tuple[float, float]) -> None:
        """A symmetric shape, given as distances along the pointer with the half-width at each."""
        paint.polygon(
            mask, hub + np.array([*profile, *((along, -half) for along, half in reversed(profile))]) @ axes, 255
        )

    if is_dial:
        boss = chance.uniform(0.14, 0.48)
        tip, base = chance.uniform(max(0.55, boss + 0.25), 1.05), boss * chance.uniform(0.35, 1)
        blade(
            (-boss * chance.choice([0, 0, 0.8, 1.3]), base * chance.uniform(0.6, 1)),
            (0, base),
            (boss, base * chance.uniform(0.45, 0.85)),
            (tip, chance.uniform(0, 0.04)),
        )
        paint.disc(mask, hub, boss * radius * chance.choice([1, 1, 1, 0.6]), 255)
        return mask
    tip, half = chance.uniform(0.65, 1.08), chance.ratio(0.005, 0.05)
    blade((0, half), (tip * 0.85, half * chance.uniform(0.3, 1)), (tip, min(half, 0.006)))
    if chance.odds(0.1):
        blade((tip * 0.7, half), (tip * 0.76, half + 0.04), (tip * 0.95, 0))
    if chance.odds(0.85):
        tail = tip * chance.uniform(0.15, 0.55)
        blade(
            (0, half),
            (-tail * chance.uniform(0.2, 0.9), half * chance.uniform(1, 2)),
            (-tail, chance.choice([half, chance.uniform(0.03, 0.15)])),
        )
        if chance.odds(0.3):
            paint.disc(
                mask,
                (hub - axes[0] * tail * 0.85),
                radius * chance.uniform(0.04, 0.11),
                255,
                chance.choice([-1, -1, 4]),
            )
    paint.disc(mask, hub, radius * chance.uniform(0.03, 0.16), 255)
    return mask


def render(materials: Materials, chance: Chance, _: int) -> tuple[Array, Array]:
    """The label is the pointer's direction as a fraction of a turn, or -1 when there is none to see."""
    is_dial = chance.odds(0.45)
    radius = RADIUS * paint.OVERSIZE * chance.triangular(0.72, 1.35, 1)
    centre = MIDDLE + chance.arrays.normal(0, radius * (0.05 if is_dial else 0.025), 2)
    image, face = draw_face(materials, chance, centre, radius, is_dial)
    hub, turn = centre + chance.arrays.normal(0, radius * (0.05 if is_dial else 0.02), 2), chance.random()
    colour = paint.red(chance) if chance.odds(0.65 if is_dial else 0.2) else paint.contrasting(chance, face, 70)
    if not is_dial and chance.odds(0.15):
        marker = heading(chance.random()) * radius
        paint.line(
            image,
            [centre + marker * chance.uniform(0.65, 0.85), centre + marker * 1.1],
            paint.red(chance),
            chance.uniform(2, 9),
        )
    visible = chance.odds(0.96)
    if visible:
        mask, softness = pointer_mask(chance, hub, turn, radius, is_dial), chance.randint(2, 12)
        if chance.odds(0.6):
            paint.ink(
                image,
                cv2.blur(mask, (softness, softness)),
                chance.gauss(0, 7),
                chance.gauss(0, 7),
                (0, 0, 0),
                chance.uniform(0.1, 0.45),
            )
        paint.ink(image, mask, 0, 0, colour)
    if chance.odds(0.5):
        paint.disc(
            image,
            hub,
            radius * chance.uniform(0.02, 0.12),
            paint.mixed(colour, paint.any_colour(chance), chance.random()),
        )
    if not is_dial and chance.odds(0.2):
        # Panel meters hide the pivot and all behind it.
        casing, back = paint.any_colour(chance), heading(turn + 0.5 + chance.around(0.12)) * radius
        side, edge = np.array([-back[1], back[0]]) * 3, centre - back * chance.uniform(-0.2, 0.3)
        paint.polygon(image, [edge - side, edge + side, edge + side + back * 3, edge - side + back * 3], casing)
        paint.disc(image, centre, radius * chance.uniform(0.1, 0.4), casing)
    paint.weather(image, chance)
    if chance.odds(0.03):
        paint.cover(image, chance, (hub + heading(turn) * radius * 0.2), radius * 1.9, radius * 1.9)
        visible = False
    image, (start, end) = paint.photographed(image, chance, [hub, hub + heading(turn) * radius], 0.025)
    seen = math.atan2(end[0] - start[0], start[1] - end[1]) / math.tau % 1
    return image, np.array([seen if visible else -1], np.float32)
