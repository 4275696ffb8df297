"""Has readout read every photo that the judge is fitted on, and keeps the evidence with the outcome."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import labelled
from disturbances import DISTURBANCES, Shot
from labelled import Label, Outcome

# The real photos are also read with each of these done to them. Life does the first kind often, and the second seldom.
POOR_PICTURES, HIDING = ("blur", "exposure"), ("patch", "mask", "changing", "dark", "cut")
OF_DISPLAYS = ("changing", "dark")
# A source counts for this many values at most, and only so many of its photos are damaged.
FULL_SOURCE = 12
# What a damaged photo counts for against an undamaged one, so that all together make about a fifth of the whole. A
# drawn device counts as little, and a held-back odometer's is a narrow kind of photo.
DAMAGED_WEIGHT, DRAWN_WEIGHT, ODOMETER_WEIGHT = 0.05, 0.05, 0.25
# Damaged copies are reduced to this length, which makes them quicker to write and read.
LONGEST_COPY = 2000


@dataclass
class Trial:
    outcome: Outcome
    # Such as `wild` or `templates, mask`.
    group: str
    weight: float
    # Its label says where the point is.
    knows_point: bool = True
    # A part of the value was hidden on purpose.
    is_hidden: bool = False


@dataclass
class Bench:
    binary: Path
    text_models: Path
    # For the damaged copies, which are used again if they are there.
    scratch: Path

    def real(self, group: str, labels: list[Label], template: Path | None) -> Iterator[Trial]:
        """With built-in models, with the text models, and damaged."""
        sizes = Counter(label.source for label in labels)
        plain = labelled.outcomes(self.binary, labels, template)
        helped = labelled.outcomes(self.binary, labels, template, self.text_models)
        for name, outcomes in ((group, plain), (f"{group}, text models", helped)):
            for outcome in outcomes:
                yield Trial(outcome, name, min(1, FULL_SOURCE / sizes[outcome.label.source]) / 2)
        for damage in POOR_PICTURES + HIDING:
            copies = self.damaged(group, plain, damage)
            for outcome in labelled.outcomes(self.binary, copies, template) if copies else []:
                yield Trial(outcome, f"{group}, {damage}", DAMAGED_WEIGHT, is_hidden=damage in HIDING)

    def damaged(self, group: str, plain: list[Outcome], damage: str) -> list[Label]:
        """Labels for damaged copies of some photos that were read right."""
        by_photo: dict[Path, list[Outcome]] = {}
        for outcome in plain:
            kind = outcome.read.get("kind", outcome.label.kind)
            if outcome.is_right and (damage not in OF_DISPLAYS or kind == "segments"):
                by_photo.setdefault(outcome.label.photo, []).append(outcome)
        copies, counts = [], Counter[str]()
        for photo, outcomes in by_photo.items():
            source = outcomes[0].label.source
            counts[source] += 1
            if counts[source] > FULL_SOURCE // 2:
                continue
            copy = self.scratch / group / damage / f"{photo.parent.name}-{photo.stem}.jpg"
            if not copy.exists():
                fields = [{"kind": outcome.label.kind, **outcome.read} for outcome in outcomes]
                image = DISTURBANCES[damage](Shot(cv2.imread(str(photo)), fields, random.Random(copy.name + damage)))
                scale = min(1, LONGEST_COPY / max(image.shape))
                copy.parent.mkdir(parents=True, exist_ok=True)
                cv2.imwrite(str(copy), cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
            copies += [replace(outcome.label, photo=copy) for outcome in outcomes]
        return copies

    def all(self, shared: Path, drawn: Path) -> Iterator[Trial]:
        """`drawn` is a folder that tools/training/render_trials.py has filled."""
        for name in ("untaught", "wild"):
            # The point of dials is always in doubt, so their confidence decides nothing.
            labels = [label for label in labelled.labels(shared / name) if label.kind != "dials"]
            yield from self.real(name, labels, None)
        for template in sorted(shared.glob("photos/*/template.json")):
            yield from self.real("templates", labelled.labels(template.parent), template)
        for outcome in labelled.outcomes(self.binary, labelled.labels(drawn / "odometers")):
            yield Trial(outcome, "odometers", ODOMETER_WEIGHT, knows_point=outcome.label.kind != "drums")
        for template in sorted(drawn.glob("devices/*/template.json")):
            for outcome in labelled.outcomes(self.binary, labelled.labels(template.parent), template):
                yield Trial(outcome, "drawn", DRAWN_WEIGHT)
