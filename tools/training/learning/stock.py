"""Drawing an example takes far longer than a GPU needs to learn from it, so a run may learn from each several times."""

from learning.lots import Batch, Lot, batches_of

# An example comes round again after this many lots. By then the network no longer remembers it.
SPACING = 30


class Stock:
    """The latest lots, on the device that trains."""

    def __init__(self, passes: int, device: str) -> None:
        self.passes, self.device = passes, device
        # How many lots before the newest it holds.
        self.span = (passes - 1) * SPACING
        self.lots: dict[int, Lot] = {}

    def add(self, number: int, lot: Lot) -> None:
        self.lots[number] = [(images.to(self.device), labels.to(self.device)) for images, labels in lot]
        self.lots.pop(number - self.span - 1, None)

    def batches(self, number: int, size: int) -> list[Batch]:
        """From this lot, and from the earlier ones whose turn has come again."""
        spacing = min(SPACING, (number - 1) // self.passes)
        due = [self.lots[number - spacing * index] for index in range(self.passes)]
        return batches_of(due, size)
