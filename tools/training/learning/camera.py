"""What light and cheap cameras do to a batch of images. It runs on the training device, anew at each use."""

import torch
from torch import Tensor
from torch.nn import functional


def degrade(images: Tensor) -> Tensor:
    """From N x 3 x H x W in 0 to 1, to the same."""
    count, _, height, width = images.shape
    device = images.device

    def uniform(low: float, high: float, channels: int = 1) -> Tensor:
        return torch.empty(count, channels, 1, 1, device=device).uniform_(low, high)

    def sometimes(probability: float) -> Tensor:
        return (uniform(0, 1) < probability).float()

    def smooth_noise(grain: int, channels: int = 1) -> Tensor:
        coarse = torch.randn(count, channels, height // grain + 2, width // grain + 2, device=device)
        return functional.interpolate(coarse, (height, width), mode="bilinear", align_corners=True)

    def blurred(source: Tensor, sigma_x: Tensor, sigma_y: Tensor) -> Tensor:
        offsets = torch.arange(-5, 6, device=device)
        planes = functional.pad(source, (5, 5, 5, 5), mode="replicate").flatten(0, 1)[None]
        for sigma, shape in ((sigma_x, (-1, 1, 1, 11)), (sigma_y, (-1, 1, 11, 1))):
            kernel = torch.softmax(-((offsets / sigma.view(-1, 1)) ** 2) / 2, 1).repeat_interleave(3, 0)
            planes = functional.conv2d(planes, kernel.view(shape), groups=count * 3)
        return planes.view(count, 3, height, width)

    grey = images.mean(1, keepdim=True)
    images = grey + (images - grey) * uniform(0.4, 1.3) * (1 - sometimes(0.12))
    images = torch.lerp(images, images.flip(1), sometimes(0.08))
    images = images * (uniform(-1, 1, 3) * (0.12 + 0.8 * sometimes(0.2))).exp()
    images = images * (smooth_noise(48) * uniform(0, 0.45) + smooth_noise(14) * uniform(0, 0.2) * sometimes(0.3)).exp()
    images = torch.lerp(images, uniform(0.2, 1) + uniform(-0.08, 0.08, 3), uniform(0, 0.75) * sometimes(0.35))

    ys = torch.arange(height, device=device).view(1, 1, -1, 1)
    xs = torch.arange(width, device=device).view(1, 1, 1, -1)
    reach = ((xs - uniform(0, width)) / uniform(1, 4.2).exp()) ** 2 + (
        (ys - uniform(0, height)) / uniform(1, 3.6).exp()
    ) ** 2
    images = images + (-reach).exp() * uniform(0.2, 0.9) * sometimes(0.25)

    sigma = uniform(-1.6, 0.35).exp() * (1 + 0.9 * sometimes(0.12))
    images = blurred(images, sigma * uniform(-0.4, 0.4).exp(), sigma * uniform(-0.4, 0.4).exp())
    soft = functional.interpolate(functional.avg_pool2d(images, 4), (height, width), mode="bilinear")
    images = images + (images - soft) * uniform(0, 1.5) * sometimes(0.25)
    contrast = images[..., ::3, ::3].flatten(2).std(2).mean(1).view(-1, 1, 1, 1)
    noise = (
        torch.randn_like(grey) * uniform(0, 1) + smooth_noise(2, 3) * uniform(0, 1) + smooth_noise(3) * uniform(0, 1)
    )
    images = images + noise * contrast * uniform(0, 0.5) ** 2
    images = (images * uniform(-0.25, 0.3).exp() * (1 - uniform(0.4, 0.85) * sometimes(0.15))).clamp(0, 1)
    return (images ** uniform(-0.4, 0.4).exp() * 255).round() / 255
