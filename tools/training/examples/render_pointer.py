"""A gauge or one dial of a meter, centred, with the scale at a known radius."""

import math

import cv2
import numpy as np
from drawing import paint
from drawing.part_gauge import Hub, RoundFace, heading
from drawing.part_pointer import add_pointer
from drawing.shapes import Array, Chance, Example
from sources.materials import Materials

from examples.render_scales import PHOTOS_OF_FACE, any_face, from_side, seen
from examples.render_scenes import view_of

SIZE, RADIUS = 160, 64


def hide_pivot(image: Array, chance: Chance, hub: Hub, turn: float) -> None:
    """Panel meters hide the pivot and all behind it."""
    casing, back = paint.any_colour(chance), heading(turn + 0.5 + chance.around(0.12)) * hub.radius
    side, edge = np.array([-back[1], back[0]]) * 3, hub.centre - back * chance.uniform(-0.2, 0.3)
    paint.polygon(image, [edge - side, edge + side, edge + side + back * 3, edge - side + back * 3], casing)
    paint.disc(image, hub.centre, hub.radius * chance.uniform(0.1, 0.4), casing)


def drawn(materials: Materials, chance: Chance) -> list[Example]:
    face = any_face(materials, chance)
    return [pointer_on(face, chance) for _ in range(PHOTOS_OF_FACE)] if face.hubs else []


def pointer_on(face: RoundFace, chance: Chance) -> Example:
    """The label is the pointer's direction as a fraction of a turn, or -1 when there is none to see."""
    picture = face.part.image.copy()
    hub = chance.choice(face.hubs)
    turn = hub.any_turn(chance)
    is_visible = chance.odds(0.96)
    for other in face.hubs:
        if other is not hub or is_visible:
            add_pointer(picture, chance, other, turn if other is hub else chance.random())
    if not hub.is_dial and chance.odds(0.15):
        hide_pivot(picture, chance, hub, turn)
    if chance.odds(0.03):
        paint.cover(picture, chance, hub.centre + heading(turn) * hub.radius * 0.2, hub.radius * 1.9, hub.radius * 1.9)
        is_visible = False
    scale = RADIUS * chance.triangular(0.72, 1.35, 1) / hub.radius
    target = SIZE / 2 + chance.arrays.normal(0, RADIUS * (0.06 if hub.is_dial else 0.025), 2)
    rotation = chance.gauss(0, 0.1) if hub.is_dial and chance.odds(0.7) else chance.uniform(0, math.tau)
    view = view_of(chance, hub.centre, target, scale, rotation, 4 * hub.radius) @ from_side(chance, hub.centre, 0.75)
    image = cv2.warpPerspective(
        cv2.blur(picture, (2, 2)) if scale < 0.6 else picture, view, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE
    )
    paint.weather(image, chance)
    if chance.odds(0.3):
        paint.mirror(image, chance)
    start, end = seen(view, hub.centre, hub.centre + heading(turn) * hub.radius)
    direction = math.atan2(end[0] - start[0], start[1] - end[1]) / math.tau % 1
    return image, np.array([direction if is_visible else -1], np.float32)
