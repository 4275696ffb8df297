"""Ways to spoil a real photo on purpose."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import cv2
import display_faults
import numpy as np

Image = Any


@dataclass
class Shot:
    image: Image
    # The fields as readout read them in the undisturbed photo, with their kinds.
    fields: list[dict[str, Any]]
    chance: random.Random

    @property
    def digit_height(self) -> float:
        heights = [np.linalg.norm(np.subtract(field["outline"][0], field["outline"][3])) for field in self.fields]
        return float(min([*heights, len(self.image) / 6]))


def rotated(shot: Shot) -> Image:
    height, width = shot.image.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), shot.chance.uniform(0, 360), 1)
    size = np.abs(turn[:, :2]) @ (width, height)
    turn[:, 2] += (size - (width, height)) / 2
    return cv2.warpAffine(shot.image, turn, size.astype(int), flags=cv2.INTER_CUBIC, borderValue=(90, 90, 90))


def shrunk(shot: Shot) -> Image:
    return cv2.resize(shot.image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def blurred(shot: Shot) -> Image:
    return cv2.GaussianBlur(shot.image, (0, 0), shot.digit_height * shot.chance.uniform(0.02, 0.1))


def badly_exposed(shot: Shot) -> Image:
    noise = np.random.default_rng(shot.chance.getrandbits(32)).normal(0, 3, shot.image.shape[:2])[..., None]
    return np.clip(shot.image * shot.chance.choice([0.3, 1.8]) + noise, 0, 255).astype(np.uint8)


def recompressed(shot: Shot) -> Image:
    return cv2.imdecode(cv2.imencode(".jpg", shot.image, [cv2.IMWRITE_JPEG_QUALITY, 15])[1], cv2.IMREAD_COLOR)


def any_grey(shot: Shot, _: Image) -> list[int]:
    return [shot.chance.randrange(256)] * 3


def own_colour(shot: Shot, corners: Image) -> list[int]:
    inside = cv2.fillPoly(np.zeros(shot.image.shape[:2], np.uint8), [corners.astype(np.int32)], 1)
    return [int(level) for level in np.median(shot.image[inside > 0], axis=0)]


def patched(shot: Shot, colour_for: Callable[[Shot, Image], list[int]]) -> Image:
    """A patch about a digit wide, somewhere on each field."""
    for field in shot.fields:
        corners = np.array(field["outline"], np.float32)
        width = min(0.3, 0.6 * np.linalg.norm(corners[0] - corners[3]) / np.linalg.norm(corners[0] - corners[1]))
        left = shot.chance.uniform(0.1, 1 - width)
        patch = np.array([[[left, 0], [left + width, 0], [left + width, 1], [left, 1]]], np.float32)
        frame = cv2.getPerspectiveTransform(np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32), corners)
        cv2.fillPoly(shot.image, cv2.perspectiveTransform(patch, frame).astype(np.int32), colour_for(shot, corners))
    return shot.image


def on_displays(shot: Shot, spoil: Callable[[Image, Image, random.Random], None]) -> Image:
    for field in shot.fields:
        if field["kind"] == "segments":
            spoil(shot.image, np.array(field["outline"], np.float32), shot.chance)
    return shot.image


def cut_off(shot: Shot) -> Image:
    """The photo ends near one end of a field: before it, or up to two digits into it."""
    if not shot.fields:
        return shot.image
    corners = np.array(shot.chance.choice(shot.fields)["outline"])
    axis = int(np.ptp(corners[:, 1]) > np.ptp(corners[:, 0]))
    depth = float(np.linalg.norm(corners[0] - corners[3])) * shot.chance.uniform(-0.5, 1.2)
    length = shot.image.shape[1 - axis]
    if shot.chance.random() < 0.5:
        kept = range(int(np.clip(corners[:, axis].min() + depth, 0, length // 2 + length // 4)), length)
    else:
        kept = range(int(np.clip(corners[:, axis].max() - depth, length // 4, length)))
    return shot.image.take(kept, 1 - axis)


DISTURBANCES: dict[str, Callable[[Shot], Image]] = {
    "rotation": rotated,
    "scale": shrunk,
    "blur": blurred,
    "exposure": badly_exposed,
    "recompression": recompressed,
    "patch": partial(patched, colour_for=any_grey),
    "mask": partial(patched, colour_for=own_colour),
    "changing": partial(on_displays, spoil=display_faults.blend),
    "dark": partial(on_displays, spoil=display_faults.darken),
    "cut": cut_off,
}
