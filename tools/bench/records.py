#!/usr/bin/env python3
"""Times the commands on a home with a million records. Usage: tools/bench/records.py READOUT

Ten meters have a photo every five minutes, one in a hundred of them flagged; 200 more are read monthly; 100 templates
are loaded. The records are copies, made in SQL, of one that the binary stored, so no photo is read a million times.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
PHOTO = SAMPLES / "photos/IMG_20260105_081500.jpg"
CAMERAS, MONTHLY_METERS, TEMPLATES, RECORDS = 10, 200, 100, 1_000_000
INTERVAL = 300
NOW = int(time.time())
START = NOW - RECORDS // CAMERAS * INTERVAL - 86400

COPY_RECORDS = f"""
CREATE TEMP TABLE plan AS
    WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < {RECORDS - 1})
    SELECT n + 1000000 AS id, n % {CAMERAS} + 1 AS meter, {START} + (n / {CAMERAS} + 1) * {INTERVAL} AS at,
        printf('%.3f', 484 + n / {CAMERAS} * 0.002) AS value, n / {CAMERAS} % 100 = 50 AS flagged FROM numbers;
UPDATE plan SET id = id - 999999 + (SELECT max(id) FROM records);
INSERT INTO records (id, origin, received_at, captured_at, capture_offset, capture_source, capture_is_date,
        arrival_flags, sha256, inbox_path, size, extension, taken_at, template_id, meter_id, meter_evidence, status,
        open_flags, trusted_values)
    SELECT plan.id, 'photo', at, at, 0, 'file-name', 0, '', lower(hex(randomblob(32))),
        CAST('camera-' || meter || '/' || at || '.jpg' AS BLOB), size, 'jpg', at, template_id, meter, 'folder',
        iif(flagged, 'flagged', 'accepted'), iif(flagged, 'blurred', ''), replace(trusted_values, '483.507', value)
    FROM plan, records WHERE records.id = 1;
INSERT INTO readings (record_id, version_id, read_at, result, labels)
    SELECT plan.id, version_id, at, json_set(replace(result, '483.507', value), '$.fields[0].flags',
        json(iif(flagged, '["blurred"]', '[]'))), labels FROM plan, readings WHERE readings.id = 1;
INSERT INTO counter_readings (record_id, field_id, owner, earliest, latest, value, standing, modulus, trusted)
    SELECT plan.id, field_id, meter, at, at, plan.value, iif(flagged, 'doubtful', 'sound'), modulus, NOT flagged
    FROM plan, counter_readings WHERE record_id = 1;
UPDATE templates SET revision = revision + 1;
"""


class Home:
    def __init__(self, binary: str, folder: Path) -> None:
        self.binary, self.folder = binary, folder

    def command(self, *arguments: str) -> list[str]:
        return [self.binary, *arguments, "--home", str(self.folder)]

    def run(self, *arguments: str) -> tuple[float, int]:
        """Returns the seconds taken and the peak memory in MB."""
        start = time.perf_counter()
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(self.command(*arguments), stdin=quiet, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise SystemExit(f"readout {' '.join(arguments)} failed")
        return time.perf_counter() - start, usage.ru_maxrss // 1000

    def usual_milliseconds(self, *arguments: str) -> float:
        return 1000 * statistics.median(self.run(*arguments)[0] for _ in range(5))

    def import_table(self, kind: str, lines: list[str]) -> None:
        (self.folder / "table.csv").write_text("\n".join(lines))
        self.run(kind, "import", str(self.folder / "table.csv"))

    def ingest(self, first: int, count: int) -> float:
        """Returns the seconds that distinct copies of one photo take to go in."""
        folder = self.folder / "inbox/camera-1"
        folder.mkdir(exist_ok=True)
        for number in range(count):
            (folder / f"{first + number}.jpg").write_bytes(PHOTO.read_bytes() + str(first + number).encode())
        start = time.perf_counter()
        with subprocess.Popen(self.command("watch"), stderr=subprocess.PIPE, text=True) as daemon:
            lines = (line for line in daemon.stderr or [] if ".jpg: record" in line)
            stored = sum(1 for _ in zip(range(count), lines, strict=False))
            elapsed = time.perf_counter() - start
            daemon.terminate()
            daemon.communicate()
        if stored < count:
            raise SystemExit("the daemon stopped early")
        return elapsed


def day(instant: int) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(instant))


def set_up(home: Home) -> None:
    home.run("template", "import", str(SAMPLES / "templates/water"))
    cameras = [f"camera-{number + 1},water,,water" for number in range(CAMERAS)]
    flats = [f"flat-{number},water,monthly,water" for number in range(MONTHLY_METERS)]
    home.import_table("meter", ["id,template,schedule,medium", *cameras, *flats])
    home.ingest(START, 1)
    months = [(day(NOW - (13 - month) * 30 * 86400), month * 3) for month in range(13)]
    rows = [f"flat-{number},{date},{value}" for number in range(MONTHLY_METERS) for date, value in months]
    home.import_table("reading", ["meter,date,value", *rows])
    home.run("watch", "--once")


def add_templates(home: Home) -> None:
    template = json.loads((SAMPLES / "templates/water/template.json").read_text())
    template["photo"] = str(SAMPLES / "templates/water/reference.jpg")
    files = [home.folder / f"model-{number}.json" for number in range(TEMPLATES - 1)]
    for file in files:
        file.write_text(json.dumps(template | {"name": file.stem}))
    home.run("template", "import", *map(str, files))


def main() -> None:
    with tempfile.TemporaryDirectory(dir=SAMPLES.parent / ".build") as scratch:
        small, large = (Home(sys.argv[1], Path(scratch) / name) for name in ("small", "large"))
        set_up(small)
        shutil.copytree(small.folder, large.folder)
        # In a process of its own, since children inherit this one's peak memory.
        script = "PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;" + COPY_RECORDS
        subprocess.run(["sqlite3", "-bail", large.folder / "readout.db"], input=script, text=True, check=True)
        os.sync()
        print(f"{'database':58}{(large.folder / 'readout.db').stat().st_size / 1e6:8.0f} MB")
        seconds, memory = large.run("export")
        print(f"{'export':58}{seconds:8.1f} s, {memory} MB of memory")
        # The first runs settle the cameras' flagged frames, and the median leaves them out.
        print(f"{'watch --once, nothing changed':58}{large.usual_milliseconds('watch', '--once'):8.0f} ms")
        for name, home in (("few records", small), ("a million records", large)):
            print(f"{'ingest of 100 photos, ' + name:58}{home.ingest(START - 1000, 100):8.1f} s")
        add_templates(large)
        year = f"--from {day(START + 86400)} --to {day(NOW - 2 * 86400)}"
        for line in (
            "records --last 100",
            "records --flagged --last 100",
            "records --meter flat-7",
            "review",
            "status",
            "due",
            f"usage --meter camera-1 {year}",
        ):
            print(f"{line:58}{large.usual_milliseconds(*line.split()):8.0f} ms")


if __name__ == "__main__":
    main()
