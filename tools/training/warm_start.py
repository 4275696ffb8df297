"""Starts a network from a built-in model, which saves most of the training."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

# The size that training brings kernels to. The rate suits them only at this size.
USUAL_KERNEL_SIZE = 0.05


def stored_layers(path: Path) -> list[tuple[Tensor, Tensor]]:
    """The kernel and bias of each convolution, in order."""
    graph = onnx.load(path).graph
    weights = {
        item.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(item)).float()
        for item in graph.initializer
    }
    return [(weights[node.input[1]], weights[node.input[2]]) for node in graph.node if node.op_type == "Conv"]


def adopt(layers: nn.Sequential, path: Path, inputs: Tensor) -> None:
    """Makes the first of `layers` work as the stored model's do, and the last give its answers first. Layers that
    the model lacks start switched off. Exporting has folded each normalisation into its kernel, so `inputs` are needed
    to take them apart again."""
    *stored, (last_kernel, last_bias) = stored_layers(path)
    with torch.no_grad():
        for index, block in enumerate(layers[:-1]):
            convolution, norm, _ = getattr(block, "body", block)
            if index < len(stored):
                kernel, bias = stored[index]
                convolution.weight.copy_(kernel)
                outputs = convolution(inputs)
                norm.weight.copy_(outputs.std((0, 2, 3)))
                norm.bias.copy_(outputs.mean((0, 2, 3)) + bias)
                convolution.weight.mul_(USUAL_KERNEL_SIZE / (kernel.std((1, 2, 3), keepdim=True) + 1e-6))
            else:
                norm.weight.fill_(0.1)
            inputs = block(inputs)
        layers[-1].weight[: len(last_kernel)] = last_kernel
        layers[-1].bias[: len(last_kernel)] = last_bias
