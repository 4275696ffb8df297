"""What the renderers draw with: the glyph atlas, real digit crops and real photos."""

import csv
import io
import tarfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from drawing.shapes import Array

from sources import glyphs, odometers
from sources.odometers import Odometer

Crops = list[tuple[Array, float]]

# Whole meters are kept out of training, because the crops of one meter are near-duplicates.
HELD_BACK_DRUMS = ("drum-powermeter-unknown-miboe", "drum-watermeter-integra-nili", "drum-powermeter-itron-c114u-2")
# So are the latest odometers. Their labels name no vehicle, but one vehicle's photos mostly follow each other.
HELD_BACK_ODOMETERS = 250
ARCHIVES = ("haverland-drum-lcd", "lcd-kazuhito", "lcd-prepaid", "odometers-trodo")


@dataclass
class Materials:
    atlas: glyphs.Atlas
    # One list of crops for each meter or display.
    drums: list[Crops]
    displays: list[Crops]
    odometers: list[Odometer]


def unpacked(path: Path) -> dict[str, bytes]:
    """The files in an archive's one folder, by their paths within it."""
    with tarfile.open(path) as archive:
        return {
            member.name.split("/", 1)[1]: file.read() for member in archive if (file := archive.extractfile(member))
        }


def read_archive(path: Path) -> dict[str, Crops]:
    """Labelled crops by their top folder. Crops of blank displays are left out."""
    files = unpacked(path)
    folders: dict[str, Crops] = defaultdict(list)
    for row in csv.DictReader(io.StringIO(files["labels.csv"].decode())):
        if row["value"] != "blank":
            image = cv2.imdecode(np.frombuffer(files[row["file"]], np.uint8), cv2.IMREAD_COLOR)
            folders[row["file"].split("/")[0]].append((cv2.cvtColor(image, cv2.COLOR_BGR2RGB), float(row["value"])))
    return folders


def load(data: Path) -> tuple[Materials, Materials]:
    """The materials for training, and those with the held-back crops."""
    atlas = glyphs.load(data / "glyphs.pickle.gz")
    meters = read_archive(data / "haverland-drum-lcd.tar.gz")
    drums = [crops for name, crops in meters.items() if "lcd" not in name and name not in HELD_BACK_DRUMS]
    displays = [
        [crop for crops in read_archive(data / f"{name}.tar.gz").values() for crop in crops]
        for name in ("lcd-kazuhito", "lcd-prepaid")
    ]
    held_back_displays = [crops for name, crops in meters.items() if name.startswith("lcd-")]
    held_back_drums = [meters[name] for name in HELD_BACK_DRUMS]
    photos = odometers.load(unpacked(data / "odometers-trodo.tar.gz"))
    training = Materials(atlas, drums, displays, photos[:-HELD_BACK_ODOMETERS])
    return training, Materials(atlas, held_back_drums, held_back_displays, photos[-HELD_BACK_ODOMETERS:])
