"""The scale finder: it marks the hubs of gauges and dials in a photo, and the numbers of a gauge's scale."""

import torch
from examples import render_scales as scales
from torch import Tensor
from torch.nn import functional

from learning.finder import CELL

MAPS = 3
# After the maps: the way from the cell to the mark, in cells. Then for a hub the logarithm of its radius in cells and
# its squeeze; and for a number the logarithms of its height and width, its direction, and the way to its tick.
OFFSET, HUB, NUMBER = slice(3, 5), slice(5, 8), slice(8, 14)
ANSWERS = NUMBER.stop
# Numbers that are lower than this many pixels need not be found.
LEAST_PRINT = 5


def offsets(labels: Tensor, cells: int) -> Tensor:
    """N x cells x marks x 2: the way from each cell to each mark, in cells."""
    steps = torch.arange(round(cells**0.5), device=labels.device) + 0.5
    return labels[:, None, :, scales.PLACE] / CELL - torch.cartesian_prod(steps, steps).flip(1)[None, :, None]


def nearness(labels: Tensor, ways: Tensor) -> Tensor:
    kinds, radii = labels[..., scales.KIND], labels[..., scales.SHAPE.start]
    spread = torch.where(kinds == scales.NUMBER, 0.7, (radii * 0.1 / CELL).clamp(min=0.75))
    return (-ways.square().sum(3) / (2 * spread[:, None] ** 2)).exp() * (kinds >= 0)[:, None]


def loss(outputs: Tensor, labels: Tensor) -> Tensor:
    ways = offsets(labels, outputs.shape[1])
    near, kinds, shapes = nearness(labels, ways), labels[..., scales.KIND], labels[..., scales.SHAPE]
    too_small = (kinds == scales.NUMBER) & (shapes[..., 0] < LEAST_PRINT)
    maps = torch.stack([(near * (kinds == kind)[:, None]).amax(2) for kind in range(MAPS)], 2)
    counted = torch.ones_like(maps)
    counted[..., scales.NUMBER] = (near * too_small[:, None]).amax(2) < 0.05
    logits = outputs[..., :MAPS]
    # Cells that are already right count for little, since nearly all are empty.
    misses = (logits.sigmoid() - maps).abs().detach() + 0.05
    errors = functional.binary_cross_entropy_with_logits(logits, maps, reduction="none") * misses * counted

    weight, mark = (near * ~too_small[:, None]).max(2)
    weight = weight * (weight > 0.3)
    way = ways.gather(2, mark[..., None, None].expand(-1, -1, 1, 2))[:, :, 0]
    shape, is_number = shapes.gather(1, mark[..., None].expand(-1, -1, 6)), kinds.gather(1, mark) == scales.NUMBER
    logarithms = (shape[..., :2].clamp(min=1) / CELL).log()

    def miss(answers: slice, *wanted: Tensor) -> Tensor:
        return functional.smooth_l1_loss(outputs[..., answers], torch.cat(wanted, 2), reduction="none", beta=0.1).sum(2)

    of_hub = 3 * miss(HUB, logarithms[..., :1], shape[..., 1:3])
    of_number = 0.6 * miss(NUMBER, logarithms, shape[..., 2:4], shape[..., 4:] / CELL / 2)
    described = (miss(OFFSET, way) + torch.where(is_number, of_number, of_hub)) * weight
    worth = torch.tensor([2, 2, 1], device=labels.device)
    return (3 * (errors * worth).sum() + 0.5 * described.sum()) / (weight.sum() + 1)


def judge(outputs: Tensor, labels: Tensor) -> Tensor:
    """Whether each mark that is in view and large enough shows in its own map."""
    near, kinds = nearness(labels, offsets(labels, outputs.shape[1])), labels[..., scales.KIND]
    closeness, cell = near.max(1)
    answers = outputs[..., :MAPS].gather(1, cell[..., None].expand(-1, -1, MAPS))
    is_marked = answers.gather(2, kinds.clamp(min=0).long()[..., None])[..., 0] > -0.5
    return is_marked[(closeness > 0.5) & (labels[..., scales.SHAPE.start] >= LEAST_PRINT)]


def activation(outputs: Tensor) -> Tensor:
    return torch.cat([outputs[..., :MAPS].sigmoid(), outputs[..., MAPS:]], 2)
