"""A stretch of a counter, a segment display or print, or of none of them, for telling the kinds apart."""

import lines
import numpy as np
import paint
import render_drums
import render_pointer
import render_print
import render_segments
from materials import Materials
from shapes import Array, Chance

HEIGHT = 48
KINDS = ("drums", "segments", "print", "nothing")


def line_of(kind: str, materials: Materials, chance: Chance) -> tuple[Array, Array]:
    """An image, and the centres of its characters."""
    if kind == "drums":
        image, labels = render_drums.render(materials, chance, 6)
        return image, labels[:, render_drums.CENTRE]
    if kind == "segments":
        image, labels = render_segments.render(materials, chance, 240, real_share=0.1, font_share=0)
    else:
        image, labels = render_print.render(materials, chance, 200)
    return image, labels[:, lines.CENTRE]


def render(materials: Materials, chance: Chance, width: int) -> tuple[Array, Array]:
    kind = chance.choices(KINDS, [3, 3, 3, 2])[0]
    if kind == "nothing" and chance.odds(0.4):
        face = render_pointer.render(materials, chance, 0)[0]
        top = chance.randrange(len(face) - HEIGHT)
        image, middle = face[top : top + HEIGHT], face.shape[1] / 2
    else:
        image, centres = line_of(chance.choice(KINDS[:3]) if kind == "nothing" else kind, materials, chance)
        centres = centres[centres > 0]
        middle = float(centres.mean()) if len(centres) else 0
        if kind == "nothing":
            # Half of one line above half of the next, or a line seen from the side.
            image = np.roll(image, len(image) // 2, 0) if chance.odds(0.6) else np.hstack([np.rot90(image)[:64]] * 5)
        elif not len(centres):
            kind = "nothing"
    # The renderers frame their lines differently, which must not give the kind away.
    trim = round(len(image) * chance.uniform(0, 0.14))
    image = np.pad(image, ((6, 6), (0, 0), (0, 0)), "edge") if chance.odds(0.3) else image[trim : len(image) - trim]
    span = min(image.shape[1], round(width * len(image) / HEIGHT * chance.uniform(0.75, 1.3)))
    left = int(np.clip(middle - span / 2, 0, image.shape[1] - span))
    return paint.resized(image[:, left : left + span], width, HEIGHT), np.array([KINDS.index(kind)], np.float32)
