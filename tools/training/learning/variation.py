"""Slight changes that leave a picture's labels true, so that it looks new each time a network learns from it."""

import torch
from torch import Tensor
from torch.nn import functional

from learning.draws import Draws, contrast_of

# In pixels. Labels say where things are, so nothing may move much further.
MOST_BENDING, MOST_SHAKE = 1.3, 2.5
# A stroke of one pixel, such as a small point, must survive being thinned.
MOST_THINNING = 0.6
# Compared with the picture's own contrast.
MOST_REFLECTION, MOST_NOISE = 0.6, 0.2


def bent(images: Tensor, draws: Draws) -> Tensor:
    """Gives digits shapes that no font has, and some pictures the double edges of a shaking hand."""
    columns = torch.linspace(-1, 1, draws.width, device=draws.device)
    rows = torch.linspace(-1, 1, draws.height, device=draws.device)
    places = torch.stack(torch.meshgrid(columns, rows, indexing="xy"))
    pixel = (places[:, 1, 1] - places[:, 0, 0]).view(2, 1, 1)

    def moved(shifts: Tensor) -> Tensor:
        grid = (places + shifts * pixel).permute(0, 2, 3, 1)
        return functional.grid_sample(images, grid, padding_mode="border", align_corners=True)

    bending = draws.smooth_noise(16, 2) * (draws.uniform(0, MOST_BENDING) * draws.sometimes(0.55))
    shake = draws.uniform(-MOST_SHAKE / 2, MOST_SHAKE / 2, 2) * draws.sometimes(0.1)
    return (moved(bending + shake) + moved(bending - shake)) / 2


def with_other_strokes(images: Tensor, draws: Draws) -> Tensor:
    """Spreads the light parts or the dark ones, as glow and worn print do."""
    sign = 2 * draws.sometimes(0.5) - 1
    spread = sign * functional.max_pool2d(sign * images, 3, 1, 1)
    return torch.lerp(images, spread, draws.uniform(0, MOST_THINNING) * draws.sometimes(0.25))


def behind_glass(images: Tensor, draws: Draws) -> Tensor:
    """Another picture of the batch, upside down and out of focus, serves as the reflection."""
    small = functional.avg_pool2d(images.roll(1, 0), 8).flip(2)
    reflection = functional.interpolate(small, images.shape[2:], mode="bilinear")
    reflection = (reflection - reflection.mean((2, 3), keepdim=True)) / (contrast_of(reflection) + 0.01)
    amount = draws.uniform(0, MOST_REFLECTION) * draws.sometimes(0.25)
    noise = draws.smooth_noise(2) * (draws.uniform(0, MOST_NOISE) * draws.sometimes(0.25))
    return images + (reflection * amount + noise) * contrast_of(images)


def in_other_light(images: Tensor, draws: Draws) -> Tensor:
    """The colours change little, since red marks the decimals."""
    shading = draws.smooth_noise(40) * (draws.uniform(0, 0.25) * draws.sometimes(0.3))
    images = (images * (shading + draws.uniform(-0.15, 0.05, 3)).exp()).clamp(0, 1)
    return images ** (draws.uniform(-0.35, 0.35) + draws.uniform(-0.08, 0.08, 3)).exp()


def varied(images: Tensor) -> Tensor:
    """From N x 3 x H x W in 0 to 1, to the same."""
    draws = Draws(images)
    images = images.contiguous()
    for change in (bent, with_other_strokes, behind_glass, in_other_light):
        images = change(images, draws)
    return images
