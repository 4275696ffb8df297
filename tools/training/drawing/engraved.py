"""Digits drawn with a pen, in the shapes that counter drums use and print fonts lack: a bare 1, an open 4."""

import cv2
import numpy as np

from drawing.shapes import Array, Chance

Stroke = list[tuple[float, float]]


def strokes(digit: int, chance: Chance, squareness: float) -> list[Stroke]:
    """Pen paths in the unit square, y downwards."""

    def arc(x: float, y: float, radius_x: float, radius_y: float, start: float, end: float) -> Stroke:
        angles = np.radians(np.linspace(start, end, 16))
        cos, sin = np.cos(angles), np.sin(angles)
        xs = x + radius_x * np.sign(cos) * np.abs(cos) ** squareness
        ys = y + radius_y * np.sign(sin) * np.abs(sin) ** squareness
        return list(zip(xs.tolist(), ys.tolist(), strict=True))

    bowl = chance.uniform(0.26, 0.34)
    lower = arc(0.5, 1 - bowl, 0.5, bowl, -100, chance.uniform(130, 175))
    variants: list[list[Stroke]]
    if digit == 0:
        bend = chance.uniform(0.2, 0.5)
        variants = [[arc(0.5, bend, 0.5, bend, 180, 360) + arc(0.5, 1 - bend, 0.5, bend, 0, 180) + [(0, bend)]]]
    elif digit == 1:
        flagged = [(chance.uniform(0.05, 0.35), chance.uniform(0.08, 0.35)), (0.6, 0), (0.6, 1)]
        variants = [[[(0.5, 0), (0.5, 1)]], [flagged], [flagged], [flagged, [(0.2, 1), (1, 1)]]]
    elif digit == 2:
        head = arc(0.5, 0.26, 0.48, 0.26, chance.uniform(180, 215), 385)
        variants = [[[*head, (0, 1), (1, 1)]], [[*head, (0.5, 0.55), (0.1, 0.75), (0, 1), (1, 1)]]]
    elif digit == 3:
        head = arc(0.5, 0.5 - bowl, 0.45, 0.5 - bowl, chance.uniform(190, 230), 455)
        variants = [[[(0.05, 0), (0.95, 0), *lower]], [head + lower]]
    elif digit == 4:
        bar = chance.uniform(0.65, 0.8)
        variants = [
            [[(0.75, 1), (0.75, 0), (0, bar), (1, bar)]],
            [[(chance.uniform(0.3, 0.65), 0), (0, bar), (1, bar)], [(0.75, chance.uniform(0.3, 0.55)), (0.75, 1)]],
        ]
    elif digit == 5:
        variants = [[[(0.9, 0), (chance.uniform(0.05, 0.2), 0), (0.06, 1.06 - 2 * bowl), *lower]]]
    elif digit in (6, 9):
        loop = arc(0.5, 1 - bowl, 0.5, bowl, 0, 360)
        variants = [
            [loop, [(0.05, 0.88 - bowl), (chance.uniform(0.5, 0.75), 0)]],
            [loop, arc(0.8, 0.65, 0.8, 0.65, 180, 270)],
            [loop, [(0, 1 - bowl), *arc(0.5, 0.28, 0.5, 0.28, 180, chance.uniform(300, 345))]],
        ]
        if digit == 9:
            variants = [[[(1 - x, 1 - y) for x, y in stroke] for stroke in variant] for variant in variants]
    elif digit == 7:
        stem = [(0.0, 0.0), (1, 0), (chance.uniform(0.2, 0.5), 1)]
        variants = [[stem], [[(0, 0.15), *stem]], [[(0, 0), *arc(1.0, 1, 0.65, 1, 270, 180)]]]
    else:
        variants = [
            [arc(0.5, 1 - bowl + 0.02, 0.5, bowl - 0.02, 0, 360), arc(0.5, 0.52 - bowl, 0.42, 0.52 - bowl, 0, 360)]
        ]
    return chance.choice(variants)


def confusable_strokes(digit: int, chance: Chance) -> list[Stroke]:
    """A 1 whose long flag makes it like a 7 or a 4, or a 4 with so short a stem that it is like a 7."""
    if digit == 1:
        stem = chance.uniform(0.6, 0.85)
        return [[(stem - chance.uniform(0.35, 0.6), chance.uniform(0.2, 0.45)), (stem, 0), (stem, 1)]]
    bar = chance.uniform(0.68, 0.82)
    return [[(chance.uniform(0.5, 0.85), 0), (0, bar), (1, bar)], [(0.7, bar - chance.uniform(0.1, 0.25)), (0.7, 1)]]


def engraved_digits(chance: Chance, width: int, height: int, confusable_share: float = 0) -> list[Array]:
    pen = max(1, round(min(height * chance.uniform(0.06, 0.18), width * 0.28)))
    squareness = chance.uniform(0.5, 1)
    masks = []
    for digit in range(10):
        mask = np.zeros((height, width), np.uint8)
        size = np.array([width - pen - 1, height - pen - 1])
        is_confusable = digit in (1, 4) and confusable_share > 0 and chance.odds(confusable_share)
        shape = confusable_strokes(digit, chance) if is_confusable else strokes(digit, chance, squareness)
        paths = [((np.array(path) * size + pen / 2) * 16).astype(np.int32) for path in shape]
        cv2.polylines(mask, paths, False, 255, pen, cv2.LINE_AA, 4)
        masks.append(mask)
    return masks
