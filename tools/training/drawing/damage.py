"""What hides or bends a part of a character: a hand that sweeps over it, a patch, a drop of water."""

import cv2
import numpy as np

from drawing import paint
from drawing.shapes import Array, Chance, Colour


def sweep_hand(mask: Array, chance: Chance, spot: Array, size: float) -> None:
    angle = chance.gauss(0, 0.45) if chance.odds(0.8) else chance.uniform(0, np.pi)
    along = np.array([np.sin(angle), -np.cos(angle)]) * chance.choice([-1, 1])
    across = np.array([-along[1], along[0]]) * size * chance.uniform(0.1, 0.42)
    base, tip = spot - along * size * chance.uniform(1.2, 3), spot + along * size * chance.uniform(0.5, 3.5)
    paint.polygon(mask, [base - across, base + across, tip + across * 0.1, tip - across * 0.1], 255)


def patch(mask: Array, chance: Chance, spot: Array, size: float) -> None:
    half = np.array([chance.uniform(0.2, 0.5), chance.uniform(0.55, 0.85)]) * size
    if chance.odds(0.25):
        half[1], spot = half[1] / 2, spot + (0, chance.choice([-0.4, 0.4]) * size)
    (left, top), (right, bottom) = spot - half, spot + half
    paint.box(mask, left, top, right, bottom, 255)


def droplet(image: Array, mask: Array, chance: Chance, spot: Array, size: float) -> None:
    """A lens with a dark rim and a highlight. It shows what is under it enlarged, shrunk or upside down."""
    radius, spot = size * chance.uniform(0.2, 0.55), spot + (0, chance.around(size * 0.35))
    paint.disc(mask, spot, radius, 255)
    zoom, shift = chance.choice([chance.uniform(1.3, 2.5), chance.uniform(-1.2, -0.4)]), chance.around(radius / 2)
    lens = np.array([[zoom, 0, spot[0] * (1 - zoom) + shift], [0, zoom, spot[1] * (1 - zoom)]])
    bent = cv2.warpAffine(image, lens, mask.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    softness = 1 + round(radius * chance.uniform(0, 0.5))
    paint.ink(image, mask, 0, 0, cv2.blur(bent, (softness, softness)))
    paint.ink(image, mask, 0, 0, (235, 240, 245), chance.uniform(0, 0.45))
    rim = np.zeros_like(mask)
    paint.disc(rim, spot, radius, 255, max(1, round(radius * 0.12)))
    paint.ink(image, rim, 0, 0, paint.tinted(chance, 0, 255), chance.uniform(0, 0.7))
    paint.disc(image, spot + chance.arrays.uniform(-0.5, 0.5, 2) * radius, radius * chance.uniform(0, 0.2), (255,) * 3)


def ground(image: Array, spot: Array, size: float) -> Colour:
    """The colour behind the characters near a spot."""
    near, _ = paint.overlap(image, np.empty((round(size * 1.3), round(size * 3))), *(spot - size * np.r_[1.5, 0.65]))
    return paint.median_colour(near if near.size else image)


def spoil(image: Array, chance: Chance, spot: Array, size: float, hand_share: float, drop_share: float = 0.35) -> Array:
    """Damages the picture near a spot among characters that are `size` high, and returns where it did.
    `drop_share` is a share of the damage that is no hand."""
    mask = np.zeros(image.shape[:2], np.uint8)
    if chance.odds(hand_share):
        sweep_hand(mask, chance, spot, size)
        colour = chance.choice([paint.red(chance), paint.red(chance), paint.tinted(chance, 0, 255)])
        paint.ink(image, mask, 0, 0, colour)
    elif chance.odds(drop_share):
        droplet(image, mask, chance, spot, size)
    else:
        patch(mask, chance, spot, size)
        # Near the colour behind the characters. `lines.erase` draws patches in exactly that colour, with other labels.
        own = paint.mixed(ground(image, spot, size), paint.tinted(chance, 0, 255, 40), chance.uniform(0.12, 0.35))
        paint.ink(image, mask, 0, 0, chance.choice([own, paint.any_colour(chance)]))
    return mask


def share(mask: Array, left: float, right: float, middle: float, size: float) -> float:
    """How much of a character's box the mask covers."""
    under, _ = paint.overlap(mask, np.empty((round(size), max(1, round(right - left)))), left, middle - size / 2)
    return float(under.mean()) / 255 if under.size else 0
