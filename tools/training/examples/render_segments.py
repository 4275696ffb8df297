"""One line of a seven-segment display, LCD or LED, with a margin all round."""

import math
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
from drawing import lines, paint
from drawing.lines import Placed
from drawing.seven_segments import DIGITS, LETTERS, SegmentStyle, segment_style
from drawing.shapes import Array, Chance, Colour
from sources.glyphs import CAP_HEIGHT, CAP_TOP, dotted_font
from sources.materials import Materials

HEIGHT = 64
# E stands for any letter, as in an error message; a decimal comma is labelled as a point.
ALPHABET = "0123456789.-:E" + lines.HIDDEN
# The share of lines that are caught between two values. It is far above life, since the signs of it are faint.
CHANGING_SHARE = 0.25
# The share of rows with room at their left that show > or < there, as instruments do beyond their range.
BEYOND_RANGE_SHARE = 0.04
# The share of rows with a dark digit between two others, as when the shutter misses one of a row of LEDs.
DARK_DIGIT_SHARE = 0.04
DOT_OVERSIZE = 4


def display_colours(chance: Chance) -> tuple[Colour, Colour, bool]:
    """The background, the lit segments, and whether they shine."""
    style = chance.random()
    if style < 0.25:
        lit = chance.choice(
            [
                (255, 40, 30),
                (255, 70, 50),
                (60, 255, 70),
                (70, 130, 255),
                (255, 180, 40),
                (120, 255, 240),
                (250, 250, 250),
            ]
        )
        return paint.mixed(paint.tinted(chance, 0, 50), lit, chance.uniform(0, 0.25)), lit, True
    if style < 0.32:
        background = paint.any_colour(chance)
        return background, paint.contrasting(chance, background), False
    backlight = chance.choice(
        [(60, 230, 20), (90, 230, 170), (190, 210, 255), (70, 130, 255), (255, 160, 40), (200, 230, 60)]
    )
    background = backlight if style < 0.52 else paint.tinted(chance, 45, 220, 18)
    return background, paint.mixed(background, paint.tinted(chance, 0, 30), chance.uniform(0.35, 1)), False


def shown_text(chance: Chance, cells: int) -> str:
    """One character a cell."""
    kind = chance.random()
    if kind < 0.03:
        return chance.choice(" 88-") * cells
    if kind < 0.07:
        return "".join(chance.choices("EEEE -0123456789", [3, 3, 3, 3, 2, 1, *[0.4] * 10], k=cells))
    if kind < 0.1 and cells >= 4:
        exponent = "E" + chance.choice(["-", "-", ""]) + chance.digits(chance.choice([1, 1, 2]) if cells > 4 else 1)
        return (chance.digits(chance.randint(1, min(4, cells - len(exponent)))) + exponent).rjust(cells)
    text = chance.digits(cells if chance.odds(0.45) else chance.randint(1, cells))
    text = "".join(chance.choice("0117") if chance.odds(0.12) else digit for digit in text)
    if len(text) < cells and chance.odds(0.15):
        return chance.choice(["-" + text.rjust(cells - 1), ("-" + text).rjust(cells)])
    return text.rjust(cells, "0" if chance.odds(0.25) else " ")


def changing_cells(chance: Chance, cells: int) -> list[int]:
    """A counter changes its last digits, and a display that turns to another value may change any."""
    if chance.odds(0.4):
        return list(range(cells))[-chance.choice([1, 1, 2, 3]) :]
    return chance.sample(range(cells), min(cells, chance.choice([1, 1, 1, 2, 3])))


def other_digit(chance: Chance, style: SegmentStyle, digit: str) -> str | None:
    """One that makes a third shape together with this digit. If one of two digits holds all of the other's segments,
    reading the fuller one is right, and its faint segments look like those of any badly lit display."""
    shapes = {other: set(style.spelling[other]) for other in "0123456789"}
    own = shapes[digit]
    others = [other for other, shape in shapes.items() if own - shape and shape - own]
    if not others:
        return None
    # A third shape that is a digit itself is the hard case.
    digit_shapes = [set(spelling) for spellings in DIGITS.values() for spelling in spellings]
    return chance.choices(others, [3 if own | shapes[other] in digit_shapes else 1 for other in others])[0]


def beyond_range_sign(chance: Chance, style: SegmentStyle) -> Array:
    """A > or a <, in a digit's cell."""
    cell = np.zeros((style.height, style.width), np.uint8)
    middle, reach = style.height / 2, style.height * chance.uniform(0.18, 0.36)
    left, right = style.pen, style.width - style.pen
    corners = [(left, middle - reach), (right, middle), (left, middle + reach)]
    paint.line(cell, corners, 255, max(1, style.pen * chance.uniform(0.5, 1)))
    return cell if chance.odds(0.6) else cv2.flip(cell, 1)


def draw_dot(lit: Array, shape: str, centre: tuple[float, float], size: float, level: int) -> None:
    """It is drawn larger and then reduced, since it may be as small as a pixel."""
    side = 2 * math.ceil(size)
    fine = np.zeros((side * DOT_OVERSIZE, side * DOT_OVERSIZE), np.uint8)
    middle, half = len(fine) / 2, size * DOT_OVERSIZE / 2
    if shape == "round":
        paint.disc(fine, (middle, middle), half, level)
    elif shape == "square":
        paint.box(fine, middle - half, middle - half, middle + half - 1, middle + half - 1, level)
    else:
        # It fills the room between the corners of two digits.
        foot = middle + half
        paint.polygon(fine, [(middle, middle - 1.6 * half), (middle - half, foot), (middle + half, foot)], level)
    paint.stamp(lit, paint.resized(fine, side, side), centre[0] - side / 2, centre[1] - side / 2)


def room_for_point(chance: Chance, pitch: float, dot: float, is_font: bool) -> float:
    """The least gap between the digits round a point. A display of characters may give it a cell of its own. One of
    segments mostly keeps its pitch, so that the point touches the digits' feet, and no wider gap betrays it."""
    if is_font and chance.odds(0.45):
        return pitch * chance.uniform(0.5, 1.1)
    return dot * chance.uniform(0.3, 1.6) if is_font or chance.odds(0.25) else 0


def draw_row(
    lit: Array,
    chance: Chance,
    style: SegmentStyle,
    font: dict[str, Array] | None,
    left: float,
    top: float,
    pitch: float,
    cells: int,
    unit: Callable[[float], Array] | None = None,
    text: str | None = None,
    point_share: float = 1,
    changing_share: float = 0.06,
    is_proportional: bool = False,
    sign_share: float = 0,
) -> list[Placed]:
    """`unit` draws a symbol of a given size, for the room above smaller digits. Below 1, `point_share` makes
    decimals rarer. In a proportional row, a 1 takes less room than other digits."""
    text = text or shown_text(chance, cells)
    ghost = chance.uniform(0.03, 0.24) if chance.odds(0.3) and not font else 0
    unevenness = chance.choice([0, 0, 0.15, 0.4]) * (1 - 3 * ghost)
    point = (
        chance.randrange(cells - 1)
        if cells > 1 and chance.odds(0.65 * point_share)
        else cells - 1
        if chance.odds(0.08 * point_share)
        else None
    )
    small_from = cells - chance.choice([1, 1, 2, 3]) if cells > 2 and chance.odds(0.3 * point_share) else cells
    small, raised = chance.uniform(0.38, 0.85), chance.odds(0.12)
    # Small digits often keep more of their width than of their height.
    small_width = chance.uniform(small, (1 + small) / 2)
    # Smaller digits are decimals, so some makers print no point before them.
    is_point_implied = small_from < cells and small < 0.75 and chance.odds(0.3)
    if small_from < cells:
        point = small_from - 1
    mark = "." if small_from < cells else chance.choices([".", ",", ":"], [85, 10, 5])[0]
    dot = max(style.height * 0.05, style.pen * chance.uniform(0.7, 1.6))
    dot_shape = chance.choice(["round", "round", "square", "square", "wedge"])
    point_room = room_for_point(chance, pitch, dot, is_font=font is not None)
    # A lamp test lights every point.
    all_points = cells > 1 and text == "8" * cells and chance.odds(0.6)
    # So does the code of a register, such as 1.8.2, but for the last.
    is_code = 3 <= cells <= 4 and chance.odds(0.1)
    changing = changing_cells(chance, cells) if not font and chance.odds(changing_share) else []
    change = chance.uniform(0.28, 0.72)
    is_exponent = text.count("E") == 1 and text[-1].isdigit()
    if is_exponent and chance.odds(0.75):
        # Scientific notation has its point after the first digit.
        point, small_from, mark = len(text) - len(text.lstrip()), cells, "."
        is_point_implied = is_code = False
    last_blank = len(text) - len(text.lstrip()) - 1
    has_room = sign_share > 0 and last_blank >= 0 and text.strip().isdigit()
    sign_cell = last_blank if has_room and chance.odds(sign_share) else None
    inner = [index for index in range(1, len(text) - 1) if text[index - 1 : index + 2].isdigit()]
    dark_cell = chance.choice(inner) if inner and not font and chance.odds(DARK_DIGIT_SHARE) else None
    placed, x = [], left
    for index, character in enumerate(text):
        scale, width_scale = (small, small_width) if index >= small_from else (1, 1)
        if font and character != "E":
            glyph = font[character][CAP_TOP : CAP_TOP + CAP_HEIGHT]
        else:
            letters = LETTERS[:1] if is_exponent else LETTERS
            glyph = style.glyph(
                chance.choice(letters) if character == "E" else style.spelling[character], chance, unevenness
            )
        label = character
        if index == sign_cell:
            # Like a letter, it makes the row no plain number.
            glyph, label = beyond_range_sign(chance, style), "E"
        if index in changing and character.isdigit() and (other := other_digit(chance, style, character)):
            glyph = cv2.addWeighted(glyph, change, style.glyph(style.spelling[other], chance), 1 - change, 0)
            label = lines.HIDDEN
        if index == dark_cell:
            glyph, label = np.zeros_like(glyph), lines.HIDDEN
        if ghost:
            glyph = cv2.max(glyph, cv2.convertScaleAbs(style.glyph("abcdefg", chance), alpha=ghost))
        glyph = paint.resized(glyph, style.width * width_scale, style.height * scale)
        if is_proportional and character == "1":
            start, _, narrow, _ = cv2.boundingRect(cv2.compare(glyph, 128, cv2.CMP_GT))
            glyph = glyph[:, start : start + narrow] if narrow else glyph
        paint.stamp(lit, glyph, x, top if raised else top + style.height - len(glyph))
        end = x + glyph.shape[1]
        if unit and index == small_from and not raised:
            mark_above = unit(style.height * max(0.3, 1 - small) * chance.uniform(0.45, 0.9))
            mark_above = paint.resized(mark_above, mark_above.shape[1] * chance.uniform(0.5, 1), len(mark_above))
            paint.stamp(
                lit,
                mark_above,
                x + chance.uniform(-0.4, 0.8) * glyph.shape[1],
                top + style.height * (1 - small) - len(mark_above) * chance.uniform(0.8, 1),
            )
        if label != " ":
            placed.append(Placed(label, end - style.pen * 1.3 if label == "1" and not font else x, end))
        gap = (pitch - style.width) * width_scale
        shown = (index == point or all_points or (is_code and index < cells - 1)) and character != " "
        if shown:
            gap = max(gap, point_room)
        if shown and is_point_implied and index == point:
            placed.append(Placed(".", end, end + gap))
        elif shown or ghost:
            centre = end + gap * chance.uniform(0.35, 0.65)
            base = top + style.height - dot * chance.uniform(-0.5, 0.6)
            level = 255 if shown else int(255 * ghost)
            for y in (top + style.height * 0.3, top + style.height * 0.7) if mark == ":" else (base,):
                draw_dot(lit, dot_shape, (centre, y), dot, level)
            if mark == ",":
                paint.line(lit, [(centre + dot * 0.2, base), (centre - dot * 0.4, base + dot * 1.3)], level, dot * 0.5)
            if shown:
                placed.append(Placed(":" if mark == ":" else ".", centre - dot / 2, centre + dot / 2))
        x = end + gap
    return placed


def symbol(materials: Materials, chance: Chance, size: float) -> Array:
    """A unit or an icon, such as displays show beside their digits."""
    if chance.odds(0.6):
        return paint.lettering(materials.atlas, chance, chance.choice(paint.UNITS), size)
    mask = np.zeros((round(size * 1.4), round(size * 1.4)), np.uint8)
    if chance.odds(0.5):
        paint.polygon(mask, chance.arrays.uniform(0, len(mask), (chance.randint(3, 7), 2)), 255)
    else:
        paint.disc(mask, (size * 0.7, size * 0.7), size * 0.4, 255, chance.choice([-1, 2]))
        for _ in range(chance.randint(1, 5)):
            paint.line(mask, chance.arrays.uniform(0, len(mask), (2, 2)), 255, 2)
    return mask


def legend(materials: Materials, chance: Chance, height: int) -> Array:
    """Small labels above each other, such as those of tariffs and phases, in a column as high as the digits."""
    rows = chance.randint(2, 4)
    column = np.zeros((height, height), np.uint8)
    for row in chance.sample(range(rows), chance.randint(1, rows)):
        text = chance.choice([*"TTTLLRP", "MD", ""]) + chance.choice(["", *"1122334"])
        mark = paint.lettering(materials.atlas, chance, text or "T", height / rows * chance.uniform(0.55, 0.85))
        paint.stamp(column, mark, height - mark.shape[1], (row + 0.5) * height / rows - len(mark) / 2)
    return column


def render_real(materials: Materials, chance: Chance, width: int, height: int) -> tuple[Array, Array]:
    crops = chance.choice(materials.displays)
    size = height * chance.uniform(0.6, 0.95)
    pitch = size * chance.uniform(0.5, 0.8)
    count = max(1, int(width / pitch - chance.uniform(0.2, 1.2)))
    chosen = chance.choices(crops, k=count)
    row = np.hstack([paint.resized(crop, pitch, size) for crop, _ in chosen])
    left, top = chance.randint(0, max(0, width - row.shape[1])), chance.randint(0, height - len(row))
    image = paint.canvas(width, height, paint.median_colour(row[::4, ::4]))
    paint.ink(image, np.full(row.shape[:2], 255, np.uint8), left, top, row)
    step = row.shape[1] / count
    placed = [
        Placed(str(int(value)), left + (index + 0.15) * step, left + (index + 0.85) * step)
        for index, (_, value) in enumerate(chosen)
    ]
    return lines.finish(image, chance, placed, top + size / 2, size * 0.9, ALPHABET)


def render(
    materials: Materials, chance: Chance, width: int, real_share: float = 0.05, font_share: float = 0.1
) -> tuple[Array, Array]:
    width, height = width * paint.OVERSIZE, HEIGHT * paint.OVERSIZE
    if chance.odds(real_share):
        return render_real(materials, chance, width, height)
    size = round(height * chance.triangular(0.33, 0.88, 0.64))
    style = segment_style(chance, round(size * chance.triangular(0.27, 0.78, 0.48)), size)
    pitch = style.width + max(3, style.width * chance.ratio(0.12, 0.75))
    cells = max(1, min(12, int(width / pitch - chance.uniform(0, 2.2))))
    slack = width - cells * pitch
    left = chance.uniform(0, slack) if chance.odds(0.9) else chance.uniform(-pitch, slack + pitch)
    top = (height - size) * chance.triangular(0, 1, 0.5)
    font = None
    if chance.odds(font_share):
        font = (
            dotted_font(materials.atlas, chance, "0123456789- ")
            if chance.odds(0.6)
            else chance.choice(materials.atlas.outline)
        )
    lit = np.zeros((height, width), np.uint8)
    unit = partial(symbol, materials, chance) if chance.odds(0.5) else None
    placed = draw_row(
        lit,
        chance,
        style,
        font,
        left,
        top,
        pitch,
        cells,
        unit,
        changing_share=CHANGING_SHARE,
        sign_share=BEYOND_RANGE_SHARE,
    )
    right = max([left + pitch, *(item.right for item in placed)])
    for sign in (-1, 1):
        neighbour = top + sign * size * chance.uniform(1.08, 1.5)
        if chance.odds(0.2) and not -size * 0.55 < neighbour < height - size * 0.45:
            draw_row(lit, chance, style, font, left, neighbour, pitch, cells)
        elif chance.odds(0.3):
            for _ in range(chance.randint(1, 4)):
                mark = symbol(materials, chance, size * chance.uniform(0.1, 0.25))
                paint.stamp(lit, mark, chance.uniform(0, width), top - len(mark) - 2 if sign < 0 else top + size + 6)
    slant = chance.choice([0, chance.uniform(0, 0.22), chance.uniform(0.05, 0.15)])
    lit = cv2.warpAffine(lit, np.array([[1, -slant, slant * (top + size / 2)], [0, 1, 0]], np.float32), (width, height))
    window = [
        left - size * chance.ratio(0.1, 1.5),
        top - size * chance.ratio(0.04, 0.7),
        right + size * chance.ratio(0.1, 1.5),
        top + size * (1 + chance.ratio(0.06, 0.7)),
    ]
    if chance.odds(0.45):
        mark, x = symbol(materials, chance, size * chance.uniform(0.18, 0.45)), right + size * chance.uniform(0.1, 0.4)
        paint.stamp(lit, mark, x, top + chance.uniform(-0.1, 1) * (size - len(mark) * 0.8))
        window[2] += x + mark.shape[1] - right
    if chance.odds(0.12):
        mark = symbol(materials, chance, size * chance.uniform(0.15, 0.35))
        paint.stamp(lit, mark, left - mark.shape[1] - size * 0.15, top + chance.random() * (size - len(mark)))
    elif chance.odds(0.15):
        paint.stamp(lit, legend(materials, chance, size), left - size * chance.uniform(1.03, 1.3), top)
        window[0] -= size * 0.6

    background, colour, shines = display_colours(chance)
    image = paint.canvas(width, height, background)
    if shines:
        reach = chance.randint(3, 17)
        paint.ink(image, cv2.multiply(cv2.blur(lit, (reach, reach)), 2), 0, 0, colour, chance.uniform(0, 0.7))
        colour = paint.mixed(colour, (255, 255, 230), chance.choice([0, 0, 0.5, 0.9]))
    elif chance.odds(0.4):
        paint.ink(
            image,
            cv2.blur(lit, (3, 3)),
            chance.around(size * 0.07),
            chance.around(size * 0.07),
            colour,
            chance.uniform(0.1, 0.4),
        )
    paint.ink(image, lit, 0, 0, colour)
    if chance.odds(0.4):
        paint.mirror(image, chance)
    if chance.odds(0.7):
        lines.frame(image, materials.atlas, chance, *window)
    return lines.finish(image, chance, placed, top + size / 2, size, ALPHABET)
