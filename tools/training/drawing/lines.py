"""What the segment and print renderers share: the surroundings of a line of characters, and its label."""

from dataclasses import dataclass

import numpy as np
from sources.glyphs import Atlas

from drawing import damage, paint
from drawing.shapes import Array, Chance

LONGEST = 40
# Stands for a character that is covered or cut in half.
HIDDEN = "?"
# Columns of a label row. Class 0 is CTC's blank, and fills the unused rows.
CLASS, CENTRE = range(2)
# A patch cuts a character if it covers this share of its width.
CUT_SHARE = 0.18
# In heights of the line: what a patch may leave of a character. Less cannot be seen, and more does not look like a 1.
SLIVER = (0.03, 0.25)
# A patch shows if it differs from most of what is under it by this many grey levels.
VISIBLE_LEVELS = 6


@dataclass
class Placed:
    character: str
    left: float
    right: float


def frame(image: Array, atlas: Atlas, chance: Chance, left: float, top: float, right: float, bottom: float) -> None:
    """Paints a bezel, perhaps lettered, round the window with these edges."""
    height, width = image.shape[:2]
    colour = paint.any_colour(chance)
    bezel = paint.canvas(width, height, colour)
    for above in (True, False):
        if chance.odds(0.4):
            text = paint.lettering(atlas, chance, paint.gibberish(chance, 14), height * chance.uniform(0.08, 0.25))
            paint.ink(
                bezel,
                text,
                chance.uniform(-50, width / 2),
                top - len(text) if above else bottom + 3,
                paint.contrasting(chance, colour),
            )
    for _ in range(chance.choice([0, 1, 1, 2])):
        rim = chance.uniform(0, 10)
        paint.box(
            bezel, left - rim, top - rim, right + rim, bottom + rim, paint.any_colour(chance), chance.randint(1, 8)
        )
    outside = np.full((height, width), 255, np.uint8)
    paint.box(outside, left, top, right, bottom, 0)
    if chance.odds(0.4):
        paint.ink(image, outside, chance.around(10), chance.around(12), (0, 0, 0), chance.uniform(0.15, 0.6))
    paint.ink(image, outside, 0, 0, bezel)


def spoil(image: Array, chance: Chance, solid: list[Placed], middle: float, size: float) -> None:
    """Damages a line anywhere. A character keeps its label while enough is left to guess it by."""
    spot = np.array([chance.uniform(solid[0].left, solid[-1].right), middle])
    mask = damage.spoil(image, chance, spot, size, hand_share=0.1)
    for item in solid:
        if damage.share(mask, item.left, item.right, middle, size) > 0.3:
            item.character = HIDDEN


def patch_edges(chance: Chance, placed: list[Placed], size: float) -> tuple[float, float]:
    """Anywhere on a line, or so that only a sliver of one character is left."""
    width = size * chance.uniform(0.4, 1.3)
    if chance.odds(0.55):
        left = chance.uniform(placed[0].left, placed[-1].right) - width / 2
    else:
        cut, sliver = chance.choice(placed), size * chance.ratio(*SLIVER)
        left = chance.choice([cut.left + sliver, cut.right - sliver - width])
    return left, left + width


def erase(image: Array, chance: Chance, placed: list[Placed], middle: float, size: float) -> None:
    """Lays a patch in the ground's own colour on a line. On an even ground, only cut characters give it away."""
    (left, right), reach = patch_edges(chance, placed, size), size * chance.uniform(0.55, 0.85)
    colour = damage.ground(image, np.array([(left + right) / 2, middle]), size)
    under, _ = paint.overlap(image, np.empty((round(2 * reach), round(right - left))), left, middle - reach)
    shows = under.size > 0 and np.median(np.abs(under - np.array(colour)).max(2)) > VISIBLE_LEVELS
    paint.box(image, left, middle - reach, right, middle + reach, colour)
    for item in placed:
        width, covered = item.right - item.left, min(right, item.right) - max(left, item.left)
        if covered <= CUT_SHARE * width:
            continue
        is_gone = width - covered < SLIVER[0] * size
        if is_gone and not (shows and item.character.isalnum()):
            item.character = " "
        elif item.character.isalnum():
            item.character = HIDDEN


def without_spare_spaces(rows: list[tuple[str, float]], alphabet: str) -> list[tuple[str, float]]:
    """A gap counts once, and only between characters. To a model that knows no spaces, it is a hidden character."""
    kept: list[tuple[str, float]] = []
    for character, centre in rows:
        follows_character = bool(kept) and kept[-1][0] != " "
        if character != " " or follows_character:
            kept.append((character, centre))
    if kept and kept[-1][0] == " ":
        kept.pop()
    return [(character if character in alphabet else HIDDEN, centre) for character, centre in kept]


def finish(
    image: Array, chance: Chance, placed: list[Placed], middle: float, size: float, alphabet: str
) -> tuple[Array, Array]:
    """Weathers and photographs a line, and labels the characters that are left to see."""
    paint.weather(image, chance)
    solid = [item for item in placed if item.character.isalnum() and item.character.isascii()]
    if solid and chance.odds(0.1):
        hidden = chance.choice(solid)
        width = max(hidden.right - hidden.left, float(np.median([item.right - item.left for item in solid])) * 0.7)
        paint.cover(image, chance, ((hidden.left + hidden.right) / 2, middle), width, size)
        hidden.character = HIDDEN
    elif solid and chance.odds(0.1):
        spoil(image, chance, solid, middle, size)
    elif solid and chance.odds(0.2):
        erase(image, chance, placed, middle, size)
    edges = [(x, middle) for item in placed for x in (item.left, item.right)]
    image, moved = paint.photographed(image, chance, edges, 0.035)
    rows = []
    for item, (left, right) in zip(placed, moved[:, 0].reshape(-1, 2), strict=True):
        start, end = max(left, 0), min(right, image.shape[1])
        visible = (end - start) / max(right - left, 0.1)
        if visible > 0.3:
            rows.append((item.character if visible > 0.75 else HIDDEN, (start + end) / 2))
    labels = np.full((LONGEST, 2), (0, -999), np.float32)
    for index, (character, centre) in enumerate(without_spare_spaces(rows, alphabet)):
        labels[index] = alphabet.index(character) + 1, centre
    return image, labels
