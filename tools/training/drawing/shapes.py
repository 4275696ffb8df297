"""Array types and the seeded source of chance that all renderers share."""

import random
from typing import Any

import numpy as np

# An image or a mask; OpenCV's own annotations are too loose to say more.
Array = Any
Colour = tuple[int, int, int]
# A picture and its labels.
Example = tuple[Array, Array]


class Chance(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def around(self, spread: float) -> float:
        return self.uniform(-spread, spread)

    def ratio(self, low: float, high: float) -> float:
        """Uniform on a logarithmic scale."""
        return float(low * (high / low) ** self.random())

    def digits(self, count: int) -> str:
        return "".join(self.choices("0123456789", k=count))
