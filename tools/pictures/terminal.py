"""Draws the output of `tmux capture-pane -e -p -N` as a picture."""

import re
from dataclasses import dataclass, replace

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, ...]

WIDTH, HEIGHT, MARGIN = 12, 24, 24
PAPER, INK, FAINT = (22, 24, 29), (225, 228, 232), (140, 147, 158)
NAMED = {31: (255, 123, 114), 32: (110, 210, 130), 33: (240, 195, 80), 39: INK}
# For each quadrant character, a bit for each of top left, top right, bottom left and bottom right.
QUADRANTS = dict(zip("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█", range(1, 16), strict=True))
FONTS = [ImageFont.truetype(name, 20) for name in ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf")]


@dataclass(frozen=True)
class Pen:
    ink: Colour = INK
    paper: Colour = PAPER
    bold: bool = False
    inverse: bool = False

    def changed(self, codes: list[int]) -> "Pen":
        if not codes:
            return self
        code, rest = codes[0], codes[1:]
        if code in (38, 48):
            colour = tuple(rest[1:4])
            return (replace(self, ink=colour) if code == 38 else replace(self, paper=colour)).changed(rest[4:])
        changes = {
            0: Pen(),
            1: replace(self, bold=True),
            2: replace(self, ink=FAINT),
            7: replace(self, inverse=True),
            49: replace(self, paper=PAPER),
        }
        return changes.get(code, replace(self, ink=NAMED.get(code, self.ink))).changed(rest)


def blocks(character: str) -> list[tuple[float, float, float, float]]:
    """The parts of its cell that a block character fills, so that no font leaves gaps between them."""
    if character in QUADRANTS:
        corners = [(bit % 2 / 2, bit // 2 / 2) for bit in range(4) if QUADRANTS[character] >> bit & 1]
        return [(x, y, x + 0.5, y + 0.5) for x, y in corners]
    if "▁" <= character <= "▇":
        return [(0, 1 - (ord(character) - 0x2580) / 8, 1, 1)]
    if "▉" <= character <= "▏":
        return [(0, 0, (0x2590 - ord(character)) / 8, 1)]
    return {"▔": [(0.0, 0.0, 1.0, 1 / 8)], "▕": [(7 / 8, 0.0, 1.0, 1.0)]}.get(character, [])


def draw_cell(canvas: ImageDraw.ImageDraw, x: int, y: int, character: str, pen: Pen) -> None:
    ink, paper = (pen.paper, pen.ink) if pen.inverse else (pen.ink, pen.paper)
    canvas.rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), fill=paper)
    for left, top, right, bottom in blocks(character):
        canvas.rectangle((x + left * WIDTH, y + top * HEIGHT, x + right * WIDTH, y + bottom * HEIGHT), fill=ink)
    if not blocks(character):
        canvas.text((x, y), character, font=FONTS[pen.bold], fill=ink)


def draw(screen: str) -> Image.Image:
    lines = screen.rstrip().split("\n")
    columns = max(len(re.sub(r"\x1b\[[\d;]*m", "", line)) for line in lines)
    picture = Image.new("RGB", (columns * WIDTH + 2 * MARGIN, len(lines) * HEIGHT + 2 * MARGIN), PAPER)
    canvas, pen = ImageDraw.Draw(picture), Pen()
    for row, line in enumerate(lines):
        x = MARGIN
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if character:
                draw_cell(canvas, x, MARGIN + row * HEIGHT, character, pen)
                x += WIDTH
            else:
                pen = pen.changed([int(code) for code in (codes or "0").split(";")])
    return picture
