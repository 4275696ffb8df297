"""Makes a real display look as if it was caught between two values."""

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


def blend(image: Image, corners: Image, chance: random.Random) -> None:
    """Fades one digit of a field into another of the same field. A field with no suitable pair stays as it is."""
    height = STRIP_HEIGHT / (1 + 2 * TOP_MARGIN)
    width = height * float(np.linalg.norm(corners[0] - corners[1]) / np.linalg.norm(corners[0] - corners[3]))
    inside = np.array([[0, 0], [width, 0], [width, height], [0, height]]) + np.array([SIDE_MARGIN, TOP_MARGIN]) * height
    to_strip = cv2.getPerspectiveTransform(corners, inside.astype(np.float32))
    size = round((width + 2 * SIDE_MARGIN * height) / STEP) * STEP, STRIP_HEIGHT
    digits = whole_digits(cv2.warpPerspective(image, to_strip, size, borderMode=cv2.BORDER_REPLICATE))
    places = itertools.permutations(range(len(digits)), 2)
    pairs = [(own, other) for own, other in places if make_third_shape(digits[own][0], digits[other][0])]
    if not pairs:
        return
    own, other = chance.choice(pairs)
    middle, shift = digits[own][1], digits[other][1] - digits[own][1]
    half_cell = shift / (other - own) / 2
    cell = np.zeros(size[::-1], np.float32)
    cell[round(inside[0, 1]) : round(inside[3, 1]), max(0, round(middle - half_cell)) : round(middle + half_cell)] = 1
    photo_size, to_photo = image.shape[1::-1], np.linalg.inv(to_strip)
    share = cv2.warpPerspective(cell * chance.uniform(*OTHER_SHARE), to_photo, photo_size)[..., None]
    moved = cv2.warpPerspective(
        image, to_photo @ np.array([[1, 0, -shift], [0, 1, 0], [0, 0, 1]]) @ to_strip, photo_size
    )
    image[:] = image * (1 - share) + moved * share
