"""Drawn devices for the tests of registers, units, notations, dials and damaged digits."""

from pathlib import Path

import cv2
import numpy as np
from drawing import paint
from drawing.part_gauge import heading, write
from drawing.seven_segments import segment_style
from drawing.shapes import Array, Chance, Colour
from PIL import Image, ImageDraw, ImageFont

from photos import devices
from photos.devices import DARK, LETTER_SEGMENTS, LIGHT, RED, Face

LCD, LED = ((164, 176, 156), (30, 36, 34)), ((26, 10, 10), (255, 66, 44))
CELLS = 6


def segment_row(text: str, height: int, cells: int) -> Array:
    """A point or a colon takes no cell."""
    chance, pitch = Chance(11), round(height * 0.72)
    style = segment_style(chance, round(height * 0.5), height)
    mask, x = np.zeros((height + 12, cells * pitch + 30), np.uint8), 10
    for character in text.rjust(cells + text.count(".") + text.count(":")):
        if character in ".:":
            for y in (0.97,) if character == "." else (0.35, 0.72):
                paint.disc(mask, (x - (pitch - style.width) / 2, 4 + height * y), max(3, height * 0.05), 255)
            continue
        paint.stamp(mask, style.glyph({**style.spelling, **LETTER_SEGMENTS}[character], chance), x, 4)
        x += pitch
    return cv2.warpAffine(mask, np.array([[1, -0.07, 8], [0, 1, 0]], np.float32), mask.shape[::-1])


def instrument(font: Path, shown: str, unit: str, code: str = "", fading: str = "", shines: bool = False) -> Face:
    """`fading` is the value that a slow display is half-way to."""
    face, (glass, lit) = devices.boxed_face(font, 900, 640, (90, 96, 104), (226, 226, 220)), LED if shines else LCD
    face.write("BENCH LINE 40", 80, 90, 42, (150, 40, 30), "lm")
    paint.box(face.image, 72, 142, 828, 408, DARK)
    paint.box(face.image, 80, 150, 820, 400, glass)
    digits = segment_row(shown, 120, CELLS)
    if fading:
        digits = cv2.addWeighted(digits, 0.5, segment_row(fading, 120, CELLS), 0.5, 0)
    paint.ink(face.image, digits, 110, 246, lit)
    face.write(unit, 800, 346, 44, lit, "rm")
    if code:
        paint.ink(face.image, segment_row(code, 52, 3), 100, 164, lit)
    for index, key in enumerate(["MENU", "RANGE", "HOLD", "ZERO"]):
        paint.box(face.image, 90 + 185 * index, 450, 250 + 185 * index, 520, (60, 62, 70))
        face.write(key, 170 + 185 * index, 485, 32, LIGHT)
    face.write("Type 40-B   CAT II   No. 7741", 450, 566, 30, DARK)
    face.add("reading", "segments", (104, 236, 650, 386), unit=unit)
    return face


def table_meter(font: Path, rows: list[tuple[str, str, str]]) -> Face:
    """Each row has a label, a value and a unit."""
    face, (glass, lit) = devices.boxed_face(font, 900, 760, (90, 96, 104), (226, 226, 220)), LCD
    face.write("MULTI 300", 80, 90, 42, (150, 40, 30), "lm")
    paint.box(face.image, 72, 142, 828, 658, DARK)
    paint.box(face.image, 80, 150, 820, 650, glass)
    for index, (label, shown, unit) in enumerate(rows):
        top = 185 + 150 * index
        face.write(label, 100, top + 55, 44, lit, "lm")
        paint.ink(face.image, segment_row(shown, 100, CELLS), 230, top, lit)
        face.write(unit, 700, top + 85, 44, lit, "lm")
    return face


def value_beside_clock(font: Path, shown: str, clock: str) -> Face:
    """Both stand on one line, and the clock is the longer."""
    face, (glass, lit) = devices.boxed_face(font, 900, 520, (90, 96, 104), (226, 226, 220)), LCD
    face.write("ROOM 20", 80, 90, 42, (150, 40, 30), "lm")
    paint.box(face.image, 72, 142, 828, 378, DARK)
    paint.box(face.image, 80, 150, 820, 370, glass)
    paint.ink(face.image, segment_row(shown, 120, len(shown)), 120, 200, lit)
    paint.ink(face.image, segment_row(clock, 100, len(clock) - 1), 370, 220, lit)
    return face


def clock_meter(font: Path, units: float) -> Face:
    """Five dials that turn in alternate directions, and no drums."""
    face, dials = devices.boxed_face(font, 1000, 560, (120, 124, 120), LIGHT), []
    face.write("KILOWATT HOURS", 500, 360, 44, DARK)
    face.write("240 V   3 W   Kh 7.2   Type C-12", 500, 440, 36, DARK)
    for index in range(5):
        centre, sense = np.array([150 + 175 * index, 200]), -1 if index % 2 else 1
        paint.disc(face.image, centre, 85, DARK, 2)
        for digit in range(10):
            x, y = centre + heading(sense * digit / 10) * 64
            face.write(str(digit), x, y, 30, DARK)
        along = heading(sense * units / 10 ** (5 - index))
        across = np.array([-along[1], along[0]]) * 9
        paint.polygon(
            face.image, [centre + across - along * 16, centre + along * 64, centre - across - along * 16], DARK
        )
        dials.append({"center": centre.tolist(), "zero": (centre - (0, 85)).tolist(), "clockwise": sense > 0})
    face.fields.append({"name": "reading", "kind": "drums", "unit": "kWh", "cumulative": True, "dials": dials})
    return face


def with_hand(face: Face, pivot: tuple[float, float], tip: tuple[float, float], width: float) -> Face:
    """A red hand: one that sweeps over a meter's drums, or the set pointer of a gauge."""
    along = np.subtract(tip, pivot) / np.linalg.norm(np.subtract(tip, pivot))
    across = np.array([-along[1], along[0]]) * width / 2
    paint.polygon(face.image, [pivot + across, tip + across / 6, tip - across / 6, pivot - across], RED)
    paint.disc(face.image, pivot, width * 0.7, RED)
    return face


def two_scale_gauge(font: Path, psi: float) -> Face:
    """The outer scale, in psi, is written along the rim. The inner one, in kPa, is level and has more numbers."""
    face, centre = devices.round_face(font, (170, 172, 176), LIGHT), np.array([450, 450])
    psi_in_kpa, full_scale = 6.895, 100

    def turn(pressure: float) -> float:
        return -0.375 + 0.75 * pressure / full_scale

    def tick(pressure: float, reaches: tuple[float, float], colour: Colour) -> None:
        paint.line(face.image, [centre + heading(turn(pressure)) * reach for reach in reaches], colour, 4)

    for value in range(0, full_scale + 1, 2):
        tick(value, (290, 325 if value % 20 == 0 else 310), DARK)
    for value in range(0, full_scale + 1, 20):
        number = Image.new("L", (110, 60))
        ImageDraw.Draw(number).text((55, 30), str(value), 255, ImageFont.truetype(font, 48), anchor="mm")
        write(face.image, np.array(number), centre + heading(turn(value)) * 358, turn(value), DARK)
    for value in range(0, 701, 20):
        tick(value / psi_in_kpa, (284, 255 if value % 100 == 0 else 268), RED)
    for value in range(0, 701, 100):
        x, y = centre + heading(turn(value / psi_in_kpa)) * 205
        face.write(str(value), x, y, 40, RED)
    paint.line(face.image, [centre + heading(turn(psi)) * reach for reach in (-70, 300)], DARK, 12)
    paint.disc(face.image, (450, 450), 30, DARK)
    return face
