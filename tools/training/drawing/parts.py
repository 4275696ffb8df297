"""A part of a device's face, drawn on its own, with the rows of characters that the networks must find in it."""

from dataclasses import dataclass, field, replace

import numpy as np

from drawing import paint
from drawing.shapes import Array, Colour

# What a row may be. The finder has one map for each, in this order.
DRUMS, SEGMENTS, NUMBER, UNIT = range(4)
ROW_KINDS = 4
# Any other print. The finder has no map for it, but the readers learn to turn it down.
OTHER = ROW_KINDS
# On a real photo: something that may or may not be a row. No answer counts as wrong there.
UNSURE = ROW_KINDS + 1


@dataclass
class Mark:
    """One drum or character. `along` is its centre, as a share of the row's length."""

    along: float
    # A drum's position, or -1 if it is covered.
    position: float = 0
    # How exact the position is, in digits.
    spread: float = 0.07
    # None if that is not known.
    is_decimal: bool | None = False
    character: str = ""


@dataclass
class Row:
    """A level line of characters. Its height is that of a digit."""

    kind: int
    left: float
    right: float
    middle: float
    height: float
    pitch: float
    marks: list[Mark] = field(default_factory=list)
    # Its characters are those of a font, and not made of segments.
    is_font: bool = True

    def moved(self, x: float, y: float) -> "Row":
        return replace(self, left=self.left + x, right=self.right + x, middle=self.middle + y)


@dataclass
class Part:
    image: Array
    rows: list[Row] = field(default_factory=list)
    # Where it is opaque; None if everywhere.
    mask: Array = None

    @property
    def width(self) -> int:
        return int(self.image.shape[1])

    @property
    def height(self) -> int:
        return len(self.image)

    def add(self, other: "Part", x: float, y: float) -> None:
        """Paints another part on this one. Rows that do not fit whole are no longer rows."""
        if other.mask is None:
            target, window = paint.overlap(self.image, other.image, x, y)
            target[:] = other.image[window]
        else:
            paint.ink(self.image, other.mask, x, y, other.image)
        moved = [row.moved(round(x), round(y)) for row in other.rows]
        self.rows += [row for row in moved if -row.pitch < row.left < row.right < self.width + row.pitch]


def blank(width: float, height: float, colour: Colour) -> Part:
    return Part(paint.canvas(max(1, round(width)), max(1, round(height)), colour))


def printed(mask: Array, colour: Colour, rows: list[Row] | None = None) -> Part:
    return Part(paint.canvas(mask.shape[1], len(mask), colour), rows or [], mask)


def stencil(width: float, height: float) -> Array:
    return np.zeros((max(1, round(height)), max(1, round(width))), np.uint8)
