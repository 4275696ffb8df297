"""The flat front of a made-up meter: a counter or a display among all else that makers print there."""

import cv2
import numpy as np
from sources.materials import Materials

from drawing import paint, part_counter, part_display, part_print, parts
from drawing.parts import DRUMS, SEGMENTS, Part
from drawing.shapes import Array, Chance, Colour

# The height of the reading's digits, in pixels. The readers see them at about 26 to 40.
DIGIT_HEIGHTS = (24, 36)
# Tries to find room for one more part.
TRIES = 8
# The share of displays that are on a plain instrument, such as a thermometer, and not on a meter.
PLAIN_SHARE = 0.2


class Plate:
    """A face being laid out, which remembers where there is room."""

    def __init__(self, width: int, height: int, colour: Colour, is_round: bool) -> None:
        self.part = parts.blank(width, height, colour)
        self.taken = np.full((height, width), 255 * is_round, np.uint8)
        if is_round:
            paint.disc(self.taken, (width / 2, height / 2), width / 2, 0)
        self.outside = self.taken.copy()

    def put(self, part: Part, x: float, y: float) -> None:
        self.part.add(part, x, y)
        paint.stamp(self.taken, np.full(part.image.shape[:2], 255, np.uint8) if part.mask is None else part.mask, x, y)
        for row in part.rows:
            paint.box(
                self.taken,
                x + row.left,
                y + row.middle - row.height * 0.6,
                x + row.right,
                y + row.middle + row.height * 0.6,
                255,
            )

    def scatter(self, part: Part, chance: Chance) -> None:
        """Puts the part where there is room, if any is found."""
        if part.width >= self.part.width or part.height >= self.part.height:
            return
        for _ in range(TRIES):
            x, y = chance.randrange(self.part.width - part.width), chance.randrange(self.part.height - part.height)
            if not self.taken[y : y + part.height : 2, x : x + part.width : 2].any():
                self.part.add(part, x, y)
                self.taken[y + 1 : y + part.height - 1, x : x + part.width] = 255
                return


def plate_colours(chance: Chance) -> tuple[Colour, Colour]:
    """Of the plate and of its print."""
    style = chance.random()
    if style < 0.72:
        return paint.tinted(chance, 150, 255, 10), paint.tinted(chance, 0, 80)
    if style < 0.86:
        return paint.tinted(chance, 0, 80), paint.tinted(chance, 160, 255)
    plate = paint.any_colour(chance)
    return plate, paint.contrasting(chance, plate)


def furnish(plate: Plate, materials: Materials, chance: Chance, size: float, colours: tuple[Colour, Colour]) -> None:
    atlas, (ground, ink) = materials.atlas, colours
    second_ink = chance.choice([ink, paint.red(chance), (30, 80, 180), paint.contrasting(chance, ground)])
    for _ in range(chance.choice([0, 1, 1, 1, 2])):
        plate.scatter(part_print.serial(atlas, chance, size * chance.uniform(0.4, 1.6), ink, ground), chance)
    if chance.odds(0.4):
        plate.scatter(part_print.brand(atlas, chance, size * chance.uniform(0.8, 1.5), second_ink), chance)
    for _ in range(chance.choice([0, 0, 1, 2, 5])):
        plate.scatter(
            part_print.dial(atlas, chance, size * chance.uniform(0.9, 1.9), chance.choice([ink, second_ink])), chance
        )
    for _ in range(chance.randint(0, 4)):
        plate.scatter(part_print.badge(atlas, chance, size * chance.uniform(0.5, 1.2), second_ink, ground), chance)
    if chance.odds(0.2):
        plate.scatter(part_print.square_code(chance, size * chance.uniform(1.2, 3.5)), chance)
    if chance.odds(0.25):
        plate.scatter(part_print.name_plate(atlas, chance, size * chance.uniform(0.4, 1.1)), chance)
    for _ in range(chance.randint(0, 3)):
        plate.scatter(part_print.knob(chance, size * chance.ratio(0.2, 1.5)), chance)
    for _ in range(chance.randint(3, 16)):
        colour = second_ink if chance.odds(0.3) else ink
        plate.scatter(part_print.words(atlas, chance, size * chance.ratio(0.25, 1), colour), chance)


def furnish_plainly(plate: Plate, materials: Materials, chance: Chance, size: float, ink: Colour) -> None:
    for _ in range(chance.randint(0, 4)):
        plate.scatter(part_print.knob(chance, size * chance.ratio(0.3, 1.2)), chance)
    for _ in range(chance.choice([0, 2, 6])):
        plate.scatter(part_print.name_plate(materials.atlas, chance, size * chance.uniform(0.2, 0.5)), chance)
    if chance.odds(0.6):
        plate.scatter(part_print.brand(materials.atlas, chance, size * chance.uniform(0.3, 0.9), ink), chance)


def housed(plate: Plate, chance: Chance, is_round: bool) -> Part:
    """The plate inside the rings or frames of a housing."""
    rim = round(plate.part.width * chance.ratio(0.03, 0.22))
    width, height = plate.part.width + 2 * rim, plate.part.height + 2 * rim
    housing, base = parts.blank(width, height, (0, 0, 0)), paint.any_colour(chance)
    housing.mask = parts.stencil(width, height)

    def shape(target: Array, inset: float, colour: Colour | int) -> None:
        if is_round:
            paint.disc(target, (width / 2, height / 2), width / 2 - inset, colour)
        else:
            paint.box(target, inset, inset, width - inset, height - inset, colour)

    shape(housing.mask, 2, 255)
    for inset in [0, *sorted(chance.uniform(0, rim) for _ in range(chance.randint(1, 5)))]:
        shape(housing.image, inset, paint.mixed(base, paint.tinted(chance, 0, 255), chance.random()))
    plate.part.mask = cv2.bitwise_not(plate.outside) if is_round else None
    housing.add(plate.part, rim, rim)
    return housing


def face(materials: Materials, chance: Chance, kind: int | None) -> Part:
    """`kind` is that of its reading, or None for a plate that has none."""
    size, (ground, ink) = chance.uniform(*DIGIT_HEIGHTS), plate_colours(chance)

    def reading() -> Part:
        if kind == DRUMS:
            return part_counter.counter(materials, chance, size, ground, ink)
        if kind == SEGMENTS:
            return part_display.display(materials, chance, size * 1.15)
        decoy = chance.choice([part_print.serial, part_print.gauge])
        return decoy(materials.atlas, chance, size, ink, ground)

    main, is_round = reading(), chance.odds(0.12 if kind == SEGMENTS else 0.55)
    length = main.rows[-1].right - main.rows[-1].left + 2 * size if kind == DRUMS else main.width
    width = round(max(length, 5 * size) * chance.uniform(1.2 if is_round else 1.05, 2))
    height = width if is_round else max(main.height, round(width * chance.uniform(0.5, 1.15)))
    plate = Plate(width, height, ground, is_round)
    x = (width - main.width) / 2 + chance.around((width - length) * (0.1 if is_round else 0.45))
    y = (height - main.height) / 2 + chance.uniform(-0.45, 0.3) * max(0, height - main.height) * (
        0.6 if is_round else 1
    )
    plate.put(main, x, y)
    if chance.odds(0.06):
        plate.scatter(reading(), chance)
    if kind == SEGMENTS and chance.odds(PLAIN_SHARE):
        furnish_plainly(plate, materials, chance, size, ink)
    else:
        furnish(plate, materials, chance, size, (ground, ink))
    paint.weather(plate.part.image, chance, size=3 * size)
    return housed(plate, chance, is_round)


def any_face(materials: Materials, chance: Chance, kinds: dict[int | None, float]) -> Part:
    """`kinds` says how common each kind of reading is."""
    return face(materials, chance, chance.choices(list(kinds), list(kinds.values()))[0])
