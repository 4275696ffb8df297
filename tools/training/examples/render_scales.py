"""Gauges and meters with dials on a wall, as the scale finder sees them: near or far, and often from the side."""

import math

import cv2
import numpy as np
from drawing import paint, snapshot
from drawing.backdrop import backdrop
from drawing.part_gauge import RoundFace, dial_face, gauge_face, heading
from drawing.part_pointer import add_pointer
from drawing.shapes import Array, Chance, Example
from sources.materials import Materials

from examples.render_scenes import any_turn, view_of

# What is marked. The scale finder has one map for each, in this order.
GAUGE, DIAL, NUMBER = range(3)
MOST_MARKS = 26
# Columns of a label row: its kind (-1 if unused), its place, and six values that describe it, in pixels.
# A hub has its radius and two terms of its squeeze. A number has its height and width, the direction of its text,
# and the way from it to its tick.
KIND, PLACE, SHAPE = 0, slice(1, 3), slice(3, 9)
# In pixels of a scene. readout looks at a photo in several sizes to meet them.
GAUGE_RADII, CLOSE_RADII, DIAL_RADII = (14, 70), (75, 125), (7, 34)
# The side of a scene, in pixels.
SIZE = 192
# Drawing a face is slow, so each is photographed this often.
PHOTOS_OF_FACE = 6


def any_face(materials: Materials, chance: Chance) -> RoundFace:
    return (gauge_face if chance.odds(0.62) else dial_face)(materials, chance)


def from_side(chance: Chance, focus: Array, least_width: float) -> Array:
    """Squeezes a face round a point, along any line."""
    axis = heading(chance.random())
    squeeze = np.eye(3)
    squeeze[:2, :2] -= np.outer(axis, axis) * (1 - chance.triangular(least_width, 1, 1))
    squeeze[:2, 2] = focus - squeeze[:2, :2] @ focus
    return squeeze


def seen(view: Array, *points: Array) -> Array:
    return cv2.perspectiveTransform(np.array([points], float), view)[0]


def labels_of(face: RoundFace, view: Array) -> Array:
    rows = []
    for hub in face.hubs:
        centre, right, below = seen(view, hub.centre, hub.centre + (1, 0), hub.centre + (0, 1))
        axes, lengths, _ = np.linalg.svd(np.stack([right - centre, below - centre], 1) * hub.radius)
        (cos, sin), squeeze = axes[:, 0], math.log(lengths[0] / lengths[1])
        shape = [math.sqrt(lengths.prod()), squeeze * (cos * cos - sin * sin), squeeze * 2 * cos * sin, 0, 0, 0]
        rows.append([DIAL if hub.is_dial else GAUGE, *centre, *shape])
    for number in face.numbers:
        across = np.array([-number.along[1], number.along[0]])
        centre, end, foot, tick = seen(
            view, number.centre, number.centre + number.along, number.centre + across, number.tick
        )
        stretch = np.linalg.norm(end - centre)
        sizes = np.linalg.norm(foot - centre) * number.height, stretch * number.width
        rows.append([NUMBER, *centre, *sizes, *(end - centre) / stretch, *(tick - centre)])
    labels = np.full((MOST_MARKS, 9), (-1, 0, 0, 1, 1, 0, 0, 0, 0), np.float32)
    labels[: len(rows)] = np.array(rows).reshape(-1, 9)
    return labels


def drawn(materials: Materials, chance: Chance) -> list[Example]:
    face = any_face(materials, chance)
    return [scene_with(face, materials, chance) for _ in range(PHOTOS_OF_FACE)]


def scene_with(face: RoundFace, materials: Materials, chance: Chance) -> Example:
    picture, middle = face.part.image.copy(), np.array([face.part.width, face.part.height]) / 2
    for hub in face.hubs:
        add_pointer(picture, chance, hub, hub.any_turn(chance))
    paint.weather(picture, chance)
    radius = face.hubs[0].radius if face.hubs else 35
    is_gauge = bool(face.numbers)
    radii = (CLOSE_RADII if chance.odds(0.6) else GAUGE_RADII) if is_gauge else DIAL_RADII
    scale = chance.ratio(*radii) / radius
    focus = (middle + chance.choice(face.hubs).centre) / 2 if face.hubs else middle
    target = SIZE * chance.arrays.normal(0.5, 0.13, 2)
    turn = chance.gauss(0, 0.12) if chance.odds(0.45) else any_turn(chance)
    view = view_of(chance, focus, target, scale, turn, face.part.width) @ from_side(chance, focus, 0.6)
    mask = cv2.warpPerspective(face.part.mask, view, (SIZE, SIZE))
    image = snapshot.warped(picture, view, (SIZE, SIZE), scale, cv2.BORDER_REPLICATE)
    if mask.min() < 255:
        paint.ink(image, 255 - mask, 0, 0, backdrop(materials.atlas, chance, SIZE))
    return snapshot.taken(image, chance, most_blur=0.6 + scale * 1.2), labels_of(face, view)
