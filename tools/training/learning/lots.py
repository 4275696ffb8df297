"""Examples come in lots. A lot depends on its seed alone, so an interrupted run goes on exactly as it would have."""

from collections import defaultdict

import numpy as np
import torch
from drawing.shapes import Chance, Example
from sources.materials import Materials
from torch import Tensor

from learning.camera import degrade
from learning.recipe import Recipe
from learning.tasks import Source, Task

Batch = tuple[Tensor, Tensor]
# Enough that the pictures of one face seldom share a batch, and few enough that an interruption costs little.
LOT_SIZE = 1600
# No run has this many lots, so lots with different seeds never coincide.
SEED_SPACING = 1 << 32


def as_input(images: Tensor) -> Tensor:
    """From pictures as they are drawn to what the networks take."""
    return images.permute(0, 3, 1, 2).float() / 255


def batched(examples: list[Example], size: int) -> list[Batch]:
    """Pictures of one shape share batches of about this size."""
    by_shape = defaultdict(list)
    for example in examples:
        by_shape[example[0].shape].append(example)
    batches = []
    for group in by_shape.values():
        count = max(1, round(len(group) / size))
        for index in range(count):
            images, labels = zip(*group[index::count], strict=True)
            batches.append((torch.from_numpy(np.stack(images)), torch.from_numpy(np.stack(labels))))
    return batches


def rendered(source: Source, materials: Materials, chance: Chance, count: int) -> list[Example]:
    examples: list[Example] = []
    while len(examples) < count:
        examples += source.render(materials, chance)
    if not source.needs_camera:
        return examples
    torch.manual_seed(chance.getrandbits(32))
    spoilt: list[Example] = []
    for images, labels in batched(examples, size=16):
        pictures = (degrade(as_input(images).contiguous()) * 255).round().byte().permute(0, 2, 3, 1)
        spoilt += zip(pictures.numpy(), labels.numpy(), strict=True)
    return spoilt


class Lots(torch.utils.data.Dataset):
    def __init__(self, task: Task, recipe: Recipe, materials: Materials) -> None:
        self.task, self.recipe, self.materials = task, recipe, materials

    def __getitem__(self, number: int) -> list[Batch]:
        chance = Chance(self.recipe.seed * SEED_SPACING + number)
        examples: list[Example] = []
        for name, share in self.recipe.shares.items():
            examples += rendered(self.task.sources[name], self.materials, chance, round(share * LOT_SIZE))
        chance.shuffle(examples)
        # The statistics of a very small batch would throw the normalisations off.
        batches = [batch for batch in batched(examples, self.recipe.batch) if 3 * len(batch[0]) > self.recipe.batch]
        chance.shuffle(batches)
        return batches
