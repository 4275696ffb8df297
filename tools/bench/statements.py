"""What a quarter's statements cost, for a building with one main meter and three meters in each flat."""

from pathlib import Path

from measuring import ROOT, measure
from service import fill

TARIFFS = """tariff,item,from,price,per,tax
water,Water,2025-01-01,2.50,unit,10
water,Water,2026-01-10,2.75,unit,10
water,Standing charge,2025-01-01,3,month,21
"""
# Each flat's first meter is photographed at both ends of the period, and the others are typed.
PHOTOS = {
    "2026-01-05": ROOT / "samples/photos/IMG_20260105_081500.jpg",
    "2026-01-19": ROOT / "samples/photos/IMG_20260119_081500.jpg",
}


def building(binary: Path, home: Path, flats: int) -> None:
    def load(kind: str, text: str) -> None:
        (home / "list.csv").write_text(text)
        measure([binary, kind, "import", "--home", home, home / "list.csv"])

    measure([binary, "template", "import", "--home", home, ROOT / "samples/templates/water"])
    meters = ["id,template,account,tariff,parent,share", "main,water,,water,,use"]
    readings = [
        "meter,date,value",
        "main,2025-12-22,0",
        f"main,2026-01-05,{4 * flats}",
        f"main,2026-01-19,{12 * flats}",
    ]
    for flat in range(flats):
        meters += [f"{flat}-{kind},water,Tenant {flat},water,main," for kind in "abc"]
        readings.append(f"{flat}-a,2025-12-22,482")
        for kind in "bc":
            readings += [f"{flat}-{kind},{day},{value}" for value, day in enumerate(["2025-12-22", *PHOTOS])]
        folder = home / "inbox" / f"{flat}-a"
        folder.mkdir()
        for day, photo in PHOTOS.items():
            fill(folder, [photo], range(flat, flat + 1))[0].rename(folder / f"{day} 08.15.jpg")
    load("meter", "\n".join(meters))
    load("tariff", TARIFFS)
    load("reading", "\n".join(readings))
    measure([binary, "watch", "--once", "--home", home])


def quarter(binary: Path, scratch: Path) -> None:
    for flats in (100, 1000):
        home = scratch / str(flats)
        building(binary, home, flats)
        first, last = PHOTOS
        files = ["--output", str(home / "pdf"), "--xlsx", str(home / "all.xlsx")]
        cost = measure([binary, "statement", "--home", home, "--from", first, "--to", last, *files])
        written = len(list((home / "pdf").iterdir()))
        print(f"{written} statements with two photos each: {cost.wall:.1f} s, {cost.megabytes:.0f} MB")
