"""The shapes of seven-segment characters."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from drawing import paint
from drawing.shapes import Array, Chance

# Digits are drawn at least this many pixels high, and then reduced. OpenCV widens each shape by about a pixel, which on
# a small digit would thicken every stroke and close the joints.
FINE_HEIGHT = 120
# Segments a to f run clockwise from the top; g is the middle one.
DIGITS = {
    "0": ["abcdef"], "1": ["bc"], "2": ["abged"], "3": ["abgcd"], "4": ["fgbc"], "5": ["afgcd"],
    "6": ["afgecd", "afgecd", "afgecd", "fgecd"], "7": ["abc", "fabc"], "8": ["abcdefg"],
    "9": ["abcdfg", "abcdfg", "abcfg"], "-": ["g"], " ": [""],
}  # fmt: skip
LETTERS = [
    "afged",
    "afge",
    "eg",
    "fgbec",
    "fed",
    "abfge",
    "abcefg",
    "afed",
    "fedcb",
    "fged",
    "egc",
    "gcde",
    "bcdeg",
    "edc",
    "fegc",
]


@dataclass
class SegmentStyle:
    segments: dict[str, Array]
    spelling: dict[str, str]
    width: int
    height: int
    pen: float

    def glyph(self, lit: str, chance: Chance, unevenness: float = 0) -> Array:
        mask = np.zeros((self.height, self.width), np.uint8)
        for name in lit:
            mask = cv2.max(mask, cv2.convertScaleAbs(self.segments[name], alpha=1 - unevenness * chance.random()))
        return mask


def segment_style(chance: Chance, width: int, height: int) -> SegmentStyle:
    factor = math.ceil(FINE_HEIGHT / height)
    fine = style_as_drawn(chance, width * factor, height * factor)
    segments = {name: paint.resized(mask, width, height) for name, mask in fine.segments.items()}
    return SegmentStyle(segments, fine.spelling, width, height, fine.pen / factor)


def style_as_drawn(chance: Chance, width: int, height: int) -> SegmentStyle:
    pen = max(2, min(height * chance.ratio(0.045, 0.19), width * 0.32))
    flat = max(2, min(pen * chance.uniform(0.75, 1.25), height * 0.19))
    gap = chance.choice([0, 0.5, 1, 1]) * chance.uniform(0.08, 0.4) * pen
    right, bottom, waist = width - 1, height - 1, height * chance.uniform(0.46, 0.51)
    # How far the joint between two segments lies from the outer corner: 0 is a mitre, 0.5 a pointed end.
    bevel = chance.choice([0, 0, 0.25, 0.5, 0.5])
    x0, y0, point = pen * bevel, flat * bevel, pen * chance.choice([0.1, 0.5, 0.5])

    def upright(start: float, outer: bool) -> list[tuple[float, float]]:
        """The left segment from the top or bottom edge to the waist."""
        sign = 1 if outer else -1
        end = waist - sign * gap
        return [
            (x0, start + sign * (y0 + gap)),
            (pen, start + sign * (flat + gap)),
            (pen, end - sign * flat / 2),
            (point, end),
            (0, end - sign * point / 2),
            (0, start + sign * (2 * y0 + gap)),
        ]

    def mirrored(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
        return [(right - x, y) for x, y in points]

    def symmetric(half: list[tuple[float, float]]) -> list[tuple[float, float]]:
        return half + mirrored(half)[::-1]

    top = symmetric([(2 * x0 + gap, 0), (x0 + gap, y0), (pen + gap, flat)])
    outlines = {
        "a": top, "d": [(x, bottom - y) for x, y in top],
        "f": upright(0, True), "e": upright(bottom, False),
        "b": mirrored(upright(0, True)), "c": mirrored(upright(bottom, False)),
        "g": symmetric([(pen + gap, waist - flat / 2), (point + gap, waist), (pen + gap, waist + flat / 2)]),
    }  # fmt: skip
    body = np.zeros((height, width), np.uint8)
    corner = pen * chance.choice([0, 0, 0.6, 1.1])
    paint.polygon(
        body,
        symmetric(
            [
                (corner, 0),
                (corner * 0.3, corner * 0.3),
                (0, corner),
                (0, bottom - corner),
                (corner * 0.3, bottom - corner * 0.3),
                (corner, bottom),
            ]
        ),
        255,
    )
    blunt = chance.odds(0.12)
    segments = {}
    for name, outline in outlines.items():
        mask = np.zeros((height, width), np.uint8)
        if blunt:
            low, high = np.min(outline, axis=0), np.max(outline, axis=0)
            inset = np.array([pen * 0.4, 0] if name in "adg" else [0, flat * 0.25])
            (x1, y1), (x2, y2) = low + inset, high - inset
            paint.box(mask, x1, y1, x2, y2, 255)
        else:
            paint.polygon(mask, outline, 255)
        segments[name] = cv2.min(mask, body)
    return SegmentStyle(segments, {digit: chance.choice(ways) for digit, ways in DIGITS.items()}, width, height, pen)
