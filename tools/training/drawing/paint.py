"""Drawing on 8-bit RGB canvases: colours, masks, lettering, and the dirt that real devices collect."""

import string

import cv2
import numpy as np
from sources.glyphs import CAP_HEIGHT, Atlas

from drawing.shapes import Array, Chance, Colour

# Scenes are drawn this many times larger than the network sees them.
OVERSIZE = 2
UNITS = [
    "kWh",
    "kW h",
    "KWH",
    "MWh",
    "kW",
    "V",
    "A",
    "Hz",
    "bar",
    "kg",
    "g",
    "mmHg",
    "L",
    "m",
    "GJ",
    "%",
    "C",
    "rpm",
    "psi",
]


def tinted(chance: Chance, low: float, high: float, tint: float = 14) -> Colour:
    level = chance.uniform(low, high)
    red, green, blue = (int(min(255, max(0, level + chance.around(tint)))) for _ in range(3))
    return red, green, blue


def any_colour(chance: Chance) -> Colour:
    return tinted(chance, 0, 255, chance.choice([10, 30, 120]))


def red(chance: Chance) -> Colour:
    return chance.randint(130, 245), chance.randint(10, 85), chance.randint(10, 80)


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.55 * colour[1] + 0.15 * colour[2]


def contrasting(chance: Chance, background: Colour, least: float = 60) -> Colour:
    while True:
        colour = any_colour(chance)
        if abs(brightness(colour) - brightness(background)) >= least:
            return colour


def median_colour(image: Array) -> Colour:
    one, two, three = (int(level) for level in np.median(image, axis=(0, 1)))
    return one, two, three


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    one, two, three = (int(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return one, two, three


def canvas(width: int, height: int, colour: Colour) -> Array:
    image = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(image, (0, 0), (width, height), colour, -1)
    return image


def box(
    image: Array, left: float, top: float, right: float, bottom: float, colour: Colour | int, pen: int = -1
) -> None:
    cv2.rectangle(image, (round(left), round(top)), (round(right), round(bottom)), colour, pen)


def polygon(image: Array, points: Array, colour: Colour | int) -> None:
    cv2.fillPoly(image, [(np.array(points) * 16).astype(np.int32)], colour, cv2.LINE_AA, 4)


def line(image: Array, points: Array, colour: Colour | int, pen: float) -> None:
    cv2.polylines(image, [(np.array(points) * 16).astype(np.int32)], False, colour, max(1, round(pen)), cv2.LINE_AA, 4)


def disc(image: Array, centre: Array, radius: float, colour: Colour | int, pen: int = -1) -> None:
    cv2.circle(image, (int(centre[0] * 16), int(centre[1] * 16)), int(radius * 16), colour, pen, cv2.LINE_AA, 4)


def overlap(target: Array, source: Array, x: float, y: float) -> tuple[Array, tuple[slice, slice]]:
    """The part of `target` that `source` covers when put at x, y, and the matching slices of `source`."""
    left, top = round(x), round(y)
    x0, y0 = max(0, left), max(0, top)
    x1 = max(x0, min(target.shape[1], left + source.shape[1]))
    y1 = max(y0, min(target.shape[0], top + source.shape[0]))
    return target[y0:y1, x0:x1], (slice(y0 - top, y1 - top), slice(x0 - left, x1 - left))


def stamp(target: Array, mask: Array, x: float, y: float) -> None:
    """Adds one mask to another."""
    part, window = overlap(target, mask, x, y)
    if part.size:
        np.maximum(part, mask[window], out=part)


def ink(image: Array, mask: Array, x: float, y: float, colour: Colour | Array, opacity: float = 1) -> None:
    """Paints a colour, or a picture of the mask's size, through a mask."""
    part, window = overlap(image, mask, x, y)
    if part.size:
        weight = mask[window] * np.float32(opacity / 255)
        source = canvas(part.shape[1], part.shape[0], colour) if isinstance(colour, tuple) else colour[window]
        part[:] = cv2.blendLinear(source, part, weight, 1 - weight)


def resized(mask: Array, width: float, height: float) -> Array:
    method = cv2.INTER_AREA if height * 1.5 < len(mask) else cv2.INTER_LINEAR
    return cv2.resize(mask, (max(1, round(width)), max(1, round(height))), interpolation=method)


def lettering(atlas: Atlas, chance: Chance, text: str, cap_height: float) -> Array:
    font = chance.choice(atlas.outline)
    mask = np.hstack([font[character] for character in text])
    scale = cap_height / CAP_HEIGHT
    return resized(mask, mask.shape[1] * scale, len(mask) * scale)


def gibberish(chance: Chance, length: int) -> str:
    return "".join(chance.choices(string.ascii_letters + string.digits * 2 + "   .,-/", k=length))


def cloud(chance: Chance, width: int, height: int, grain: float) -> Array:
    """Smooth noise from 0 to 255 whose blobs are about `grain` pixels wide."""
    coarse = chance.arrays.integers(0, 256, (int(height / grain) + 2, int(width / grain) + 2), np.uint8)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def weather(image: Array, chance: Chance, size: float | None = None) -> None:
    """Reflections, stains, specks, scratches and wires: things to read through. `size` sets how large they are."""
    height, width = image.shape[:2]
    size = size or min(width, height)

    def anywhere() -> tuple[float, float]:
        return chance.uniform(-0.1, 1.1) * width, chance.uniform(-0.2, 1.2) * height

    if chance.odds(0.35):
        shape = np.zeros((height, width), np.uint8)
        for _ in range(chance.randint(1, 3)):
            polygon(shape, [anywhere() for _ in range(chance.randint(3, 5))], chance.randint(120, 255))
        softness = chance.randint(1, 12)
        ink(image, cv2.blur(shape, (softness, softness)), 0, 0, any_colour(chance), chance.uniform(0.08, 0.55))
    if chance.odds(0.25):
        stains = cv2.subtract(cloud(chance, width, height, chance.ratio(3, 40)), chance.randint(100, 220))
        ink(image, cv2.multiply(stains, 2), 0, 0, any_colour(chance), chance.uniform(0.15, 0.7))
    if chance.odds(0.25):
        colour = any_colour(chance)
        for _ in range(chance.randint(1, 14)):
            disc(image, anywhere(), size * chance.ratio(0.004, 0.022), colour)
    if chance.odds(0.2):
        colour = any_colour(chance)
        for _ in range(chance.randint(1, 3)):
            start, bend = np.array(anywhere()), chance.arrays.normal(0, 0.3, 2)
            direction, steps = chance.arrays.normal(0, 1, 2), np.linspace(-1, 1, 9)[:, None]
            line(image, start + size * (steps * direction + steps**2 * bend), colour, size * chance.ratio(0.006, 0.035))


def mirror(image: Array, chance: Chance) -> None:
    """Adds the light of a scene that the glass reflects. It may be stronger than the display's own contrast."""
    height, width = image.shape[:2]
    scene = np.zeros_like(image)
    for _ in range(chance.randint(1, 3)):
        shape = cv2.threshold(cloud(chance, width, height, chance.ratio(25, 120)), chance.randint(110, 200), 255, 0)[1]
        softness = chance.randint(2, 16)
        ink(scene, cv2.blur(shape, (softness, softness)), 0, 0, any_colour(chance), chance.uniform(0.4, 1))
    cv2.addWeighted(image, chance.uniform(0.25, 0.8), scene, chance.uniform(0.1, 0.4), 0, image)


def cover(image: Array, chance: Chance, centre: Array, width: float, height: float) -> None:
    """Hides a character whose box has this centre and size, under a sticker, a blot or a smear."""
    width, height = max(4, width * chance.uniform(1, 1.5)), max(4, height * chance.uniform(0.9, 1.5))
    mask = np.zeros((round(height * 1.3), round(width * 1.3)), np.uint8)
    left, top = centre[0] - mask.shape[1] / 2, centre[1] - len(mask) / 2
    if chance.odds(0.5):
        box(mask, width * 0.15, height * 0.15, width * 1.15, height * 1.15, 255)
    else:
        cv2.ellipse(mask, ((width * 0.65, height * 0.65), (width * 1.25, height * 1.25), 0), 255, -1)
    softness = chance.choice([1, 1, 3, 7])
    mask = cv2.blur(mask, (softness, softness))
    under, _ = overlap(image, mask, left, top)
    if not under.size:
        return
    style = chance.random()
    if style < 0.25:
        ink(image, mask, left, top, resized(cv2.blur(under, (round(width), round(height * 0.7))), *mask.shape[::-1]))
    elif style < 0.45:
        one, two, three = (int(level) for level in cv2.mean(under)[:3])
        ink(image, mask, left, top, (one, two, three))
    else:
        ink(image, mask, left, top, any_colour(chance))


def photographed(image: Array, chance: Chance, points: Array, skew: float) -> tuple[Array, Array]:
    """Bends the scene as imperfect alignment does, shrinks and compresses it, and moves `points` along."""
    height, width = image.shape[:2]
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    slant = chance.gauss(0, skew) * height * np.array([[1, 0], [1, 0], [-1, 0], [-1, 0]])
    moved = corners + slant + chance.arrays.normal(0, skew * height * chance.uniform(0.2, 1.2), (4, 2))
    bend = cv2.getPerspectiveTransform(corners, moved.astype(np.float32))
    image = cv2.warpPerspective(image, bend, (width, height), borderMode=cv2.BORDER_REPLICATE)
    image = cv2.resize(image, (width // OVERSIZE, height // OVERSIZE), interpolation=cv2.INTER_AREA)
    if chance.odds(0.4):
        _, packed = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(20, 90)])
        image = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    if not len(points):
        return image, np.zeros((0, 2))
    return image, cv2.perspectiveTransform(np.array([points], np.float32), bend)[0] / OVERSIZE
