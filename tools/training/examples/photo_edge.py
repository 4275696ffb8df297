"""Rows at the edge of their photo, which may cut them."""

from dataclasses import replace

import cv2
import numpy as np
from drawing.parts import Row
from drawing.shapes import Array, Chance

AT_EDGE_SHARE = 0.2
# Of the photo's edges near a row, this share runs through it. That is far above life, so that the model's answer is
# plain wherever the picture leaves it open. The edge then takes up to this many cells, or leaves up to that many.
THROUGH_ROW_SHARE, MOST_CELLS_CUT, MOST_CELLS_LEFT = 0.55, 2.5, 1.3

# Where a photo begins and ends along a row, in pixels of the face. None where that is far away.
Edges = tuple[float | None, float | None]


def any_edges(chance: Chance, row: Row) -> Edges:
    centres = [row.left + mark.along * (row.right - row.left) for mark in row.marks]
    if not centres or not chance.odds(AT_EDGE_SHARE):
        return None, None

    def room() -> float:
        most_cut = min(MOST_CELLS_CUT * row.pitch, (max(centres) - min(centres)) / 3)
        if chance.odds(THROUGH_ROW_SHARE):
            return chance.uniform(-most_cut, 0.15 * row.pitch)
        return row.pitch * chance.uniform(0.15, MOST_CELLS_LEFT)

    left = min(centres) - room() if chance.odds(0.55) else None
    right = max(centres) + room() if chance.odds(0.55) else None
    return left, right


def part_within(edges: Edges, row: Row) -> Row:
    """What the finder would mark. A strip must be laid on this, or the row's place in it would betray a cut."""
    left, right = edges
    return replace(
        row,
        left=row.left if left is None else max(row.left, left),
        right=row.right if right is None else min(row.right, right),
    )


def end_photo_at(edges: Edges, image: Array, chance: Chance, view: Array, row: Row) -> tuple[int, int]:
    """Repeats the photo's last pixels beyond its edges, as readout does. Gives the strip's first and last column that
    are still in the photo."""
    first, last = 0, image.shape[1] - 1
    if edges == (None, None):
        return first, last

    def column(edge: float | None, otherwise: int) -> int:
        if edge is None:
            return otherwise
        x = cv2.perspectiveTransform(np.array([[(edge, row.middle)]]), view)[0, 0, 0]
        return int(np.clip(x, 0, image.shape[1] - 1))

    is_upside_down = view[0, 0] < 0
    start, end = edges[::-1] if is_upside_down else edges
    first, last = column(start, first), column(end, last)
    image[:, :first] = image[:, first, None]
    image[:, last:] = image[:, last, None]
    if chance.odds(0.3):
        rim = chance.randint(3, 11)
        rows = image if chance.odds(0.5) else image[::-1]
        rows[:rim] = rows[rim]
    return first, last


def cut_ends(are_whole: list[bool], are_zeros: list[bool]) -> list[bool]:
    """For each mark of a row: whether it is the outermost whole one, with more of the row beyond it. Leading zeros
    are no loss if two of them still show. One may well be a digit within the value."""
    whole = [index for index, is_whole in enumerate(are_whole) if is_whole]
    ends = [False] * len(are_whole)
    if whole:
        ends[whole[0]] = whole[0] > 0 and not all(are_zeros[: whole[0] + 2])
        ends[whole[-1]] |= whole[-1] < len(ends) - 1
    return ends
