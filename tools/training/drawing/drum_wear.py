"""What makes a real drum hard to read: the depth of its window, worn paint, shadow, and scratched glass."""

from dataclasses import dataclass

import cv2
import numpy as np

from drawing import paint
from drawing.shapes import Array, Chance, Colour


@dataclass
class Teeth:
    """The gear at a drum's edge. Its width is a share of the window's, and its spacing a share of the height."""

    colour: Colour
    width: float
    spacing: float
    is_left: bool


@dataclass
class Recess:
    """How the depth of a window shows, alike in all windows of a counter. Widths are shares of the window's."""

    # What is left of the light at each pixel.
    light: Array
    # The window's inner wall, which can pass for a stroke. A negative width puts it on the right.
    wall_width: float
    wall_colour: Colour
    teeth: Teeth | None


def cast_shadow(chance: Chance, width: int, height: int) -> Array:
    """From one side, often slanted, and as soft as the lamp is large."""
    across, down = np.meshgrid(np.linspace(0, 1, width), np.linspace(-0.5, 0.5, height))
    if chance.odds(0.5):
        across = 1 - across
    edge = chance.uniform(0.05, 0.55) + down * chance.gauss(0, 0.3)
    lit = np.clip((across - edge) / chance.ratio(0.04, 0.5) + 0.5, 0, 1)
    return 1 - chance.uniform(0.2, 0.7) * (1 - lit)


def any_recess(chance: Chance, width: int, height: int) -> Recess:
    light = cast_shadow(chance, width, height) if chance.odds(0.4) else np.ones((height, width))
    colour = chance.choice([paint.tinted(chance, 0, 90), paint.tinted(chance, 0, 255)])
    teeth = Teeth(colour, chance.uniform(0.06, 0.24), chance.ratio(0.12, 0.55), is_left=chance.odds(0.25))
    wall_width = chance.around(0.14) if chance.odds(0.4) else 0
    return Recess(light, wall_width, paint.tinted(chance, 0, 230), teeth if chance.odds(0.35) else None)


def recessed(face: Array, recess: Recess, chance: Chance) -> Array:
    height, width = face.shape[:2]
    if teeth := recess.teeth:
        left, spacing = 0 if teeth.is_left else width * (1 - teeth.width), teeth.spacing * height
        for top in np.arange(-chance.uniform(0, spacing), height, spacing):
            paint.box(face, left, top, left + width * teeth.width, top + spacing / 2, teeth.colour)
    if wall := recess.wall_width * width * chance.uniform(0.5, 1):
        left = 0 if wall > 0 else width + wall
        paint.box(face, left, 0, left + abs(wall), height, recess.wall_colour)
    return (face * recess.light[..., None]).astype(np.uint8)


def fade(face: Array, chance: Chance) -> None:
    """Worn paint or uneven light, which leaves some strokes much fainter than others."""
    height, width = face.shape[:2]
    patches = cv2.multiply(cv2.subtract(paint.cloud(chance, width, height, height * chance.ratio(0.1, 0.6)), 90), 2)
    paint.ink(face, patches, 0, 0, paint.median_colour(face[::4, ::4]), chance.uniform(0.4, 0.85))


def dim(face: Array, chance: Chance) -> None:
    """One drum in deep shadow, or behind milky glass. It is faint, but not covered."""
    veil = chance.choice([paint.tinted(chance, 0, 50), paint.tinted(chance, 60, 230)])
    paint.ink(face, np.full(face.shape[:2], 255, np.uint8), 0, 0, veil, chance.uniform(0.35, 0.8))


def scuff(image: Array, chance: Chance, top: float, bottom: float) -> None:
    """Many short scratches or glints on the glass, which mostly run one way."""
    marks, size = np.zeros(image.shape[:2], np.uint8), bottom - top
    angle = chance.choice([0, chance.uniform(0, np.pi)])
    for _ in range(round(image.shape[1] / size * chance.ratio(1, 12))):
        middle, turn = np.array([chance.uniform(0, image.shape[1]), chance.uniform(top, bottom)]), chance.gauss(0, 0.15)
        half = np.array([np.cos(angle + turn), np.sin(angle + turn)]) * size * chance.ratio(0.02, 0.2)
        paint.line(marks, [middle - half, middle + half], chance.randint(80, 255), chance.ratio(1, 4))
    colour = chance.choice([paint.tinted(chance, 190, 255), paint.any_colour(chance)])
    paint.ink(image, marks, 0, 0, colour, chance.uniform(0.4, 0.95))
