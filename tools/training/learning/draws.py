"""Random numbers for a whole batch of pictures at once, on the device that holds them."""

import torch
from torch import Tensor
from torch.nn import functional


class Draws:
    """Each picture of a batch of N x 3 x H x W gets its own draw."""

    def __init__(self, images: Tensor) -> None:
        self.count, _, self.height, self.width = images.shape
        self.device = images.device

    def uniform(self, low: float, high: float, channels: int = 1) -> Tensor:
        return torch.empty(self.count, channels, 1, 1, device=self.device).uniform_(low, high)

    def sometimes(self, probability: float) -> Tensor:
        """1 for that share of the pictures, and 0 for the rest."""
        return (self.uniform(0, 1) < probability).float()

    def smooth_noise(self, grain: int, channels: int = 1) -> Tensor:
        """It changes over about `grain` pixels."""
        cells = (self.height // grain + 2, self.width // grain + 2)
        coarse = torch.randn(self.count, channels, *cells, device=self.device)
        return functional.interpolate(coarse, (self.height, self.width), mode="bilinear", align_corners=True)


def contrast_of(images: Tensor) -> Tensor:
    """The standard deviation of each picture's levels."""
    return images[..., ::3, ::3].flatten(2).std(2).mean(1).view(-1, 1, 1, 1)
