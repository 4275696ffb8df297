"""The strips that the drums and segments models read: a row with whatever stands at its ends, perhaps upside down or
at the photo's edge, or something else that the finder took for one."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from drawing import faces, lines, snapshot
from drawing.parts import DRUMS, NUMBER, OTHER, SEGMENTS, UNSURE, Mark, Part, Row
from drawing.shapes import Array, Chance, Example
from sources.materials import Materials

from examples import render_drums, render_segments
from examples.photo_edge import any_edges, cut_ends, end_photo_at, part_within
from examples.render_drums import CELL_WIDTH, HEIGHT, MOST_DRUMS
from examples.render_segments import ALPHABET

# In pixels of the strip.
DRUM_HEIGHT, SEGMENT_HEIGHT = 27, 38
# Strips of one width can share a batch. Those for drums fit the rows of `render_drums`.
COUNTER_WIDTHS, DISPLAY_WIDTHS = (176, 240, 304, 368), (128, 192, 256, 320, 384)
# Columns of a counter's label row. The first three are as in render_drums. The last is as `cut_ends` gives it.
CENTRE, POSITION, SPREAD, IS_DECIMAL, IS_UPSIDE_DOWN, GOES_ON = range(6)
# Columns of a display's label row, after those of a line. The first two are as a counter's last two. LEVEL is how far
# the row's middle lies below the strip's, and SIZE is the row's height, both in usual heights of a digit. The size is 0
# where the last three are not known.
IS_TURNED, IS_CUT, LEVEL, SIZE = range(2, 6)
# Where the picture does not say.
UNKNOWN = -1
FALSE_SHARE, UPSIDE_DOWN_SHARE, STRETCHED_SHARE = 0.14, 0.1, 0.15
# The share of displays that the finder has placed badly, as it does where rows stand close or fill the photo. Their
# height is then off by a factor, and their middle and their ends by up to this many heights.
MISPLACED_SHARE, MISPLACED_SIZES, MISPLACED_LEVEL = 0.22, (0.55, 1.55), 0.28
# A serial is taken for a row this many times as often as any other line of print.
SERIAL_WEIGHT = 16
# Of the real photos, most of which have light digits.
DARK_ON_LIGHT_SHARE = 0.385
# The share of drawn strips that are taken from close by and in focus. Only there do thin strokes and small points show.
SHARP_SHARE = 0.25
# Drawing a face is slow, so each gives several strips.
STRIPS_OF_A_FACE = 4


class Seen(NamedTuple):
    """A mark in a strip, with its row's middle and height there, in pixels."""

    mark: Mark
    x: float
    y: float
    height: float


def strip_view(chance: Chance, row: Row, scales: tuple[float, float], width: int, is_upside_down: bool) -> Array:
    """From a face to the strip, with the errors that the finder makes."""
    length = (row.right - row.left) * scales[0]
    slack = max(0, width - length) / 2
    shift = chance.around(slack + CELL_WIDTH) if chance.odds(0.12) else chance.around(slack * 0.7)
    sign, turn = -1 if is_upside_down else 1, chance.gauss(0, 6 / max(length, 100))
    centred = np.array([[1, 0, -(row.left + row.right) / 2], [0, 1, -row.middle], [0, 0, 1]])
    scaled = np.diag([sign * scales[0], sign * scales[1], 1])
    slanted = np.array([[1, chance.gauss(0, 0.1), 0], [math.tan(turn), 1, 0], [chance.gauss(0, 0.1) / width, 0, 1]])
    placed = np.array([[1, 0, width / 2 + shift], [0, 1, HEIGHT / 2 + chance.gauss(0, 2.5)], [0, 0, 1]])
    return placed @ slanted @ scaled @ centred


def misplaced(view: Array, chance: Chance, row: Row) -> Array:
    """The same view, with the row off the strip's middle and aslant."""
    ends = cv2.perspectiveTransform(np.array([[(row.left, row.middle), (row.right, row.middle)]]), view)[0, :, 0]
    height = row.height * abs(view[1, 1] / view[2, 2])
    slope = chance.around(MISPLACED_LEVEL) * height / max(height, np.ptp(ends) / 2)
    drop = chance.around(MISPLACED_LEVEL) * height - slope * ends.mean()
    return np.array([[1, 0, 0], [slope, 1, drop], [0, 0, 1]]) @ view


def photographed(face: Part, chance: Chance, view: Array, width: int, is_real: bool) -> Array:
    """Many counters are small in their photo, so many strips are blown up from fewer pixels."""
    image = cv2.warpPerspective(face.image, view, (width, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
    if is_real:
        image = snapshot.recoloured(image, chance)
        if chance.odds(DARK_ON_LIGHT_SHARE):
            image = snapshot.dark_on_light(image, chance)
        return snapshot.taken(image, chance, most_blur=1)
    if chance.odds(SHARP_SHARE):
        return snapshot.taken(image, chance, most_blur=0.8)
    detail = chance.uniform(0.36, 1) if chance.odds(0.55) else 1
    small = cv2.resize(image, None, fx=detail, fy=detail, interpolation=cv2.INTER_AREA)
    return cv2.resize(snapshot.taken(small, chance, most_blur=2 * detail), (width, HEIGHT))


def marks_along(strip: Row, rows: list[Row], view: Array) -> list[Seen]:
    """The marks of the row that the strip runs along, if there is one."""
    for row in sorted(rows, key=lambda row: row is not strip):
        if abs(row.middle - strip.middle) < 0.6 * strip.height:
            middles = np.array([[(row.left + mark.along * (row.right - row.left), row.middle) for mark in row.marks]])
            places = cv2.perspectiveTransform(middles, view)[0]
            heights = abs(cv2.perspectiveTransform(middles + (0, row.height), view)[0, :, 1] - places[:, 1])
            return [Seen(mark, x, y, height) for mark, (x, y), height in zip(row.marks, places, heights, strict=True)]
    return []


def false_row(face: Part, chance: Chance, wanted_kind: int) -> Row:
    """A serial, a reading of the other kind, or any other place."""
    others = [
        row
        for row in face.rows
        if row.kind not in (wanted_kind, UNSURE) and row.right - row.left > 1.2 * row.height and row.height > 10
    ]
    # A code in segments is no reading, but the segments model must read it all the same.
    others = [row for row in others if row.kind != OTHER or row.is_font]
    if others and chance.odds(0.75):
        return chance.choices(others, [SERIAL_WEIGHT if row.kind == NUMBER else 1 for row in others])[0]
    height, left = chance.uniform(15, 40), chance.uniform(0, face.width / 2)
    return Row(-1, left, left + 6 * height, chance.uniform(0, face.height), height, height * chance.uniform(0.6, 1.2))


def chosen_row(face: Part, chance: Chance, kind: int, is_real: bool) -> tuple[Row, list[Row]]:
    """Where a strip is cut, and the rows of the wanted kind that it may meet."""
    rows = [row for row in face.rows if row.kind == kind and row.marks]
    # A real photo may have rows without labels, so no other place on it is known to be false.
    if not rows or (not is_real and chance.odds(FALSE_SHARE)):
        return false_row(face, chance, kind), rows
    return chance.choices(rows, [row.height * len(row.marks) for row in rows])[0], rows


def fitting_width(widths: tuple[int, ...], needed: float) -> int:
    return next((width for width in widths if width >= needed), widths[-1])


def counter_strip(face: Part, chance: Chance, is_real: bool) -> Example:
    row, counters = chosen_row(face, chance, DRUMS, is_real)
    edges = any_edges(chance, row)
    shown = part_within(edges, row)
    scales = (
        CELL_WIDTH / row.pitch * math.exp(chance.gauss(0, 0.14)),
        DRUM_HEIGHT / row.height * math.exp(chance.gauss(0, 0.15)),
    )
    width = fitting_width(
        COUNTER_WIDTHS, (shown.right - shown.left) * scales[0] + CELL_WIDTH * chance.uniform(0.6, 2.5)
    )
    is_upside_down = chance.odds(UPSIDE_DOWN_SHARE)
    view = strip_view(chance, shown, scales, width, is_upside_down)
    image, marks = photographed(face, chance, view, width, is_real), marks_along(row, counters, view)
    first, last = end_photo_at(edges, image, chance, view, row)
    rooms = [min(seen.x - first, last - seen.x) / CELL_WIDTH for seen in marks]
    are_whole = [room > 0.12 for room in rooms]
    ends = cut_ends(are_whole, [round(seen.mark.position) % 10 == 0 for seen in marks])
    labels = np.full((MOST_DRUMS, 6), (-999, 0, 1, 0, 0, 0), np.float32)
    for index, (mark, centre, _, _) in enumerate(marks):
        if rooms[index] > -0.1:
            position = mark.position if are_whole[index] else -1
            is_decimal = UNKNOWN if mark.is_decimal is None else mark.is_decimal
            labels[index] = centre, position, mark.spread, is_decimal, is_upside_down, ends[index]
    return image, labels


def display_strip(face: Part, chance: Chance, is_real: bool) -> Example:
    row, displays = chosen_row(face, chance, SEGMENTS, is_real)
    edges = any_edges(chance, row)
    shown = part_within(edges, row)
    is_misplaced = chance.odds(MISPLACED_SHARE)
    size = chance.ratio(*MISPLACED_SIZES) if is_misplaced else math.exp(chance.gauss(0, 0.11))
    scale = SEGMENT_HEIGHT / row.height * size
    stretch = chance.ratio(0.6, 1.7) if chance.odds(STRETCHED_SHARE) else math.exp(chance.gauss(0, 0.1))
    length = (shown.right - shown.left) * scale * stretch
    width = fitting_width(DISPLAY_WIDTHS, length + SEGMENT_HEIGHT * chance.uniform(0.5, 2.2))
    is_upside_down = chance.odds(UPSIDE_DOWN_SHARE)
    view = strip_view(chance, shown, (scale * stretch, scale), width, is_upside_down)
    if is_misplaced:
        view = misplaced(view, chance, shown)
    image, marks = photographed(face, chance, view, width, is_real), marks_along(row, displays, view)
    pitch = row.pitch * scale * stretch
    first, last = end_photo_at(edges, image, chance, view, row)
    rooms = [min(seen.x - first, last - seen.x) / pitch for seen in marks]
    are_whole = [room > (0 if seen.mark.character in ".:1" else 0.28) for seen, room in zip(marks, rooms, strict=True)]
    ends = cut_ends(are_whole, [seen.mark.character == "0" for seen in marks])
    labels = np.full((lines.LONGEST, 6), (0, -999, is_upside_down, 0, 0, 0), np.float32)
    for row_of_label, index in zip(labels, np.flatnonzero(np.array(rooms) > 0), strict=False):
        mark, centre, middle, height = marks[index]
        character = ALPHABET.index(mark.character if are_whole[index] else lines.HIDDEN) + 1
        level, size = (middle - HEIGHT / 2) / SEGMENT_HEIGHT, height / SEGMENT_HEIGHT
        row_of_label[:] = character, centre, is_upside_down, ends[index], level, size
    return image, labels


def drawn_counters(materials: Materials, chance: Chance) -> list[Example]:
    face = faces.any_face(materials, chance, {DRUMS: 96, SEGMENTS: 2, None: 2})
    return [counter_strip(face, chance, is_real=False) for _ in range(STRIPS_OF_A_FACE)]


def drawn_displays(materials: Materials, chance: Chance) -> list[Example]:
    face = faces.any_face(materials, chance, {SEGMENTS: 95, DRUMS: 2, None: 3})
    return [display_strip(face, chance, is_real=False) for _ in range(STRIPS_OF_A_FACE)]


def real_face(materials: Materials, chance: Chance, kind: int) -> Part:
    while True:
        odometer = chance.choice(materials.odometers)
        if odometer.rows[0].kind == kind:
            return odometer.face()


def real_counter(materials: Materials, chance: Chance) -> list[Example]:
    return [counter_strip(real_face(materials, chance, DRUMS), chance, is_real=True)]


def real_display(materials: Materials, chance: Chance) -> list[Example]:
    return [display_strip(real_face(materials, chance, SEGMENTS), chance, is_real=True)]


def worn_counter(materials: Materials, chance: Chance) -> list[Example]:
    """A row as a template's region cuts it, with more wear and damage than a whole face has. It shows no point."""
    cells = (chance.choice(COUNTER_WIDTHS[:3]) - 2 * render_drums.SIDE_MARGIN) // CELL_WIDTH
    image, labels = render_drums.render(materials, chance, cells)
    return [(image, np.hstack([labels, np.full((len(labels), 3), (UNKNOWN, 0, UNKNOWN), np.float32)]))]


def worn_display(materials: Materials, chance: Chance) -> list[Example]:
    """The same for a display, which is often damaged or caught between two values."""
    image, labels = render_segments.render(materials, chance, chance.choice(DISPLAY_WIDTHS[:3]))
    return [(image, np.hstack([labels, np.zeros((len(labels), 4), np.float32)]))]
