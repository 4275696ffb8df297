"""What stands on a meter besides its reading: words, units, serials, barcodes, dials and badges."""

import math

import cv2
import numpy as np
from sources.glyphs import CAP_HEIGHT, CAP_TOP, Atlas, dotted_font

from drawing import paint, parts
from drawing.parts import NUMBER, OTHER, UNIT, Part, Row
from drawing.shapes import Array, Chance, Colour

METER_UNITS = ["m³", "m³", "m³", "m³", "M³", "kWh", "kWh", "kWh", "kW h", "KWH", "MWh", "GJ", "L", "ft³", "gal"]
RATINGS = [
    "Qn 1,5 m³/h", "Qmax # m³/h", "Q3=2,5", "PN 16", "##°C", "230V 50Hz", "#(##)A", "##00 imp/kWh", "pmax 0,# bar",
    "V 1,2 dm³", "20##", "G#", "R## H-V", "x0,001", "x0,0001", "Cl.#", "M## 0###", "### rev/kWh", "DN##", "IP##",
    "SINGLE PHASE METER", "WATT-HOUR METER", "Made in EU", "3x230/400V", "EN ####", "1 imp=0,01 m³",
    "##/##", "##/20##",
]  # fmt: skip
# Written as `#` for a digit and `@` for a capital.
SERIAL_FORMS = ["#" * 7, "#" * 8, "#" * 8, "#" * 8, "#" * 10, "#" * 6, "#" * 9, "## ######", "##-######", "##/#######",
                "#### ####", "@#######", "##@@######", "# @@@## #### ####", "##-#-######", "#" * 12]  # fmt: skip


def filled(chance: Chance, form: str) -> str:
    choices = {"#": "0123456789", "@": "ABCDEFGHKLMNPRSTWXZ"}
    return "".join(chance.choice(choices.get(character, character)) for character in form)


def text_mask(atlas: Atlas, chance: Chance, text: str, size: float, font: dict[str, Array] | None = None) -> Array:
    """Capitals are `size` high, and stand in the middle of the mask's height."""
    font = font or chance.choice(atlas.outline)
    gap = np.zeros((len(font[" "]), chance.choice([0, 0, 0, 3, 8])), np.uint8)
    glyphs = [font.get(character, font["3"]) for character in text]
    mask = np.hstack([piece for glyph in glyphs for piece in (glyph, gap)])[: 2 * CAP_TOP + CAP_HEIGHT]
    scale = size / CAP_HEIGHT
    return paint.resized(mask, mask.shape[1] * scale * chance.uniform(0.7, 1.15), len(mask) * scale)


def line(atlas: Atlas, chance: Chance, text: str, size: float, colour: Colour, kind: int = OTHER) -> Part:
    dotted = kind == NUMBER and chance.odds(0.1)
    mask = text_mask(atlas, chance, text, size, dotted_font(atlas, chance, text + " 3") if dotted else None)
    width = mask.shape[1]
    return parts.printed(mask, colour, [Row(kind, 0, width, len(mask) / 2, size, width / len(text))])


def words(atlas: Atlas, chance: Chance, size: float, colour: Colour) -> Part:
    if chance.odds(0.5):
        text = " ".join(filled(chance, chance.choice(RATINGS)) for _ in range(chance.choice([1, 1, 2, 3])))
    elif chance.odds(0.5):
        text = filled(chance, chance.choice(["@" * chance.randint(2, 9), "@@@-##", "@@@@@ @@@@@@", "@@@@@@ @@ @@@@"]))
    else:
        text = paint.gibberish(chance, chance.randint(3, 20))
    return line(atlas, chance, text, size, colour)


def brand(atlas: Atlas, chance: Chance, size: float, colour: Colour) -> Part:
    return line(
        atlas, chance, filled(chance, chance.choice(["@@@@", "@@@@@@", "@@-###", "@O@I@", "#", "@@ ##"])), size, colour
    )


def unit(atlas: Atlas, chance: Chance, size: float, colour: Colour) -> Part:
    return line(atlas, chance, chance.choice(METER_UNITS), size, colour, UNIT)


def bars(chance: Chance, width: float, height: float) -> Array:
    stripes = np.repeat(np.arange(60) % 2 * 255, chance.arrays.integers(1, 4, 60))[: chance.randint(50, 110)]
    return paint.resized(np.tile(stripes.astype(np.uint8), (round(height * 2), 1)), width, height)


def serial(atlas: Atlas, chance: Chance, size: float, colour: Colour, plate: Colour) -> Part:
    """A serial as bare print, on a sticker with a barcode, or white on a dark plate that can pass for a counter."""
    style = chance.random()
    if style < 0.3:
        plate, colour = paint.tinted(chance, 0, 130), paint.tinted(chance, 150, 255)
    elif style < 0.5:
        plate, colour = paint.tinted(chance, 180, 255), paint.tinted(chance, 0, 60)
    if chance.odds(0.25):
        # Engraved by laser, and pale.
        colour = paint.mixed(plate, colour, chance.uniform(0.25, 0.6))
    number = line(atlas, chance, filled(chance, chance.choice(SERIAL_FORMS)), size, colour, NUMBER)
    prefix = line(atlas, chance, chance.choice(["No. ", "Nr. ", "S/N ", "N° ", " ", " ", " "]), size * 0.7, colour)
    code_height = size * chance.uniform(0.8, 2.5) if style > 0.3 and chance.odds(0.45) else 0
    margin = size * chance.uniform(0, 0.5)
    sticker = parts.blank(
        prefix.width + number.width + size * chance.uniform(0.4, 2.5), number.height + code_height + 2 * margin, plate
    )
    code_is_above = chance.odds(0.6)
    top = margin + code_height * code_is_above
    sticker.add(prefix, 0, top + (number.height - prefix.height) / 2)
    sticker.add(number, prefix.width, top)
    if code_height:
        code = bars(chance, sticker.width - size, code_height)
        paint.ink(sticker.image, code, size / 2, margin if code_is_above else top + number.height, colour)
    if chance.odds(0.35):
        paint.box(sticker.image, 0, 0, sticker.width - 1, sticker.height - 1, colour, chance.randint(1, 4))
    return sticker


def dial(atlas: Atlas, chance: Chance, radius: float, colour: Colour) -> Part:
    """A small pointer dial, or the star wheel that shows a flow."""
    mask, centre = parts.stencil(2 * radius + 4, 2 * radius + 4), np.array([radius + 2, radius + 2])

    def at(turn: float, reach: float) -> Array:
        return centre + radius * reach * np.array([math.sin(turn * math.tau), -math.cos(turn * math.tau)])

    if chance.odds(0.3):
        points = chance.randint(5, 10) * 2
        paint.polygon(mask, [at(index / points, 0.35 + index % 2 * 0.4) for index in range(points)], 255)
        return parts.printed(mask, paint.tinted(chance, 0, 70))
    paint.disc(mask, centre, radius, 255, chance.choice([1, 2, 3, -1]))
    font, has_numbers = chance.choice(atlas.outline), chance.odds(0.6)
    for digit in range(10):
        paint.line(mask, [at(digit / 10, 0.85), at(digit / 10, 1)], 255, 2)
        if has_numbers:
            glyph = paint.resized(font[str(digit)], radius * 0.22, radius * 0.42)
            paint.stamp(mask, glyph, *(at(digit / 10, 0.68) - np.array(glyph.shape[::-1]) / 2))
    part, turn, red = parts.printed(mask, colour), chance.random(), paint.red(chance)
    for layer, tone in ((part.image, red), (mask, 255)):
        paint.polygon(layer, [at(turn, 0.8), at(turn + 0.25, 0.25), at(turn - 0.25, 0.25)], tone)
        paint.disc(layer, centre, radius * 0.27, tone)
    return part


def gauge(atlas: Atlas, chance: Chance, size: float, colour: Colour, plate: Colour) -> Part:
    """The scale of a gauge. Its numbers, and its ticks that look like ones, are no reading."""
    radius = size * chance.uniform(4, 7)
    part, centre = parts.blank(2 * radius, 2 * radius, plate), np.array([radius, radius])

    def at(share: float, reach: float) -> Array:
        turn = (share - 0.5) * 0.75 * math.tau
        return centre + radius * reach * np.array([math.sin(turn), -math.cos(turn)])

    marks, fine, tick = chance.randint(4, 10), chance.choice([2, 5, 5, 10]), chance.uniform(0.06, 0.14)
    for index in range(marks * fine + 1):
        share, is_mark = index / marks / fine, index % fine == 0
        paint.line(
            part.image,
            [at(share, 0.97), at(share, 0.97 - tick * (1 + is_mark / 2))],
            colour,
            chance.choice([2, 3]) + is_mark,
        )
    step, font = chance.choice([0.05, 0.1, 0.2, 0.5, 1, 2, 10, 20, 50, 100]), chance.choice(atlas.outline)
    for index in range(marks + 1):
        mask = text_mask(atlas, chance, f"{index * step:g}", size * 0.8, font)
        number = parts.printed(mask, colour, [Row(OTHER, 0, mask.shape[1], len(mask) / 2, size * 0.8, size * 0.6)])
        part.add(number, *(at(index / marks, 0.6) - np.array([number.width, number.height]) / 2))
    value = chance.random()
    paint.line(part.image, [at(value, -0.2), at(value, 0.85)], chance.choice([colour, paint.red(chance)]), size / 6)
    paint.disc(part.image, centre, size * 0.6, colour)
    part.rows.append(
        Row(OTHER, radius * 0.6, radius * 1.4, radius * (0.06 + tick / 2), radius * tick * 1.2, size * 0.5)
    )
    part.mask = 255 - cv2.inRange(part.image, plate, plate)
    return part


def badge(atlas: Atlas, chance: Chance, size: float, colour: Colour, plate: Colour) -> Part:
    """A logo, a table, a slot, a grille or a row of keys: boxes that hold no reading."""
    part = parts.blank(size * chance.ratio(1, 9), size * chance.uniform(0.8, 2.2), plate)
    right, bottom, style = part.width - 1, part.height - 1, chance.random()
    if style < 0.3:
        part.image[:] = chance.choice([colour, paint.any_colour(chance)])
        colour = plate
    elif style < 0.5:
        part = parts.blank(size * chance.uniform(4, 9), size * chance.uniform(1, 2), chance.choice([plate, colour]))
        code = parts.blank(part.width * chance.uniform(0.6, 1), part.height * chance.uniform(0.7, 1), plate)
        quiet = code.width * chance.uniform(0, 0.15)
        paint.ink(code.image, bars(chance, code.width - 2 * quiet, code.height), quiet, 0, colour)
        part.add(code, (part.width - code.width) / 2, (part.height - code.height) / 2)
        return part
    elif style < 0.65:
        pitch, filling = size * chance.uniform(0.7, 2), chance.choice([-1, 1, 2])
        for left in np.arange(0, right - pitch * 0.8, pitch):
            paint.box(part.image, left, 1, left + pitch * 0.8, bottom - 1, colour, filling)
    elif style < 0.8:
        cv2.ellipse(part.image, ((right / 2, bottom / 2), (right - 2, bottom - 2), 0), colour, 2, cv2.LINE_AA)
    else:
        paint.box(part.image, 0, 0, right, bottom, colour, 2)
    if chance.odds(0.7):
        name = line(atlas, chance, filled(chance, "@" * max(1, round(right / size))), part.height * 0.55, colour)
        part.add(name, (part.width - name.width) / 2, (part.height - name.height) / 2)
    return part


def square_code(chance: Chance, side: float) -> Part:
    """A QR code or a data matrix on its sticker."""
    count = chance.randint(12, 33)
    modules = np.pad(chance.arrays.integers(0, 2, (count, count), np.uint8) * 255, 2)
    sticker = parts.blank(side, side, paint.tinted(chance, 180, 255))
    mask = paint.resized(modules.repeat(4, 0).repeat(4, 1), side, side)
    paint.ink(sticker.image, mask, 0, 0, paint.tinted(chance, 0, 60))
    return sticker


def name_plate(atlas: Atlas, chance: Chance, size: float) -> Part:
    """Light capitals on a dark plate or key, which has the colours of a display."""
    ink = paint.tinted(chance, 170, 255)
    forms = chance.choices(["@@@", "@@#", "@@@@@", "@@@@@ @@@@@", "@@-#"], k=chance.choice([1, 1, 2]))
    names = [line(atlas, chance, filled(chance, form), size, ink) for form in forms]
    margin = size * chance.uniform(0.2, 1)
    width, height = max(name.width for name in names) + 2 * margin, sum(name.height for name in names) + margin
    plate = parts.blank(width, height, chance.choice([paint.tinted(chance, 0, 70), paint.any_colour(chance)]))
    for index, name in enumerate(names):
        plate.add(name, (width - name.width) / 2, margin / 2 + index * name.height)
    return plate


def knob(chance: Chance, radius: float) -> Part:
    """A screw, a lamp, a key or a seal."""
    mask = parts.stencil(2 * radius + 2, 2 * radius + 2)
    paint.disc(mask, (radius, radius), radius, 255)
    part = parts.printed(mask, paint.any_colour(chance))
    paint.disc(part.image, (radius, radius), radius * chance.uniform(0.3, 0.8), paint.any_colour(chance))
    if chance.odds(0.5):
        paint.line(part.image, chance.arrays.uniform(0, 2 * radius, (2, 2)), paint.any_colour(chance), radius / 4)
    if chance.odds(0.4):
        # Bare metal mirrors the room in light and dark patches.
        for shade in (paint.tinted(chance, 0, 70), paint.tinted(chance, 200, 255)):
            patches = paint.cloud(chance, part.width, part.height, max(2, radius * 0.6))
            paint.ink(part.image, cv2.multiply(cv2.subtract(patches, 120), 4), 0, 0, shade)
    return part
