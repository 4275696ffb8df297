"""Starts a network from a model in the project's history, which saves most of the training."""

import subprocess
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from learning.recipe import Start

# The size that training brings kernels to. The rate suits them only at this size.
USUAL_KERNEL_SIZE = 0.05


def stored_layers(start: Start) -> list[tuple[Tensor, Tensor]]:
    """The kernel and bias of each convolution, in order."""
    path = f"{start.commit}:Sources/Inference/Models/{start.model}.onnx"
    graph = onnx.load_from_string(subprocess.check_output(["git", "show", path], cwd=Path(__file__).parent)).graph
    weights = {
        item.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(item)).float()
        for item in graph.initializer
    }

    def layer(node: onnx.NodeProto) -> tuple[Tensor, Tensor]:
        if node.op_type == "Conv":
            return weights[node.input[1]], weights[node.input[2]]
        # A layer that works with bytes stores whole numbers, and the size of their steps.
        input_step, kernel, kernel_steps, bias = (weights[node.input[index]] for index in (1, 3, 4, 8))
        return kernel * kernel_steps.view(-1, 1, 1, 1), bias * kernel_steps * input_step

    return [layer(node) for node in graph.node if node.op_type in ("Conv", "QLinearConv")]


@torch.no_grad()
def adopt(network: nn.Module, start: Start, images: Tensor) -> None:
    """Makes the network work as the stored model does. Exporting has folded each normalisation into its kernel, so
    `images` are needed to take them apart again."""
    stored = iter(stored_layers(start))
    # What the last convolution left for the normalisation after it: its bias, and how much its kernels were enlarged.
    pending: list[tuple[Tensor, Tensor]] = []

    def take_kernel(convolution: nn.Conv2d, _: tuple[Tensor]) -> None:
        kernel, bias = next(stored)
        if convolution.bias is None:
            growth = USUAL_KERNEL_SIZE / (kernel.square().mean((1, 2, 3)).sqrt() + 1e-6)
            kernel = kernel * growth.view(-1, 1, 1, 1)
            pending.append((bias, growth))
        else:
            convolution.bias[: len(bias)] = bias
        # The last layer may have gained answers.
        convolution.weight[: len(kernel)] = kernel

    def take_bias(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        bias, growth = pending.pop()
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3), correction=0)
        norm.weight.copy_((variance + norm.eps).sqrt() / growth)
        norm.bias.copy_(mean / growth + bias)

    hooks = [
        layer.register_forward_pre_hook(take_kernel) for layer in network.modules() if isinstance(layer, nn.Conv2d)
    ]
    hooks += [
        norm.register_forward_pre_hook(take_bias) for norm in network.modules() if isinstance(norm, nn.BatchNorm2d)
    ]
    network(images)
    for hook in hooks:
        hook.remove()
    if next(stored, None):
        raise ValueError(f"{start.model} at {start.commit} has more layers than this network")
