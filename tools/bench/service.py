"""What the daemon and the commands cost."""

import os
import re
import subprocess
import time
from pathlib import Path

from measuring import Case, measure, read_command


def fill(inbox: Path, photos: list[Path], numbers: range) -> list[Path]:
    """Copies that differ in a JPEG comment, so that none is a duplicate."""
    for number in numbers:
        original = photos[number % len(photos)].read_bytes()
        (inbox / f"{number}.jpg").write_bytes(original[:2] + b"\xff\xfe\x00\x0a%08d" % number + original[2:])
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
    new_home(binary, [case], home)
    with subprocess.Popen([binary, "watch", "--home", home], stderr=subprocess.PIPE, text=True) as daemon:
        assert daemon.stderr
        records = (line for line in daemon.stderr if re.search(r"\brecord \d+", line))
        # The last batch shows what a long backlog adds.
        for numbers in [*(range(start, start + 1000) for start in range(0, 10_000, 1000)), range(10_000, 20_000)]:
            for _ in zip(fill(home / "inbox", case.photos, numbers), records, strict=False):
                pass
            peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{daemon.pid}/status").read_text())[0]
            print(f"the daemon's peak MB after {numbers.stop} photos, {len(numbers)} at once: {int(peak) / 1024:.0f}")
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
