"""The service with no template, beside general text recognition and decoding alone. Each has one thread."""

import csv
import random
from pathlib import Path

from engines import other, readout
from measuring import Case, beyond, measure
from service import fill, new_home

SERIALS = 200


def serials_for(photos: list[Path]) -> list[str]:
    """Those that the photos are labelled with, and made-up ones."""
    labels = photos[0].with_name("labels.csv")
    rows = csv.DictReader(labels.read_text().splitlines()) if labels.exists() else []
    shown = sorted({row["serial"] for row in rows if row.get("serial")})
    made_up = random.Random(1).sample(range(10**7, 10**8), SERIALS - len(shown))
    return shown + [str(serial) for serial in made_up]


def watching(binary: Path, home: Path, meters: str, folder: str, photos: list[Path]) -> tuple[float, float]:
    """The processor ms for each photo in that folder of the inbox, without start-up, and the peak MB."""
    new_home(binary, [], home, workers=1)
    (home / "meters.csv").write_text(meters)
    measure([binary, "meter", "import", "--home", home, home / "meters.csv"])
    inbox = home / "inbox" / folder
    inbox.mkdir(exist_ok=True)
    costs = []
    for numbers in (range(1), range(1, len(photos) + 2)):
        fill(inbox, photos, numbers)
        costs.append(measure([binary, "watch", "--once", "--home", home]))
    cost = beyond(costs[1], costs[0])
    return 1000 * cost.cpu / len(photos), cost.megabytes


def compare(binary: Path, photos: list[Path], camera: Case, scratch: Path) -> None:
    def each(name: str, some: list[Path]) -> float:
        return 1000 * other(name, some).cpu / len(some)

    meters = "id,serial\n" + "".join(f"flat-{index},{serial}\n" for index, serial in enumerate(serials_for(photos)))
    service, peak = watching(binary, scratch / "round", meters, "", photos)
    rival, decoding = each("RapidOCR", photos), each("decoding", photos)
    reading, spent = readout(binary, [], photos)
    print(f"{len(photos)} photos with no template, CPU ms a photo")
    print(f"watch, {SERIALS} serials {service:7.1f}, in at most {peak:.0f} MB")
    print(f"read               {1000 * reading.cpu / len(photos):7.1f}")
    print(f"RapidOCR           {rival:7.1f}, {rival / service:.1f} times watch")
    print(f"decoding           {decoding:7.1f}")
    print("read's ms by stage: " + ", ".join(f"{stage} {time / len(photos):.1f}" for stage, time in spent.items()))
    frame, _ = watching(binary, scratch / "camera", "id\ngas\n", "gas", camera.photos)
    print(f"watch on {camera.name} with no template {frame:.1f}, decoding {each('decoding', camera.photos):.1f}")
