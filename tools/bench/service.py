"""What the daemon and the commands cost."""

import os
import re
import subprocess
import time
from pathlib import Path

import cv2
from measuring import Case, measure, read_command

# The long run's frames: the seconds between two, and how many come at once. The last shows what a long backlog adds.
INTERVAL, BATCHES = 300, [1000] * 10 + [10_000]


def fill(inbox: Path, photos: list[Path], numbers: range) -> list[Path]:
    """Copies that differ in some bytes after the picture, so that none is a duplicate."""
    for number in numbers:
        original = photos[number % len(photos)].read_bytes()
        (inbox / f"{number}.jpg").write_bytes(original + b"%08d" % number)
    return [inbox / f"{number}.jpg" for number in numbers]


def new_home(binary: Path, cases: list[Case], home: Path, workers: int = 2) -> None:
    (home / "inbox").mkdir(parents=True, exist_ok=True)
    (home / "readout.toml").write_text(f"[intake]\nworkers = {workers}\n")
    if cases:
        measure([binary, "template", "import", "--home", home, *(case.template for case in cases)])


def backlog(binary: Path, cases: list[Case], home: Path) -> None:
    new_home(binary, cases, home)
    files = fill(
        home / "inbox", [photo for case in cases for photo in case.photos if photo.suffix == ".jpg"], range(500)
    )
    plain = measure(read_command(binary, [case.template for case in cases], files, jobs=2))
    daemon = measure([binary, "watch", "--once", "--home", home])
    print(f"photos a second: read {len(files) / plain.wall:.1f}, through the daemon {len(files) / daemon.wall:.1f}")


def long_run(binary: Path, case: Case, home: Path) -> None:
    """A camera's frames, named by their time in seconds. The meter moves on between batches."""
    new_home(binary, [case], home)
    frame, start, count = home / "frame.jpg", int(time.time()) - INTERVAL * sum(BATCHES), 0
    with subprocess.Popen([binary, "watch", "--home", home], stderr=subprocess.PIPE, text=True) as daemon:
        assert daemon.stderr
        records = (line for line in daemon.stderr if re.search(r"\brecord \d+", line))
        for index, size in enumerate(BATCHES):
            # Written anew without its own time, which all copies would share.
            cv2.imwrite(str(frame), cv2.imread(str(case.photos[index * len(case.photos) // len(BATCHES)])))
            times = range(start + INTERVAL * count, start + INTERVAL * (count + size), INTERVAL)
            count += size
            began = time.monotonic()
            for _ in zip(fill(home / "inbox", [frame], times), records, strict=False):
                pass
            rate = size / (time.monotonic() - began)
            peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{daemon.pid}/status").read_text())[0]
            print(f"up to photo {count}, {size} at once: {rate:.0f} a second, in at most {int(peak) / 1024:.0f} MB")
        # The last photos are exported within a minute.
        time.sleep(65)
        before = cpu_seconds(daemon.pid)
        time.sleep(60)
        print(f"idle: {(cpu_seconds(daemon.pid) - before) / 60:.3%} of a core")
        daemon.terminate()
        daemon.communicate()


def cpu_seconds(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def help_time(binary: Path) -> None:
    print(f"readout --help: {1000 * sorted(measure([binary, '--help']).wall for _ in range(21))[10]:.0f} ms")
