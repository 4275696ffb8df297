"""What light and a phone do to one rendered picture. Unlike `camera`, it keeps red red, which marks the decimals."""

import cv2
import numpy as np

from drawing import paint
from drawing.shapes import Array, Chance

# Drawing noise is slow, so each picture takes a piece of this.
NOISE = np.random.default_rng(0).normal(0, 1, (900, 900, 3)).astype(np.float32)
# The share of pictures in yellow or green light that the camera has not made up for, as in a cellar or a pit.
LAMP_SHARE = 0.08


def warped(image: Array, transform: Array, size: tuple[int, int], scale: float, border: int) -> Array:
    """`scale` says about how much the transform shrinks, so that fine print does not turn into a pattern."""
    if scale < 0.7:
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        halved = np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]])
        return warped(image, transform @ halved, size, scale * 2, border)
    return cv2.warpPerspective(image, transform, size, borderMode=border)


def recoloured(image: Array, chance: Chance) -> Array:
    """The real photos are of a few models, most with light digits on red or black. This gives them other colours."""
    # Many are dark already, and would not survive a second bad exposure.
    image = cv2.normalize(image, None, 0, 255, cv2.NORM_MINMAX)
    if chance.odds(0.3):
        return image
    return np.ascontiguousarray(image[..., chance.sample(range(3), 3)])


def dark_on_light(image: Array, chance: Chance) -> Array:
    """Real digits as an LCD or a light drum shows them. Their window is lost, so from afar they look like print."""
    grey = cv2.normalize(image.max(2), None, 0, 255, cv2.NORM_MINMAX)
    ground = paint.tinted(chance, 110, 240, 30)
    plate = paint.canvas(grey.shape[1], len(grey), ground)
    paint.ink(plate, grey, 0, 0, paint.mixed(ground, (0, 0, 0), chance.uniform(0.5, 1)))
    return plate


def lit(image: Array, chance: Chance) -> Array:
    """Uneven light, a shadow's edge, haze on the glass and a flash. The result is in floats."""
    height, width = image.shape[:2]
    coarse = np.exp(chance.arrays.normal(0, chance.uniform(0.03, 0.3), (height // 60 + 2, width // 60 + 2, 1)))
    cast = np.exp(chance.arrays.normal(0, 0.2 if chance.odds(0.15) else 0.05, 3))
    if chance.odds(LAMP_SHARE):
        cast *= (chance.uniform(0.6, 1), chance.uniform(0.7, 1), chance.uniform(0.25, 0.7))
    gain = cv2.resize((coarse * cast).astype(np.float32), (width, height))
    if chance.odds(0.2):
        shade = np.zeros((height, width), np.uint8)
        paint.polygon(shade, chance.arrays.uniform(-0.3, 1.3, (4, 2)) * (width, height), 255)
        paint.ink(image, cv2.blur(shade, (chance.randint(1, 12),) * 2), 0, 0, (0, 0, 0), chance.uniform(0.2, 0.7))
    if chance.odds(0.4):
        haze = paint.cloud(chance, width, height, chance.ratio(30, 200))
        paint.ink(image, haze, 0, 0, paint.tinted(chance, 70, 255), chance.uniform(0.2, 0.85))
    if chance.odds(0.2):
        spot = np.zeros((height // 4, width // 4), np.uint8)
        paint.disc(spot, (chance.uniform(0, width / 4), chance.uniform(0, height / 4)), chance.ratio(0.7, 5), 255)
        glow = cv2.resize(cv2.GaussianBlur(spot, (0, 0), chance.ratio(0.6, 3)), (width, height))
        paint.ink(image, glow, 0, 0, (255, 255, 255), chance.uniform(0.4, 0.9))
    return image.astype(np.float32) * gain


def taken(image: Array, chance: Chance, most_blur: float) -> Array:
    """`most_blur` is in pixels."""
    height, width = image.shape[:2]
    light = lit(image, chance)
    grey = np.full((3, 3), 1 / 3)
    saturation = chance.uniform(0.45, 1.25)
    exposure = chance.ratio(*chance.choices([(0.2, 0.6), (0.65, 1.35), (1.35, 1.9)], [20, 74, 6])[0])
    light = cv2.transform(light, (grey + (np.eye(3) - grey) * saturation) * exposure)
    sigma = most_blur * chance.ratio(0.18, 1)
    light = cv2.GaussianBlur(
        light, (0, 0), sigmaX=sigma * chance.ratio(0.7, 1.3), sigmaY=sigma * chance.ratio(0.7, 1.3)
    )
    if chance.odds(0.3):
        amount = chance.uniform(0.3, 1.5)
        light = cv2.addWeighted(light, 1 + amount, cv2.blur(light, (5, 5)), -amount, 0)
    grain = chance.choice([1, 1, 2, 3])
    x, y = chance.randrange(len(NOISE) - width), chance.randrange(len(NOISE) - height)
    noise = cv2.resize(NOISE[y : y + height // grain, x : x + width // grain], (width, height))
    light = cv2.scaleAdd(noise, chance.ratio(0.5, 9) * exposure**0.5, light)
    curve = (np.linspace(0, 1, 256) ** chance.ratio(0.7, 1.4) * 255).astype(np.uint8)
    image = cv2.LUT(cv2.convertScaleAbs(cv2.max(light, 0.0)), curve)
    if chance.odds(0.4):
        _, packed = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(30, 90)])
        image = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    return image
