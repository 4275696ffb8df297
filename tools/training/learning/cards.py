"""A model's card: the JSON file beside its weights, with all that readout must know to use them."""

import hashlib
import json
from pathlib import Path


def model_id(weights: Path) -> str:
    """As Model.swift also works it out."""
    return f"{weights.stem}-{hashlib.sha256(weights.read_bytes()).hexdigest()[:8]}"


def write(weights: Path, height: int, stretch: float, training: dict[str, object]) -> None:
    card = {"id": model_id(weights), "height": height, "stretch": stretch, "training": training}
    weights.with_suffix(".json").write_text(json.dumps(card, indent=2) + "\n")
