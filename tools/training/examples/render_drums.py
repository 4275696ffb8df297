"""Rolling counters, as the drum network sees them: a row of cells with a margin all round."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from drawing import damage, drum_wear, paint
from drawing.engraved import engraved_digits
from drawing.shapes import Array, Chance, Colour
from sources.glyphs import trimmed
from sources.materials import Materials

HEIGHT, CELL_WIDTH, CELL_HEIGHT, SIDE_MARGIN = 64, 32, 40, 24
MOST_DRUMS = 12
# Columns of a label row. A position of -1 marks a covered drum; unused rows have a centre far outside.
CENTRE, POSITION, SPREAD = range(3)


@dataclass
class Ticks:
    """The fine scale on a last drum. Lengths are shares of the drum's width."""

    count: int = 5
    left: float = 0
    right: float = 0.12
    pen: float = 1


@dataclass
class Style:
    glyphs: list[Array]
    pitch: float
    upwards: bool
    curvature: float
    shade: Array


def drum_style(materials: Materials, chance: Chance, width: float, height: float) -> Style:
    digit_height = round(height * chance.uniform(0.45, 0.92))
    digit_width = round(min(width * chance.uniform(0.5, 0.92), max(digit_height * 0.85, width * 0.4)))
    glyphs = engraved_digits(chance, digit_width, digit_height, confusable_share=0.45)
    if chance.odds(0.55):
        font = chance.choice(materials.atlas.outline)
        widest = trimmed(font["0"]).shape[1]
        for digit in range(10):
            if chance.odds(0.93):
                glyph = trimmed(font[str(digit)])
                glyphs[digit] = paint.resized(glyph, digit_width * min(1.1, glyph.shape[1] / widest), digit_height)
    rows = np.linspace(0, 1, round(height), dtype=np.float32)
    shade = 1 - chance.uniform(0, 0.6) * (2 * rows - 1) ** 2
    for edge in (rows, 1 - rows):
        if chance.odds(0.4):
            lit = np.clip((edge - chance.uniform(0, 0.35)) / chance.ratio(0.03, 0.4), 0, 1)
            shade *= 1 - chance.uniform(0.2, 0.75) * (1 - lit)
    pitch = max(digit_height * chance.uniform(1.1, 1.6), height * chance.uniform(0.55, 0.65))
    return Style(
        glyphs, min(pitch, digit_height * 0.5 + height * 0.8), chance.odds(0.8), chance.uniform(0.1, 0.8), shade
    )


def graduated_style(style: Style, chance: Chance) -> Style:
    """A drum with a fine scale is often made apart from the others, with smaller digits that stand closer."""
    if chance.odds(0.5):
        return style
    scale = chance.uniform(0.7, 1)
    glyphs = [paint.resized(glyph, glyph.shape[1] * scale, len(glyph) * scale) for glyph in style.glyphs]
    pitch = max(len(glyphs[0]) * chance.uniform(1.08, 1.35), len(style.shade) * 0.5)
    return replace(style, glyphs=glyphs, pitch=pitch, upwards=chance.odds(0.6))


def drum_face(
    style: Style, position: float, width: int, shift: float, colours: tuple[Colour, Colour], ticks: Ticks | None = None
) -> Array:
    height = len(style.shade)
    strip = np.zeros((height * 2, width), np.uint8)
    for number in range(int(position) - 1, int(position) + 3):
        glyph = style.glyphs[number % 10]
        y = height + shift + (number - position) * style.pitch * (1 if style.upwards else -1)
        centre = width / 2
        if ticks:
            room = width * (0.92 - ticks.left - ticks.right)
            glyph = paint.resized(glyph, min(glyph.shape[1], room), len(glyph))
            centre += width * (ticks.left - ticks.right) / 2
            for level in y + np.arange(ticks.count) * style.pitch / ticks.count:
                paint.box(strip, width * (1 - ticks.right), level, width, level + ticks.pen, 255)
                paint.box(strip, -1, level, width * ticks.left - 1, level + ticks.pen, 255)
        paint.stamp(strip, glyph, centre - glyph.shape[1] / 2, y - len(glyph) / 2)
    rows = np.arcsin(np.linspace(-1, 1, height) * style.curvature) / style.curvature
    face = paint.canvas(width, height, colours[0])
    paint.ink(face, strip[np.round(height + rows * height / 2).astype(int)], 0, 0, colours[1])
    return (face * style.shade[:, None, None]).astype(np.uint8)


def any_ticks(chance: Chance) -> Ticks:
    length = chance.uniform(0.1, 0.26)
    if chance.odds(0.4):
        # A long graduation on one side pushes the digits to the other.
        sides = chance.choice([(0, length * 1.8), (0, length * 1.8), (length * 1.6, 0)])
    else:
        sides = length * chance.odds(0.6), length
    return Ticks(chance.choice([2, 5, 5, 5, 10, 10]), *sides, chance.uniform(1, 4))


def shine(
    image: Array, chance: Chance, centres: Array, width: float, top: float, bottom: float, scale: float = 1
) -> None:
    """A lamp's reflection, which lies at the same height on every drum and can pass for a stroke."""
    streaks = np.zeros(image.shape[:2], np.uint8)
    for _ in range(chance.randint(1, 2)):
        y, pen = chance.uniform(top, bottom), chance.uniform(2, 7) * scale
        for centre in centres:
            half, y = width * chance.uniform(0.15, 0.5), y + chance.around(1)
            paint.box(streaks, centre - half, y, centre + half, y + pen, chance.randint(40, 255))
    softness = round(chance.randint(2, 7) * scale)
    paint.ink(image, cv2.blur(streaks, (softness, softness)), 0, 0, (255, 255, 255), chance.uniform(0.3, 0.8))


def drum_colours(chance: Chance) -> tuple[tuple[Colour, Colour], tuple[Colour, Colour]]:
    """Face and digit colours of the whole drums, then of the decimal ones."""
    dark, light, red = paint.tinted(chance, 5, 80), paint.tinted(chance, 160, 255), paint.red(chance)
    if chance.odds(0.06):
        face = paint.any_colour(chance)
        return (face, paint.contrasting(chance, face)), (light, dark)
    if chance.odds(0.5):
        return (dark, light), chance.choice([(red, light), (dark, light), (light, dark), (light, red)])
    return (light, dark), chance.choice([(light, red), (light, red), (red, light), (dark, light)])


def opening(chance: Chance, width: int, height: int) -> Array:
    """The mask of one drum's window, with square or round corners."""
    mask = np.zeros((height, width), np.uint8)
    rounding = min(chance.choice([0, 0, 4, 10, width // 2 - 1]), width // 2 - 1, height // 2 - 1)
    paint.box(mask, rounding, rounding, width - rounding - 1, height - rounding - 1, 255)
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * rounding + 1, 2 * rounding + 1)))


def faceplate(
    materials: Materials, chance: Chance, size: tuple[int, int], window: tuple[float, float, float, float]
) -> Array:
    left, top, right, bottom = window
    plate = chance.choice([paint.tinted(chance, 150, 255), paint.tinted(chance, 0, 70), paint.any_colour(chance)])
    image = paint.canvas(*size, plate)
    lettering = paint.contrasting(chance, plate)
    for above in (True, False):
        if chance.odds(0.5):
            text = paint.lettering(materials.atlas, chance, paint.gibberish(chance, 16), chance.uniform(12, 45))
            gap = chance.uniform(0, 16)
            paint.ink(
                image,
                text,
                chance.uniform(-50, size[0] * 0.6),
                top - gap - len(text) * 0.8 if above else bottom + gap,
                lettering,
            )
    if chance.odds(0.5):
        unit = paint.lettering(materials.atlas, chance, chance.choice(["m", "m", "kWh"]), chance.uniform(25, 60))
        paint.ink(image, unit, right + chance.uniform(6, 30), (top + bottom - len(unit)) / 2, lettering)
    if chance.odds(0.6):
        rim = chance.uniform(1, 22)
        paint.box(
            image,
            left - rim,
            top - rim,
            right + rim,
            bottom + rim,
            paint.any_colour(chance),
            chance.choice([-1, -1, 2, 4]),
        )
    return image


def spoiled_drums(image: Array, chance: Chance, centres: Array, width: float, middle: float, size: float) -> list[int]:
    """Damages a row anywhere, and lists the drums of which too little is left to guess them by."""
    spot = np.array([chance.choice(centres) + chance.around(width * 0.55), middle])
    mask = damage.spoil(image, chance, spot, size, hand_share=0.3, drop_share=0.7)
    shares = [damage.share(mask, x - width * 0.35, x + width * 0.35, middle, size) for x in centres]
    return [index for index, share in enumerate(shares) if share > 0.4]


def render(materials: Materials, chance: Chance, cells: int, real_share: float = 0.25) -> tuple[Array, Array]:
    width, height = (cells * CELL_WIDTH + 2 * SIDE_MARGIN) * paint.OVERSIZE, HEIGHT * paint.OVERSIZE
    pitch = CELL_WIDTH * paint.OVERSIZE * chance.triangular(0.72, 1.18, 0.98)
    window_height = CELL_HEIGHT * paint.OVERSIZE * chance.triangular(0.55, 1.3, 0.92)
    window_width = round(pitch * chance.uniform(0.5, 0.98))
    count = cells + chance.choices([0, 1, 2, -1, -cells], [70, 12, 8, 8, 2])[0]
    whole = count - chance.choice([0, 1, 1, 2, 3, 3])
    centres = np.arange(count) * pitch + (np.arange(count) >= whole) * pitch * chance.choice([0, 0, 0, 0.15, 0.35])
    centres += width / 2 - (count - 1) * pitch / 2 + chance.gauss(0, 0.2) * pitch + chance.arrays.normal(0, 1.2, count)
    middle = height / 2 + chance.gauss(0, 7)
    top, bottom = middle - window_height / 2, middle + window_height / 2
    left, right = (centres[0] - pitch / 2, centres[-1] + pitch / 2) if count else (0, width)
    image = faceplate(materials, chance, (width, height), (left, top, right, bottom))
    if chance.odds(0.35) and 0 < whole < count:
        rim = chance.uniform(2, 18)
        paint.box(image, centres[whole] - pitch / 2, top - rim, right + rim, bottom + rim, paint.red(chance))
    if chance.odds(0.35):
        paint.box(image, left, top, right, bottom, paint.tinted(chance, 0, 120))

    style, colours = drum_style(materials, chance, window_width, window_height), drum_colours(chance)
    crops = (
        chance.choices(materials.drums, [len(meter) ** 0.5 for meter in materials.drums])[0]
        if chance.odds(real_share)
        else None
    )
    parallax = chance.gauss(0, 0.04) * window_height
    hole = opening(chance, window_width, round(window_height))
    outline = paint.any_colour(chance) if chance.odds(0.3) else None
    recess = drum_wear.any_recess(chance, window_width, len(hole))
    # Seen from the side, digits stand off the middle of their windows.
    sideways = round(chance.gauss(0, 0.07) * window_width) if chance.odds(0.4) else 0
    is_worn, is_carrying = chance.odds(0.25), chance.odds(0.3)
    labels = np.full((MOST_DRUMS, 3), (-999, 0, 1), np.float32)
    for index, centre in enumerate(centres):
        x, last = centre - window_width / 2, index == count - 1
        if crops:
            crop, position = chance.choice(crops)
            face = paint.resized(crop, window_width, len(hole))
        else:
            position = (
                chance.uniform(0, 10)
                if chance.odds(0.8 if last or is_carrying else 0.3)
                else (chance.randrange(10) + chance.gauss(0, 0.08)) % 10
            )
            ticks = any_ticks(chance) if chance.odds(0.6 if last else 0.12) else None
            own_style = graduated_style(style, chance) if ticks else style
            face = drum_face(own_style, position, window_width, parallax, colours[index >= whole], ticks)
            face = cv2.warpAffine(
                face, np.array([[1.0, 0, sideways], [0, 1, 0]]), hole.shape[::-1], borderMode=cv2.BORDER_REPLICATE
            )
            if is_worn:
                drum_wear.fade(face, chance)
        face = drum_wear.recessed(face, recess, chance)
        if chance.odds(0.05):
            drum_wear.dim(face, chance)
        if outline:
            paint.box(image, x - 2, top - 2, x + window_width + 1, bottom + 1, outline)
        paint.ink(image, hole, x, top, face)
        labels[index] = centre, position, 0.14 if crops else 0.07
    if chance.odds(0.3) and 0 < whole < count:
        comma = paint.lettering(materials.atlas, chance, ",", chance.uniform(30, 70))
        paint.ink(
            image,
            comma,
            centres[whole] - pitch / 2 - comma.shape[1] / 2,
            bottom - len(comma) * 0.7,
            paint.any_colour(chance),
        )
    if chance.odds(0.35):
        shine(image, chance, centres, window_width, top, bottom)
    if chance.odds(0.2):
        drum_wear.scuff(image, chance, top, bottom)
    paint.weather(image, chance)
    if count and chance.odds(0.15):
        hidden = chance.randrange(count)
        # A sliver that is left showing must not be read either.
        spot = (centres[hidden] + window_width * chance.uniform(-0.33, 0.33), middle)
        paint.cover(image, chance, spot, window_width * 0.8, window_height * chance.uniform(0.9, 1.3))
        labels[hidden, POSITION] = -1
    elif count:
        for _ in range(chance.choice([0, 0, 0, 1, 1, 2])):
            for hidden in spoiled_drums(image, chance, centres, window_width, middle, window_height * 0.8):
                labels[hidden, POSITION] = -1
    image, moved = paint.photographed(image, chance, [(centre, middle) for centre in centres], 0.04)
    labels[:count, CENTRE] = moved[:, 0]
    return image, labels
