"""Takes a hand-held photo of a device's face, and writes the template for it."""

import json
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from drawing import paint
from drawing.shapes import Array, Chance

from photos.devices import Face

WIDTH, HEIGHT = 1024, 768


@dataclass
class Conditions:
    tilt: float = 0.05
    turn: float = 7
    zoom: float = 0.82
    blur: float = 0.7
    noise: float = 3
    exposure: float = 1
    glare: float = 0.12
    quality: int = 80


def wall(chance: Chance) -> Array:
    image = paint.canvas(WIDTH, HEIGHT, paint.tinted(chance, 90, 170))
    for grain in (160, 30, 4):
        paint.ink(image, paint.cloud(chance, WIDTH, HEIGHT, grain), 0, 0, paint.tinted(chance, 40, 200), 0.25)
    y = HEIGHT * chance.uniform(0.4, 0.6)
    for pen in range(110, 10, -10):
        paint.line(image, [(0, y), (WIDTH, y + 20)], paint.mixed((190, 140, 95), (60, 36, 22), pen / 110), pen)
    return cv2.GaussianBlur(image, (0, 0), 2.5)


def photograph(face: Face, chance: Chance, conditions: Conditions) -> tuple[bytes, Array]:
    """The JPEG, and the perspective from the face to it."""
    height, width = face.outline.shape
    scale = conditions.zoom * min(WIDTH / width, HEIGHT / height)
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    turn = cv2.getRotationMatrix2D((0, 0), chance.around(conditions.turn), scale)[:, :2]
    seen = (corners - (width / 2, height / 2)) @ turn.T + chance.arrays.uniform(
        -1, 1, (4, 2)
    ) * conditions.tilt * width * scale
    view = cv2.getPerspectiveTransform(
        corners, (seen + (WIDTH / 2 + chance.around(50), HEIGHT / 2 + chance.around(20))).astype(np.float32)
    )
    image, outline = wall(chance), cv2.warpPerspective(face.outline, view, (WIDTH, HEIGHT))
    paint.ink(image, cv2.blur(outline, (41, 41)), 16, 22, (0, 0, 0), 0.6)
    paint.ink(
        image,
        outline,
        0,
        0,
        cv2.warpPerspective(cv2.GaussianBlur(face.image, (0, 0), 0.4 / scale), view, (WIDTH, HEIGHT)),
    )

    ys, xs = np.ogrid[:HEIGHT, :WIDTH]

    def spot(radius: float) -> Array:
        x, y = WIDTH * chance.uniform(0.3, 0.7), HEIGHT * chance.uniform(0.25, 0.6)
        return np.exp(-((xs - x) ** 2 + 2 * (ys - y) ** 2) / radius**2)[..., None].astype(np.float32)

    light = (0.5 + 0.5 * spot(620)) * conditions.exposure * chance.arrays.uniform(0.92, 1.05, 3).astype(np.float32)
    lit = cv2.GaussianBlur(
        image * light + 255 * conditions.glare * spot(chance.uniform(40, 130)), (0, 0), conditions.blur
    )
    noisy = np.clip(lit + chance.arrays.normal(0, conditions.noise, (HEIGHT, WIDTH, 1)), 0, 255).astype(np.uint8)
    return cv2.imencode(".jpg", noisy[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, conditions.quality])[1].tobytes(), view


def write_template(folder: Path, face: Face, chance: Chance, sloppiness: float = 2) -> None:
    """Writes a reference photo and its template, with points as far off as a person would put them."""
    photo, view = photograph(face, chance, Conditions(tilt=0.015, turn=2, glare=0.04))

    def placed(entry: object, key: str = "") -> object:
        if isinstance(entry, dict):
            return {name: placed(value, name) for name, value in entry.items()}
        if not isinstance(entry, list):
            return entry
        if isinstance(entry[0], list | dict):
            return [placed(item, key) for item in entry]
        spread = sloppiness if key == "region" else 1
        return [
            round(value + chance.around(spread))
            for value in cv2.perspectiveTransform(np.array([[entry]], float), view)[0, 0].tolist()
        ]

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "reference.jpg").write_bytes(photo)
    fields = ",\n".join("    " + json.dumps(placed(entry), ensure_ascii=False) for entry in face.fields)
    (folder / "template.json").write_text(
        f'{{\n  "name": "{folder.name}",\n  "photo": "reference.jpg",\n  "fields": [\n{fields}\n  ]\n}}\n'
    )
