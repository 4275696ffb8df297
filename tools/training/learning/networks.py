"""The networks. Each takes N x 3 x H x W RGB in 0 to 1 and gives N x steps x classes."""

import math

import torch
from examples import render_pointer
from torch import Tensor, nn
from torch.nn import functional

# Pixels of input for each step of a line network's output.
STRIDE = 4
ANGLES = 120


def layer(
    inputs: int,
    outputs: int,
    stride: tuple[int, int] = (1, 1),
    kernel: tuple[int, int] = (3, 3),
    dilation: int = 1,
    pad_rows: bool = True,
) -> nn.Module:
    padding = (kernel[0] // 2 * pad_rows, kernel[1] // 2 * dilation)
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, dilation), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class Residual(nn.Module):
    def __init__(self, body: nn.Module) -> None:
        super().__init__()
        self.body = body

    def forward(self, features: Tensor) -> Tensor:
        return features + self.body(features)


def standardised(images: Tensor) -> Tensor:
    centred = images - images.mean((2, 3), keepdim=True)
    return centred / ((centred * centred).mean((1, 2, 3), keepdim=True).sqrt() + 0.01)


def local_contrast(images: Tensor) -> Tensor:
    """One more channel, in which digits in shadow or behind a reflection are as plain as the rest."""

    def smoothed(plane: Tensor) -> Tensor:
        coarse = functional.avg_pool2d(functional.avg_pool2d(plane, 4), 5, 1, 2, count_include_pad=False)
        return functional.interpolate(coarse, scale_factor=4, mode="bilinear")

    grey = images.mean(1, keepdim=True)
    detail = grey - smoothed(grey)
    return detail / (smoothed(detail.abs()) + 0.008)


def line_inputs(images: Tensor) -> Tensor:
    return torch.cat([standardised(images), local_contrast(images)], 1).contiguous(memory_format=torch.channels_last)


def trunk(
    channels: int, rows: int, widths: tuple[int, int, int, int, int], column_strides: tuple[int, int]
) -> list[nn.Module]:
    """Folds an image `rows` high into one row of features."""
    first, second, third, fourth, last = widths
    return [
        layer(channels, first, (2, column_strides[0])),
        layer(first, second, (2, column_strides[1])),
        Residual(layer(second, second)),
        layer(second, third, (2, 1)),
        Residual(layer(third, third)),
        layer(third, fourth, (2, 1)),
        Residual(layer(fourth, fourth)),
        layer(fourth, last, kernel=(rows // 16, 1), pad_rows=False),
    ]


def context(width: int, dilations: tuple[int, ...]) -> list[nn.Module]:
    return [Residual(layer(width, width, kernel=(1, 3), dilation=dilation)) for dilation in dilations]


class LineNetwork(nn.Module):
    """Fully convolutional along the line, so it takes any width that is a multiple of four."""

    def __init__(self, rows: int, classes: int, further_dilations: tuple[int, ...] = ()) -> None:
        """`further_dilations` add layers that see more of the line at once."""
        super().__init__()
        self.layers = nn.Sequential(
            *trunk(4, rows, (16, 48, 80, 112, 160), (2, 2)),
            *context(160, (1, 2, 4, 8, 1, *further_dilations)),
            nn.Conv2d(160, classes, 1),
        )

    def forward(self, images: Tensor) -> Tensor:
        return self.layers(line_inputs(images))[:, :, 0].transpose(1, 2)


class PointerNetwork(nn.Module):
    """Unrolls the face round its centre and scores each direction, seeing also what lies opposite."""

    OVERLAP = 12

    def __init__(self) -> None:
        super().__init__()
        turns = (torch.arange(2 * (ANGLES + 2 * self.OVERLAP)) - 2 * self.OVERLAP) * math.pi / ANGLES
        radii = torch.linspace(0.03, 1.2, 48)[:, None] * render_pointer.RADIUS / (render_pointer.SIZE / 2)
        self.register_buffer("grid", torch.stack([radii * turns.sin(), -radii * turns.cos()], -1)[None])
        self.unrolled = nn.Sequential(*trunk(3, 48, (16, 32, 48, 64, 96), (2, 1)))
        self.around = nn.Sequential(layer(192, 96, kernel=(1, 1)), *context(96, (1, 3, 9, 18, 1)))
        self.direction = nn.Conv2d(96, 1, 1)
        self.absence = nn.Conv2d(96, 1, 1)

    def forward(self, images: Tensor) -> Tensor:
        polar = functional.grid_sample(images, self.grid.expand(images.shape[0], -1, -1, -1), align_corners=False)
        features = self.unrolled(standardised(polar))[..., self.OVERLAP : -self.OVERLAP]
        half = ANGLES // 2
        features = torch.cat([features, torch.cat([features[..., half:], features[..., :half]], 3)], 1)
        features = self.around(torch.cat([features[..., -32:], features, features[..., :32]], 3))[..., 32:-32]
        return torch.cat([self.direction(features), self.absence(features.amax(3, keepdim=True))], 3)[:, 0]
