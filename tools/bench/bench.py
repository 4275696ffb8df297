"""Measures readout's speed and memory. docs/internals/speed.md has the method."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import engines
import everyday
import main_job
import scaling
import service
import statements
from measuring import ROOT, labelled_cases, sample_cases

USUAL_PARTS = ["service", "engines", "no-match", "start-up", "import", "small-board", "statements"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument(
        "parts",
        nargs="*",
        help=f"by default {', '.join(USUAL_PARTS)}; or workers, templates, memory, backlog, long-run, help, all",
    )
    parser.add_argument("--photos", type=Path, default=ROOT.parent / "shared/photos", help="if absent, the samples")
    options = parser.parse_intermixed_args()
    binary, cases = options.binary.resolve(), labelled_cases(options.photos) or sample_cases()
    busiest = max(cases, key=lambda case: len(case.photos))
    untaught = sorted(options.photos.with_name("untaught").glob("*.jpg")) or sorted(ROOT.glob("samples/untaught/*"))
    parts: dict[str, Callable[[Path], None]] = {
        "service": lambda scratch: main_job.compare(binary, untaught, busiest, scratch),
        "engines": lambda _: engines.compare(binary, cases, busiest.name),
        "no-match": lambda scratch: everyday.no_match(binary, cases, untaught, scratch),
        "start-up": lambda _: everyday.start_up(binary, cases),
        "import": lambda scratch: everyday.large_import(binary, scratch),
        "small-board": lambda scratch: everyday.small_board(binary, cases, scratch),
        "workers": lambda _: scaling.workers(binary, cases),
        "templates": lambda scratch: scaling.templates(binary, cases, scratch),
        "memory": lambda scratch: scaling.memory(binary, cases, scratch),
        "backlog": lambda scratch: service.backlog(binary, cases, scratch),
        "long-run": lambda scratch: service.long_run(binary, busiest, scratch),
        "statements": lambda scratch: statements.quarter(binary, scratch),
        "help": lambda _: service.help_time(binary),
    }
    if unknown := set(options.parts) - {*parts, "all"}:
        parser.error(f"there is no part {unknown.pop()}")
    os.environ.setdefault("READOUT_MODELS", str(ROOT / ".deps/test-models"))
    for name in parts if "all" in options.parts else options.parts or USUAL_PARTS:
        # Not /tmp, where a sync may cost nothing.
        with tempfile.TemporaryDirectory(dir=ROOT / ".build") as scratch:
            os.environ["READOUT_HOME"] = f"{scratch}/unused"
            parts[name](Path(scratch))
            sys.stdout.flush()


if __name__ == "__main__":
    main()
