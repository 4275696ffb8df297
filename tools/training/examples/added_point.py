"""A decimal point for a real display that has none."""

from dataclasses import replace

import numpy as np
from drawing import paint, parts
from drawing.parts import Mark, Part, Row
from drawing.shapes import Array, Chance, Colour

from examples.render_segments import any_decimals, draw_dot

# In heights of a digit: the point's size, and how far the foot of a slanted digit stands left of its middle.
SIZES, SLANT = (0.1, 0.19), 0.04
# How far the gap after a digit is from its middle, in pitches. A 1 stands at the right of its cell.
GAP_AFTER, GAP_AFTER_ONE = 0.5, 0.3


def digit_colour(image: Array, row: Row) -> Colour:
    """Of the pixels that differ most from the row's ground."""
    top, left = max(0, round(row.middle - row.height * 0.7)), max(0, round(row.left))
    pixels = image[top : round(row.middle + row.height * 0.7), left : round(row.right)].reshape(-1, 3)
    distances = np.abs(pixels - np.median(pixels, axis=0)).sum(1)
    red, green, blue = np.median(pixels[distances >= np.quantile(distances, 0.85)], axis=0)
    return int(red), int(green), int(blue)


def with_point(face: Part, row: Row, chance: Chance) -> Row:
    """Paints one between two of the row's digits, and gives the row with its mark."""
    decimals = any_decimals(chance, len(row.marks))
    before, length = row.marks[-decimals - 1], row.right - row.left
    gap = row.pitch * (GAP_AFTER_ONE if before.character == "1" else GAP_AFTER)
    x = row.left + before.along * length + gap - row.height * (SLANT + chance.around(0.02))
    size = row.height * chance.uniform(*SIZES)
    y = row.middle + row.height / 2 - size * chance.uniform(-0.2, 0.5)
    dot = parts.stencil(face.width, face.height)
    draw_dot(dot, chance.choice(["round", "square"]), (x, y), size, 255)
    paint.ink(face.image, dot, 0, 0, digit_colour(face.image, row), chance.uniform(0.75, 1))
    point = Mark((x - row.left) / length, character=".")
    return replace(row, marks=[*row.marks[:-decimals], point, *row.marks[-decimals:]])
