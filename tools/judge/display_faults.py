"""Makes a real display look as if it was caught between two values, or had a digit out."""

import itertools
import random
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnxruntime

Image = Any

MODEL = Path(__file__).resolve().parents[2] / "Sources/Inference/Models/segments.onnx"
# In pixels: the model's input, and the width of each of its answers.
STRIP_HEIGHT, STEP = 64, 4
# In heights of the field: what the strip shows beyond it.
SIDE_MARGIN, TOP_MARGIN = 0.55, 0.16
# Segments a to f run clockwise from the top; g is the middle one. A 1 is left out: it stands off its cell's middle.
SEGMENTS = {
    "0": "abcdef", "2": "abged", "3": "abgcd", "4": "fgbc", "5": "afgcd",
    "6": "afgecd", "7": "abc", "8": "abcdefg", "9": "abcdfg",
}  # fmt: skip
# How much of the other digit shows.
OTHER_SHARE = (0.35, 0.65)
# In grey levels: the noise of a phone in room light.
GRAIN = 3


@cache
def model() -> onnxruntime.InferenceSession:
    return onnxruntime.InferenceSession(MODEL)


def whole_digits(strip: Image) -> list[tuple[str, float]]:
    """Each digit before the point, with its middle. Decimals are often smaller."""
    alphabet = " " + model().get_modelmeta().custom_metadata_map["alphabet"]
    (chances,) = model().run(None, {"images": strip[None, ..., ::-1].transpose(0, 3, 1, 2).astype(np.float32) / 255})
    runs = itertools.groupby(
        enumerate(chances[0, :, : len(alphabet)].argmax(1)), key=lambda answer: alphabet[answer[1]]
    )
    marks = [(character, (float(np.mean([step for step, _ in run])) + 0.5) * STEP) for character, run in runs]
    return [mark for mark in itertools.takewhile(lambda mark: mark[0] != ".", marks) if mark[0].isdigit()]


def make_third_shape(digit: str, other: str) -> bool:
    """If one digit holds all of the other's segments, it is no error to read the fuller one."""
    own, others = set(SEGMENTS.get(digit, "")), set(SEGMENTS.get(other, ""))
    return bool(own - others and others - own)


class Display:
    """One field of a photo, seen as a level strip."""

    def __init__(self, image: Image, corners: Image) -> None:
        height = STRIP_HEIGHT / (1 + 2 * TOP_MARGIN)
        width = height * float(np.linalg.norm(corners[0] - corners[1]) / np.linalg.norm(corners[0] - corners[3]))
        margin = np.array([SIDE_MARGIN, TOP_MARGIN]) * height
        self.inside = np.array([[0, 0], [width, 0], [width, height], [0, height]]) + margin
        self.to_strip = cv2.getPerspectiveTransform(corners, self.inside.astype(np.float32))
        self.size = round((width + 2 * margin[0]) / STEP) * STEP, STRIP_HEIGHT
        self.photo_size = image.shape[1::-1]
        self.digits = whole_digits(
            cv2.warpPerspective(image, self.to_strip, self.size, borderMode=cv2.BORDER_REPLICATE)
        )

    def cell(self, middle: float, pitch: float) -> Image:
        """For each pixel of the photo, 1 in the cell round this place of the strip, and 0 elsewhere."""
        cell = np.zeros(self.size[::-1], np.float32)
        top, bottom = round(self.inside[0, 1]), round(self.inside[3, 1])
        cell[top:bottom, max(0, round(middle - pitch / 2)) : round(middle + pitch / 2)] = 1
        return cv2.warpPerspective(cell, np.linalg.inv(self.to_strip), self.photo_size)


def blend(image: Image, corners: Image, chance: random.Random) -> None:
    """Fades one digit of a field into another of the same field. A field with no suitable pair stays as it is."""
    display = Display(image, corners)
    digits = display.digits
    places = itertools.permutations(range(len(digits)), 2)
    pairs = [(own, other) for own, other in places if make_third_shape(digits[own][0], digits[other][0])]
    if not pairs:
        return
    own, other = chance.choice(pairs)
    shift = digits[other][1] - digits[own][1]
    share = display.cell(digits[own][1], shift / (other - own))[..., None] * chance.uniform(*OTHER_SHARE)
    along_strip = np.array([[1, 0, -shift], [0, 1, 0], [0, 0, 1]])
    moved = cv2.warpPerspective(
        image, np.linalg.inv(display.to_strip) @ along_strip @ display.to_strip, display.photo_size
    )
    image[:] = image * (1 - share) + moved * share


def darken(image: Image, corners: Image, chance: random.Random) -> None:
    """Puts one digit out, as a short exposure does to LEDs that are lit in turn. The ground keeps some grain. The first
    digit is spared, since nothing would show that it is missing."""
    display = Display(image, corners)
    middles = [middle for _, middle in display.digits]
    if len(middles) < 2:
        return
    cell = display.cell(chance.choice(middles[1:]), float(np.median(np.diff(middles)))) > 0.5
    grain = np.random.default_rng(chance.getrandbits(32)).normal(0, GRAIN, (cell.sum(), 1))
    image[cell] = np.clip(np.median(image[cell], axis=0) + grain, 0, 255)
