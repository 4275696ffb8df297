"""A whole display in its window, with the further rows, codes, units and icons that crowd round its value."""

from dataclasses import dataclass

import cv2
import numpy as np
from examples import render_segments
from sources.glyphs import dotted_font
from sources.materials import Materials

from drawing import damage, paint, part_print, parts
from drawing.lines import HIDDEN, Placed
from drawing.parts import OTHER, SEGMENTS, UNIT, Mark, Part, Row
from drawing.seven_segments import segment_style
from drawing.shapes import Array, Chance, Colour

BACKLIGHTS = [
    (255, 170, 0), (255, 220, 20), (150, 190, 10), (110, 240, 70), (40, 255, 60), (200, 215, 255), (150, 165, 150),
    (225, 120, 30),
]  # fmt: skip
ENERGY_UNITS = ["kWh", "kW h", "kW", "KWh", "kVAh", "MWh"]
CODES = ["T1", "T2", "E", "Cum", "1.8.0", "L1 L2 L3", "MD", "Total", "AUTO", "DC", "IMP", "+P", "R1", "A", "HOLD"]
LABELS = ["T1", "T2", "T3", "T4", "L1", "L2", "L3", "Total", "SUM", "HT", "NT", "SYS", "DIA", "PV", "SV", "TRIP", "P"]
# How many more rows a display has, with how common each number is.
FURTHER_ROWS = {0: 60, 1: 24, 2: 9, 3: 7}


@dataclass
class Typeface:
    """What a display's digits are made of."""

    # None for segments.
    font: dict[str, Array] | None
    # In heights of a digit.
    width: float
    gap: float
    is_proportional: bool


def any_typeface(materials: Materials, chance: Chance) -> Typeface:
    make = chance.choices(["segments", "pixels", "outline"], [80, 15, 5])[0]
    font = None
    if make == "pixels":
        font = dotted_font(materials.atlas, chance, "0123456789- ")
    elif make == "outline":
        font = chance.choice(materials.atlas.outline)
    width = chance.triangular(0.4, 0.85, 0.62) if font else chance.triangular(0.28, 0.72, 0.48)
    # A font's glyphs bring a gap of their own.
    gap = width * (chance.ratio(0.01, 0.2) if font else chance.ratio(0.1, 0.6))
    return Typeface(font, width, gap, is_proportional=chance.odds(0.4 if font else 0.05))


def digit_row(
    lit: Array, materials: Materials, chance: Chance, typeface: Typeface, box: tuple[float, float, int], cells: int
) -> list[Placed]:
    """Draws a number. `box` has the row's right end, its top and its height."""
    right, top, size = box
    style = segment_style(chance, max(4, round(size * typeface.width)), size)
    pitch = style.width + max(1 if typeface.font else 2, size * typeface.gap)
    digits = chance.digits(chance.randint(max(1, cells - 3), cells)) if chance.odds(0.93) else "0" * min(cells, 4)
    text = digits.rjust(cells, chance.choice("0 ")) if chance.odds(0.85) else None

    def unit(height: float) -> Array:
        return part_print.text_mask(materials.atlas, chance, chance.choice(ENERGY_UNITS + paint.UNITS[:8]), height)

    placed = render_segments.draw_row(
        lit,
        chance,
        style,
        typeface.font,
        right - cells * pitch,
        top,
        pitch,
        cells,
        unit=unit if chance.odds(0.65) else None,
        text=text,
        point_share=0.9,
        is_proportional=typeface.is_proportional,
        sign_share=render_segments.BEYOND_RANGE_SHARE,
    )
    if placed and all(item.character.isdigit() for item in placed) and chance.odds(0.06):
        # Some displays leave out the 0 before the point.
        x, radius = placed[0].right - style.width - (pitch - style.width) * 0.6, max(1.5, style.pen * 0.6)
        paint.disc(lit, (x, top + size - radius), radius, 255)
        placed.insert(0, Placed(".", x - radius, x + radius))
    return placed


def clock_row(lit: Array, chance: Chance, typeface: Typeface, box: tuple[float, float, int]) -> list[Placed]:
    """Draws a time such as 9:41, or a date such as 24.12.25."""
    right, top, size = box
    style = segment_style(chance, max(4, round(size * typeface.width)), size)
    pitch, radius = style.width + max(2, size * typeface.gap), max(1.2, style.pen * chance.uniform(0.4, 0.7))
    sign = ":" if chance.odds(0.8) else "."
    groups = [f"{chance.randrange(24):{chance.choice(['02', ''])}}", f"{chance.randrange(60):02}"]
    if sign == "." or chance.odds(0.2):
        groups.append(f"{chance.randrange(60):02}")
    room = radius * chance.uniform(2, 4)
    x, placed = right - len(groups) * (2 * pitch + room), list[Placed]()
    for index, group in enumerate(groups):
        if index:
            centre = x + room / 2 - (pitch - style.width) / 2
            for level in (0.3, 0.7) if sign == ":" else (0.95,):
                paint.disc(lit, (centre, top + size * level), radius, 255)
            placed.append(Placed(sign, centre - radius, centre + radius))
            x += room
        for digit in group:
            placed += render_segments.draw_row(
                lit, chance, style, typeface.font, x, top, pitch, 1, text=digit, point_share=0, changing_share=0
            )
            x += pitch
    return placed


def code_row(lit: Array, chance: Chance, size: int, right: float, top: float) -> Row:
    """A tariff or a register in small segments, such as E2."""
    text = "".join(chance.choices("E01258", [5, 1, 1, 2, 1, 1], k=chance.randint(1, 3)))
    style, pitch = segment_style(chance, round(size * 0.55), size), size * 0.75
    render_segments.draw_row(lit, chance, style, None, right - len(text) * pitch, top, pitch, len(text), text=text)
    return Row(OTHER, right - len(text) * pitch, right, top + size / 2, size, pitch, is_font=False)


def as_row(placed: list[Placed], typeface: Typeface, middle: float, size: float) -> list[Row]:
    digits = [item for item in placed if item.character.isdigit()]
    if not digits:
        return []
    # A 1 stands at the right of a cell that is otherwise empty.
    left, right = min(placed[0].left, digits[0].right - size * 0.4), placed[-1].right
    marks = [Mark(((item.left + item.right) / 2 - left) / (right - left), character=item.character) for item in placed]
    return [Row(SEGMENTS, left, right, middle, size, (right - left) / len(digits), marks, typeface.font is not None)]


def draw_signs(lit: Array, materials: Materials, chance: Chance, box: tuple[float, float, float, float]) -> list[Row]:
    """Lights units, codes and icons round the box of the digits."""
    left, top, right, bottom = box
    size, rows = bottom - top, []
    if chance.odds(0.75):
        height = size * chance.uniform(0.22, 0.62)
        unit = part_print.text_mask(
            materials.atlas,
            chance,
            chance.choice(chance.choice([ENERGY_UNITS, part_print.METER_UNITS, paint.UNITS])),
            height,
        )
        beside = (right + size * chance.ratio(0.06, 0.45), chance.uniform(top - size * 0.15, bottom - len(unit) * 0.8))
        below = (right - unit.shape[1] * chance.uniform(0.3, 1.5), bottom + size * 0.05)
        x, y = chance.choices([beside, below, (below[0], top - len(unit))], [6, 3, 1])[0]
        paint.stamp(lit, unit, x, y)
        rows.append(Row(UNIT, x, x + unit.shape[1], y + len(unit) / 2, height, height))
    if chance.odds(0.55):
        for level in chance.choice([[0.0], [0.5], [0.0, 0.55], [0.0, 0.55]]):
            small, end = max(7, round(size * chance.uniform(0.25, 0.5))), left - size * chance.ratio(0.08, 1.2)
            if chance.odds(0.5):
                rows.append(code_row(lit, chance, small, end, top + size * level))
            else:
                code = part_print.text_mask(materials.atlas, chance, chance.choice(CODES), small * 0.8)
                paint.stamp(lit, code, end - code.shape[1], top + size * level - small * 0.2)
    for _ in range(chance.choice([0, 0, 1, 2, 4])):
        mark = render_segments.symbol(materials, chance, size * chance.uniform(0.12, 0.35))
        y = chance.choice([top - len(mark) - 2, bottom + 3])
        paint.stamp(lit, mark, chance.uniform(left - size, right - size), y)
    return rows


def faded_along(lit: Array, chance: Chance) -> Array:
    """An LCD loses contrast towards one end, with the angle of view or the light from its side."""
    along = np.linspace(0, 1, lit.shape[1])[:: chance.choice([1, -1])]
    loss = np.clip((along - chance.uniform(0.2, 0.75)) / chance.ratio(0.08, 0.5), 0, 1)
    return (lit * (1 - chance.uniform(0.2, 0.62) * loss)).astype(np.uint8)


def lit_glass(chance: Chance, lit: Array) -> Array:
    background, colour, shines = render_segments.display_colours(chance)
    if chance.odds(0.25):
        background, shines = (
            paint.mixed(chance.choice(BACKLIGHTS), paint.tinted(chance, 60, 255), chance.uniform(0, 0.5)),
            False,
        )
        colour = paint.mixed(background, (0, 0, 0), chance.uniform(0.35, 0.9))
    image = paint.canvas(lit.shape[1], len(lit), background)
    if shines:
        reach = chance.randint(2, 9)
        paint.ink(image, cv2.multiply(cv2.blur(lit, (reach, reach)), 2), 0, 0, colour, chance.uniform(0, 0.7))
        colour = paint.mixed(colour, (255, 255, 230), chance.choice([0, 0, 0.5, 0.9]))
    else:
        if chance.odds(0.3):
            lit = faded_along(lit, chance)
        if chance.odds(0.3):
            # A bright backlight washes the digits out, and tints them.
            colour = paint.mixed(
                background, chance.choice([(120, 30, 0), (30, 50, 140), (20, 70, 0)]), chance.uniform(0.3, 0.7)
            )
        backlight = paint.cloud(chance, lit.shape[1], len(lit), len(lit))
        paint.ink(image, backlight, 0, 0, paint.mixed(background, (255, 255, 200), 0.6), chance.uniform(0, 0.7))
        if chance.odds(0.4):
            paint.ink(image, lit, chance.around(2), chance.around(2), colour, chance.uniform(0.1, 0.4))
    paint.ink(image, lit, 0, 0, colour)
    if chance.odds(0.2):
        paint.mirror(image, chance)
    return image


def hide_digit(glass: Part, chance: Chance) -> None:
    row = glass.rows[0]
    digits = [mark for mark in row.marks if mark.character.isdigit()]
    if digits and chance.odds(0.5):
        spot = np.array([chance.uniform(row.left, row.right), row.middle])
        mask, half = damage.spoil(glass.image, chance, spot, row.height, hand_share=0.1), row.height * 0.22
        for mark in digits:
            x = row.left + mark.along * (row.right - row.left)
            if damage.share(mask, x - half, x + half, row.middle, row.height) > 0.3:
                mark.character = HIDDEN
    elif digits:
        hidden = chance.choice(digits)
        centre = (row.left + hidden.along * (row.right - row.left), row.middle)
        paint.cover(glass.image, chance, centre, row.height * 0.45, row.height)
        hidden.character = HIDDEN


def draw_word(lit: Array, materials: Materials, chance: Chance, box: tuple[float, float, int]) -> Row:
    """A word as large as a value, such as MWH, in the same light."""
    right, top, size = box
    word = part_print.filled(chance, chance.choice(["@@", "@@@", "@@@@", "@@@@@ @@"]))
    font = dotted_font(materials.atlas, chance, word + " 3") if chance.odds(0.5) else None
    letters = part_print.text_mask(materials.atlas, chance, word, size * 0.85, font)
    paint.stamp(lit, letters, right - letters.shape[1], top + (size - len(letters)) / 2)
    return Row(OTHER, right - letters.shape[1], right, top + size / 2, size * 0.85, size * 0.7)


def draw_captions(lit: Array, materials: Materials, chance: Chance, row: Row, label_end: float) -> list[Row]:
    """What a row of a table has beside it: a label at its left, and a unit at its right."""
    height = row.height * chance.uniform(0.3, 0.7)
    if chance.odds(0.6):
        label = part_print.text_mask(materials.atlas, chance, chance.choice(LABELS), height)
        paint.stamp(lit, label, min(label_end, row.left) - label.shape[1] - height * 0.6, row.middle - len(label) / 2)
    if not chance.odds(0.5):
        return []
    unit = part_print.text_mask(materials.atlas, chance, chance.choice(ENERGY_UNITS + paint.UNITS), height * 0.8)
    left, middle = row.right + row.height * chance.ratio(0.08, 0.4), row.middle + chance.around(row.height * 0.3)
    paint.stamp(lit, unit, left, middle - len(unit) / 2)
    return [Row(UNIT, left, left + unit.shape[1], middle, height * 0.8, height * 0.8)]


def draw_further_rows(
    lit: Array, materials: Materials, chance: Chance, typeface: Typeface, main: Row, cells: int, count: int
) -> list[Row]:
    """Other tariffs, other quantities, a clock or a word, above and below the main row."""
    is_table, gap = chance.odds(0.55), main.height * chance.ratio(0.14, 0.7)
    above, below = main.middle - main.height / 2, main.middle + main.height / 2
    rows = draw_captions(lit, materials, chance, main, main.left)
    for _ in range(count):
        size = round(main.height * (1 if is_table else chance.uniform(0.4, 1.15)))
        if chance.odds(0.4):
            above -= gap + size
            top = above
        else:
            top = below + gap
            below = top + size
        box = main.right + (0 if is_table else chance.around(main.height)), top, size
        shown = chance.choices(["number", "clock", "word"], [90, 10, 0] if is_table else [50, 30, 20])[0]
        if shown == "word":
            rows.append(draw_word(lit, materials, chance, box))
            continue
        if shown == "clock":
            placed = clock_row(lit, chance, typeface, box)
        else:
            placed = digit_row(lit, materials, chance, typeface, box, cells if is_table else chance.randint(2, cells))
        for row in as_row(placed, typeface, top + size / 2, size):
            rows += [row, *draw_captions(lit, materials, chance, row, main.left)]
    return rows


def display(materials: Materials, chance: Chance, digit_height: float) -> Part:
    size, cells = round(digit_height), chance.choice([3, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 8, 8])
    further = chance.choices(list(FURTHER_ROWS), list(FURTHER_ROWS.values()))[0]
    # Each further row takes less than two heights.
    top, right = (2 + 2 * further) * size, (cells + 5.0) * size
    lit = parts.stencil((cells + 9) * size, 2 * top + size)
    typeface = any_typeface(materials, chance)
    placed = digit_row(lit, materials, chance, typeface, (right, top, size), cells)
    rows = as_row(placed, typeface, top + size / 2, size)
    left = min([right - cells * size * 0.55, *(item.left for item in placed)])
    right = max([left + size, *(item.right for item in placed)])
    if rows and further:
        rows += draw_further_rows(lit, materials, chance, typeface, rows[0], cells, further)
    else:
        rows += draw_signs(lit, materials, chance, (left, top, right, top + size))
    slant, middle = chance.choice([0, chance.uniform(0, 0.2), chance.uniform(0.05, 0.15)]), top + size / 2
    lit = cv2.warpAffine(lit, np.array([[1, -slant, slant * middle], [0, 1, 0]], np.float32), lit.shape[::-1])
    rows = [row.moved(slant * (middle - row.middle), 0) for row in rows]

    paint.box(lit, left, top, left, top, 1)
    x, y, width, height = cv2.boundingRect(lit)
    pads = [round(size * chance.ratio(0.08, 0.9)) for _ in range(4)]
    x0, y0 = max(0, x - pads[0] - size * chance.choice([0, 0, 1, 2])), max(0, y - pads[1])
    glass = Part(lit_glass(chance, lit[y0 : y + height + pads[2], x0 : x + width + pads[3]]))
    glass.rows = [row.moved(-x0, -y0) for row in rows]
    if chance.odds(0.4):
        shadow = np.full(glass.image.shape[:2], 255, np.uint8)
        dx, dy = chance.around(size * 0.2), chance.around(size * 0.3)
        paint.box(shadow, dx, dy, glass.width + dx, glass.height + dy, 0)
        paint.ink(glass.image, shadow, 0, 0, (0, 0, 0), chance.uniform(0.15, 0.6))
    rim = round(size * chance.ratio(0.03, 0.5))
    bezel: Colour = chance.choice([paint.tinted(chance, 0, 70), paint.any_colour(chance)])
    if glass.rows and glass.rows[0].marks and chance.odds(0.08):
        hide_digit(glass, chance)
    if chance.odds(0.5):
        paint.weather(glass.image, chance, size * 2)
    part = parts.blank(glass.width + 2 * rim, glass.height + 2 * rim, bezel)
    part.add(glass, rim, rim)
    return part
