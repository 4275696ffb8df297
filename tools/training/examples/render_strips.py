"""The strips that the drums and segments models read: a row with whatever stands at its ends, perhaps upside down or
at the photo's edge, or something else that the finder took for one."""

import math

import cv2
import numpy as np
from drawing import faces, lines, snapshot
from drawing.parts import DRUMS, NUMBER, OTHER, SEGMENTS, UNSURE, Mark, Part, Row
from drawing.shapes import Array, Chance, Example
from sources.materials import Materials

from examples import render_drums, render_segments
from examples.render_drums import CELL_WIDTH, HEIGHT, MOST_DRUMS
from examples.render_segments import ALPHABET

# In pixels of the strip.
DRUM_HEIGHT, SEGMENT_HEIGHT = 27, 38
# Strips of one width can share a batch. Those for drums fit the rows of `render_drums`.
COUNTER_WIDTHS, DISPLAY_WIDTHS = (176, 240, 304, 368), (128, 192, 256, 320, 384)
# Columns of a counter's label row. The first three are as in render_drums.
CENTRE, POSITION, SPREAD, IS_DECIMAL, IS_UPSIDE_DOWN = range(5)
# In the column IS_DECIMAL, where the picture does not say.
UNKNOWN = -1
FALSE_SHARE, UPSIDE_DOWN_SHARE, AT_EDGE_SHARE, STRETCHED_SHARE = 0.1, 0.1, 0.12, 0.15
# A serial is taken for a row this many times as often as any other line of print.
SERIAL_WEIGHT = 16
# Of the real photos, most of which have light digits.
DARK_ON_LIGHT_SHARE = 0.385
# Drawing a face is slow, so each gives several strips.
STRIPS_OF_A_FACE = 4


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


def photographed(face: Part, chance: Chance, view: Array, width: int, is_real: bool) -> Array:
    """Many counters are small in their photo, so half of the strips are blown up from fewer pixels."""
    image = cv2.warpPerspective(face.image, view, (width, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
    if is_real:
        image = snapshot.recoloured(image, chance)
        if chance.odds(DARK_ON_LIGHT_SHARE):
            image = snapshot.dark_on_light(image, chance)
        return snapshot.taken(image, chance, most_blur=1)
    detail = chance.uniform(0.36, 1) if chance.odds(0.55) else 1
    small = cv2.resize(image, None, fx=detail, fy=detail, interpolation=cv2.INTER_AREA)
    return cv2.resize(snapshot.taken(small, chance, most_blur=2 * detail), (width, HEIGHT))


def end_photo_near(image: Array, chance: Chance, centres: list[float], pitch: float) -> tuple[int, int]:
    """Sometimes lets the photo end near the row, and repeats its last pixels beyond that, as readout does. Gives the
    first and last column that are still in the photo."""
    first, last = 0, image.shape[1] - 1
    if not centres or not chance.odds(AT_EDGE_SHARE):
        return first, last
    if chance.odds(0.55):
        first = int(np.clip(min(centres) - pitch * chance.uniform(-0.1, 1.3), first, last))
    if chance.odds(0.55):
        last = int(np.clip(max(centres) + pitch * chance.uniform(-0.1, 1.3), first, last))
    image[:, :first] = image[:, first, None]
    image[:, last:] = image[:, last, None]
    if chance.odds(0.3):
        rim = chance.randint(3, 11)
        rows = image if chance.odds(0.5) else image[::-1]
        rows[:rim] = rows[rim]
    return first, last


def marks_along(strip: Row, rows: list[Row], view: Array) -> list[tuple[float, Mark]]:
    """The marks of the row that the strip runs along, if there is one, each with its place in the strip."""
    for row in sorted(rows, key=lambda row: row is not strip):
        if abs(row.middle - strip.middle) < 0.6 * strip.height:
            points = [(row.left + mark.along * (row.right - row.left), row.middle) for mark in row.marks]
            return list(zip(cv2.perspectiveTransform(np.array([points]), view)[0, :, 0], row.marks, strict=True))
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
    scales = (
        CELL_WIDTH / row.pitch * math.exp(chance.gauss(0, 0.14)),
        DRUM_HEIGHT / row.height * math.exp(chance.gauss(0, 0.15)),
    )
    width = fitting_width(COUNTER_WIDTHS, (row.right - row.left) * scales[0] + CELL_WIDTH * chance.uniform(0.6, 2.5))
    is_upside_down = chance.odds(UPSIDE_DOWN_SHARE)
    view = strip_view(chance, row, scales, width, is_upside_down)
    image, marks = photographed(face, chance, view, width, is_real), marks_along(row, counters, view)
    first, last = end_photo_near(image, chance, [centre for centre, _ in marks], CELL_WIDTH)
    labels = np.full((MOST_DRUMS, 5), (-999, 0, 1, 0, 0), np.float32)
    for index, (centre, mark) in enumerate(marks):
        room = min(centre - first, last - centre) / CELL_WIDTH
        if room > -0.1:
            position = mark.position if room > 0.12 else -1
            is_decimal = UNKNOWN if mark.is_decimal is None else mark.is_decimal
            labels[index] = centre, position, mark.spread, is_decimal, is_upside_down
    return image, labels


def display_strip(face: Part, chance: Chance, is_real: bool) -> Example:
    """The labels are those of a line, with one more column, which says whether it is upside down."""
    row, displays = chosen_row(face, chance, SEGMENTS, is_real)
    scale = SEGMENT_HEIGHT / row.height * math.exp(chance.gauss(0, 0.13))
    stretch = chance.ratio(0.6, 1.7) if chance.odds(STRETCHED_SHARE) else math.exp(chance.gauss(0, 0.1))
    length = (row.right - row.left) * scale * stretch
    width = fitting_width(DISPLAY_WIDTHS, length + SEGMENT_HEIGHT * chance.uniform(0.5, 2.2))
    is_upside_down = chance.odds(UPSIDE_DOWN_SHARE)
    view = strip_view(chance, row, (scale * stretch, scale), width, is_upside_down)
    image, marks = photographed(face, chance, view, width, is_real), marks_along(row, displays, view)
    pitch = row.pitch * scale * stretch
    first, last = end_photo_near(image, chance, [centre for centre, _ in marks], pitch)
    labels = np.full((lines.LONGEST, 3), (0, -999, is_upside_down), np.float32)
    shown = [(centre, mark) for centre, mark in marks if first < centre < last]
    for index, (centre, mark) in enumerate(shown):
        is_whole = min(centre - first, last - centre) > pitch * 0.28 or mark.character in ".:1"
        labels[index, :2] = ALPHABET.index(mark.character if is_whole else lines.HIDDEN) + 1, centre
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
    return [(image, np.hstack([labels, np.full((len(labels), 2), (UNKNOWN, 0), np.float32)]))]


def worn_display(materials: Materials, chance: Chance) -> list[Example]:
    """The same for a display, which is often damaged or caught between two values."""
    image, labels = render_segments.render(materials, chance, chance.choice(DISPLAY_WIDTHS[:3]))
    return [(image, np.hstack([labels, np.zeros((len(labels), 1), np.float32)]))]
