"""The finder: a network that marks the centre lines of counters, displays, long numbers and units in a photo."""

import timm
import torch
from drawing.parts import ROW_KINDS, SEGMENTS, UNSURE
from examples import render_scenes as scenes
from torch import Tensor, nn
from torch.nn import functional

from learning.networks import Residual, layer, standardised

# Apache-2.0. What it learnt from real photos is what lets the finder go from drawings to them.
BACKBONE = "mobilenetv3_small_100.lamb_in1k"
# Pixels of input for each cell of the output.
CELL = 8
# After one map for each kind of row: the doubled angle of the row, which does not depend on its way up, as cosine
# and sine; the direction of reading, likewise; and the logarithms of its digits' height and pitch in cells.
AXIS, DIRECTION, SIZES = (slice(ROW_KINDS + start, ROW_KINDS + start + 2) for start in (0, 2, 4))
WIDTH = 48
# Print that is lower than this many pixels need not be found.
LEAST_PRINT = 4.5


class FinderNetwork(nn.Module):
    """Takes any size that is a multiple of 32, and gives N x cells, row by row, x values."""

    def __init__(self, is_new: bool, maps: int = ROW_KINDS, answers: int = SIZES.stop) -> None:
        """A new one downloads its backbone. The first `maps` of the answers say whether something is there."""
        super().__init__()
        backbone = timm.create_model(BACKBONE, pretrained=is_new)
        self.fine = nn.Sequential(backbone.conv_stem, backbone.bn1, *backbone.blocks[:2])
        self.middle, self.coarse = backbone.blocks[2:4], backbone.blocks[4]
        self.from_fine, self.from_middle, self.from_coarse = (
            layer(size, WIDTH, kernel=(1, 1)) for size in (24, 48, 96)
        )
        self.blend_middle = Residual(layer(WIDTH, WIDTH))
        self.head = nn.Sequential(Residual(layer(WIDTH, WIDTH)), nn.Conv2d(WIDTH, answers, 1))
        nn.init.constant_(self.head[-1].bias[:maps], -4)

    def forward(self, images: Tensor) -> Tensor:
        def doubled(features: Tensor) -> Tensor:
            return functional.interpolate(features, scale_factor=2, mode="nearest")

        fine = self.fine(standardised(images).contiguous(memory_format=torch.channels_last))
        middle = self.middle(fine)
        blended = self.blend_middle(self.from_middle(middle) + doubled(self.from_coarse(self.coarse(middle))))
        return self.head(self.from_fine(fine) + doubled(blended)).flatten(2).transpose(1, 2)


def nearness(labels: Tensor, cells: int) -> Tensor:
    """N x cells x rows: 1 on a row's centre line, a half at its ends, and falling to 0 away from it."""
    height, width = scenes.CLOSE_LOOK
    counts = (height // CELL, width // CELL) if cells * CELL**2 == height * width else (round(cells**0.5),) * 2
    steps = [(torch.arange(count, device=labels.device) + 0.5) * CELL for count in counts]
    points = torch.cartesian_prod(*steps).flip(1)[None, :, None]
    start, end = labels[:, None, :, scenes.START_X : scenes.END_X], labels[:, None, :, scenes.END_X : scenes.HEIGHT]
    length = (end - start).norm(dim=3)
    unit, offset = (end - start) / length[..., None], points - (start + end) / 2
    along = (offset * unit).sum(3).abs()
    across = offset[..., 0] * unit[..., 1] - offset[..., 1] * unit[..., 0]
    spread = (labels[:, None, :, scenes.HEIGHT] * 0.3).clamp(min=CELL * 0.55)
    inside = ((length / 2 - along) / (1.5 * CELL) + 0.5).clamp(0, 1)
    return inside * (-((across / spread) ** 2) / 2).exp() * (labels[:, None, :, scenes.KIND] >= 0)


def loss(outputs: Tensor, labels: Tensor) -> Tensor:
    near = nearness(labels, outputs.shape[1])
    kinds = labels[..., scenes.KIND, None] == torch.arange(ROW_KINDS, device=labels.device)
    maps = (near[..., None] * kinds[:, None]).amax(2)
    too_small = (labels[..., scenes.HEIGHT] < LEAST_PRINT)[:, None, :, None]
    is_unsure = (labels[..., scenes.KIND] == UNSURE)[:, None, :, None]
    counted = (near[..., None] * ((kinds[:, None] & too_small) | is_unsure)).amax(2) < 0.05
    logits = outputs[..., :ROW_KINDS]
    # Cells that are already right count for little, since nearly all are empty.
    misses = (logits.sigmoid() - maps).abs().detach() + 0.05
    errors = functional.binary_cross_entropy_with_logits(logits, maps, reduction="none") * misses * counted
    worth = torch.tensor([1, 1, 0.5, 0.5], device=labels.device)

    weight, row = (near * kinds.any(2)[:, None]).max(2)
    weight = weight * (weight > 0.3)
    direction = functional.normalize(
        labels[..., scenes.END_X : scenes.HEIGHT] - labels[..., scenes.START_X : scenes.END_X], dim=2
    )
    cos, sin = direction.unbind(2)
    shapes = torch.cat(
        [
            torch.stack([cos * cos - sin * sin, 2 * cos * sin], 2),
            direction,
            (labels[..., scenes.HEIGHT :] / CELL).log(),
        ],
        2,
    )
    shapes = shapes.gather(1, row[..., None].expand(-1, -1, 6))
    shape_errors = functional.smooth_l1_loss(outputs[..., ROW_KINDS:], shapes, reduction="none", beta=0.1)
    shape_worth = torch.tensor([0.4, 0.4, 0.15, 0.15, 0.6, 0.6], device=labels.device)
    placing = 2 * (errors * worth).sum() + (shape_errors * shape_worth * weight[..., None]).sum()
    return placing / (weight.sum() + 1)


def judge(outputs: Tensor, labels: Tensor) -> Tensor:
    """Whether the strongest cell of the two kinds of reading lies on one of the scene's, where any is in view."""
    near = (nearness(labels, outputs.shape[1]) * (labels[:, None, :, scenes.KIND] <= SEGMENTS)).amax(2)
    strongest = outputs[..., :2].amax(2).argmax(1)
    has_reading = near.amax(1) > 0.7
    return (near.gather(1, strongest[:, None])[:, 0] > 0.3)[has_reading]


def activation(outputs: Tensor) -> Tensor:
    return torch.cat([outputs[..., :ROW_KINDS].sigmoid(), outputs[..., ROW_KINDS:]], 2)
