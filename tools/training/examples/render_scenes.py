"""Meters on a wall, as the finder sees them: near or far, at any angle, and often partly out of the frame."""

import math

import cv2
import numpy as np
from drawing import faces, paint, snapshot
from drawing.backdrop import backdrop
from drawing.parts import DRUMS, OTHER, SEGMENTS, UNSURE, Part, Row
from drawing.shapes import Array, Chance, Example
from sources.materials import Materials

# A picture's height and width.
Shape = tuple[int, int]

# The height of the reading's digits in a scene, in pixels. readout looks at a photo in several sizes to meet it.
DIGIT_HEIGHTS = (5.5, 30)
# The network weighs its channels by the whole input, so it must learn from looks of each size and shape that readout
# takes. These are the sides of whole photos, with how common each is, and the height and width of a close look.
SIDES = {96: 30, 160: 35, 224: 35}
CLOSE_LOOK, CLOSE_SHARE = (128, 256), 0.35
# The digits' height in a close look, in pixels.
CLOSE_HEIGHT = 15
# readout also looks at a near meter in sizes that are meant for far ones. It must then take no rim or edge for a row.
NEAR_HEIGHTS, NEAR_SHARE = (30, 80), 0.15
MOST_ROWS = 14
# Columns of a label row: its kind (-1 if unused), the two ends of its centre line, and its digits' height and pitch.
KIND, START_X, START_Y, END_X, END_Y, HEIGHT, PITCH = range(7)
# Drawing a face is slow, so each is photographed several times.
SCENES_OF_A_FACE = 4
# Some programs squeeze every photo into a square.
STRETCHED_SHARE = 0.12
# The share of looks in which the photo ends early. readout lengthens a photo to a multiple of this many pixels.
AT_EDGE_SHARE, SIZE_STEP = 0.3, 32


def any_turn(chance: Chance) -> float:
    """In radians. Most people hold the phone upright, or on its side."""
    degrees = chance.choices(
        [chance.gauss(0, 7), chance.choice([90, 270]) + chance.gauss(0, 10), chance.uniform(0, 360)], [55, 12, 33]
    )
    return math.radians(degrees[0])


def view_of(chance: Chance, focus: Array, target: Array, scale: float, turn: float, extent: float) -> Array:
    """The perspective that takes the point `focus` of a face to `target`, from somewhat to one side."""
    cos, sin = math.cos(turn) * scale, math.sin(turn) * scale
    slant = np.eye(3)
    slant[:2, :2] += chance.arrays.normal(0, 0.07, (2, 2))
    slant[2, :2] = chance.arrays.uniform(-1, 1, 2) * chance.uniform(0, 0.4) / extent
    centred = np.array([[1, 0, -focus[0]], [0, 1, -focus[1]], [0, 0, 1]])
    return np.array([[cos, -sin, target[0]], [sin, cos, target[1]], [0, 0, 1]]) @ slant @ centred


def labels_of(face: Part, view: Array) -> Array:
    labels = np.full((MOST_ROWS, 7), (-1, 0, 0, 1, 0, 1, 1), np.float32)
    for index, row in enumerate(sorted(face.rows, key=lambda row: (row.kind, -row.height))[:MOST_ROWS]):
        centre = (row.left + row.right) / 2
        points = [
            (row.left, row.middle),
            (row.right, row.middle),
            (centre, row.middle),
            (centre, row.middle + row.height),
        ]
        start, end, middle, below = cv2.perspectiveTransform(np.array([points]), view)[0]
        pitch = row.pitch * np.linalg.norm(end - start) / (row.right - row.left)
        labels[index] = row.kind, *start, *end, np.linalg.norm(below - middle), pitch
    return labels


def main_row(face: Part) -> Row | None:
    return min((row for row in face.rows if row.kind != OTHER), key=lambda row: row.kind, default=None)


def photograph(face: Part, materials: Materials, chance: Chance, view: Array, scale: float, shape: Shape) -> Example:
    mask = cv2.warpPerspective(face.mask, view, shape[::-1])
    image = snapshot.warped(face.image, view, shape[::-1], scale, cv2.BORDER_REPLICATE)
    if mask.min() < 255:
        paint.ink(image, 255 - mask, 0, 0, backdrop(materials.atlas, chance, max(shape))[: shape[0], : shape[1]])
    return snapshot.taken(image, chance, most_blur=0.6 + scale * 1.2), labels_of(face, view)


def cut_to(scene: Example, low: Array, high: Array) -> Example:
    """Lets the photo end at these corners, and repeats its last pixels from there, as readout does."""
    image, labels = scene
    (left, top), (right, bottom) = np.clip([low, high], 0, np.array(image.shape[1::-1]) - 1).astype(int)
    image = image[np.clip(np.arange(len(image)), top, bottom)][:, np.clip(np.arange(image.shape[1]), left, right)]
    for row in labels:
        ends = row[START_X:HEIGHT].reshape(2, 2)
        overhang = max(*(low - ends.min(0)), *(ends.max(0) - high))
        if row[KIND] >= 0 and overhang > 0.15 * np.linalg.norm(ends[1] - ends[0]):
            row[KIND] = -1 if row[KIND] == OTHER else UNSURE
    return image, labels


def whole_photo(face: Part, materials: Materials, chance: Chance) -> Example:
    size, main = chance.choices(list(SIDES), list(SIDES.values()))[0], main_row(face)
    focus = np.array([(main.left + main.right) / 2, main.middle] if main else [face.width / 2, face.height / 2])
    scale = chance.ratio(*DIGIT_HEIGHTS) / (main.height if main else 30)
    scale = min(scale, 0.95 * size / (main.right - main.left)) if main else scale
    # The rest of the face comes into view when the reading is off the middle.
    towards_middle = (np.array([face.width, face.height]) / 2 - focus) * chance.uniform(0, 0.8)
    focus += np.clip(towards_middle, -0.3 * size / scale, 0.3 * size / scale)
    view = view_of(chance, focus, size * chance.arrays.normal(0.5, 0.1, 2), scale, any_turn(chance), face.width)
    if chance.odds(STRETCHED_SHARE):
        stretch = chance.ratio(0.75, 1.35)
        shift = size / 2 * (1 - np.array([stretch, 1 / stretch]))
        view = np.array([[stretch, 0, shift[0]], [0, 1 / stretch, shift[1]], [0, 0, 1]]) @ view
    scene = photograph(face, materials, chance, view, scale, (size, size))
    if not chance.odds(AT_EDGE_SHARE):
        return scene
    rim = np.array(chance.sample([0, chance.uniform(0, SIZE_STEP / 2)], 2))
    return cut_to(scene, rim, size - rim)


def too_near(face: Part, materials: Materials, chance: Chance) -> Example:
    """Any part of a face, so large that only its small print is within the sizes that the finder must know."""
    size, main = chance.choices(list(SIDES), list(SIDES.values()))[0], main_row(face)
    scale = chance.ratio(*NEAR_HEIGHTS) / (main.height if main else 30)
    focus = chance.arrays.uniform(0, (face.width, face.height))
    view = view_of(chance, focus, np.full(2, size / 2), scale, any_turn(chance), face.width)
    image, labels = photograph(face, materials, chance, view, scale, (size, size))
    is_sought = (labels[:, KIND] >= 0) & (labels[:, KIND] != OTHER)
    labels[is_sought & (labels[:, HEIGHT] > DIGIT_HEIGHTS[1]), KIND] = UNSURE
    return image, labels


def close_look(face: Part, materials: Materials, chance: Chance) -> Example:
    """At a row, or at print that was taken for one, with the errors of a first look from afar."""
    readings = [row for row in face.rows if row.kind <= SEGMENTS]
    row = chance.choice(readings if readings and chance.odds(0.75) else face.rows)
    scale = CLOSE_HEIGHT / row.height * math.exp(chance.gauss(0, 0.25))
    scale = min(scale, 0.9 * CLOSE_LOOK[1] / (row.right - row.left))
    turn = chance.gauss(0, 0.1) + chance.choices([0, math.pi, chance.uniform(0, math.tau)], [80, 14, 6])[0]
    target = np.array(CLOSE_LOOK[::-1]) / 2 + chance.arrays.normal(0, (16, 7))
    view = view_of(chance, np.array([(row.left + row.right) / 2, row.middle]), target, scale, turn, face.width)
    scene = photograph(face, materials, chance, view, scale, CLOSE_LOOK)
    if not chance.odds(AT_EDGE_SHARE):
        return scene
    half = np.array([row.right - row.left, row.height]) * scale / 2
    rooms = np.array([chance.ratio(2, 150) for _ in range(4)])
    return cut_to(scene, target - half - rooms[:2], target + half + rooms[2:])


def any_look(face: Part, materials: Materials, chance: Chance) -> Example:
    look = close_look if face.rows and chance.odds(CLOSE_SHARE) else whole_photo
    return look(face, materials, chance)


def drawn(materials: Materials, chance: Chance) -> list[Example]:
    face = faces.any_face(materials, chance, {DRUMS: 44, SEGMENTS: 44, None: 12})
    looks = [too_near if chance.odds(NEAR_SHARE) else any_look for _ in range(SCENES_OF_A_FACE)]
    return [look(face, materials, chance) for look in looks]


def real(materials: Materials, chance: Chance) -> list[Example]:
    face = chance.choice(materials.odometers).face()
    face.image = snapshot.recoloured(face.image, chance)
    return [any_look(face, materials, chance)]
