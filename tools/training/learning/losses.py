"""For each model that reads: its loss, whether each of its answers is right, and how its outputs become chances."""

import torch
from drawing import lines
from examples import render_strips as strips
from sources.odometers import ROUGH
from torch import Tensor
from torch.nn import functional

from learning.networks import ANGLES, STRIDE

# The drums model gives 100 positions, then "covered", and then three answers of yes or no: whether a drum is centred
# at this step, whether it is a decimal, and whether it is upside down.
POSITIONS = 100


def distances(outputs: Tensor, centres: Tensor) -> Tensor:
    """Pixels from each step to each labelled centre: N x steps x labels."""
    steps = (torch.arange(outputs.shape[1], device=outputs.device) + 0.5) * STRIDE
    return (steps[None, :, None] - centres[:, None]).abs()


def circular_target(position: Tensor, spread: Tensor | float, bins: int) -> Tensor:
    """A bell round `position`, in bins, and one more class that takes all the weight when it is negative."""
    offset = (torch.arange(bins, device=position.device) - position[..., None] + bins / 2) % bins - bins / 2
    bell = torch.softmax(-((offset / spread) ** 2) / 2, -1)
    absent = (position < 0).float()[..., None]
    return torch.cat([bell * (1 - absent), absent], -1)


def position_errors(scores: Tensor, positions: Tensor, spreads: Tensor) -> Tensor:
    """Of a drum's logarithmic chances. Where a label is only rough, any position near it is right."""
    exact = -(circular_target(positions * 10, spreads[..., None] * 10, POSITIONS) * scores).sum(2)
    offsets = (torch.arange(POSITIONS, device=scores.device) / 10 - positions[..., None] + 5) % 10 - 5
    rough = -scores[..., :POSITIONS].masked_fill(offsets.abs() > ROUGH, -1e4).logsumexp(2)
    return torch.where((spreads >= ROUGH - 1e-3) & (positions >= 0), rough, exact)


def drum_loss(outputs: Tensor, labels: Tensor) -> Tensor:
    distance, nearest = distances(outputs, labels[..., strips.CENTRE]).min(2)
    drums = labels.gather(1, nearest[..., None].expand(-1, -1, labels.shape[2]))
    on_drum = (distance < 7).float()
    upright = on_drum * (1 - drums[..., strips.IS_UPSIDE_DOWN])
    scores = outputs[..., : POSITIONS + 1].log_softmax(2)
    positions = position_errors(scores, drums[..., strips.POSITION], drums[..., strips.SPREAD])
    wanted = torch.cat([(-((distance[..., None] / 4) ** 2) / 2).exp(), drums[..., strips.IS_DECIMAL :].clamp(min=0)], 2)
    answers = functional.binary_cross_entropy_with_logits(outputs[..., POSITIONS + 1 :], wanted, reduction="none")
    centres, decimals, turns = answers.unbind(2)
    decimals = decimals * (drums[..., strips.IS_DECIMAL] != strips.UNKNOWN)
    per_drum = (positions + 3 * decimals) * upright + turns * on_drum
    return per_drum.sum() / (on_drum.sum() + 1) + 15 * centres.mean()


def judge_drums(outputs: Tensor, labels: Tensor) -> Tensor:
    """Whether each drum's position and its side of the point are right."""
    distance, step = distances(outputs, labels[..., strips.CENTRE]).min(1)
    error = outputs[..., :POSITIONS].argmax(2).gather(1, step) / 10 - labels[..., strips.POSITION]
    is_near = ((error + 5) % 10 - 5).abs() < labels[..., strips.SPREAD].clamp(min=0.35) + 0.01
    is_decimal = (outputs[..., POSITIONS + 2].gather(1, step) > 0).float()
    is_on_its_side = (labels[..., strips.IS_DECIMAL] == strips.UNKNOWN) | (is_decimal == labels[..., strips.IS_DECIMAL])
    is_legible = (labels[..., strips.POSITION] >= 0) & (labels[..., strips.IS_UPSIDE_DOWN] == 0)
    return (is_near & is_on_its_side)[(distance < STRIDE) & is_legible]


def drum_activation(outputs: Tensor) -> Tensor:
    return torch.cat([outputs[..., : POSITIONS + 1].softmax(2), outputs[..., POSITIONS + 1 :].sigmoid()], 2)


def line_loss(outputs: Tensor, labels: Tensor) -> Tensor:
    scores, classes = outputs.log_softmax(2), labels[..., lines.CLASS].long()
    steps = torch.full((len(scores),), scores.shape[1])
    sequence = functional.ctc_loss(
        scores.transpose(0, 1), classes, steps, (classes > 0).sum(1), reduction="sum", zero_infinity=True
    )
    # Blanks away from characters tie each answer to its place, which the reader compares with the field's edges.
    between = distances(outputs, labels[..., lines.CENTRE]).amin(2) > 1.5 * STRIDE
    return (sequence - 0.3 * (scores[..., 0] * between).sum()) / len(scores) / 4


def judge_lines(outputs: Tensor, labels: Tensor) -> Tensor:
    def kept(classes: Tensor) -> list[int]:
        return [item for item in classes.long().tolist() if item]

    paths = zip(outputs.argmax(2).cpu(), labels[..., lines.CLASS].cpu(), strict=True)
    return torch.tensor([kept(path.unique_consecutive()) == kept(truth) for path, truth in paths])


def display_loss(outputs: Tensor, labels: Tensor) -> Tensor:
    """As for a line, with one more answer: whether it is upside down. Its characters then do not count."""
    is_upside_down = labels[:, 0, -1]
    on_character = (distances(outputs, labels[..., lines.CENTRE]).amin(2) < 2 * STRIDE).float()
    turns = functional.binary_cross_entropy_with_logits(
        outputs[..., -1], is_upside_down[:, None].expand_as(on_character), on_character, reduction="sum"
    )
    upright = is_upside_down == 0
    return line_loss(outputs[upright, :, :-1], labels[upright]) + 0.5 * turns / (on_character.sum() + 1)


def judge_displays(outputs: Tensor, labels: Tensor) -> Tensor:
    upright = labels[:, 0, -1] == 0
    return judge_lines(outputs[upright, :, :-1], labels[upright])


def display_activation(outputs: Tensor) -> Tensor:
    return torch.cat([outputs[..., :-1].softmax(2), outputs[..., -1:].sigmoid()], 2)


def pointer_loss(outputs: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(outputs[:, 0], circular_target(labels[:, 0] * ANGLES, 0.7, ANGLES))


def judge_pointers(outputs: Tensor, labels: Tensor) -> Tensor:
    error = (outputs[:, 0, :ANGLES].argmax(1) / ANGLES - labels[:, 0] + 0.5) % 1 - 0.5
    return (error.abs() < 5 / 360)[labels[:, 0] >= 0]
