"""One line of print or screen text: numbers, serials and words, in outline, pixel and dot-matrix fonts."""

import string

import cv2
import numpy as np
from drawing import inkjet, lines, paint
from drawing.engraved import engraved_digits
from drawing.lines import Placed
from drawing.shapes import Array, Chance, Example
from sources import glyphs
from sources.glyphs import CAP_HEIGHT, CAP_TOP, MASK_HEIGHT
from sources.materials import Materials

HEIGHT = 48
# Pictures of one width can share a batch, so there are only a few.
WIDTHS = (112, 224, 352)
ALPHABET = glyphs.ALPHABET + " " + lines.HIDDEN + "<>"


def number(chance: Chance) -> str:
    whole = int(chance.digits(chance.choice([1, 1, 2, 2, 3, 3, 4, 5, 6, 7])))
    point = chance.choice("..,")
    text = (
        f"{whole:,}".replace(",", chance.choice([" ", "'", "," if point == "." else "."]))
        if chance.odds(0.2)
        else str(whole)
    )
    if chance.odds(0.55):
        text += point + chance.choice([chance.digits(chance.randint(1, 3))] * 4 + ["0", "00"])
    if chance.odds(0.15):
        text = chance.choice("---+") + text
    elif chance.odds(0.08):
        text = chance.choice("<>") + chance.choice(["", "", " "]) + text
    if chance.odds(0.25):
        text += chance.choice(["", " "]) + chance.choice(
            [
                *paint.UNITS,
                "mm",
                "s",
                "h",
                "min",
                "pcs",
                "km/h",
                "l/min",
                *["°C", "°F", "°", "m³", "m³/h", "%", "€"] * 2,
            ]
        )
    elif chance.odds(0.04):
        text = chance.choice("$€") + text
    return text


def serial(chance: Chance) -> str:
    pools = [string.digits] * 4 + [string.ascii_uppercase, string.ascii_uppercase + string.digits]
    groups = [
        "".join(chance.choices(chance.choice(pools), k=chance.randint(1, 7))) for _ in range(chance.randint(1, 5))
    ]
    return chance.choice(["", "-", "-", " ", "/", ".", ":"]).join(groups)


def words(chance: Chance) -> str:
    pool = chance.choice([string.ascii_lowercase, string.ascii_uppercase, glyphs.ALPHABET])
    return " ".join(
        chance.choice(string.ascii_letters) + "".join(chance.choices(pool, k=chance.randint(1, 6)))
        for _ in range(chance.randint(1, 3))
    )


def range_signs(chance: Chance) -> dict[str, Array]:
    """The atlas lacks < and >. Fonts set them about the middle of a digit, or a little lower."""
    width, pen = round(CAP_HEIGHT * chance.uniform(0.6, 1.1)), CAP_HEIGHT * chance.uniform(0.06, 0.2)
    middle, reach = CAP_TOP + CAP_HEIGHT * chance.uniform(0.48, 0.62), CAP_HEIGHT * chance.uniform(0.22, 0.4)
    left, right = width * 0.15, width * 0.85
    mask = np.zeros((MASK_HEIGHT, width), np.uint8)
    paint.line(mask, [(left, middle - reach), (right, middle), (left, middle + reach)], 255, pen)
    return {">": mask, "<": cv2.flip(mask, 1)}


def choose_font(materials: Materials, chance: Chance, text: str, is_sprayed: bool) -> dict[str, Array]:
    if is_sprayed or chance.odds(0.18):
        return glyphs.dotted_font(materials.atlas, chance, text)
    font = dict(chance.choice(materials.atlas.outline))
    if chance.odds(0.1):
        for digit, mask in enumerate(engraved_digits(chance, chance.randint(24, 34), CAP_HEIGHT)):
            font[str(digit)] = np.pad(mask, ((CAP_TOP, MASK_HEIGHT - CAP_TOP - CAP_HEIGHT), (3, 3)))
    return font


def drawn(materials: Materials, chance: Chance) -> list[Example]:
    return [line(materials, chance, chance.choice(WIDTHS))]


def line(materials: Materials, chance: Chance, width: int) -> Example:
    width, height = width * paint.OVERSIZE, HEIGHT * paint.OVERSIZE
    size = height * chance.triangular(0.24, 0.8, 0.45)
    scale = size / CAP_HEIGHT
    stretch = max(scale * chance.triangular(0.75, 1.7, 1.15), 0.6)
    is_sprayed = chance.odds(0.2)
    make_text = serial if is_sprayed else chance.choices([number, serial, words], [58, 24, 18])[0]
    text = "" if chance.odds(0.02) else make_text(chance)
    font = choose_font(materials, chance, text, is_sprayed) | range_signs(chance)
    text = "".join(character for character in text if character in font)
    spacing = chance.choice([0, 0, chance.around(2), chance.uniform(0, 12)])
    if is_sprayed and chance.odds(0.5):
        # The characters touch.
        spacing = -chance.uniform(0, CAP_HEIGHT / 7)
    lit = np.zeros((height, width), np.uint8)
    advances = np.cumsum([0, *((font[character].shape[1] + spacing) * stretch for character in text)])
    length = min(int(np.searchsorted(advances, width * (1 if chance.odds(0.9) else 1.2))) - 1, lines.LONGEST)
    slack = width - advances[length]
    left = slack * chance.random() if chance.odds(0.93) else chance.uniform(-size, slack + size)
    top = (height - size) * chance.triangular(0.1, 0.9, 0.5)
    placed = []
    for character, advance in zip(text[:length], advances, strict=False):
        glyph = paint.resized(font[character], font[character].shape[1] * stretch, MASK_HEIGHT * scale)
        paint.stamp(lit, glyph, left + advance, top - CAP_TOP * scale)
        start, _, extent, _ = cv2.boundingRect(glyph) if character != " " else (0, 0, glyph.shape[1], 0)
        placed.append(Placed(character, left + advance + start, left + advance + start + extent))
    if is_sprayed:
        lit = inkjet.sprayed(lit, chance, top + size / 2, size)
    for sign in (-1, 1):
        neighbour = top + sign * size * chance.uniform(1.3, 2.2)
        if chance.odds(0.35) and not -size * 0.35 < neighbour < height - size * 0.65:
            row = paint.lettering(materials.atlas, chance, paint.gibberish(chance, 14), size)
            paint.stamp(lit, row, chance.uniform(-width / 3, width / 2), neighbour - CAP_TOP * scale)
    if chance.odds(0.15):
        lit = cv2.dilate(lit, np.ones((2, 2), np.uint8))
    if chance.odds(0.15):
        wear = cv2.add(paint.cloud(chance, width, height, chance.ratio(2, 12)), chance.randint(70, 180))
        lit = cv2.multiply(lit, wear, scale=1 / 255)

    background = paint.tinted(chance, 150, 255) if chance.odds(0.45) else paint.any_colour(chance)
    image = paint.canvas(width, height, background)
    paint.ink(image, lit, 0, 0, paint.contrasting(chance, background))
    if chance.odds(0.12):
        grid = np.zeros((height, width), np.uint8)
        grid[:: chance.randint(3, 6)] = grid[:, :: chance.randint(3, 6)] = 255
        paint.ink(image, grid, 0, 0, (0, 0, 0), chance.uniform(0.1, 0.35))
    if chance.odds(0.55):
        side, above = (size * chance.ratio(0.15, 5) for _ in range(2)), size * chance.ratio(0.15, 1)
        lines.frame(
            image,
            materials.atlas,
            chance,
            left - next(side),
            top - above,
            left + advances[length] + next(side),
            top + size * (1 + chance.ratio(0.3, 1)),
        )
    return lines.finish(image, chance, placed, top + size / 2, size, ALPHABET)
