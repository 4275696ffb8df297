"""A whole drum counter with its frame, its unit and the signs that makers use for the decimal point."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from examples import render_drums
from sources.materials import Materials

from drawing import drum_wear, paint, part_print, parts
from drawing.parts import DRUMS, Mark, Part, Row
from drawing.shapes import Array, Chance, Colour

# Whole and decimal drums, with how common each layout is.
LAYOUTS = {
    (5, 3): 30, (5, 0): 21, (5, 1): 14, (4, 1): 9, (6, 1): 6, (6, 0): 5, (4, 0): 4, (5, 2): 5, (4, 3): 3,
    (4, 2): 4, (6, 2): 3, (7, 0): 3, (4, 4): 7, (6, 3): 1.5, (8, 0): 1, (5, 4): 1.5, (3, 3): 0.5, (7, 1): 0.5,
}  # fmt: skip
# The share of counters whose drums are real crops.
REAL_SHARE = 0.25
# The share of counters whose point nothing shows. They teach the model to doubt the point of a long, plain row.
UNMARKED_SHARE = 0.035
# The share of counters with no decimals whose last zero is printed on the face.
PRINTED_ZERO_SHARE = 0.25
# The share of light counters with no decimals whose last drums are dark, with no zero after them.
DARK_UNITS_SHARE = 0.04
# The share of red drums that are nearly black.
DEEP_RED_SHARE = 0.35
Colours = tuple[Colour, Colour]


@dataclass
class Window:
    """Where the drums of a counter show, in pixels of its part."""

    centres: Array
    pitch: float
    drum_width: int
    top: float
    bottom: float
    whole: int

    @property
    def left(self) -> float:
        return float(self.centres[0] - self.pitch / 2)

    @property
    def right(self) -> float:
        return float(self.centres[-1] + self.pitch / 2)

    @property
    def point(self) -> float:
        return float(self.centres[self.whole - 1 : self.whole + 1].mean())

    @property
    def has_decimals(self) -> bool:
        return self.whole < len(self.centres)

    def without_last(self) -> "Window":
        return replace(self, centres=self.centres[:-1])


@dataclass
class PointSigns:
    """Face and digit colours of the drums, and the other signs of the point."""

    whole: Colours
    decimal: Colours
    frame: Colour | None
    has_comma: bool = False
    # Such as 1/10, above or below the first decimal.
    has_worth: bool = False
    # A band or a frame runs round the whole drums only.
    has_band: bool = False
    # The last drums of a meter in gallons or cubic feet differ in colour too. Mostly a printed zero follows them.
    inverted_whole_drums: int = 0
    has_printed_zero: bool = False


def point_signs(chance: Chance, decimals: int, ink: Colour) -> PointSigns:
    dark, light = paint.tinted(chance, 5, 70, 8), paint.tinted(chance, 160, 255, 10)
    red = paint.mixed(paint.red(chance), chance.choice([dark, light, (240, 110, 30)]), chance.uniform(0, 0.4))
    # Aged red paint, or red in weak light, is hardly lighter than a black drum.
    red_face = paint.mixed(red, (0, 0, 0), chance.uniform(0.3, 0.68)) if chance.odds(DEEP_RED_SHARE) else red
    bright_red = paint.mixed(paint.red(chance), light, chance.uniform(0, 0.3))
    is_dark = chance.odds(0.52)
    dark = paint.mixed(dark, (20, 50, 140), chance.odds(0.07))
    whole = (dark, light) if is_dark else (light, dark)
    inverse = whole[::-1]
    if not decimals and chance.odds(PRINTED_ZERO_SHARE):
        return PointSigns(
            whole, whole, None, inverted_whole_drums=chance.choice([0, 0, 1, 2, 2]), has_printed_zero=True
        )
    if not decimals and not is_dark and chance.odds(DARK_UNITS_SHARE):
        return PointSigns(whole, whole, None, inverted_whole_drums=chance.choice([1, 2, 2]))
    if chance.odds(UNMARKED_SHARE):
        return PointSigns(whole, whole, None)
    is_single = decimals == 1
    weights = [48, 10, 12, 7 + 60 * is_single, 22] if is_dark else [36, 56, 0, 9 + 14 * is_single, 12]
    decimal = chance.choices([(red_face, light), (light, red), (dark, bright_red), inverse, whole], weights)[0]
    is_marked = decimal != whole
    frame = red if chance.odds(0.25 if is_marked else 0.75) else None
    if not frame and decimals == 1 and chance.odds(0.1 if is_marked else 0.6):
        frame = chance.choice([ink, light])
    has_worth = decimals == 1 and chance.odds(0.4)
    has_band = decimals > 0 and chance.odds(0.4 if decimals == 1 else 0.2)
    has_comma = chance.odds(0.4 if is_marked or frame or has_worth or has_band else 1)
    return PointSigns(whole, decimal, frame, has_comma, has_worth, has_band)


def shown_positions(chance: Chance, count: int) -> list[float]:
    """Drums as they really stand: zeros in front, the last one rolling, and a carry that moves several."""
    zeros = chance.choice([0, 0, 1, 1, 2, 2, 3, 4, count - 1])
    positions = [float(chance.randrange(10) * (index >= zeros)) for index in range(count)]
    if chance.odds(0.75):
        positions[-1] += chance.random()
    if chance.odds(0.15):
        carry = chance.random()
        for index in range(1, chance.choice([3, 3, 4])):
            positions[-index] = int(positions[-index]) + carry
    return [(position + chance.gauss(0, 0.05)) % 10 for position in positions]


def recoloured(crop: Array, colours: Colours) -> Array:
    """A real drum in the given colours, whether it was dark or light."""
    grey = cv2.normalize(crop[..., 1], None, 0, 255, cv2.NORM_MINMAX)
    digit = grey if np.median(grey) < 110 else 255 - grey
    face = paint.canvas(grey.shape[1], len(grey), colours[0])
    paint.ink(face, digit, 0, 0, colours[1])
    return face


def draw_surround(part: Part, chance: Chance, window: Window, signs: PointSigns, ink: Colour) -> float:
    """Paints frames and bands round the window, and gives how far they reach beyond its ends."""
    left, right, top, bottom = window.left, window.right, window.top, window.bottom
    height, reach = bottom - top, 0.0
    rim = height * chance.ratio(0.04, 0.45)
    if signs.has_band:
        reach = height * chance.ratio(0.1, 0.7)
        band = chance.choice([paint.tinted(chance, 0, 70), paint.tinted(chance, 0, 70), ink, signs.whole[0]])
        above = reach * chance.uniform(0.5, 1)
        paint.box(part.image, left - rim, top - above, window.point, bottom + reach, band, chance.choice([-1, -1, 2]))
        reach = rim
    elif chance.odds(0.5):
        reach = rim + window.pitch * chance.choice([0, 0, 0.3, 0.7, 1.2])
        colour = chance.choice(
            [paint.tinted(chance, 0, 60), paint.tinted(chance, 0, 60), ink, paint.any_colour(chance)]
        )
        start = left - chance.choice([rim, reach])
        paint.box(part.image, start, top - rim, right + reach, bottom + rim, colour, chance.choice([-1, -1, -1, 1, 3]))
    if signs.frame and window.has_decimals:
        end = right + max(rim, reach * chance.odds(0.5))
        paint.box(part.image, window.point, top - rim, end, bottom + rim, signs.frame, chance.choice([-1, -1, 3]))
    if chance.odds(0.5):
        between = chance.choice([paint.tinted(chance, 0, 70), signs.whole[0], paint.tinted(chance, 60, 200)])
        paint.box(part.image, left, top, window.point if signs.has_band else right, bottom, between)
    if chance.odds(0.2):
        # One window for all drums, with a hairline round it.
        paint.box(
            part.image, left - 2, top - 1, right + 2, bottom + 1, paint.tinted(chance, 0, 120), chance.randint(1, 2)
        )
    if chance.odds(0.12):
        tip = [
            (right + window.pitch * 0.2, (top + bottom) / 2),
            (right + window.pitch, top),
            (right + window.pitch, bottom),
        ]
        paint.polygon(part.image, tip, paint.any_colour(chance))
        reach = max(reach, window.pitch)
    return reach


def draw_gaps(part: Part, chance: Chance, window: Window) -> None:
    """The teeth and ribs that show between open drums, and that can pass for a 1."""
    colour, tooth = paint.tinted(chance, 0, 90), (window.bottom - window.top) * chance.uniform(0.1, 0.5)
    width = max(1.0, (window.pitch - window.drum_width) * chance.uniform(0.3, 1))
    for centre in window.centres[: len(window.centres) - chance.odds(0.5)]:
        x = centre + window.drum_width / 2
        for y in np.arange(
            window.top + chance.uniform(0, tooth), window.bottom - tooth / 2, tooth * chance.uniform(1, 2)
        ):
            paint.box(part.image, x, y, x + width, min(window.bottom, y + tooth), colour)


def draw_drums(
    part: Part, materials: Materials, chance: Chance, window: Window, signs: PointSigns, ink: Colour
) -> tuple[list[Mark], float]:
    """Gives the marks, and the height of a digit."""
    height = round(window.bottom - window.top)
    room_for_digit = min(window.drum_width, height * chance.uniform(0.45, 0.85))
    style = render_drums.drum_style(materials, chance, room_for_digit, height)
    crops = chance.choice(materials.drums) if chance.odds(REAL_SHARE) else None
    opening = render_drums.opening(chance, window.drum_width, height)
    outline = chance.choice([paint.tinted(chance, 0, 150), paint.any_colour(chance)]) if chance.odds(0.35) else None
    # Seen from above or below, all digits stand off the middle of their windows.
    parallax, marks = chance.gauss(0, 0.11 if chance.odds(0.2) else 0.04) * height, []
    recess = drum_wear.any_recess(chance, window.drum_width, height) if chance.odds(0.5) else None
    is_worn = chance.odds(0.15)
    count = len(window.centres) - signs.has_printed_zero
    for index, position in enumerate(shown_positions(chance, count)):
        is_decimal, centre = index >= window.whole, window.centres[index]
        colours = signs.decimal if is_decimal else signs.whole
        if index >= count - signs.inverted_whole_drums:
            colours = colours[::-1]
        if crops:
            crop, position = chance.choice(crops)
            face = paint.resized(recoloured(crop, colours), min(window.drum_width, height * 0.8), height)
            spare = window.drum_width - face.shape[1]
            face = cv2.copyMakeBorder(face, 0, 0, spare // 2, spare - spare // 2, cv2.BORDER_REPLICATE)
        else:
            has_ticks = chance.odds(0.65 if index == count - 1 else 0.01)
            ticks = render_drums.any_ticks(chance) if has_ticks else None
            if ticks:
                ticks.pen /= 3
            own_style = render_drums.graduated_style(style, chance) if ticks else style
            face = render_drums.drum_face(own_style, position, window.drum_width, parallax, colours, ticks)
            if is_worn:
                drum_wear.fade(face, chance)
        if recess:
            face = drum_wear.recessed(face, recess, chance)
        x = centre - window.drum_width / 2
        if outline:
            paint.box(part.image, x - 1, window.top - 1, x + window.drum_width, window.bottom, outline)
        paint.ink(part.image, opening, x, window.top, face)
        along = (centre - window.left) / (window.right - window.left)
        marks.append(Mark(along, position, 0.14 if crops else 0.07, is_decimal))
    if signs.has_printed_zero:
        marks.append(draw_printed_zero(part, chance, window, style.glyphs[0], ink))
    return marks, height * 0.68 if crops else len(style.glyphs[0])


def draw_printed_zero(part: Part, chance: Chance, window: Window, glyph: Array, ink: Colour) -> Mark:
    """It counts as a drum that stands still. It is in the face's ink, or left out of a box of that ink."""
    centre, middle = window.centres[-1], (window.top + window.bottom) / 2
    plate = paint.median_colour(part.image[:2, :2])
    ground = chance.choices([plate, ink, paint.any_colour(chance)], [40, 35, 25])[0]
    half_width = window.pitch * chance.uniform(0.38, 0.55)
    half_height = max(len(glyph) * 0.6, (middle - window.top) * chance.uniform(0.8, 1.2))
    paint.box(part.image, centre - half_width, middle - half_height, centre + half_width, middle + half_height, ground)
    scale = chance.uniform(0.85, 1.15)
    zero = paint.resized(glyph, glyph.shape[1] * scale, len(glyph) * scale)
    colour = {plate: ink, ink: plate}.get(ground) or paint.contrasting(chance, ground, 110)
    paint.ink(part.image, zero, centre - zero.shape[1] / 2, middle - len(zero) / 2, colour)
    return Mark((centre - window.left) / (window.right - window.left), position=0)


def standing_out(part: Part, chance: Chance, x: float, y: float) -> Colour:
    """A colour that shows on what is painted at this place."""
    under = part.image[round(y), round(x)]
    return paint.contrasting(chance, (int(under[0]), int(under[1]), int(under[2])), 90)


def draw_comma(part: Part, chance: Chance, window: Window) -> None:
    """A comma, a dot or a wedge, between two drums or just under them."""
    height = window.bottom - window.top
    y, radius = window.bottom + height * chance.uniform(-0.2, 0.22), height * chance.uniform(0.05, 0.1)
    x = window.point + chance.around(radius * 1.5)
    colour = standing_out(part, chance, x, y)
    shape = chance.choices(["comma", "dot", "wedge"], [50, 35, 15])[0]
    if shape == "wedge":
        paint.polygon(part.image, [(x - radius, y), (x + radius, y), (x - radius, y + radius * 4)], colour)
        return
    paint.disc(part.image, (x, y), radius, colour)
    if shape == "comma":
        paint.line(part.image, [(x + 1, y), (x - 2, y + radius * 2.7)], colour, radius * 0.9)


def draw_worths(part: Part, materials: Materials, chance: Chance, window: Window, first: int) -> None:
    """Prints what each drum from `first` on is worth, such as 100, 10, 1 and 1/10."""
    height, is_fraction = window.bottom - window.top, chance.odds(0.6)
    size = min(height * chance.uniform(0.2, 0.34), window.pitch / 3)
    gap = height * chance.uniform(0.03, 0.15)
    y = chance.choice([window.top - gap - size * 1.5, window.bottom + gap, window.bottom + gap])
    for index in range(first, len(window.centres)):
        power = window.whole - 1 - index
        worth = f"1/{10**-power}" if power < 0 and is_fraction else f"{10.0**power:.10g}"
        ink = standing_out(part, chance, window.centres[index], y + size / 2)
        label = part_print.line(materials.atlas, chance, worth, size if len(worth) < 5 else size * 0.7, ink)
        part.add(label, window.centres[index] - label.width / 2, y)


def draw_legends(part: Part, materials: Materials, chance: Chance, window: Window, reach: float, ink: Colour) -> None:
    """Prints the unit, and the letters that stand at a row's ends."""
    atlas, height, middle = materials.atlas, window.bottom - window.top, (window.top + window.bottom) / 2
    gap = reach + window.pitch * chance.uniform(0.05, 0.6)
    unit = part_print.unit(atlas, chance, height * chance.uniform(0.4, 0.9), ink)
    side = chance.choices(["right", "left", "above", "below", "none"], [50, 8, 12, 10, 20])[0]
    level = middle - unit.height / 2 + chance.around(height * 0.2)
    along = chance.uniform(window.left, window.right)
    places = {
        "right": (window.right + gap, level),
        "left": (window.left - gap - unit.width, level),
        "above": (along, window.top - height * 0.3 - unit.height),
        "below": (along, window.bottom + height * 0.3),
    }
    if side in places:
        part.add(unit, *places[side])
    for end in [end for end in ("left", "right") if end != side and chance.odds(0.42)]:
        # The screws that hold a face often stand in line with the drums, and can pass for one more.
        if chance.odds(0.5):
            extra = part_print.knob(chance, height * chance.uniform(0.15, 0.45))
        else:
            letters = chance.choice(["H", "V", "B", "A", "S", "T1", "I", "II", "No", "x10", "D", "C"])
            extra = part_print.line(atlas, chance, letters, height * chance.uniform(0.35, 0.8), ink)
        part.add(
            extra, window.left - gap - extra.width if end == "left" else window.right + gap, middle - extra.height / 2
        )


def counter(materials: Materials, chance: Chance, size: float, plate: Colour, ink: Colour) -> Part:
    """`size` is about the height of a digit. Only what differs from the plate is opaque."""
    whole, decimals = chance.choices(list(LAYOUTS), list(LAYOUTS.values()))[0]
    count, height = whole + decimals, round(size * chance.uniform(1.2, 1.7))
    pitch = size * chance.triangular(0.55, 2.0, 0.95)
    drum_width = round(min(pitch * chance.uniform(0.55, 0.98), size * chance.uniform(1, 1.6)))
    margin = 2 * pitch + 2.5 * size
    centres = (
        margin
        + np.arange(count) * pitch
        + (np.arange(count) >= whole) * pitch * chance.choice([0, 0, 0, 0.1, 0.15, 0.3, 0.45])
    )
    window = Window(centres + chance.arrays.normal(0, 0.4, count), pitch, drum_width, 1.6 * height, 2.6 * height, whole)
    part, signs = parts.blank(centres[-1] + margin, 4.2 * height, plate), point_signs(chance, decimals, ink)
    # A printed zero stands beside the drums' window.
    framed = window.without_last() if signs.has_printed_zero else window
    reach = draw_surround(part, chance, framed, signs, ink)
    if chance.odds(0.3):
        draw_gaps(part, chance, framed)
    marks, digit_height = draw_drums(part, materials, chance, window, signs, ink)
    if signs.has_comma and decimals:
        draw_comma(part, chance, window)
    if signs.has_worth or chance.odds(0.15):
        first = chance.choice([0, 0, whole]) if signs.has_worth else 0
        draw_worths(part, materials, chance, window, first)
    draw_legends(part, materials, chance, window, reach, ink)
    middle = (window.top + window.bottom) / 2
    if chance.odds(0.3):
        render_drums.shine(part.image, chance, window.centres, drum_width, window.top, window.bottom, scale=0.5)
    if chance.odds(0.1):
        drum_wear.scuff(part.image, chance, window.top, window.bottom)
    if chance.odds(0.35 if decimals <= 1 else 0.15):
        # The mark against which the last drum's fine scale is read.
        start = framed.right - pitch * chance.uniform(0, 0.4)
        paint.line(
            part.image,
            [(start, middle), (start + pitch * 0.8, middle)],
            chance.choice([ink, paint.any_colour(chance)]),
            size / 14,
        )
    if chance.odds(0.05):
        hidden = chance.randrange(count)
        paint.cover(part.image, chance, (centres[hidden], middle), drum_width * 0.8, height)
        marks[hidden].position = -1
    elif chance.odds(0.15):
        for hidden in render_drums.spoiled_drums(part.image, chance, centres, drum_width, middle, digit_height * 1.15):
            marks[hidden].position = -1
    part.rows.append(Row(DRUMS, window.left, window.right, middle, digit_height, pitch, marks))
    part.mask = 255 - cv2.inRange(part.image, plate, plate)
    return part
