"""The glyph atlas: every character of every font as a mask."""

import gzip
import pickle
import re
import string
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from drawing.shapes import Array, Chance
from PIL import Image, ImageDraw, ImageFont

ALPHABET = string.digits + string.ascii_letters + ".,-+:/%#_()'=*°³$€"
NO_CHARACTER = "\uffff"
UNSUITABLE = re.compile(
    r"D050|Symbol|symbol|dings|marlett|Z003|Math|Hairline|Thin|Arrow|Icons|Smallcaps|ocrb[ex]|^(courier|fixedsys|ms_sans|small_fonts|system)"
)
BITMAP_FONTS = re.compile(
    r"(5x[78]|6x(9|1[023])B?|7x1[34]B?|8x13B?|9x15B?|10x20|cl[RB][5-8]x\d+|(helv|lu|lut|cour)[RB]S?1[024])"
)
# A mask is MASK_HEIGHT high; digits and capitals are CAP_HEIGHT high and start at CAP_TOP.
MASK_HEIGHT, CAP_TOP, CAP_HEIGHT = 80, 12, 48

# Five-by-seven digits as character displays and ink-jet printers draw them, one hexadecimal byte a row.
MATRIX_DIGITS = {
    "0": ["0e11131519110e", "0e11111111110e", "06090909090906", "040a1111110a04"],
    "1": ["040c040404040e", "040c140404041f", "04040404040404", "040c0404040404"],
    "2": ["0e11010204081f", "0e11010608101f", "0e11010e10101f"],
    "3": ["1f02040201110e", "0e11010601110e", "1f01020601110e", "1e01010e01011e"],
    "4": ["02060a121f0202", "1111111f010101", "1012121f020202"],
    "5": ["1f101e0101110e", "1f10101e01011e"],
    "6": ["0608101e11110e", "0e11101e11110e", "0e10101e11110e"],
    "7": ["1f010204080808", "1f110102040404", "1f010202040404", "1f010102040810"],
    "8": ["0e11110e11110e"],
    "9": ["0e11110f01020c", "0e11110f01110e", "0e11110f01010e"],
}


@dataclass
class Atlas:
    outline: list[dict[str, Array]]
    # One array element a dot, with the top row and the height of the capitals.
    bitmap: list[tuple[dict[str, Array], int, int]]


def draw_font(font: ImageFont.FreeTypeFont, height: int, baseline: int) -> dict[str, Array]:
    masks = {}
    for character in ALPHABET + " " + NO_CHARACTER:
        left, _, right, _ = font.getbbox(character, anchor="ls")
        start = max(0, -int(left))
        image = Image.new("L", (max(int(font.getlength(character)), int(right), 1) + start, height))
        ImageDraw.Draw(image).text((start, baseline), character, 255, font, anchor="ls")
        masks[character] = np.array(image)
    lacking = masks.pop(NO_CHARACTER)
    return {
        character: mask for character, mask in masks.items() if character.isascii() or not np.array_equal(mask, lacking)
    }


def is_complete(masks: dict[str, Array]) -> bool:
    """A font draws the same box for every character that it lacks."""
    needed = [masks[character] for character in ALPHABET if character.isascii()]
    return len({mask.tobytes() for mask in needed}) >= len(needed) - 2 and all(mask.any() for mask in needed)


def outline_font(path: Path) -> dict[str, Array]:
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("8", anchor="ls")
    font = ImageFont.truetype(path, round(100 * CAP_HEIGHT / (bottom - top)))
    return draw_font(font, MASK_HEIGHT, CAP_TOP + CAP_HEIGHT)


def bitmap_font(path: Path) -> tuple[dict[str, Array], int, int]:
    for size in range(5, 30):
        try:
            masks = draw_font(ImageFont.truetype(path, size), 2 * size, size + size // 3)
        except OSError:  # A bitmap font opens at its own size only.
            continue
        rows = np.flatnonzero(masks["8"].any(axis=1))
        return masks, int(rows[0]), len(rows)
    raise ValueError(f"{path} opens at no size")


def build(folder: Path) -> Atlas:
    files = sorted({path.name: path for path in folder.rglob("*") if path.is_file()}.items())
    outline = [
        outline_font(path) for name, path in files if name.endswith(("ttf", "otf")) and not UNSUITABLE.search(name)
    ]
    bitmap = [
        bitmap_font(path)
        for name, path in files
        if BITMAP_FONTS.fullmatch(name.removesuffix("-ISO8859-1.pcf.gz").removesuffix(".pcf.gz"))
    ]
    return Atlas([masks for masks in outline if is_complete(masks)], [font for font in bitmap if is_complete(font[0])])


def load(path: Path) -> Atlas:
    with gzip.open(path) as file:
        return Atlas(*pickle.load(file))


def trimmed(mask: Array) -> Array:
    left, top, width, height = cv2.boundingRect(mask)
    return mask[top : top + height, left : left + width]


def dotted_font(atlas: Atlas, chance: Chance, characters: str) -> dict[str, Array]:
    """A bitmap font blown up into round or square dots, in the frame of the outline fonts."""
    five_by_seven = chance.odds(0.6)
    masks, top, rows = chance.choice([font for font in atlas.bitmap if font[2] == 7 or not five_by_seven])
    cell = np.zeros((12, 12), np.uint8)
    if chance.odds(0.6):
        cv2.circle(cell, (88, 88), int(16 * chance.uniform(3.2, 7)), 255, -1, cv2.LINE_AA, 4)
    else:
        gap = chance.choice([0, 0, 1, 2, 3])
        cell[gap:, gap:] = 255
    scale = CAP_HEIGHT / (rows * 12)
    font = {}
    for character in sorted(set(characters) & set(masks)):
        dots = masks[character] > 127
        if five_by_seven and character in MATRIX_DIGITS:
            dots = np.zeros((len(dots), 6), bool)
            pattern = np.frombuffer(bytes.fromhex(chance.choice(MATRIX_DIGITS[character])), np.uint8)
            dots[top : top + 7, :5] = np.unpackbits(pattern[:, None], axis=1)[:, 3:]
        large = cv2.resize(np.kron(dots.astype(np.uint8), cell), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        shift = np.array([[1, 0, 0], [0, 1, CAP_TOP - top * 12 * scale]], np.float32)
        font[character] = cv2.warpAffine(large, shift, (large.shape[1], MASK_HEIGHT))
    return font


def save(atlas: Atlas, path: Path) -> None:
    with gzip.open(path, "wb") as file:
        pickle.dump((atlas.outline, atlas.bitmap), file)
