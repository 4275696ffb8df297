"""Makes what training draws with: the glyph atlas, and the archives of real digits from their public sources.
It leaves the files that are already there. See docs/internals/models.md."""

import argparse
import io
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sources import glyphs, public_sets
from sources.public_sets import Files


class Source(NamedTuple):
    repository: str
    commit: str
    convert: Callable[[Path], Files]


SOURCES = {
    "haverland-drum-lcd": Source("haverland/Tenth-of-step-of-a-meter-digit", "ebf9b2b", public_sets.haverland),
    "lcd-kazuhito": Source("Kazuhito00/7segment-display-reader", "548aa4f", public_sets.kazuhito),
    "lcd-prepaid": Source("MartinsAwojide/tinyml-digital-counter-for-metering", "f8c3de6", public_sets.prepaid),
    # A copy of TRODO (doi:10.17632/6y8m379mkt.2).
    "odometers-trodo": Source("Meliodus254/Odometer-Mileage-Reader", "77c9209", public_sets.trodo),
}


def clone(source: Source, folder: Path) -> None:
    # Under another name until it is whole, so that a run that was cut off is not taken for a download.
    unfinished = folder.with_suffix(".new")
    if not unfinished.exists():
        address = f"https://github.com/{source.repository}"
        subprocess.run(["git", "clone", "--no-checkout", address, unfinished], check=True)
    subprocess.run(["git", "-C", unfinished, "checkout", "--detach", source.commit], check=True)
    unfinished.rename(folder)


def unpack_fonts(folder: Path) -> None:
    packages = Path(__file__).with_name("font-packages.txt").read_text().split()
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["apt-get", "download", *packages], cwd=folder, check=True)
    for package in sorted(folder.glob("*.deb")):
        subprocess.run(["dpkg", "--extract", package, folder], check=True)


def write_archive(name: str, files: Files, path: Path) -> None:
    unfinished = path.with_suffix(".new")
    with tarfile.open(unfinished, "w:gz") as archive:
        for file, content in files.items():
            member = tarfile.TarInfo(f"{name}/{file}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    unfinished.rename(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder to fill; the downloads go to sources/ in it")
    data = parser.parse_args().data.resolve()
    atlas = data / "glyphs.pickle.gz"
    if not atlas.exists():
        unpack_fonts(data / "sources/fonts")
        glyphs.save(glyphs.build(data / "sources/fonts"), atlas)
    for name, source in SOURCES.items():
        archive, folder = data / f"{name}.tar.gz", data / "sources" / name
        if archive.exists():
            continue
        if not folder.exists():
            clone(source, folder)
        files = source.convert(folder)
        # The labels are one of the files.
        if len(files) < 2:
            sys.exit(f"{folder} has no labelled pictures where {source.repository} had them at {source.commit}.")
        write_archive(name, files, archive)
        print(f"{archive}: {len(files) - 1} pictures")


if __name__ == "__main__":
    main()
