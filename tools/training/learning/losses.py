"""For each model that reads: its loss, whether each of its answers is right, and how its outputs become chances."""

import torch
from drawing import lines
from examples import render_strips as strips
from examples.render_segments import ALPHABET
from sources.odometers import ROUGH
from torch import Tensor
from torch.nn import functional

from learning.networks import ANGLES, STRIDE

# The drums model gives 100 positions, then "covered", and then four answers of yes or no: whether a drum is centred
# at this step, whether it is a decimal, whether it is upside down, and whether the photo's edge cuts the row beside it.
POSITIONS = 100
# The segments model gives the blank and its characters, and then whether the row is upside down, whether the edge cuts
# it beside this character, its level, and the logarithm of its size.
DISPLAY_CLASSES = len(ALPHABET) + 1


def distances(outputs: Tensor, centres: Tensor) -> Tensor:
    """Pixels from each step to each labelled centre: N x steps x labels."""
    steps = (torch.arange(outputs.shape[1], device=outputs.device) + 0.5) * STRIDE
    return (steps[None, :, None] - centres[:, None]).abs()


def nearest_labels(outputs: Tensor, labels: Tensor, centre_column: int) -> tuple[Tensor, Tensor]:
    """For each step, the distance to the nearest label, and that label's row."""
    distance, nearest = distances(outputs, labels[..., centre_column]).min(2)
    return distance, labels.gather(1, nearest[..., None].expand(-1, -1, labels.shape[2]))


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
    distance, drums = nearest_labels(outputs, labels, strips.CENTRE)
    on_drum = (distance < 7).float()
    upright = on_drum * (1 - drums[..., strips.IS_UPSIDE_DOWN])
    scores = outputs[..., : POSITIONS + 1].log_softmax(2)
    positions = position_errors(scores, drums[..., strips.POSITION], drums[..., strips.SPREAD])
    wanted = torch.cat([(-((distance[..., None] / 4) ** 2) / 2).exp(), drums[..., strips.IS_DECIMAL :].clamp(min=0)], 2)
    answers = functional.binary_cross_entropy_with_logits(outputs[..., POSITIONS + 1 :], wanted, reduction="none")
    centres, decimals, turns, cuts = answers.unbind(2)
    cuts = cuts * (drums[..., strips.GOES_ON] != strips.UNKNOWN)
    decimals = decimals * (drums[..., strips.IS_DECIMAL] != strips.UNKNOWN)
    per_drum = (positions + 3 * decimals + 3 * cuts) * upright + turns * on_drum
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


def placing_loss(answers: Tensor, labels: Tensor) -> Tensor:
    """Of the cut, the level and the logarithm of the size, at the steps near a character for which they are known."""
    distance, characters = nearest_labels(answers, labels, lines.CENTRE)
    counted = (distance < 3 * STRIDE) & (characters[..., strips.SIZE] > 0)
    answers, characters = answers[counted], characters[counted]
    cuts = functional.binary_cross_entropy_with_logits(answers[:, 0], characters[:, strips.IS_CUT], reduction="sum")
    wanted = torch.stack([characters[:, strips.LEVEL], characters[:, strips.SIZE].log()], 1)
    places = functional.smooth_l1_loss(answers[:, 1:], wanted, reduction="sum", beta=0.05)
    return (2 * cuts + places) / (len(answers) + 1)


def display_loss(outputs: Tensor, labels: Tensor) -> Tensor:
    """As for a line, with four more answers. If it is upside down, only that counts."""
    is_turned = labels[:, 0, strips.IS_TURNED]
    on_character = (distances(outputs, labels[..., lines.CENTRE]).amin(2) < 2 * STRIDE).float()
    turns = functional.binary_cross_entropy_with_logits(
        outputs[..., DISPLAY_CLASSES], is_turned[:, None].expand_as(on_character), on_character, reduction="sum"
    )
    outputs, labels = outputs[is_turned == 0], labels[is_turned == 0]
    characters = line_loss(outputs[..., :DISPLAY_CLASSES], labels)
    return (
        characters + placing_loss(outputs[..., DISPLAY_CLASSES + 1 :], labels) + 0.5 * turns / (on_character.sum() + 1)
    )


def judge_displays(outputs: Tensor, labels: Tensor) -> Tensor:
    upright = labels[:, 0, strips.IS_TURNED] == 0
    return judge_lines(outputs[upright, :, :DISPLAY_CLASSES], labels[upright])


def display_activation(outputs: Tensor) -> Tensor:
    characters, yes_or_no, placing = outputs.split([DISPLAY_CLASSES, 2, 2], 2)
    return torch.cat([characters.softmax(2), yes_or_no.sigmoid(), placing], 2)


def pointer_loss(outputs: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(outputs[:, 0], circular_target(labels[:, 0] * ANGLES, 0.7, ANGLES))


def judge_pointers(outputs: Tensor, labels: Tensor) -> Tensor:
    error = (outputs[:, 0, :ANGLES].argmax(1) / ANGLES - labels[:, 0] + 0.5) % 1 - 0.5
    return (error.abs() < 5 / 360)[labels[:, 0] >= 0]
