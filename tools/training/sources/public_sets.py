"""Turns the public sets of real digits, as their makers publish them, into the files of the training archives."""

import csv
import hashlib
import io
import json
import re
import statistics
from pathlib import Path
from xml.etree import ElementTree

import cv2

# An archive's files, by their paths within its one folder.
Files = dict[str, bytes]
# A crop's folder in the archive, its file, and its label.
Crop = tuple[str, Path, str]

# The set has some 4,000 near-copies of each digit, of which this many are kept.
CROPS_OF_A_DIGIT = 200
BLANK_CLASS = "11"
# An odometer is cut out with this margin, in heights of its digits, and reduced until they are at most this high.
ODOMETER_MARGIN, LARGEST_DIGIT = 1.5, 44


def labelled_crops(crops: list[Crop]) -> Files:
    """Each picture once, with a labels.csv."""
    files: Files = {}
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["file", "value"])
    for folder, path, value in crops:
        content = path.read_bytes()
        name = f"{folder}/{hashlib.sha256(content).hexdigest()[:12]}{path.suffix}"
        if name not in files:
            files[name] = content
            writer.writerow([name, value])
    return files | {"labels.csv": table.getvalue().encode()}


def haverland(source: Path) -> Files:
    """A file's name begins with its label, and its folders name the meter. Those from jomjol have another licence."""
    collected = source / "images/collected"
    crops = []
    for path in sorted(collected.rglob("*.jpg")):
        # Folders of digits alone are the days and hours of one meter's pictures.
        folders = [name.lower() for name in path.relative_to(collected).parent.parts if not name.isdigit()]
        meter = re.sub(r"[^a-z0-9]+", "-", "-".join(folders))
        label = re.match(r"\d(\.\d)?(?=_)", path.name)
        if label and "jomjol" not in meter:
            kind = "lcd" if "lcd" in meter else "drum"
            crops.append((f"{kind}-{meter}", path, f"{float(label[0]):.1f}"))
    return labelled_crops(crops)


def kazuhito(source: Path) -> Files:
    """A folder for each digit, and one for blank cells."""
    crops = []
    for folder in sorted((source / "01.dataset").glob("[01][0-9]")):
        paths = sorted(folder.glob("*.jpg"))
        value = "blank" if folder.name == BLANK_CLASS else str(int(folder.name))
        step = max(1, len(paths) // CROPS_OF_A_DIGIT)
        crops += [(folder.name, path, value) for path in paths[::step][:CROPS_OF_A_DIGIT]]
    return labelled_crops(crops)


def prepaid(source: Path) -> Files:
    """The labelled crops are those in a folder that is named after a digit."""
    return labelled_crops([(path.parent.name, path, path.parent.name) for path in sorted(source.rglob("[0-9]/*.png"))])


def boxes_in(annotation: Path) -> list[tuple[str, list[float]]]:
    """Each box of a Pascal VOC file: its name, and its left, top, right and bottom."""
    boxes = []
    for item in ElementTree.parse(annotation).iter("object"):
        edges = [float(item.findtext(f"bndbox/{edge}", "0")) for edge in ("xmin", "ymin", "xmax", "ymax")]
        boxes.append((item.findtext("name", ""), edges))
    return boxes


def odometer(photo: Path, boxes: list[tuple[str, list[float]]]) -> tuple[bytes, list[list[str | float]]] | None:
    """The odometer with its surroundings, and the boxes moved to match. None if the photo or its labels are damaged."""
    windows = [edges for name, edges in boxes if name == "odometer"]
    heights = [edges[3] - edges[1] for name, edges in boxes if name.isdigit()]
    image = cv2.imread(str(photo))
    if image is None or len(windows) != 1 or not heights:
        return None
    digit_height = statistics.median(heights)
    margin = ODOMETER_MARGIN * digit_height
    left, top = (max(0, round(edge - margin)) for edge in windows[0][:2])
    right, bottom = (round(edge + margin) for edge in windows[0][2:])
    cut = image[top:bottom, left:right]
    if cut.size == 0:
        return None
    scale = min(1, LARGEST_DIGIT / digit_height)
    reduced = cv2.resize(cut, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    moved: list[list[str | float]] = []
    for name, edges in boxes:
        offsets = [edge - start for edge, start in zip(edges, (left, top, left, top), strict=True)]
        moved.append([name, *(round(offset * scale, 1) for offset in offsets)])
    return cv2.imencode(".jpg", reduced)[1].tobytes(), moved


def trodo(source: Path) -> Files:
    """In the order of the photos' names, which is that in which they were taken."""
    photos = {path.stem: path for path in source.rglob("images/*.jpg")}
    files: Files = {}
    lines, seen = [], set()
    for annotation in sorted(source.rglob("Annotations/*.xml")):
        photo = photos.get(annotation.stem)
        found = odometer(photo, boxes_in(annotation)) if photo else None
        if photo and found and found[0] not in seen:
            seen.add(found[0])
            name = f"crops/{len(files):04}.jpg"
            files[name] = found[0]
            lines.append(json.dumps({"file": name, "source": photo.name, "boxes": found[1]}) + "\n")
    return files | {"labels.jsonl": "".join(lines).encode()}
