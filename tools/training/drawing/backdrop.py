"""The wall, shaft or cupboard behind a meter."""

import cv2
import numpy as np
from sources.glyphs import Atlas

from drawing import paint, part_print
from drawing.parts import Part
from drawing.shapes import Array, Chance


def texture(chance: Chance, size: int) -> Array:
    image = paint.canvas(size, size, paint.any_colour(chance))
    for _ in range(chance.randint(1, 3)):
        grain = paint.cloud(chance, size, size, chance.ratio(1.5, 80))
        if chance.odds(0.3):
            grain = cv2.threshold(grain, chance.randint(100, 200), 255, cv2.THRESH_BINARY)[1]
        paint.ink(image, grain, 0, 0, paint.any_colour(chance), chance.uniform(0.1, 0.9))
    return image


def draw_tiles(image: Array, chance: Chance) -> None:
    """Also bricks, slats, grilles and rows of fuses, whose rhythm is that of a counter."""
    size, base = len(image), paint.any_colour(chance)
    width = size * chance.ratio(0.03, 0.3)
    height, variety = width * chance.ratio(0.5, 4), chance.random()
    left, top = chance.uniform(-size, size / 2), chance.uniform(-size / 2, size)
    for y in top + height * np.arange(chance.choice([1, 1, 3, 8])):
        for x in np.arange(max(left, -width), size, width):
            colour = paint.mixed(base, paint.any_colour(chance), variety)
            paint.box(image, x, y, x + width * 0.8, y + height * 0.85, colour)


def draw_pipe(image: Array, chance: Chance) -> None:
    """A pipe or a cable, bright along its middle."""
    size, colour = len(image), paint.any_colour(chance)
    steps = np.linspace(-1, 1, 9)[:, None]
    bend = chance.arrays.normal(0, 0.4, 2) * chance.odds(0.6)
    path = size * (chance.arrays.random(2) + steps * chance.arrays.normal(0, 0.8, 2) + steps**2 * bend)
    pen = size * chance.ratio(0.006, 0.14)
    for share in (1, 0.7, 0.25):
        paint.line(
            image,
            path,
            paint.mixed(
                colour, (0, 0, 0) if share == 1 else (255, 255, 255), 0.5 * abs(share - 0.7) + 0.2 * (share == 1)
            ),
            pen * share,
        )


def backdrop(atlas: Atlas, chance: Chance, size: int) -> Array:
    wall = Part(texture(chance, size))
    if chance.odds(0.35):
        draw_tiles(wall.image, chance)
    for _ in range(chance.choice([0, 2, 6, 20])):
        corners = (chance.arrays.random(2) + chance.arrays.normal(0, chance.ratio(0.02, 0.3), (4, 2))) * size
        paint.polygon(wall.image, corners, paint.any_colour(chance))
    for _ in range(chance.choice([0, 1, 3, 7])):
        draw_pipe(wall.image, chance)
    for _ in range(chance.choice([0, 0, 1, 3])):
        scrawl = chance.choice([chance.digits(chance.randint(1, 4)), paint.gibberish(chance, 9)])
        text = part_print.line(atlas, chance, scrawl, size * chance.ratio(0.03, 0.2), paint.any_colour(chance))
        wall.add(text, chance.uniform(-0.2, 0.8) * size, chance.uniform(0, size))
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), chance.choice([0, 90]) + chance.gauss(0, 15), 1)
    image = cv2.warpAffine(wall.image, turn, (size, size), borderMode=cv2.BORDER_REFLECT)
    return cv2.convertScaleAbs(image, alpha=chance.choice([1, 1, 0.6, 0.25]))
