"""For each model: its network, where its examples come from, and how it learns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from drawing.shapes import Chance, Example
from examples import (
    render_drums,
    render_pointer,
    render_print,
    render_scales,
    render_scenes,
    render_segments,
    render_strips,
)
from sources.materials import Materials
from torch import Tensor, nn

from learning import finder, losses, scale_finder
from learning.networks import LineNetwork, PointerNetwork


@dataclass
class Source:
    render: Callable[[Materials, Chance], list[Example]]
    # Its pictures are clean, and `camera.degrade` must still spoil them.
    needs_camera: bool = False


@dataclass
class Task:
    # It is told whether it is new, or takes over the weights of an earlier model.
    network: Callable[[bool], nn.Module]
    # By the names under which a recipe gives their shares.
    sources: dict[str, Source]
    loss: Callable[[Tensor, Tensor], Tensor]
    # From outputs and labels to whether each answer is right.
    judge: Callable[[Tensor, Tensor], Tensor]
    # From the network's outputs to the exported model's, which are probabilities.
    activation: Callable[[Tensor], Tensor]
    alphabet: str = ""
    # How much wider than life readout should draw characters for it.
    stretch: float = 1.0


TASKS = {
    "drums": Task(
        lambda _: LineNetwork(render_drums.HEIGHT, losses.POSITIONS + 5, further_dilations=(16, 24, 8)),
        {
            "faces": Source(render_strips.drawn_counters),
            "worn": Source(render_strips.worn_counter, needs_camera=True),
            "odometers": Source(render_strips.real_counter),
        },
        losses.drum_loss,
        losses.judge_drums,
        losses.drum_activation,
    ),
    "segments": Task(
        lambda _: LineNetwork(render_segments.HEIGHT, losses.DISPLAY_CLASSES + 4, further_dilations=(16, 8)),
        {
            "faces": Source(render_strips.drawn_displays),
            "worn": Source(render_strips.worn_display, needs_camera=True),
            "odometers": Source(render_strips.real_display),
        },
        losses.display_loss,
        losses.judge_displays,
        losses.display_activation,
        render_segments.ALPHABET,
    ),
    "print": Task(
        lambda _: LineNetwork(render_print.HEIGHT, len(render_print.ALPHABET) + 1),
        {"lines": Source(render_print.drawn, needs_camera=True)},
        losses.line_loss,
        losses.judge_lines,
        partial(torch.softmax, dim=2),
        render_print.ALPHABET,
        stretch=1.15,
    ),
    "finder": Task(
        finder.FinderNetwork,
        {"faces": Source(render_scenes.drawn), "odometers": Source(render_scenes.real)},
        finder.loss,
        finder.judge,
        finder.activation,
    ),
    "scales": Task(
        partial(finder.FinderNetwork, maps=scale_finder.MAPS, answers=scale_finder.ANSWERS),
        {"faces": Source(render_scales.drawn)},
        scale_finder.loss,
        scale_finder.judge,
        scale_finder.activation,
    ),
    "pointer": Task(
        lambda _: PointerNetwork(),
        {"faces": Source(render_pointer.drawn, needs_camera=True)},
        losses.pointer_loss,
        losses.judge_pointers,
        partial(torch.softmax, dim=2),
    ),
}
