"""Real phone photos of odometers (TRODO), as level faces with their rows, which the renderers use like drawn ones."""

import json
import math
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np
from drawing.parts import DRUMS, SEGMENTS, UNSURE, Mark, Part, Row
from drawing.shapes import Array

# The height that a photo's digits are brought to, in pixels. Drawn faces have about the same.
DIGIT_HEIGHT = 32
# The boxes are upright, so on a steeper row they no longer show where its characters are.
STEEPEST_DEGREES = 20
# In heights of a digit: how far on and how far off the line the next digit of a row may be.
NEXT_DIGIT, OFF_LINE = 1.4, 0.45
# The next digit is at most this many times higher or lower.
HEIGHT_RATIO = 1.5
# Fewer digits are a date, a temperature or a number on the speedometer.
FEWEST_DIGITS = 3
# The labels do not tell drums from displays. In heights of a digit, drums stand further apart than this, and their
# window is lower than that.
DRUM_PITCH, DRUM_WINDOW = 0.8, 2.2
# A label names the nearest digit, so a drum may be this far from it.
ROUGH = 0.6
# The labellers sometimes left out a clock's colon or a trip's point. Rows that show neither need this many digits.
DIGITS_WITHOUT_MARK = 5
# In such a row, a gap that is this many times the usual one holds a digit with no label.
MISSED_DIGIT = 1.6
# The share of a box's height that its digit fills.
INK_SHARE = 0.9


@dataclass
class Box:
    """A character by its middle and size. `X` is any but a digit or a comma."""

    character: str
    x: float
    y: float
    width: float
    height: float


@dataclass
class Odometer:
    """One photo. It stays packed, since thousands would fill the memory."""

    jpeg: bytes
    # From the photo to its level face, and that face's width and height.
    levelling: Array
    size: tuple[int, int]
    rows: list[Row]

    def face(self) -> Part:
        photo = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)
        image = cv2.warpAffine(photo, self.levelling, self.size, borderMode=cv2.BORDER_REPLICATE)
        mask = cv2.warpAffine(np.full(photo.shape[:2], 255, np.uint8), self.levelling, self.size)
        return Part(image, self.rows, mask)


def follows(box: Box, last: Box) -> bool:
    height = (box.height + last.height) / 2
    is_alike = max(box.height, last.height) < HEIGHT_RATIO * min(box.height, last.height)
    return is_alike and 0.1 * height < box.x - last.x < NEXT_DIGIT * height and abs(box.y - last.y) < OFF_LINE * height


def chains(boxes: list[Box]) -> list[list[Box]]:
    """The digits that stand in rows, the longest row first."""
    found: list[list[Box]] = []
    for box in sorted((box for box in boxes if box.character.isdigit()), key=lambda box: box.x):
        chain = next((chain for chain in found if follows(box, chain[-1])), None)
        if chain is None:
            found.append([box])
        else:
            chain.append(box)
    return sorted(found, key=len, reverse=True)


def signs_within(chain: list[Box], boxes: list[Box], middle: float, height: float) -> list[Box]:
    """The points and colons between a row's digits."""
    between = [box for box in boxes if chain[0].x < box.x < chain[-1].x]
    points = [replace(box, character=".") for box in between if box.character == "," and 0 < box.y - middle < height]
    colons = [
        replace(box, character=":") for box in between if box.character == "X" and abs(box.y - middle) < height / 3
    ]
    return points + colons


def is_whole_number(chain: list[Box]) -> bool:
    # A 1 stands at the right of its cell, so the right edges are evenly spaced and the middles are not.
    gaps = np.diff([box.x + box.width / 2 for box in chain])
    return len(chain) >= DIGITS_WITHOUT_MARK and gaps.max() < MISSED_DIGIT * np.median(gaps)


def as_row(chain: list[Box], boxes: list[Box], kind: int) -> Row:
    """A row whose labels cannot be trusted has no marks."""
    middle = float(np.median([box.y for box in chain]))
    height = INK_SHARE * float(np.median([box.height for box in chain]))
    if len(chain) < FEWEST_DIGITS:
        return Row(UNSURE, chain[0].x - height, chain[-1].x + height, middle, height, height)
    pitch = (chain[-1].x - chain[0].x) / (len(chain) - 1)
    left, right = chain[0].x - pitch / 2, chain[-1].x + pitch / 2
    row = Row(kind, left, right, middle, height, pitch)
    if kind == DRUMS:
        row.marks = [Mark((box.x - left) / (right - left), int(box.character), ROUGH, None) for box in chain]
    elif (signs := signs_within(chain, boxes, middle, height)) or is_whole_number(chain):
        in_order = sorted(chain + signs, key=lambda box: box.x)
        row.marks = [Mark((box.x - left) / (right - left), character=box.character) for box in in_order]
    return row


def rows_of(boxes: list[Box], window_height: float) -> list[Row]:
    """Of level boxes. Empty if they fit neither a whole counter nor a display."""
    main, *others = chains(boxes)
    gaps = [right.x - left.x for left, right in pairwise(main)]
    has_drum_pitch = np.median(gaps) > DRUM_PITCH * DIGIT_HEIGHT
    if window_height < DRUM_WINDOW * DIGIT_HEIGHT:
        # These counters have six drums. A half-turned one was often left without a label.
        return [as_row(main, boxes, DRUMS)] if has_drum_pitch and len(main) == 6 else []
    rows = [as_row(chain, boxes, SEGMENTS) for chain in [main, *others]]
    readings = [row for row in rows if row.kind == SEGMENTS]
    if has_drum_pitch and len(readings) < 2:
        return []
    # A unit may follow a row, and the labels do not tell it from other letters.
    units = [
        replace(row, kind=UNSURE, left=row.right + row.pitch, right=row.right + 4 * row.pitch, marks=[])
        for row in readings
    ]
    return rows + units


def levelled(jpeg: bytes, labelled: list[Box]) -> Odometer | None:
    """None for a photo that lies on its side, or whose labels make no row."""
    window = next(box for box in labelled if box.character == "odometer")
    boxes = [box for box in labelled if box is not window]
    main = next(iter(chains(boxes)), [])
    if len(main) < FEWEST_DIGITS or np.median([box.width / box.height for box in main]) > 1:
        return None
    # The last drum is seldom level with the others.
    steady = main[:-1]
    slope = np.polyfit([box.x for box in steady], [box.y for box in steady], 1)[0]
    if abs(math.degrees(math.atan(slope))) > STEEPEST_DEGREES:
        return None
    scale = DIGIT_HEIGHT / np.median([box.height for box in main])
    height, width = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE).shape
    levelling = cv2.getRotationMatrix2D((width / 2, height / 2), math.degrees(math.atan(slope)), scale)
    levelling[:, 2] += np.array([width, height]) * (scale - 1) / 2
    level = []
    for box in boxes:
        x, y = levelling @ (box.x, box.y, 1)
        level.append(Box(box.character, x, y, box.width * scale, box.height * scale))
    rows = rows_of(level, (window.height - abs(slope) * window.width) * scale)
    size = round(width * scale), round(height * scale)
    return Odometer(jpeg, levelling, size, rows) if any(row.marks for row in rows) else None


def load(files: dict[str, bytes]) -> list[Odometer]:
    """From the files of the archive, in the order in which the photos were taken."""
    odometers = []
    for line in files["labels.jsonl"].splitlines():
        entry = json.loads(line)
        boxes = [
            Box(character, (left + right) / 2, (top + bottom) / 2, right - left, bottom - top)
            for character, left, top, right, bottom in entry["boxes"]
            if bottom > top
        ]
        if odometer := levelled(files[entry["file"]], boxes):
            odometers.append(odometer)
    return odometers
