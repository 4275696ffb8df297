"""What a home with 20 templates, a large import and a small board cost."""

import json
import random
import statistics
import subprocess
import time
import urllib.request
from datetime import date
from pathlib import Path

from measuring import Case, Command, beyond, measure, read_command, sample_cases
from scaling import enlarged
from service import fill, new_home

TEMPLATES = 20
METERS, MONTHS = 2000, 50
PAGE = "127.0.0.1:18473"


def with_samples(cases: list[Case]) -> list[Case]:
    return list({case.name: case for case in cases + sample_cases()}.values())[:TEMPLATES]


def start_up(binary: Path, cases: list[Case]) -> None:
    templates = [case.template for case in with_samples(cases)]
    costs = [measure(read_command(binary, templates, case.photos[:1], jobs=2)) for case in cases]
    times = [cost.wall for cost in costs]
    print(f"one photo with {len(templates)} templates: {statistics.median(times):.2f} s, at most {max(times):.2f} s")


def no_match(binary: Path, cases: list[Case], photos: list[Path], scratch: Path) -> None:
    cases = with_samples(cases)
    command = [*read_command(binary, [case.template for case in cases], photos, jobs=2), "--json"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    strangers = [photo for photo, line in zip(photos, lines, strict=True) if not json.loads(line)["template"]]
    for taught in ([], cases):
        home = scratch / str(len(taught))
        new_home(binary, taught, home, workers=1)
        costs = []
        for numbers in (range(1), range(1, len(strangers) + 2)):
            fill(home / "inbox", strangers, numbers)
            costs.append(measure([binary, "watch", "--once", "--home", home]))
        each = 1000 * beyond(costs[1], costs[0]).cpu / len(strangers)
        print(f"CPU ms for each of {len(strangers)} photos that match none of {len(taught)} templates: {each:.0f}")


def small_board(binary: Path, cases: list[Case], scratch: Path) -> None:
    home = scratch / "home"
    new_home(binary, cases, home, workers=1)
    fill(home / "inbox", enlarged(cases, scratch), range(4 * len(cases)))
    cost = measure([binary, "watch", "--once", "--home", home])
    print(f"the daemon's peak MB with one worker, {len(cases)} templates and photos of 16 MP: {cost.megabytes:.0f}")


def large_import(binary: Path, home: Path) -> None:
    generator, rows = random.Random(1), ["meter,date,value"]
    values = [100.0] * METERS
    for month in range(MONTHS):
        values = [value + generator.uniform(2, 5) for value in values]
        day = date(2020 + month // 12, month % 12 + 1, 1)
        rows += [f"flat-{meter},{day},{value:.3f}" for meter, value in enumerate(values)]
    (home / "readings.csv").write_text("\n".join(rows))
    (home / "meters.csv").write_text("id,medium\n" + "".join(f"flat-{meter},water\n" for meter in range(METERS)))
    (home / "readout.toml").write_text(f'[web]\nlisten = "{PAGE}"\n')
    measure([binary, "meter", "import", "--home", home, home / "meters.csv"])
    token = subprocess.check_output(
        [binary, "token", "add", "bench", "--home", home], text=True, stderr=subprocess.DEVNULL
    ).strip()
    overview = urllib.request.Request(f"http://{PAGE}/api/overview", headers={"Authorization": f"Bearer {token}"})
    with subprocess.Popen([binary, "watch", "--home", home], stderr=subprocess.PIPE, text=True) as daemon:
        assert daemon.stderr
        next(line for line in daemon.stderr if PAGE in line)
        waits, start = [], time.monotonic()
        command: Command = [binary, "reading", "import", "--home", home, home / "readings.csv"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as importing:
            while True:
                asked = time.monotonic()
                measure([binary, "status", "--home", home])
                urllib.request.urlopen(overview).read()
                waits.append(time.monotonic() - asked)
                try:
                    importing.wait(timeout=0.5)
                    break
                except subprocess.TimeoutExpired:
                    continue
        seconds = time.monotonic() - start
        daemon.terminate()
    if importing.returncode:
        raise SystemExit("the import failed")
    print(f"importing {METERS * MONTHS} readings: {seconds:.1f} s; status and the page took at most {max(waits):.2f} s")
