"""The judge's weights: how they give a confidence, exactly as in Judge.swift, and how they are fitted."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from trials import Trial

Array = Any

SUBJECTS = ("drums", "segments", "print", "needle", "drum-point", "display-point", "drum-ends")
OF_KIND = {
    "drums": "drums",
    "dials": "drums",
    "segments": "segments",
    "number": "print",
    "text": "print",
    "needle": "needle",
}
OF_POINT = {"drums": "drum-point", "segments": "display-point"}
# The signs that shift the odds, each with the way in which it may, and those that are a risk.
SHIFTS = {
    "blur": -1, "glare": -1, "first-sight": -1,
    "unsteady": -1, "contradicted": -1, "confirmed": 1,
}  # fmt: skip
RISKS = ("unlike-row", "cut-off", "near-edge", "second-scale", "covered", "changing", "empty-cell", "patch")
LEAST_CHANCE, PLAIN_SIGN = 0.0001, 0.5
# These photos have also guided the drawings, so others will go wrong more often. An error therefore counts this many
# times in the fit.
CAUTION = 1.5
# How strongly weights are drawn towards taking the readers at their word, in values. A slope needs more, since it is
# multiplied by odds that reach far.
PRIOR, SLOPE_PRIOR = 0.3, 2
# Few photos show a given risk. So each is taken to have been seen this often with an error, and as often without.
RISK_PRIOR = 1
STEPS, RATE = 600, 0.06


@dataclass
class Table:
    """One row for each question that the judge answers: whether some digits are right, their point, or their ends."""

    subjects: Array
    log_odds: Array
    shifts: Array
    risks: Array
    # The chance that the characters mean the value, if they are read right. Nothing is fitted for it.
    unambiguous: Array
    # A photo that was damaged on purpose shows what a risk means, but not how often readers err.
    are_hidden: Array
    are_right: Array
    weights: Array
    # The place of the row's trial in the list.
    trials: Array

    def where(self, kept: Array) -> "Table":
        return Table(*(column[kept] for column in vars(self).values()))


class Question(NamedTuple):
    subject: str
    chance: float
    signs: dict[str, float]
    is_right: bool
    # False if the outcome does not answer it.
    counts: bool = True


def questions(trial: Trial) -> list[Question]:
    outcome, evidence = trial.outcome, trial.outcome.read["evidence"]
    kind, signs = outcome.read.get("kind", outcome.label.kind), evidence["signs"]
    chance = evidence["chance"] / max(LEAST_CHANCE, (1 - signs.get("covered", 0)) * (1 - signs.get("ambiguous", 0)))
    if "first-sight" not in signs or kind not in OF_POINT:
        return [Question(OF_KIND[kind], chance, signs, outcome.is_right)]
    has_digits = outcome.has_right_digits
    point = Question(OF_POINT[kind], evidence["point"], {}, outcome.is_right, has_digits and trial.knows_point)
    if kind != "drums":
        return [Question(OF_KIND[kind], chance, signs, has_digits), point]
    has_ends = has_digits or outcome.has_right_length or outcome.label.value is None
    digits = Question(OF_KIND[kind], chance, signs, has_digits, has_ends or trial.is_hidden)
    return [digits, point, Question("drum-ends", evidence["ends"], {}, has_ends)]


def table_of(trials: list[Trial], without: str = "") -> Table:
    """Of trials that have a value. `without` names a sign to leave out."""
    rows = []
    for index, trial in enumerate(trials):
        for subject, chance, signs, is_right, counts in questions(trial):
            bounded = min(1 - LEAST_CHANCE, max(LEAST_CHANCE, chance))
            shifts, risks = ([signs.get(name, 0) * (name != without) for name in names] for names in (SHIFTS, RISKS))
            # Only a sign that is plainly there says what it means on a damaged photo.
            if trial.is_hidden:
                counts = counts and max(risks) >= PLAIN_SIGN
            inputs = SUBJECTS.index(subject), np.log(bounded / (1 - bounded)), shifts, np.square(risks)
            unambiguous = 1 - signs.get("ambiguous", 0)
            rows.append((*inputs, unambiguous, trial.is_hidden, is_right, trial.weight * counts, index))
    return Table(*map(np.array, zip(*rows, strict=True)))


@dataclass
class Weights:
    biases: Array
    slopes: Array
    shifts: Array
    risks: Array

    def parts(self, table: Table) -> tuple[Array, Array]:
        """The chance by the odds, and for each risk the chance that it means no error."""
        log_odds = (
            self.biases[table.subjects] + self.slopes[table.subjects] * table.log_odds + table.shifts @ self.shifts
        )
        return 1 / (1 + np.exp(-log_odds)), 1 - table.risks * self.risks

    def confidences(self, table: Table) -> Array:
        by_odds, safeties = self.parts(table)
        return np.clip(table.unambiguous * by_odds * safeties.prod(1), 1e-6, 1 - 1e-6)

    def as_json(self) -> dict[str, object]:
        def named(names: list[str], values: Array) -> dict[str, float]:
            return {name: round(float(value), 3) + 0.0 for name, value in zip(names, values, strict=True)}

        curves = [named(["bias", "slope"], pair) for pair in zip(self.biases, self.slopes, strict=True)]
        return {
            "curves": dict(zip(SUBJECTS, curves, strict=True)),
            "shifts": named(list(SHIFTS), self.shifts),
            "risks": named(list(RISKS), self.risks),
        }


def gradients(weights: Weights, table: Table) -> list[Array]:
    """Of the weighted logarithmic loss, in the order of the weights' parts."""
    by_odds, safeties = weights.parts(table)
    confidences = weights.confidences(table)
    # How the loss grows with the logarithm of the confidence.
    pull = table.weights * np.where(table.are_right, -1, CAUTION * confidences / (1 - confidences))
    on_odds = pull * (1 - by_odds) * ~table.are_hidden
    return [
        np.bincount(table.subjects, on_odds, len(SUBJECTS)) + PRIOR * weights.biases,
        np.bincount(table.subjects, on_odds * table.log_odds, len(SUBJECTS)) + SLOPE_PRIOR * (weights.slopes - 1),
        on_odds @ table.shifts + PRIOR * weights.shifts,
        -pull @ (table.risks / safeties) + RISK_PRIOR * (1 / (1 - weights.risks) - 1 / weights.risks),
    ]


def fit(table: Table) -> Weights:
    """By Adam, with each weight kept on its side of zero."""
    weights = Weights(np.zeros(len(SUBJECTS)), np.ones(len(SUBJECTS)), np.zeros(len(SHIFTS)), np.full(len(RISKS), 0.3))
    parts, sides = list(vars(weights).values()), np.array(list(SHIFTS.values()))
    means, squares = ([np.zeros_like(part) for part in parts] for _ in range(2))
    for step in range(1, STEPS + 1):
        for part, gradient, mean, square in zip(parts, gradients(weights, table), means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / step) * (gradient**2 - square)
            part -= RATE * (1 - step / STEPS) * mean / (np.sqrt(square) + 1e-9)
        weights.shifts[weights.shifts * sides < 0] = 0
        np.clip(weights.risks, 0.01, 0.99, out=weights.risks)
    return weights
