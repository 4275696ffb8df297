"""The needles of gauges and the pointers of dials."""

import cv2
import numpy as np

from drawing import paint
from drawing.part_gauge import Hub, heading
from drawing.shapes import Array, Chance, Colour

SET_POINTER_COLOURS = [(215, 30, 25), (235, 60, 40), (170, 20, 20), (30, 150, 60), (240, 150, 20)]


def blade(mask: Array, hub: Array, turn: float, radius: float, *profile: tuple[float, float]) -> None:
    """A symmetric shape, given as distances along the pointer with the half-width at each."""
    axes = np.array([heading(turn), heading(turn + 0.25)]) * radius
    paint.polygon(mask, hub + np.array([*profile, *((along, -half) for along, half in reversed(profile))]) @ axes, 255)


def draw_dial_pointer(mask: Array, chance: Chance, hub: Array, turn: float, radius: float) -> None:
    """From the fat drop of a water meter to the slim hand of an electricity meter."""
    boss = chance.ratio(0.08, 0.48)
    tip, base = chance.uniform(max(0.55, boss + 0.25), 1.05), boss * chance.uniform(0.35, 1)
    tail = max(boss, 0.25) * chance.choice([0, 0, 0.8, 1.3])
    neck = (boss, base * chance.uniform(0.45, 0.95))
    end = (tip, chance.uniform(0, min(0.04, base / 2)))
    blade(mask, hub, turn, radius, (-tail, base * chance.uniform(0.6, 1.1)), (0, base), neck, end)
    paint.disc(mask, hub, boss * radius * chance.choice([1, 1, 1, 0.6]), 255)


def draw_needle(mask: Array, chance: Chance, hub: Array, turn: float, radius: float) -> None:
    tip, half = chance.uniform(0.65, 1.08), chance.ratio(0.005, 0.05)
    blade(mask, hub, turn, radius, (0, half), (tip * 0.85, half * chance.uniform(0.15, 1)), (tip, min(half, 0.006)))
    if chance.odds(0.1):
        blade(mask, hub, turn, radius, (tip * 0.7, half), (tip * 0.76, half + 0.04), (tip * 0.95, 0))
    if chance.odds(0.85):
        tail = tip * chance.uniform(0.15, 0.55)
        waist = (-tail * chance.uniform(0.2, 0.9), half * chance.uniform(1, 2))
        blade(mask, hub, turn, radius, (0, half), waist, (-tail, chance.choice([half, chance.uniform(0.03, 0.15)])))
        if chance.odds(0.3):
            weight = hub - heading(turn) * radius * tail * 0.85
            paint.disc(mask, weight, radius * chance.uniform(0.04, 0.11), 255, chance.choice([-1, -1, 4]))
    paint.disc(mask, hub, radius * chance.uniform(0.03, 0.16), 255)


def draw_set_pointer(image: Array, chance: Chance, hub: Array, radius: float) -> None:
    """A coloured pointer that marks a limit. It stands on the hub, or is a mark at the rim."""
    mask, turn, half = np.zeros(image.shape[:2], np.uint8), chance.random(), chance.ratio(0.008, 0.04)
    if chance.odds(0.3):
        blade(mask, hub, turn, radius, (chance.uniform(0.6, 0.85), half * chance.random()), (1.1, half))
    elif chance.odds(0.5):
        draw_needle(mask, chance, hub, turn, radius)
    else:
        blade(mask, hub, turn, radius, (-chance.uniform(0, 0.25), half), (chance.uniform(0.7, 1.05), half / 3))
    paint.ink(image, mask, 0, 0, chance.choices(SET_POINTER_COLOURS, [4, 3, 3, 1, 1])[0])


def pointer_colour(chance: Chance, hub: Hub, red_share: float) -> Colour:
    if chance.odds(red_share):
        return paint.red(chance)
    plain = paint.tinted(chance, 0, 70) if paint.brightness(hub.ground) > 120 else paint.tinted(chance, 190, 255)
    return plain if red_share == 0 or chance.odds(0.75) else paint.contrasting(chance, hub.ground, 70)


def add_pointer(image: Array, chance: Chance, hub: Hub, turn: float) -> None:
    """A pointer stands above the face, so from the side its hub is off the middle, and its shadow beside it."""
    radius = hub.radius
    left, top = (max(0, round(value - 1.3 * radius)) for value in hub.centre)
    near = image[top : round(hub.centre[1] + 1.3 * radius), left : round(hub.centre[0] + 1.3 * radius)]
    at = hub.centre - (left, top) + chance.arrays.normal(0, radius * (0.06 if hub.is_dial else 0.025), 2)
    has_set_pointer = not hub.is_dial and chance.odds(0.25)
    is_set_pointer_on_top = chance.odds(0.5)
    if has_set_pointer and not is_set_pointer_on_top:
        draw_set_pointer(near, chance, at, radius)
    # Beside a coloured pointer, the needle is the plain one.
    colour = pointer_colour(chance, hub, 0 if has_set_pointer else 0.45 if hub.is_dial else 0.2)
    mask = np.zeros(near.shape[:2], np.uint8)
    (draw_dial_pointer if hub.is_dial else draw_needle)(mask, chance, at, turn, radius)
    if chance.odds(0.6):
        softness, (x, y) = 1 + round(radius * chance.uniform(0.01, 0.09)), chance.arrays.normal(0, radius * 0.06, 2)
        paint.ink(near, cv2.blur(mask, (softness, softness)), x, y, (0, 0, 0), chance.uniform(0.1, 0.45))
    paint.ink(near, mask, 0, 0, colour)
    if has_set_pointer and is_set_pointer_on_top:
        draw_set_pointer(near, chance, at, radius)
    if chance.odds(0.5):
        cap = paint.mixed(colour, paint.any_colour(chance), chance.random())
        paint.disc(near, at, radius * chance.uniform(0.02, 0.12), cap)
