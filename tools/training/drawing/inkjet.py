"""Print that is sprayed on in dots while the part moves past, as many serials are."""

import cv2
import numpy as np

from drawing import paint
from drawing.shapes import Array, Chance


def sprayed(lit: Array, chance: Chance, middle: float, size: float) -> Array:
    """Slants, bows and shakes a line of dots that is `size` high. Each character stays at about its place."""
    height, width = lit.shape
    xs, ys = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))

    def wobble(grain: float, reach: float) -> Array:
        return (paint.cloud(chance, width, height, size * grain) / np.float32(128) - 1) * size * reach

    # On a curved surface the slant and the height change along the line.
    along = xs / width * 2 - 1
    slant = chance.triangular(-0.3, 0.55, 0.15) + chance.gauss(0, 0.12) * along
    bow = chance.gauss(0, 0.15) * size * (along**2 - 0.4)
    shake = chance.uniform(0, 0.04)
    columns = xs + slant * (ys - middle) + wobble(0.15, shake) + wobble(0.9, chance.uniform(0, 0.08))
    return cv2.remap(lit, columns, ys + bow + wobble(0.15, shake), cv2.INTER_LINEAR)
