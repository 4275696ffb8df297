"""The round faces on which pointers turn: a gauge with its numbered scale, and a meter's small dials."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np
from sources.glyphs import Atlas
from sources.materials import Materials

from drawing import paint, part_counter, part_print, parts
from drawing.faces import Plate, housed, plate_colours
from drawing.parts import Part
from drawing.shapes import Array, Chance, Colour

# The radius at which a gauge's scale is drawn, in pixels.
RADIUS = 140
STEPS = [0.01, 0.02, 0.05, 0.1, 0.1, 0.2, 0.4, 0.5, 0.5, 1, 1, 2, 4, 5, 10, 10, 20, 20, 25, 50, 100, 200, 500, 1000]
CAPTIONS = ["bar", "MPa", "psi", "kPa", "°C", "°F", "mbar", "V", "A", "kg/cm2", "EN 837-1", "Cl. 1.6", "1.6", "2.5"]


@dataclass
class Hub:
    """The middle of a scale, round which a pointer turns."""

    centre: Array
    radius: float
    is_dial: bool
    ground: Colour
    # Where the pointer can go: a start and a sweep, in turns.
    travel: tuple[float, float] = (0, 1)

    def any_turn(self, chance: Chance) -> float:
        return self.travel[0] + self.travel[1] * chance.random()


@dataclass
class Number:
    """One number of a gauge's scale. `along` is the direction of its text, and 1 long."""

    centre: Array
    along: Array
    width: float
    height: float
    tick: Array


@dataclass
class RoundFace:
    """A face without its pointers."""

    part: Part
    hubs: list[Hub]
    numbers: list[Number] = field(default_factory=list)


def heading(turn: float) -> Array:
    """The direction that lies this fraction of a turn clockwise from straight up."""
    return np.array([math.sin(turn * math.tau), -math.cos(turn * math.tau)])


def write(image: Array, mask: Array, centre: Array, turn: float, colour: Colour) -> None:
    """Prints a mask round a point, turned clockwise by a fraction of a turn."""
    side = math.ceil(math.hypot(*mask.shape))
    rotation = cv2.getRotationMatrix2D((mask.shape[1] / 2, len(mask) / 2), -360 * turn, 1)
    rotation[:, 2] += (side - np.array(mask.shape[::-1])) / 2
    paint.ink(image, cv2.warpAffine(mask, rotation, (side, side)), centre[0] - side / 2, centre[1] - side / 2, colour)


def draw_scale(
    image: Array,
    atlas: Atlas,
    chance: Chance,
    hub: Hub,
    arc: tuple[float, float],
    ink: Colour,
    is_outside: bool,
    is_crowded: bool,
) -> list[Number]:
    """`arc` is its start and its sweep, in turns. The numbers stand inside the ticks, or outside."""
    (start, sweep), centre, radius = arc, hub.centre, hub.radius
    steps, fine = chance.randint(3, 6 if sweep < 0.4 else 11), chance.choice([1, 2, 2, 4, 5, 5, 5, 10, 10, 10])
    length, pen = radius * chance.uniform(0.06, 0.2), radius * chance.ratio(0.008, 0.035)
    # Few numbers have room to be large.
    largest = 0.3 if steps < 6 and not (is_outside or is_crowded) else 0.2
    size = RADIUS * chance.uniform(0.075, largest) * min(1, 9 * sweep / steps * radius / RADIUS) ** 0.7
    stands_back = size < 0.14 * radius and not (is_outside or is_crowded) and chance.odds(0.3)
    gap = size * (chance.uniform(0.45, 1.2) if stands_back else chance.uniform(0.1, 0.45))
    boldness = chance.choice([1.4, 1.4, 1.4, 2, 3.5])
    step, first = chance.choice(STEPS), chance.choice([0, 0, 0, 0, -1, -2, 1])
    font, bend = chance.choice(atlas.outline), chance.choice([1, 1, 1, 1, 0.8, 1.3])
    is_tangential = chance.odds(0.55 if is_outside else 0.15)
    point, numbers = chance.choice("...,"), []
    if chance.odds(0.4):
        for reach in (radius, radius - length * 0.6)[: chance.randint(1, 2)]:
            paint.line(image, [centre + reach * heading(start + sweep * n / 40) for n in range(41)], ink, pen * 0.6)
    for index in range(steps * fine + 1):
        turn, is_numbered = start + sweep * (index / steps / fine) ** bend, index % fine == 0
        out, is_long = heading(turn), is_numbered or (fine == 10 and index % 5 == 0)
        inner = radius - length * (1 if is_long else 0.6)
        paint.line(image, [centre + out * radius, centre + out * inner], ink, pen * (boldness if is_numbered else 0.6))
        if not is_numbered:
            continue
        text = f"{(first + index // fine) * step:g}".replace(".", point)
        mask = part_print.text_mask(atlas, chance, text, size, font)
        lean = turn if is_tangential else 0
        depth = size / 2 if is_tangential else (abs(out[0]) * mask.shape[1] + abs(out[1]) * size) / 2
        clearance = depth + gap
        at = centre + out * (radius + clearance if is_outside else inner - clearance)
        at += chance.arrays.normal(0, size * 0.12, 2)
        write(image, mask, at, lean, ink)
        numbers.append(Number(at, heading(lean + 0.25), mask.shape[1], size, centre + out * radius))
    return numbers


def scribble(chance: Chance, size: float) -> Array:
    """Words in a script that the atlas lacks."""
    count = chance.randint(2, 9)
    mask = parts.stencil(size * count * 1.1, size)
    for index in range(count * 6):
        ends = (chance.arrays.integers(0, 5, (2, 2)) / 4.4 + (index // 6 * 1.1, 0)) * size
        paint.line(mask, ends, 255, size / 14)
    return mask


def draw_captions(image: Array, atlas: Atlas, chance: Chance, hub: Hub, ink: Colour) -> None:
    """Units, makers, classes, screws and logos, mostly in the column above and below the hub."""
    for level in chance.sample([-0.5, -0.3, 0.28, 0.45, 0.62, 0.8, 0.95], chance.randint(1, 6)):
        size = hub.radius * chance.ratio(0.045, 0.17)
        text = chance.choice([*chance.sample(CAPTIONS, 2), chance.digits(7), paint.gibberish(chance, 9)])
        mask = scribble(chance, size) if chance.odds(0.25) else part_print.text_mask(atlas, chance, text, size)
        if mask.shape[1] < hub.radius * 1.05:
            colour = chance.choice([ink, ink, paint.contrasting(chance, hub.ground)])
            write(image, mask, hub.centre + np.array([chance.gauss(0, 0.06), level]) * hub.radius, 0, colour)
    spot, colour = np.array([chance.uniform(0.15, 0.4), chance.uniform(-0.1, 0.7)]), paint.any_colour(chance)
    for side in chance.choice([[], [-1, 1], [1]]):
        at = hub.centre + spot * (side, 1) * hub.radius
        paint.disc(image, at, hub.radius * chance.uniform(0.04, 0.08), colour, chance.choice([-1, 2]))


def any_arc(chance: Chance) -> tuple[float, float]:
    """A scale's start and sweep, in turns. A switchboard's meter has a quarter turn, from the left to the top."""
    if chance.odds(0.1):
        return -0.25, 0.25
    sweep = chance.choice([0.75, 0.75, 0.75, chance.uniform(0.6, 0.88), chance.uniform(0.22, 0.6)])
    return -sweep / 2 if chance.odds(0.85) else chance.random(), sweep


def plate_round(arc: tuple[float, float], reach: float, is_round: bool) -> tuple[int, Array]:
    """The side of the smallest plate that holds an arc and its hub, and where the hub is on it."""
    start, sweep = arc
    rim = [reach * heading(start + sweep * n / 24) for n in range(25)]
    points = np.array(rim + [0.25 * RADIUS * heading(n / 8) for n in range(8)], np.float32)
    if is_round:
        middle, half = cv2.minEnclosingCircle(points)
    else:
        middle, half = (points.min(0) + points.max(0)) / 2, np.ptp(points, axis=0).max() / 2
    return round(2 * half), half - np.array(middle)


def gauge_face(materials: Materials, chance: Chance) -> RoundFace:
    ground, ink = plate_colours(chance)
    start, sweep = any_arc(chance)
    has_two_scales = sweep > 0.3 and chance.odds(0.3)
    # Two scales often stand back to back.
    is_outside = chance.odds(0.45 if has_two_scales else 0.1)
    is_round = chance.odds(0.85 if sweep > 0.3 else 0.3)
    reach = RADIUS * (chance.uniform(1.32, 1.45) if is_outside else chance.uniform(1.02, 1.18))
    travel = (start - 0.03, sweep + 0.06 if chance.odds(0.75) else 1)
    side, centre = plate_round(travel, reach, is_round)
    plate = Plate(side, side, ground, is_round)
    hub, image = Hub(centre, RADIUS, False, ground, travel), plate.part.image
    for _ in range(chance.choice([0, 0, 0, 1, 3])):
        first, reach = start + chance.random() * sweep * 0.8, RADIUS * chance.uniform(0.85, 1)
        band = [hub.centre + reach * heading(first + sweep * n / 60) for n in range(chance.randint(4, 16))]
        colour = chance.choice([paint.red(chance), (40, 160, 70), paint.any_colour(chance)])
        paint.line(image, band, colour, RADIUS * chance.uniform(0.03, 0.14))
    draw_captions(image, materials.atlas, chance, hub, ink)
    numbers = draw_scale(image, materials.atlas, chance, hub, (start, sweep), ink, is_outside, has_two_scales)
    if has_two_scales:
        share = chance.uniform(0.78, 0.9) if is_outside else chance.uniform(0.5, 0.6)
        inner = Hub(hub.centre, RADIUS * share, False, ground)
        colour = chance.choice([ink, paint.red(chance)])
        numbers += draw_scale(image, materials.atlas, chance, inner, (start, sweep * 0.96), colour, False, True)
    housing = housed(plate, chance, is_round)
    rim = (housing.width - side) / 2
    hub.centre = hub.centre + rim
    for number in numbers:
        number.centre, number.tick = number.centre + rim, number.tick + rim
    return RoundFace(housing, [hub], numbers)


def dial_masks(atlas: Atlas, chance: Chance, radius: float) -> tuple[Array, Array]:
    """The print of a dial that counts clockwise, and of one that counts the other way."""
    font, size, pen = chance.choice(atlas.outline), radius * chance.uniform(0.2, 0.4), radius * chance.ratio(0.02, 0.07)
    tick, has_ring, numbered = chance.choice([0, 0.1, 0.2]), chance.odds(0.7), chance.choice([1, 1, 1, 1, 2, 5, 10])
    reach = chance.choices([1 - tick - 0.7 * size / radius, 1 + 0.7 * size / radius], [6, 1])[0] * radius
    masks, centre = (parts.stencil(3 * radius, 3 * radius), parts.stencil(3 * radius, 3 * radius)), radius * 1.5
    glyphs = [part_print.text_mask(atlas, chance, str(digit), size, font) for digit in range(10)]
    for mask, sign in zip(masks, (1, -1), strict=True):
        if has_ring:
            paint.disc(mask, (centre, centre), radius, 255, max(1, round(pen)))
        for digit, glyph in enumerate(glyphs):
            out = heading(sign * digit / 10)
            if tick or numbered > 1:
                paint.line(mask, [centre + out * radius, centre + out * radius * (1 - max(0.1, tick))], 255, pen)
            if digit % numbered == 0:
                paint.stamp(mask, glyph, *(centre + out * reach - np.array(glyph.shape[::-1]) / 2))
    return masks


def dial_places(chance: Chance, side: float, is_beside_drums: bool) -> tuple[list[Array], float]:
    """The centres and the radius of dials: in a row that may be arched, or along the lower rim of a water meter."""
    if is_beside_drums:
        count, radius = chance.choice([0, 0, 1, 1, 2, 3, 4, 4]), side * chance.uniform(0.06, 0.1)
        reach, first = side * 0.47 - radius, chance.uniform(0.27, 0.36)
        gap = radius * chance.uniform(2.1, 2.9) / reach / math.tau
        return [side / 2 + reach * heading(first + gap * index) for index in range(count)], radius
    count = chance.choice([4, 4, 5, 5, 6])
    pitch, arch = side * chance.uniform(0.68, 0.85) / count, chance.choice([0, 0, chance.uniform(0, 0.16)])
    offsets = np.arange(count) - (count - 1) / 2
    level, zigzag = side * chance.uniform(0.36, 0.5), chance.choice([0, 0, 0, 0, 0.4])
    rises = arch * offsets**2 + zigzag * (np.arange(count) % 2)
    places = [np.array([side / 2 + x * pitch, level + y * pitch]) for x, y in zip(offsets, rises, strict=True)]
    return places, pitch * chance.uniform(0.4, 0.54)


def dial_face(materials: Materials, chance: Chance) -> RoundFace:
    """A meter with dials alone, with dials beside its drums, or with drums and nothing that turns."""
    (ground, ink), is_beside_drums, side = plate_colours(chance), chance.odds(0.55), 440
    is_round, atlas = chance.odds(0.7), materials.atlas
    plate = Plate(side, side, ground, is_round)
    if is_beside_drums:
        counter = part_counter.counter(materials, chance, chance.uniform(22, 30), ground, ink)
        plate.put(counter, (side - counter.width) / 2, side * 0.36 - counter.height / 2)
    places, radius = dial_places(chance, side, is_beside_drums)
    masks, colour = dial_masks(atlas, chance, radius), chance.choice([ink, ink, paint.red(chance)])
    for index, centre in enumerate(places):
        mask = masks[0 if is_beside_drums else (len(places) - 1 - index) % 2]
        left, top = centre - 1.5 * radius
        paint.ink(plate.part.image, mask, left, top, colour if is_beside_drums else ink)
        paint.disc(plate.taken, centre, radius, 255)
    for _ in range(chance.randint(0, 3)):
        plate.scatter(part_print.knob(chance, side * chance.ratio(0.015, 0.08)), chance)
        plate.scatter(part_print.badge(atlas, chance, side * chance.uniform(0.03, 0.08), ink, ground), chance)
    for _ in range(chance.randint(5, 18)):
        plate.scatter(part_print.words(atlas, chance, side * chance.ratio(0.018, 0.06), ink), chance)
    if is_beside_drums and chance.odds(0.6):
        # The star wheel shows a flow, and no digit.
        points, at = 2 * chance.randint(5, 10), np.array([side / 2, side * chance.uniform(0.52, 0.6)])
        star = [at + heading(n / points) * side * (0.03 + n % 2 * 0.03) for n in range(points)]
        paint.polygon(plate.part.image, star, chance.choice([ink, paint.red(chance)]))
    housing = housed(plate, chance, is_round)
    return RoundFace(housing, [Hub(centre + (housing.width - side) / 2, radius, True, ground) for centre in places])
