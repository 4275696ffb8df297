"""Whole device faces with their template fields, for the samples, the test fixtures and calibration."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from drawing import paint
from drawing.engraved import engraved_digits
from drawing.part_gauge import heading
from drawing.seven_segments import segment_style
from drawing.shapes import Array, Chance, Colour
from examples import render_drums
from PIL import Image, ImageDraw, ImageFont

DARK, LIGHT, RED = (28, 28, 32), (236, 234, 226), (196, 36, 32)
LETTER_SEGMENTS = {"E": "afged", "r": "eg"}


@dataclass
class Face:
    """A device seen squarely. Fields are template entries whose points are pixels of `image`."""

    image: Array
    outline: Array
    font: Path
    fields: list[dict[str, Any]] = field(default_factory=list)

    def write(self, text: str, x: float, y: float, size: float, colour: Colour, anchor: str = "mm") -> None:
        picture = Image.fromarray(self.image)
        ImageDraw.Draw(picture).text((x, y), text, colour, ImageFont.truetype(self.font, round(size)), anchor=anchor)
        self.image = np.array(picture)

    def add(self, name: str, kind: str, box: tuple[float, float, float, float], **keys: object) -> None:
        left, top, right, bottom = box
        self.fields.append(
            {"name": name, "kind": kind, "region": [[left, top], [right, top], [right, bottom], [left, bottom]], **keys}
        )


def round_face(font: Path, rim: Colour, plate: Colour) -> Face:
    image, outline = paint.canvas(900, 900, rim), np.zeros((900, 900), np.uint8)
    paint.disc(outline, (450, 450), 446, 255)
    paint.disc(image, (450, 450), 416, paint.mixed(rim, DARK, 0.6))
    paint.disc(image, (450, 450), 402, plate)
    return Face(image, outline, font)


def boxed_face(font: Path, width: int, height: int, casing: Colour, plate: Colour) -> Face:
    image = paint.canvas(width, height, casing)
    paint.box(image, 30, 30, width - 30, height - 30, paint.mixed(casing, DARK, 0.5))
    paint.box(image, 36, 36, width - 36, height - 36, plate)
    for x in (16, width - 16):
        for y in (16, height - 16):
            paint.disc(image, (x, y), 8, paint.mixed(casing, DARK, 0.7))
    return Face(image, np.full((height, width), 255, np.uint8), font)


def drum_positions(last: float, count: int, carried: float = 0) -> list[float]:
    """The drums of a counter that shows `last` units of its last drum, most significant first."""
    positions = [last % 10 + carried]
    for place in range(1, count):
        positions.insert(0, last // 10**place % 10 + max(0, positions[0] - 9))
    return positions


def draw_drums(
    face: Face, style: Chance, positions: list[float], decimals: int, top: float, real: list[tuple[Array, float]] | None
) -> tuple[float, float, float, float]:
    pitch, height = 72, round(style.uniform(78, 100))
    width = round(pitch * style.uniform(0.72, 0.9))
    digit_height = round(height * style.uniform(0.6, 0.78))
    glyphs = engraved_digits(style, round(width * style.uniform(0.58, 0.72)), digit_height)
    shade = 1 - 0.45 * np.linspace(-1, 1, height, dtype=np.float32) ** 2
    look = render_drums.Style(glyphs, digit_height * style.uniform(1.2, 1.4), True, 0.5, shade)
    whole, part = style.choice([((DARK, LIGHT), (RED, LIGHT)), ((LIGHT, DARK), (LIGHT, RED))])
    left = 450 - pitch * len(positions) / 2
    paint.box(face.image, left - 6, top - 8, 906 - left, top + height + 8, (70, 70, 74))
    for index, position in enumerate(positions):
        if real:
            near = sorted(real, key=lambda crop: abs((crop[1] - position + 5) % 10 - 5))[index % 3]
            drum = paint.resized(near[0], width, height)
        else:
            colours = part if index >= len(positions) - decimals else whole
            ticks = render_drums.Ticks() if index == len(positions) - 1 else None
            drum = render_drums.drum_face(look, position, width, 0, colours, ticks)
        paint.ink(
            face.image, np.full((height, width), 255, np.uint8), left + index * pitch + (pitch - width) / 2, top, drum
        )
    return left, top - 4, 900 - left, top + height + 4


def water_meter(
    style: Chance, font: Path, litres: float, serial: str, real: list[tuple[Array, float]] | None = None
) -> Face:
    face = round_face(font, (52, 92, 168), LIGHT)
    face.write("COLD WATER", 450, 150, 44, (40, 70, 150))
    face.write(serial, 450, 240, 52, DARK)
    box = draw_drums(face, style, drum_positions(litres, 8), 3, 320, real)
    face.write("m³", 785, 368, 44, DARK)
    for row, text in enumerate(["Q3 2.5  R80-H", "T30  MAP16", "ΔP 63  U0 D0", "Type KV-20"]):
        face.write(text, 190, 500 + 52 * row, 36, DARK, "lm")
    paint.disc(face.image, (630, 590), 82, DARK, 3)
    for spoke in range(6):
        paint.line(face.image, [(630, 590), (630, 590) + heading(spoke / 6 + litres) * 58], DARK, 14)
    face.write("CE M26", 450, 770, 40, DARK)
    face.add("reading", "drums", box, digits=8, decimals=3, unit="m3", cumulative=True)
    face.add("serial", "text", (240, 204, 660, 278), pattern="W-[0-9]{7}", identifies=True)
    return face


def draw_barcode(face: Face, digits: str, left: float, top: float) -> None:
    """Interleaved 2 of 5: of each pair of digits, the first is in the bars and the second in the gaps."""
    wide = ["00110", "10001", "01001", "11000", "00101", "10100", "01100", "00011", "10010", "01010"]
    pairs = zip(digits[::2], digits[1::2], strict=True)
    stripes = "".join(bar + gap for one, two in pairs for bar, gap in zip(wide[int(one)], wide[int(two)], strict=True))
    for index, is_wide in enumerate("0000" + stripes + "100"):
        width = 10 if is_wide == "1" else 4
        if index % 2 == 0:
            paint.box(face.image, left, top, left + width - 1, top + 60, DARK)
        left += width


def gas_meter(style: Chance, font: Path, litres: float, serial: str, as_barcode: bool = False) -> Face:
    """It has no fields, since it is read with no template."""
    face = boxed_face(font, 900, 620, (196, 190, 170), LIGHT)
    face.write("GAS METER G4", 70, 90, 44, DARK, "lm")
    if as_barcode:
        draw_barcode(face, serial, 500, 60)
    else:
        face.write(f"No. {serial}", 830, 90, 40, DARK, "rm")
    draw_drums(face, style, drum_positions(litres, 8), 3, 210, None)
    face.write("m³", 795, 255, 46, DARK)
    for row, text in enumerate(["Qmax 6 m³/h     Qmin 0.04 m³/h", "V 1.2 dm³     pmax 0.5 bar", "Class 1.5     2024"]):
        face.write(text, 70, 400 + 58 * row, 36, DARK, "lm")
    return face


def dial_meter(style: Chance, font: Path, volume: float) -> Face:
    face = round_face(font, (150, 120, 60), LIGHT)
    box = draw_drums(face, style, drum_positions(int(volume), 5, max(0, volume % 1 * 10 - 9)), 0, 200, None)
    face.write("m³", 690, 245, 46, DARK)
    face.write("Qn 2.5  PN16  class B", 450, 390, 36, DARK)
    dials, boss = [], style.uniform(20, 34)
    for place, centre in enumerate(np.array([(680, 540), (450, 680), (220, 540)])):
        sense = -1 if place == 1 else 1
        paint.disc(face.image, centre, 100, DARK, 2)
        for digit in range(10):
            x, y = centre + heading(sense * digit / 10) * 80
            face.write(str(digit), x, y, 26, DARK)
        along = heading(sense * volume * 10**place)
        across = np.array([-along[1], along[0]]) * boss * 0.8
        paint.polygon(face.image, [centre + across, centre + along * 74, centre - across], RED)
        paint.disc(face.image, centre, boss, RED)
        dials.append({"center": centre.tolist(), "zero": (centre - (0, 100)).tolist(), "clockwise": sense > 0})
    face.add("reading", "drums", box, digits=5, decimals=0, unit="m3", cumulative=True, dials=dials)
    return face


def power_meter(style: Chance, font: Path, shown: str, decimals: int | None = 1) -> Face:
    face = boxed_face(font, 900, 680, (205, 205, 200), (238, 238, 232))
    face.write("Single-phase static meter", 450, 90, 40, DARK)
    glass, lit = style.choice(
        [((158, 172, 150), (30, 36, 34)), ((120, 205, 90), (20, 50, 20)), ((30, 12, 12), (255, 70, 50))]
    )
    paint.box(face.image, 92, 152, 808, 358, DARK)
    paint.box(face.image, 102, 162, 798, 348, glass)
    segments = segment_style(style, round(style.uniform(56, 68)), 124)
    mask, ghost, x = np.zeros((140, 640), np.uint8), style.uniform(0, 0.1), 16
    for character in shown.rjust(6 + shown.count(".")):
        if character == ".":
            paint.disc(mask, (x - (92 - segments.width) / 2, 124), max(5, segments.pen * 0.55), 255)
            continue
        paint.stamp(mask, cv2.convertScaleAbs(segments.glyph("abcdefg", style), alpha=ghost), x, 6)
        paint.stamp(mask, segments.glyph({**segments.spelling, **LETTER_SEGMENTS}[character], style), x, 6)
        x += 92
    mask = cv2.warpAffine(mask, np.array([[1, -0.09, 8], [0, 1, 0]], np.float32), (640, 140))
    paint.ink(face.image, mask, 116, 186, lit)
    face.write("kWh", 742, 305, 38, lit)
    for row, text in enumerate(["230 V  50 Hz  0.25-5(60) A", "1000 imp/kWh   Cl. B", "Type SM-110   No. 26 40817"]):
        face.write(text, 100, 430 + 66 * row, 36, DARK, "lm")
    paint.disc(face.image, (760, 495), 18, RED)
    face.add(
        "reading",
        "segments",
        (118, 180, 688, 330),
        digits=6,
        unit="kWh",
        **({} if decimals is None else {"decimals": decimals, "cumulative": True}),
    )
    return face


def panel(style: Chance, font: Path, title: str, rows: list[tuple[str, str, dict[str, Any]]]) -> Face:
    """Each row is a label, the text in its box, and the keys of its field."""
    screen = style.choice([(24, 62, 104), (36, 44, 52)])
    face = boxed_face(font, 1000, 210 + 100 * len(rows), (58, 58, 62), screen)
    paint.box(face.image, 36, 36, 964, 120, paint.mixed(screen, LIGHT, 0.2))
    face.write(title, 70, 78, 42, LIGHT, "lm")
    for row, (label, text, keys) in enumerate(rows):
        y, (paper, ink) = 195 + 100 * row, (LIGHT, DARK) if row % 4 < 3 else ((8, 10, 12), (120, 240, 140))
        face.write(label, 70, y, 38, LIGHT, "lm")
        paint.box(face.image, 540, y - 38, 930, y + 38, paper)
        face.write(text, 912, y, 46, ink, "rm")
        face.add(box=(545, y - 35, 925, y + 35), **{"kind": "number", **keys})
    return face


def gauge(style: Chance, font: Path, pressure: float, factor: float = 1) -> Face:
    """The scale is uneven: it goes with the square root of the pressure. Its numbers are multiplied by `factor`."""
    face, centre = round_face(font, (170, 172, 176), LIGHT), np.array([450, 450])

    def direction(value: float) -> Array:
        return heading(-0.375 + 0.75 * (math.sqrt(value + 4) - 2) / (math.sqrt(14) - 2))

    for tick in range(51):
        paint.line(
            face.image,
            [centre + direction(tick / 5) * reach for reach in (370, 325 if tick % 5 == 0 else 348)],
            DARK,
            7 if tick % 5 == 0 else 3,
        )
    for value in range(0, 11, 2):
        x, y = centre + direction(value) * 272
        face.write(f"{value * factor:g}", x, y, 60, DARK)
    face.write("bar", 450, 320, 54, DARK)
    face.write("Cl. 1.6  EN 837-1", 450, 720, 32, DARK)
    along, half = direction(pressure), style.uniform(6, 13)
    across = np.array([-along[1], along[0]])
    profile = [(345, 1), (0, half), (-70, half), (-140, 3 * half)]
    paint.polygon(
        face.image,
        [centre + along * far + across * wide * side for side in (1, -1) for far, wide in profile[::side]],
        DARK,
    )
    paint.disc(face.image, (450, 450), 30, DARK)
    marks = [{"at": (centre + direction(value) * 360).tolist(), "value": value} for value in range(0, 11, 2)]
    face.fields.append(
        {"name": "pressure", "kind": "needle", "center": [450, 450], "marks": marks, "decimals": 2, "unit": "bar"}
    )
    return face
