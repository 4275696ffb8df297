"""Writes a trained network as the ONNX file and the card that readout builds in."""

import copy
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from learning import cards, eight_bits
from learning.networks import LineNetwork
from learning.tasks import Task


class Exported(nn.Module):
    def __init__(self, network: nn.Module, task: Task) -> None:
        super().__init__()
        self.network, self.activation = network, task.activation

    def forward(self, images: Tensor) -> Tensor:
        return self.activation(self.network(images))


def halve_weights(graph: onnx.GraphProto) -> None:
    """Stores kernels in 16 bits. The runtime widens them once, as it loads the model."""
    for weights in graph.initializer:
        if len(weights.dims) == 4 and weights.dims[-1] != 2 and weights.data_type == onnx.TensorProto.FLOAT:
            name = weights.name
            weights.CopyFrom(
                onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(weights).astype(np.float16), f"{name}.half")
            )
            graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))


def export(network: nn.Module, task: Task, examples: Tensor, path: Path, training: dict[str, object]) -> None:
    """`training` says how the network was made, and goes on its card."""
    model = Exported(copy.deepcopy(network).cpu(), task).eval()
    axes = {"images": {0: "batch", 2: "height", 3: "width"}, "probabilities": {0: "batch", 1: "steps"}}
    torch.onnx.export(
        model,
        (examples[:1].contiguous().cpu(),),
        path,
        input_names=["images"],
        output_names=["probabilities"],
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
    # Of the other networks, most would be no quicker, and the rest take little time anyway.
    if isinstance(network, LineNetwork):
        eight_bits.convert(path, examples)
    stored = onnx.load(path)
    if not isinstance(network, LineNetwork):
        halve_weights(stored.graph)
    if task.alphabet:
        onnx.helper.set_model_props(stored, {"alphabet": task.alphabet})
    onnx.save(stored, path)
    cards.write(path, height=examples.shape[2], stretch=task.stretch, training=training)
